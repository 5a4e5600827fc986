//! Modules, imports and `cfg`.

use crate::project::{Project, chart, single};

#[test]
fn modules_are_where_rustc_looks_for_them() {
    let project = Project::new(
        "mod a; mod b; mod c { mod d; } #[cfg_attr(true, path = \"far/e.rs\")] mod e; include!(\"f.rs\");",
    );
    project
        .file("src/a.rs", "mod inner; #[path = \"beside.rs\"] mod g;")
        .file("src/b/mod.rs", "mod inner;")
        .file("src/far/e.rs", "mod h;");
    for (file, name) in [("a/inner", "A"), ("beside", "G"), ("b/inner", "B"), ("c/d", "D"), ("far/h", "H"), ("f", "F")]
    {
        project.file(&format!("src/{file}.rs"), single(&format!("machine {name}"), "S"));
    }
    project.file("src/main.rs", format!("fn main() {{ {} }}", single("machine Local", "S")));
    let expected = [
        "game::a::inner::A src/a/inner.rs:1",
        "game::a::g::G src/beside.rs:1",
        "game::b::inner::B src/b/inner.rs:1",
        "game::c::d::D src/c/d.rs:1",
        "game::e::h::H src/far/h.rs:1",
        "game::F src/f.rs:1",
        "game::main::Local src/main.rs:1",
    ];
    assert_eq!(project.list(""), expected.map(|start| format!("{start} 1 state, 0 rules")));
}

#[test]
fn a_part_is_the_one_that_its_path_means() {
    let [near, far, secret] =
        [("pub part P", "Near"), ("pub part P", "Far"), ("part P", "Secret")].map(|(head, state)| single(head, state));
    let cases = [
        ("use crate::near::P;", "P", "Near"),
        ("use super::far::{self as f};", "f::P", "Far"),
        ("use crate::prelude::*;", "Other", "Far"),
        ("use crate::near::*; use crate::far::P;", "P", "Far"),
        ("use crate::secret::*; use crate::near::*;", "P", "Near"),
        ("#[cfg(false)] use crate::near::P; #[cfg(true)] use crate::far::P;", "P", "Far"),
        ("use crate::deep::inner::*; use crate::far::*;", "P", "Far"),
        ("", "self::super::near::P", "Near"),
        ("use crate::near as P; use crate::far::P;", "P", "Far"),
    ];
    let modules = cases.iter().enumerate().map(|(nth, (imports, path, _))| {
        format!("mod m{nth} {{ {imports} fn f() {{ {} }} }}", chart(&format!("machine M{nth} {{ state S: {path}; }}")))
    });
    let parts = format!(
        "mod near {{ {near} }} mod far {{ {far} }} mod secret {{ {secret} }} mod deep {{ pub mod inner {{ pub(super) use crate::near::P; }} }} mod prelude {{ pub use crate::far::P as Other; }}"
    );
    let project = Project::new(&(String::from_iter(modules) + &parts));
    for (nth, (imports, _, state)) in cases.iter().enumerate() {
        assert_eq!(project.states(&format!("M{nth}")), format!("S S{state}"), "{imports}");
    }
}

#[test]
fn a_part_of_another_crate_has_that_crates_features() {
    let project = Project::new(&chart("machine M { state S: brains::Patrol; #[cfg(feature = \"wary\")] state Own; }"));
    project.manifest("brains = { package = 'ai', path = 'ai' }\n[features]\nhard = ['brains/wary']\n[dev-dependencies]\nbrains = { package = 'ai', path = 'ai', features = ['wary'] }");
    project.file("ai/Cargo.toml", "[package]\nname = 'ai'\nedition = '2024'\n[features]\nwary = []\n[dependencies]\nfsm-runtime.path = '../runtime'");
    project.file("ai/src/lib.rs", chart("pub part Patrol { state Walk; #[cfg(feature = \"wary\")] state Look; }"));
    assert_eq!(project.states("M"), "S SWalk");
    assert_eq!(project.states("M --features hard"), "S SWalk SLook");
    assert_eq!(project.states("M --tests"), "S SWalk SLook");
    assert_eq!(project.list("-p ai"), ["ai::Patrol ai/src/lib.rs:1 a part"]);
}

