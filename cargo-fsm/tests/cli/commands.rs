//! Naming a machine, writing it out, and what is said of mistakes.

use std::fs;

use crate::project::{Project, chart, single};

#[test]
fn a_machine_is_named_by_the_end_of_its_path_or_by_its_line() {
    let project =
        Project::new(&format!("{}mod boss {{ {} }}", single("machine Ai", "Near"), single("machine Ai", "Far")));
    project.refuses("draw Ai", &["several machines", "game::Ai, at src/lib.rs:1", "game::boss::Ai, at src/lib.rs:2"]);
    assert_eq!(
        ["game::Ai", "boss::Ai", "crate::Ai", "src/lib.rs:2"].map(|it| project.states(it)),
        ["Near", "Far", "Near", "Far"]
    );
}

#[test]
fn a_package_can_be_named_as_cargo_does() {
    let project = Project::new(&single("machine M", "A"));
    assert!(["-p game@0.0.0", "-p g*"].iter().all(|options| project.list(options) == project.list("")));
}

#[test]
fn a_picture_has_the_values_that_a_part_is_given() {
    let part = chart("part Blow(const REACH: f32, foe: u8) { state A; }");
    let project = Project::new(&(part + &chart("machine M { state Jab: Blow(REACH: 2.0 * TILE, foe: 7); }")));
    assert!([">REACH = 2.0 * TILE<", ">foe = 7<"].iter().all(|line| project.output("draw M").contains(line)));
}

#[test]
fn a_wrong_name_gets_help() {
    let project = Project::new(&(single("machine Heroine", "A") + &single("part Patrol", "A")));
    project.refuses("draw Heroin", &["no machine `Heroin` in `game`", "did you mean `Heroine`?"]);
    project.refuses("draw Patrol", &["is a part"]);
    project.refuses("list -p gam", &["no package `gam`", "game"]);
    project.refuses("list --features fly", &["fly"]);
}

#[test]
fn the_output_is_as_its_extension_says() {
    let project = Project::new(&single("machine Door", "Shut"));
    for (file, start) in [("a.svg", "<svg"), ("a.mmd", "stateDiagram"), ("a.DOT", "digraph"), ("a.json", "{")] {
        assert_eq!(project.output(&format!("draw Door -o {file}")), "");
        assert!(fs::read_to_string(project.path(file)).unwrap().starts_with(start));
    }
    project.refuses("draw Door -o a.png", &["cannot write a `.png` file"]);
    project.refuses("draw Door -o no/a.svg", &["could not write `no/a.svg`"]);
}

#[test]
fn a_mistake_is_shown_on_its_tokens_and_leaves_the_old_picture() {
    let project = Project::new(&chart(
        "machine Door { /* Tür */ inputs { Push }\nstate Shut { /* ä */ on Push => Opne; } state Open; }",
    ));
    project.file("door.svg", "old");
    let words = ["there is no state `Opne`", "src/lib.rs:2:33", " ^^^^\n", "did you mean `Open`?"];
    project.refuses("draw Door -o door.svg", &words);
    project.refuses("list", &words);
    assert_eq!(fs::read_to_string(project.path("door.svg")).unwrap(), "old");
}

#[test]
fn a_mistake_in_a_part_names_the_parts_file() {
    let project = Project::new(&format!("mod ai;\n{}", chart("machine Bat { inputs { Go } state Busy: ai::Patrol; }")));
    project.file("src/ai.rs", chart("pub part Patrol { state A { always => Nowhere; } }"));
    project.refuses("draw Bat", &["`Nowhere`", "src/ai.rs:1"]);
    project.file("src/ai.rs", chart("pub part Patrol {\nstate A { on Spot => B; } state B; }"));
    project.refuses(
        "draw Bat",
        &["in the part `Patrol`", "src/lib.rs:2", "note: the part has this on line 2 of src/ai.rs"],
    );
}

#[test]
fn parts_that_are_missing_or_go_in_a_circle_are_refused() {
    let circle = chart("part A { state X: B; }") + &chart("part B { state Y: A; }");
    let imports = "mod a { pub use crate::b::*; } mod b { pub use crate::a::*; }";
    let project = Project::new(
        &[&circle, imports, &chart("machine M { state S: A; }"), &chart("machine N { state S: a::Gone; }")].concat(),
    );
    project.refuses("draw M", &["the part `A` uses itself"]);
    project.refuses("draw N", &["cannot find the part `a::Gone`", "src/lib.rs:4"]);
}

#[test]
fn a_file_that_cannot_be_read_is_named_and_stops_no_other() {
    let project = Project::new(&format!(
        "mod gone; mod open; mod wide; mod odd; #[path = \"lib.rs\"] mod again;\n{}",
        single("machine Door", "Shut")
    ));
    project.file("src/open.rs", "fn f() {").file("src/wide.rs", b"\xff\xfef\0").file("src/odd.rs", "struct;");
    project.refuses(
        "list",
        &[
            "gone.rs",
            "src/open.rs:1",
            "src/wide.rs",
            "UTF-8",
            "warning: could not parse all of `odd.rs`",
            "includes itself",
        ],
    );
    assert_eq!(project.states("Door"), "Shut");
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let text = include_str!("charts/ogre.rs");
    let clean = Project::new(text).output("draw Ogre");
    assert_eq!(Project::new(&format!("\u{feff}{}", text.replace('\n', "\r\n"))).output("draw Ogre"), clean);
}

#[test]
fn a_huge_chart_has_no_svg() {
    let project = Project::new(&chart(&format!(
        "machine M {{ {} }}",
        String::from_iter((0..1001).map(|it| format!("state S{it};")))
    )));
    project.refuses("draw M", &["too large for SVG"]);
    assert!(project.output("draw M --format dot").contains("S1000"));
}

#[test]
fn half_typed_rust_hides_no_chart() {
    let (part, local) = (single("pub part P", "Inner"), chart("machine M { state S: P; }"));
    let project =
        Project::new(&format!("fn f() {{ let x = ; {local} }} use a::{{P}}; mod a {{ fn g() {{ x. }} {part} }} fn"));
    assert_eq!(project.states("M"), "S SInner");
    assert_eq!(project.list("").len(), 2);
}

#[test]
fn a_chart_with_a_wrong_first_word_gets_the_compilers_message() {
    Project::new(&single("machin M", "S")).refuses("draw M", &["expected `machine` or `part`"]);
}
