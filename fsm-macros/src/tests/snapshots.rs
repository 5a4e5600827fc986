//! Expansions that people read: each `snapshots/NAME.chart` beside its `NAME.expanded.rs`.
//!
//! After a change that is meant, run the tests with `FSM_BLESS=1`, and read the difference.

use std::path::Path;
use std::{env, fs};

use quote::quote;

const CHARTS: [&str; 4] = ["door", "player", "guard", "fighter"];

fn expansion_of(chart: &str) -> String {
    let output = crate::expand(quote!(::fsm_runtime), chart.parse().unwrap());
    prettyplease::unparse(&syn::parse2(output).unwrap())
}

fn file(name: &str, extension: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("src/tests/snapshots/{name}.{extension}"))
}

fn snapshot(name: &str) -> String {
    expansion_of(&fs::read_to_string(file(name, "chart")).unwrap())
}

#[test]
fn expansions_match_their_snapshots() {
    for name in CHARTS {
        let (path, expansion) = (file(name, "expanded.rs"), snapshot(name));
        if env::var_os("FSM_BLESS").is_some() {
            fs::write(&path, &expansion).unwrap();
        }
        assert!(
            fs::read_to_string(&path).unwrap().lines().eq(expansion.lines()),
            "{name} now expands to:\n{expansion}"
        );
    }
}

#[test]
fn nothing_generated_is_unsafe_or_panics() {
    for name in CHARTS {
        let expansion = snapshot(name);
        for word in ["unsafe", "unwrap", "expect(", "unreachable!", "panic!", "compile_error", "deprecated"] {
            assert!(!expansion.contains(word), "{name} has `{word}`");
        }
    }
}

#[test]
fn the_state_enum_comes_first_and_the_match_soon_after() {
    let door = snapshot("door");
    let line_of = |text| door.lines().position(|line| line.contains(text)).unwrap();
    assert!(line_of("pub enum DoorState {") < 5);
    assert!(line_of("match self.__state") < 60);
}

#[test]
fn an_expansion_grows_with_the_rules_and_not_with_their_product() {
    let regions = |count: usize| {
        let region = |n| format!("region R{n} {{ state A{n} {{ on Go => B{n}; }} state B{n} {{ on Go => A{n}; }} }}");
        format!("machine M {{ inputs {{ Go }} {} }}", (0..count).map(region).collect::<String>())
    };
    let inherited = |count: usize| {
        let inputs: String = (0..count).map(|n| format!("I{n},")).collect();
        let inside: String =
            (0..count).map(|n| format!("on I{n} => S{n}; state S{n} {{ exit {{ leave() }} }}")).collect();
        format!("machine M {{ inputs {{ {inputs} }} state Parent {{ {inside} }} }}")
    };
    for chart in [regions as fn(usize) -> String, inherited] {
        let [small, large] = [10, 40].map(|count| expansion_of(&chart(count)).lines().count());
        assert!(large <= 4 * small, "four times the rules took {large} lines, from {small}");
    }
}
