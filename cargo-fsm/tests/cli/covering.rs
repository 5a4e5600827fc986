//! `cargo fsm cover`.

use std::fs;

use tempfile::TempDir;

use crate::game::{said, tool};
use crate::project::{Project, single};

#[test]
fn it_lists_each_gap_once_with_a_shortest_path() {
    let folder = TempDir::new().unwrap();
    let page = folder.path().join("new/gaps.html");
    let output = tool(&["cover", "--locked", "--fail-under", "22.7", "--html", page.to_str().unwrap(), "--", "-q"])
        .output()
        .unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{}", said(&output));
    assert_eq!(text[text.find("Ogre (").unwrap()..], *include_str!("charts/gaps.txt"));

    let page = fs::read_to_string(page).unwrap();
    assert!(!page.contains("<script>") && page.matches("<svg").count() == 4);
    let is_marked =
        |rule: &str| page.lines().any(|line| line.contains(" marked\"") && line.contains(&format!("<title>{rule}")));
    assert!(is_marked("on Flee") && !is_marked("after 400ms"));
}

#[test]
fn it_fails_under_the_threshold_or_with_the_tests() {
    let refusal = |arguments: &[&str]| {
        let output = tool(&[&["cover"], arguments].concat()).output().unwrap();
        assert!(!output.status.success());
        said(&output)
    };
    assert!(refusal(&["--fail-under", "22.8", "--", "-q"]).contains("only 22.7% of the rules and branches fired"));
    let failed = refusal(&["--", "-q", "--", "--ignored"]);
    assert!(failed.contains("`cargo test` has failed") && failed.contains("Lamp (src/charts.rs:"), "{failed}");
    assert!(refusal(&["--fail-under", "101"]).contains("no number from 0 to 100"));
}

#[test]
fn a_package_that_has_the_runtime_only_through_another_is_told_what_to_add() {
    let project = Project::new(&single("machine M", "A"));
    project
        .manifest("[workspace.dependencies]\n[dev-dependencies]\napp.path = 'app'")
        .file("app/src/main.rs", "fn main() {}");
    project.file("app/Cargo.toml", "[package]\nname = 'app'\nedition = '2024'\n[dependencies]\ngame.path = '..'");
    project.refuses("inspect --no-open -- -p app", &["no direct dependency of `app`", "cargo add fsm-runtime"]);
}
