//! Expansions that people read: each `snapshots/NAME.chart` beside its `NAME.expanded.rs`.
//!
//! After a change that is meant, run the tests with `FSM_BLESS=1`, and read the difference.

use std::path::Path;
use std::{env, fs};

const CHARTS: [&str; 4] = ["door", "player", "guard", "fighter"];

fn expansion_of(chart: &str) -> String {
    let output = super::expand(chart.parse().unwrap());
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
fn a_character_reads_as_its_enums_then_handle_then_update() {
    let fighter = snapshot("fighter");
    let line_of = |text| fighter.lines().position(|line| line.contains(text)).unwrap();
    let order = ["pub enum FighterBodyState", "pub fn handle", "InBody::Ready =>", "pub fn update", "::Steps<"];
    assert!(order.map(line_of).is_sorted());
    assert!(line_of("InBody::Ready =>") < 45);
}

#[test]
fn a_chart_with_too_many_configurations_is_nested() {
    let chart = |option: &str, covered: usize, overlays: usize| {
        let pushes: String = (0..overlays).map(|n| format!("on Open({n}) => push O{n};")).collect();
        let states: String =
            (0..covered).map(|n| format!("state S{n} {{ on Go => S{}; }}", (n + 1) % covered)).collect();
        let overlays: String =
            (0..overlays).map(|n| format!("overlay O{n} {{ on Go => pop; ignore Open(_); }}")).collect();
        expansion_of(&format!("{option} machine M {{ inputs {{ Go, Open(u8) }} {pushes} {states} {overlays} }}"))
    };
    let is_flat = |expansion: String| expansion.contains("O0OverS1") && !expansion.contains("::Stack<");
    assert!(is_flat(chart("", 3, 2)));
    assert!(!is_flat(chart("", 12, 12)));
    assert!(!is_flat(chart("#[fsm(nested)]", 3, 2)));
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
    let weighed = |count: usize| {
        let options: String = (0..count).map(|n| format!("score({n}) => S{n},")).collect();
        let inside: String = (0..count).map(|n| format!("state S{n} {{ lock 1s; }}")).collect();
        format!("machine M {{ state Parent {{ on update => best {{ {options} }}; {inside} }} }}")
    };
    for chart in [regions as fn(usize) -> String, inherited, weighed] {
        let [small, large] = [10, 40].map(|count| expansion_of(&chart(count)).lines().count());
        assert!(large <= 4 * small, "four times the rules took {large} lines, from {small}");
    }
}

#[test]
fn the_doc_table_lists_arms_options_and_cooldowns() {
    let expansion = expansion_of(
        "machine M {
            inputs { Go }
            initial match level() { 0 => A, _ => B };
            state A { cooldown 2s; on Go => best { 1 if near() => B, 2 => stay }; }
            state B { on Go => A; }
        }",
    );
    for cell in [
        "<code>initial match level()</code><br>&emsp;<code>0 =&gt; A</code><br>&emsp;<code>_ =&gt; B</code>",
        "<code>cooldown 2s</code><br><code>on Go =&gt; best</code><br>&emsp;<code>1 if near() =&gt; B</code><br>\
         &emsp;<code>2 =&gt; stay</code>",
    ] {
        assert!(expansion.contains(&format!("<td>{cell}</td>")), "no {cell} in {expansion}");
    }
}

#[test]
fn each_type_that_names_an_entity_can_warn_once() {
    let expansion = expansion_of(
        "#[fsm(bevy)] #[derive(Clone, Serialize, Deserialize)] machine M(leader: Entity) {
            inputs { Follow(Entity), Wake }
            state A(prey: Option<Entity> = None) { defer Follow(_); on Wake => B; }
            state B { on Follow(_) => A; }
        }",
    );
    assert!(expansion.contains("fn __map_draft"), "{expansion}");
    assert_eq!(expansion.matches(".map_entity(").count(), 3, "{expansion}");
}

#[test]
fn a_debug_attribute_leaves_the_printing_to_the_derive() {
    let chart = |of_machine: &str, of_field: &str| {
        expansion_of(&format!("#[derive(Debug)] {of_machine} machine M {{ final A({of_field} pin: u8 = 1); }}"))
    };
    let (plain, hidden) = (chart("", ""), chart("", "#[debug(skip)]"));
    assert!(plain.contains("Debug for M") && plain.contains("\"pin\""), "{plain}");
    assert!(hidden.contains("Debug for M") && !hidden.contains("\"pin\""), "{hidden}");
    assert!(!chart("#[debug(\"m\")]", "").contains("Debug for M"));
}