#[test]
fn options_set_the_cfg() {
    let conditions = [
        "feature = \"usual\"",
        "feature = r\"rare\"",
        "test",
        "debug_assertions",
        "all(cheats, not(false))",
        "target_family = \"wasm\"",
    ];
    let states = conditions
        .iter()
        .zip(["Usual", "Rare", "Test", "Debug", "Cheats", "Web"])
        .map(|(it, name)| format!("#[cfg({it})] state {name};"));
    let project = Project::new(&chart(&format!("machine M {{ state A; {} }}", String::from_iter(states))));
    project.manifest("[features]\ndefault = ['usual']\nusual = []\nrare = []");
    assert_eq!(project.states("M"), "A Usual Debug");
    assert_eq!(project.states("M --no-default-features --release --cfg cheats"), "A Cheats");
    assert_eq!(
        project.states("M --all-features --tests --target wasm32-unknown-unknown"),
        "A Usual Rare Test Debug Web"
    );
}

#[test]
fn the_macro_is_known_under_any_name_and_others_of_its_name_are_not() {
    let project = Project::new(
        "use fsm_runtime::state_machine as chart;\nchart! { machine A { state S; } }\nother::state_machine! { Circuit(Closed) Closed(Fail) => Open }",
    );
    assert_eq!(project.list(""), ["game::A src/lib.rs:2 1 state, 0 rules"]);
}

#[test]
fn a_machine_that_cannot_be_seen_is_named_with_the_reason() {
    let library = [
        format!("macro_rules! enemy {{ ($name:ident) => {{ {} }} }}", single("machine $name", "S").trim()),
        "enemy!(Orc);".to_owned(),
        format!("cfg_if::cfg_if! {{ if #[cfg(unix)] {{ mod lost; {} }} }}", single("machine Inner", "S").trim()),
        format!("#[cfg(test)] mod tests {{ {} }}", single("machine Trial", "S").trim()),
        single("#[cfg(feature = \"x\")] machine Extra", "S"),
    ];
    let project = Project::new(&library.join("\n"));
    project.file("src/lost.rs", single("machine Lost", "S"));
    let expected = [
        "game::enemy!(Orc…) src/lib.rs:2 not seen: it is inside the macro `enemy!`, which only rustc can expand",
        "game::Inner src/lib.rs:3 not seen: it is inside the macro `cfg_if!`, which only rustc can expand",
        "game::tests::Trial src/lib.rs:4 not seen: `cfg(test)` does not hold",
        "game::Extra src/lib.rs:5 not seen: `cfg(feature = \"x\")` does not hold",
        "Lost src/lost.rs:1 not seen: no `mod` leads to its file, unless that is inside a macro",
    ];
    assert_eq!(project.list(""), expected);
    project.refuses("draw Orc", &["cannot see `Orc`, at src/lib.rs:2", "`enemy!`"]);
    assert_eq!(project.states("Trial --tests"), "S");
}

#[test]
fn a_macro_is_followed_through_others_and_into_a_library() {
    let maker =
        |head: &str| format!("macro_rules! make {{ ($name:ident) => {{ chart! {{ {head} {{ state S; }} }} }} }}");
    let library = [
        format!("mod a {{ {} make!(x); }} mod b {{ {} make!(x); }}", maker("machine One"), maker("part Two")),
        "macro_rules! outer { ($name:ident) => { enemy!($name); outer!(); } } use ai::enemy; outer!(Wolf);".to_owned(),
        chart("machine User { state S: b::Two; }"),
        "fn f() -> u8 { log!(for part in parts { x }); pick!(part of, S { x }); include!(\"sum.rs\"); 1 }".to_owned(),
    ];
    let project = Project::new(&library.join("\n"));
    project.manifest("ai.path = 'ai'").file("src/sum.rs", "1 + 2");
    project.file(
        "ai/Cargo.toml",
        "[package]\nname = 'ai'\nedition = '2024'\n[dependencies]\nfsm-runtime.path = '../runtime'",
    );
    project.file("ai/src/lib.rs", format!("#[macro_export] {}", maker("machine $name").replace("make", "enemy")));
    let expected = [
        "game::a::One src/lib.rs:1 not seen: it is inside the macro `make!`, which only rustc can expand",
        "game::b::Two src/lib.rs:1 not seen: it is inside the macro `make!`, which only rustc can expand",
        "game::outer!(Wolf…) src/lib.rs:2 not seen: it is inside the macro `outer!`, which only rustc can expand",
        "game::User src/lib.rs:3 not seen: its part `b::Two` is declared inside a macro",
    ];
    assert_eq!(project.list("--offline"), expected);
}
