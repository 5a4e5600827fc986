//! The README's error messages and its diagram are what its machine really gives.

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

#[test]
fn the_diagram_is_real() {
    let program = program("readme-diagram", &format!("{} print!(\"{{}}\", Hero::CHART.mermaid());", blocks("rust")[0]));
    program.build().unwrap();
    assert_eq!(program.run("").unwrap(), blocks("mermaid")[0]);
}
