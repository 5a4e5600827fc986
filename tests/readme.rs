//! The README's error messages are what its machine really gives.

mod support;

use support::Scratch;

const README: &str = include_str!("../README.md");

/// The fenced blocks of one language.
fn blocks(language: &str) -> Vec<String> {
    let fenced = README.split("```").skip(1).step_by(2).map(|block| block.replace("\r\n", "\n"));
    fenced.filter_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.to_owned())).collect()
}

fn program(name: &str, statements: &str) -> Scratch {
    Scratch::new(name, &format!("fn main() {{\n{statements}\n}}"))
}

#[test]
fn the_errors_are_real() {
    let (machine, shown) = (&blocks("rust")[0], blocks("text"));
    let mistakes = [("=> Jumping", "=> Jumpnig"), ("defer Attack for 150ms", "on Attack => Attacking")];
    assert_eq!(shown.len(), mistakes.len());
    for ((right, wrong), shown) in mistakes.into_iter().zip(shown) {
        let errors = program("readme-error", &machine.replace(right, wrong)).build().unwrap_err();
        assert!(errors.starts_with(&shown), "`{wrong}` gives:\n{errors}");
    }
}

/// A package has none of the manual's files.
#[test]
fn the_readme_of_a_package_links_to_no_file() {
    for package in ["fsm-runtime", "fsm-bevy", "cargo-fsm"] {
        let text = std::fs::read_to_string(format!("{}/{package}/README.md", env!("CARGO_MANIFEST_DIR"))).unwrap();
        assert!(text.split("](").skip(1).all(|link| link.starts_with("https://")), "{package}");
    }
}
