//! A rule that an earlier one of its state always beats.
//!
//! ```text
//! on Go => Walk;
//! on Go if hurry => Run;   // never tried
//! ```

use crate::diagnostics::Diagnostics;
use crate::model::{Model, ROOT, Round, Rule, Trigger};

/// Returns whether there was one.
pub fn check(model: &Model, diagnostics: &mut Diagnostics) -> bool {
    let mut found = false;
    for state in model.subtree(ROOT) {
        let mut certain: Vec<&Rule> = Vec::new();
        for (_, rule) in model.rules_of(state).filter(|(_, rule)| rule.round() != Round::Timer) {
            if let Some(earlier) = hider(rule, &certain) {
                let help = if earlier.force && !rule.force {
                    "`force` goes first wherever it stands: give that rule a condition, or remove this one"
                } else {
                    "rules are tried from the top: move this one up, or remove it"
                };
                let (text, earlier) = (rule.decl.when_text(), earlier.decl.text());
                let cause = format!("`{text}` is hidden by the earlier `{earlier}`, which has no condition");
                diagnostics.error(rule.decl.head, cause, help);
                found = true;
            } else if rule.is_unconditional() {
                certain.push(rule);
            }
        }
    }
    found
}

/// If it takes several earlier rules to cover a pattern, this is one of them.
fn hider<'r, 'a>(rule: &Rule, certain: &[&'r Rule<'a>]) -> Option<&'r Rule<'a>> {
    let mut rivals =
        certain.iter().copied().filter(|other| other.round() == rule.round() && (other.force || !rule.force));
    let Some(pattern) = rule.pattern() else {
        return rivals.find(|other| !matches!(other.trigger, Trigger::Done) || matches!(rule.trigger, Trigger::Done));
    };
    let of_case = |case| rivals.clone().find(|other| other.pattern().is_some_and(|other| other.covers(case)));
    pattern.cases.iter().map(of_case).collect::<Option<Vec<_>>>()?.pop()
}
