//! No false alarms: a state that a script entered is not `unreachable`, and a rule that it fired is no `dead_rule`.

use crate::case::{Case, Failure};
use crate::chart::{MACHINE, name};
use crate::print;
use crate::support::Scratch;

/// Returns the failures, and how many warnings were judged.
pub fn check(cases: &[Case]) -> (Vec<Failure>, usize) {
    let mut source = print::prelude();
    let mut last_lines = Vec::new();
    for (index, case) in cases.iter().enumerate() {
        source += &print::module(index, &print::items(&case.chart, &[]))
            .replace("allow(warnings)", "allow(dead_end, unused_input)");
        last_lines.push(source.lines().count());
    }
    let lines: Vec<&str> = source.lines().collect();
    let mut warnings = Scratch::new(&format!("warnings-{}", cases[0].seed), &source).check();
    warnings.retain(|warning| warning.text.contains("is never entered") || warning.text.contains("can never fire"));

    let failures = warnings.iter().filter_map(|warning| {
        let case = &cases[last_lines.partition_point(|last| *last < warning.line)];
        is_refuted(case, &lines[..warning.line]).then(|| case.failure(format!("a false alarm:\n{}", warning.rendered)))
    });
    (failures.collect(), warnings.len())
}

/// Whether a script entered the state, or fired the rule, that stands on the last of these lines.
fn is_refuted(case: &Case, lines: &[&str]) -> bool {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let declared = |line: &str| {
        let word = line.split_whitespace().nth(1)?.split(['(', ';']).next()?;
        let is_state =
            ["state ", "region ", "overlay ", "final "].iter().any(|kind| line.trim_start().starts_with(kind));
        (1..case.chart.states.len()).find(|&state| is_state && case.chart.state_name(state) == word)
    };
    let line = lines[lines.len() - 1];
    if let Some(state) = declared(line) {
        let mut steps = case.scripts.iter().flat_map(|script| script.firings.iter().zip(&script.expected));
        return steps
            .any(|(firings, after)| after.view.active.contains(&state) || firings.iter().any(|(_, to)| *to == state));
    }
    let source = lines.iter().rev().find(|outer| indent(outer) < indent(line)).and_then(|outer| declared(outer));
    let source = source.unwrap_or(MACHINE);
    let rules = case.chart.states[source].rules.iter().enumerate();
    let written_so: Vec<_> = rules.filter(|(_, rule)| print::rule(&case.chart, source, rule) == line.trim()).collect();
    assert!(!written_so.is_empty(), "`{line}` is no rule of {}", name(source));
    written_so.iter().all(|(place, _)| case.scripts.iter().any(|script| script.fired.contains(&(source, *place))))
}
