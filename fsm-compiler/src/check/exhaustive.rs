//! `#[fsm(exhaustive)]`: every innermost state, or an ancestor, mentions every input.

use crate::diagnostics::{Diagnostics, list};
use crate::lower::{Program, Round};
use crate::model::ROOT;

pub fn check(program: &Program, sink: &mut Diagnostics) {
    let model = &program.model;
    // A final state can have no rules to mention anything in.
    for leaf in model.leaves(ROOT).filter(|leaf| model.options.exhaustive && !model.is_final(*leaf)) {
        let rules = program.order(Round::Input).rules_of(model.lineage(leaf));
        let is_mentioned = |id| rules.iter().any(|rule| model[*rule].pattern().is_some_and(|it| it.mentions(id)));
        let missing: Vec<_> = model.variants.ids().filter(|id| !is_mentioned(*id)).map(|id| &model[id]).collect();
        if missing.is_empty() {
            continue;
        }
        let patterns: Vec<_> = missing.iter().map(|variant| variant.catch_all_text()).collect();
        let cause =
            format!("`{}` says nothing about {}", model[leaf].path, list(missing.iter().map(|variant| &variant.name)));
        let help = format!("the machine is `exhaustive`: add a rule, or `ignore {};`", patterns.join(" | "));
        sink.error(model.place_of(leaf), cause, help);
    }
}
