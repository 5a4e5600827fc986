//! Has rustc check many charts in one file, and sorts what it says by chart.

use crate::case::{Case, Failure};
use crate::print;
use crate::support::{Diagnostic, Scratch};

/// One chart's part of the file.
pub struct Module {
    first_line: usize,
    source: String,
    pub diagnostics: Vec<Diagnostic>,
}

impl Module {
    /// The lines, with their numbers in the file.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (self.first_line..).zip(self.source.lines())
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|it| it.is_error)
    }
}

/// Checks what [`print::items`] wrote for some charts. An error in one may keep rustc from reporting on the others.
pub fn check(name: &str, charts: impl Iterator<Item = String>) -> Vec<Module> {
    let mut file = print::prelude();
    let mut modules = Vec::new();
    for (index, items) in charts.enumerate() {
        let (first_line, source) = (file.lines().count() + 1, print::module(index, &items));
        file += &source;
        modules.push(Module { first_line, source, diagnostics: Vec::new() });
    }
    for diagnostic in Scratch::new(name, &file).check() {
        match modules.iter_mut().rfind(|module| module.first_line <= diagnostic.line && diagnostic.is_in_scratch) {
            Some(module) => module.diagnostics.push(diagnostic),
            None => assert!(!diagnostic.is_error, "an error outside every chart:\n{}", diagnostic.rendered),
        }
    }
    modules
}

/// Checks charts that must compile. Returns those that do, from a file without errors, and the others' failures.
pub fn check_valid<'c>(name: &str, mut charts: Vec<(&'c Case, String)>) -> (Vec<(&'c Case, Module)>, Vec<Failure>) {
    let mut failures = Vec::new();
    loop {
        let modules = check(name, charts.iter().map(|(_, items)| items.clone()));
        if modules.iter().all(|module| module.errors().count() == 0) {
            return (charts.into_iter().map(|(case, _)| case).zip(modules).collect(), failures);
        }
        for ((case, items), module) in std::mem::take(&mut charts).into_iter().zip(modules) {
            let errors: String = module.errors().map(|error| error.rendered.as_str()).collect();
            if errors.is_empty() {
                charts.push((case, items));
            } else {
                failures.push(case.failure(format!("does not compile:\n{errors}")));
            }
        }
    }
}
