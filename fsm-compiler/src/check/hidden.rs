//! A rule that an earlier one of its state always beats.
//!
//! ```text
//! on Go => Walk;
//! on Go if hurry => Run;   // never tried
//! ```

use crate::diagnostics::{Diagnostic, Diagnostics, Severity};
use crate::lower::{Program, Test};
use crate::model::RuleId;
use crate::model::pattern::{Case, Judge, Trust};

#[derive(Default)]
pub struct Hidden {
    /// Whether the tokens prove that one is.
    pub surely: bool,
    /// Those that are if some names bind. rustc decides whether their errors are shown.
    pub perhaps: Vec<RuleId>,
}

pub fn check(program: &Program, sink: &mut Diagnostics) -> Hidden {
    let (model, mut hidden) = (&program.model, Hidden::default());
    for state in model.states.values() {
        let mut earlier = Vec::new();
        for rule in state.rules {
            // A user may hide a part's rule on purpose.
            let is_rival =
                |other: &RuleId| model[*other].mark.origin == model[rule].mark.origin && beats(program, *other, rule);
            let rivals: Vec<_> = earlier.iter().copied().filter(is_rival).collect();
            earlier.push(rule);
            let provisos = Judge::prove(model, &|judge| hider(program, judge, rule, &rivals).is_some());
            let Some(only_if) = provisos.and_then(|provisos| model.questions(&provisos)) else { continue };
            let judge = &mut Judge::new(model, if only_if.is_empty() { Trust::Tokens } else { Trust::Habits });
            let Some(hider) = hider(program, judge, rule, &rivals) else { continue };
            let help = if model[hider].is_forced && !model[rule].is_forced {
                "`force` goes first wherever it stands: give that rule a condition, or remove this one"
            } else {
                "rules are tried from the top: move this one up, or remove it"
            };
            let (text, hider) = (model[rule].text.when(), model[hider].text.whole());
            let cause = format!("`{text}` is hidden by the earlier `{hider}`, which has no condition");
            hidden.surely |= only_if.is_empty();
            hidden.perhaps.extend((!only_if.is_empty()).then_some(rule));
            let place = model.source.rules[rule].head;
            sink.report(Diagnostic { severity: Severity::Error, place, cause, help: help.to_owned(), only_if });
        }
    }
    hidden
}

/// Whether `rival` is chosen in place of `rule` for any input that both match.
fn beats(program: &Program, rival: RuleId, rule: RuleId) -> bool {
    let passes_if_rule_does = |test: &Test| match test {
        Test::Done(_) => program[rule].tests.iter().any(|own| matches!(own, Test::Done(_))),
        _ => !test.can_fail(),
    };
    program.hides(rival, rule) && program[rival].tests.iter().all(passes_if_rule_does)
}

/// If it takes several rivals to cover a pattern, this is one of them.
fn hider(program: &Program, judge: &mut Judge, rule: RuleId, rivals: &[RuleId]) -> Option<RuleId> {
    let model = &program.model;
    let Some(pattern) = model[rule].pattern() else { return rivals.first().copied() };
    let of_case = |case: &Case| {
        rivals
            .iter()
            .copied()
            .find(|rival| model[*rival].pattern().is_some_and(|rival| judge.pattern_covers(rival, case)))
    };
    pattern.cases.iter().map(of_case).collect::<Option<Vec<_>>>()?.pop()
}
