//! `cargo fsm cover`.

use std::fs;

use tempfile::TempDir;

use crate::game::{said, tool};
use crate::project::{buildable, chart, single};

#[test]
fn it_lists_each_gap_once_with_a_shortest_path() {
    let folder = TempDir::new().unwrap();
    let page = folder.path().join("new/gaps.html");
    let output =
        tool(&["cover", "--locked", "--fail-under", "19.2", "--html", page.to_str().unwrap(), "--", "-q", "--locked"])
            .output()
            .unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{}", said(&output));
    assert_eq!(text[text.find("Ogre (").unwrap()..], *include_str!("charts/gaps.txt"));

    let page = fs::read_to_string(page).unwrap();
    assert!(!page.contains("<script>") && page.matches("<svg").count() == 5);
    let is_marked =
        |rule: &str| page.lines().any(|line| line.contains(" marked\"") && line.contains(&format!("<title>{rule}")));
    assert!(is_marked("on Flee") && !is_marked("after 400ms"));
}

#[test]
fn files_are_named_from_the_current_folder_also_for_a_machine_in_a_macro() {
    let mut command = tool(&["cover", "--", "-q"]);
    let folder = command.get_current_dir().unwrap().join("src");
    let text = said(&command.current_dir(folder).output().unwrap());
    for place in ["Ogre (charts.rs:13)", "Bell (charts.rs:77)", "  charts.rs:72: Ringing"] {
        assert!(text.contains(place), "{text}");
    }
}

#[test]
fn it_fails_under_the_threshold_or_with_the_tests() {
    let refusal = |arguments: &[&str]| {
        let output = tool(&[&["cover"], arguments].concat()).output().unwrap();
        assert!(!output.status.success());
        said(&output)
    };
    assert!(refusal(&["--fail-under", "19.3", "--", "-q"]).contains("only 19.2% of the rules and branches fired"));
    let failed = refusal(&["--", "-q", "--", "--ignored"]);
    assert!(failed.contains("`cargo test` has failed") && failed.contains("Lamp (src/charts.rs:"), "{failed}");
    assert!(refusal(&["--fail-under", "101"]).contains("no number from 0 to 100"));
}

#[test]
fn a_path_says_what_must_be_false_and_what_must_have_ended() {
    let project = buildable(&chart(
        "machine M(n: u8) {
            inputs { A, B }
            state Start { on A if m.n > 1 => Cool; on A => Locked; }
            state Locked { lock 1s; on A => Split; }
            state Cool { cooldown 5s; on A => Hot; }
            state Hot { always if m.n == 0 => Start; on A => Cool; }
            state Split { initial match m.n { 0 => Zero, _ => More }; on B => Start; state Zero; state More; }
        }",
    ));
    let report = project.output("cover");
    let needs = |rule: &str| report.lines().skip_while(|line| !line.ends_with(rule)).nth(2).unwrap().trim();
    assert_eq!(needs("Start: on A => Locked"), "if `m.n > 1` is false");
    assert_eq!(
        needs("Hot: on A => Cool"),
        "if `m.n > 1`, then `m.n == 0` is false, then the cooldown of `Cool` has ended"
    );
    assert_eq!(
        needs("{ _ => More }"),
        "if `m.n > 1` is false, then the lock of `Locked` has ended, then `initial match m.n` takes `_ => More`"
    );
}

#[test]
fn a_guard_that_must_hold_in_two_steps_is_counted() {
    let text = "machine M(n: u8) { inputs { A } state S { on A if m.n > 1 => T; } state T { on A if m.n > 1 => U; } final U; }";
    let report = buildable(&chart(text)).output("cover");
    assert!(report.contains("start → A → A\n      if `m.n > 1` (2 times)\n"), "{report}");
}

#[test]
fn lines_that_cannot_be_read_are_owned_up_to() {
    let test = r#"#[test] fn scribble() { std::fs::write(std::env::var("FSM_RECORD").unwrap(), "{\"fsm_recording\":1,\n").unwrap() }"#;
    let project = buildable(&format!("{} {test}", chart("machine M { state A { after 1s => B; } final B; }")));
    project.refuses("cover --fail-under 100", &["Could not read 1 of the 1 lines"]);
}

#[test]
fn no_threshold_is_reached_while_a_machine_is_not_counted() {
    let project = buildable(&format!("macro_rules! hide {{ () => {{ {} }} }} hide!();", single("machine M", "A")));
    project.refuses("cover --fail-under 100", &["a machine is not counted"]);
}
