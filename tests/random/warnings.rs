//! No false alarms: a state that a run entered is not `unreachable`, and a rule or branch that it fired is no `dead_rule`.
//! That holds before an overrun and after one.

use crate::case::{Case, Failure};
use crate::chart::{MACHINE, Rule};
use crate::{diagnose, print};

/// Returns the failures, and how many warnings were judged.
pub fn check(cases: &[Case]) -> (Vec<Failure>, usize) {
    let items =
        |case: &Case| print::items(&case.chart, &[]).replace("allow(warnings)", "allow(dead_end, unused_input)");
    let charts = cases.iter().map(|case| (case, items(case))).collect();
    let (modules, mut failures) = diagnose::check_valid(&format!("warnings-{}", cases[0].seed), charts);

    let mut judged = 0;
    for (case, module) in modules {
        let is_judged =
            |text: &str| ["is never entered", "can never fire", "is never open"].iter().any(|it| text.contains(it));
        let warnings: Vec<_> = module.diagnostics.iter().filter(|warning| is_judged(&warning.text)).collect();
        judged += warnings.len();
        let false_alarm = warnings.into_iter().find(|warning| {
            let lines = module.lines().take_while(|&(number, _)| number <= warning.line).map(|(_, line)| line);
            is_refuted(case, &lines.collect::<Vec<_>>())
        });
        failures.extend(false_alarm.map(|warning| case.failure(format!("a false alarm:\n{}", warning.rendered))));
    }
    (failures, judged)
}

/// Whether a run entered the state, or fired the rule or the branch, that stands on the last of these lines.
fn is_refuted(case: &Case, lines: &[&str]) -> bool {
    let (chart, calls) = (&case.chart, case.calls());
    let indent = |line: &str| line.len() - line.trim_start().len();
    let declared = |line: &str| {
        let word = line.split_whitespace().nth(1)?.split(['(', ';']).next()?;
        let is_state =
            ["state ", "region ", "overlay ", "final "].iter().any(|kind| line.trim_start().starts_with(kind));
        chart.ids().find(|&state| is_state && chart.state_name(state) == word)
    };
    let line = lines[lines.len() - 1];
    if let Some(state) = declared(line) {
        return calls.iter().any(|call| call.effect.visited.contains(&state));
    }
    // The branches of a rule stand on the lines below its head.
    let outer_line = |inner: usize| (0..inner).rfind(|&outer| indent(lines[outer]) < indent(lines[inner]));
    let last = lines.len() - 1;
    let head = outer_line(last).filter(|&outer| lines[outer].contains(" => ")).unwrap_or(last);
    let source = outer_line(head).and_then(|outer| declared(lines[outer])).unwrap_or(MACHINE);
    let is_written_so = |rule: &Rule| {
        let written = print::rule(chart, source, rule);
        written.len() > last - head && written.iter().zip(&lines[head..]).all(|(it, line)| it.trim() == line.trim())
    };
    let rules = chart.states[source].rules.iter().enumerate();
    let written_so: Vec<usize> = rules.filter(|(_, rule)| is_written_so(rule)).map(|(place, _)| place).collect();
    assert!(!written_so.is_empty(), "`{line}` is no rule of {}", chart.state_name(source));
    written_so.into_iter().all(|place| {
        let mut fired = calls.iter().flat_map(|call| &call.effect.fired);
        fired.any(|&(state, index, branch)| {
            (state, index) == (source, place) && (head == last || head + 1 + branch == last)
        })
    })
}
