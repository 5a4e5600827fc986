//! `#[fsm(exhaustive)]`: every innermost state, or an ancestor, mentions every input.

use crate::diagnostics::{Diagnostics, list};
use crate::model::{Case, Model, ROOT, Round};

pub fn check(model: &Model, diagnostics: &mut Diagnostics) {
    // A final state can have no rules to mention anything in.
    for leaf in model.leaves(ROOT).filter(|leaf| model.options.exhaustive.is_some() && !model.is_final(*leaf)) {
        let rules = model.lineage(leaf).flat_map(|state| model.rules_in(state, Round::Input));
        let patterns: Vec<_> = rules.filter_map(|(_, rule)| rule.pattern()).collect();
        let is_mentioned = |id| patterns.iter().any(|pattern| pattern.may_match(&Case::whole(id)));
        let missing: Vec<_> =
            model.inputs.variants.iter().enumerate().filter(|(id, _)| !is_mentioned(*id)).map(|(_, it)| it).collect();
        if missing.is_empty() {
            continue;
        }
        let patterns: Vec<_> = missing.iter().map(|variant| variant.catch_all_text()).collect();
        let cause =
            format!("`{}` says nothing about {}", model[leaf].name, list(missing.iter().map(|variant| &variant.name)));
        let help = format!("the machine is `exhaustive`: add a rule, or `ignore {};`", patterns.join(" | "));
        diagnostics.error(&model[leaf].ident, cause, help);
    }
}
