//! The four warnings.

use super::reach::Reach;
use crate::diagnostics::{Diagnostics, Place};
use crate::model::{Case, Change, Level, Lint, Lints, Model, ROOT, Response, Round, Rule, StateId, Trigger};

pub fn check(model: &Model, diagnostics: &mut Diagnostics) {
    let reach = Reach::new(model);
    let mut report = |lint: Lint, lints: Lints, at: Place, cause: String, fix: &str| {
        let name = lint.name();
        match lints.level(lint) {
            Level::Allow => {}
            Level::Warn => diagnostics.warning(
                at.start,
                name,
                &cause,
                &format!("{fix}\nnote: `#[fsm(allow({name}))]` on it allows this"),
            ),
            Level::Deny => {
                drop(diagnostics.error(at, cause, format!("{fix}\nnote: `#[fsm(deny({name}))]` makes this an error")))
            }
        }
    };
    let left = left_states(model, &reach);
    for (id, state) in model.states.iter().enumerate().skip(1) {
        let (name, at) = (&state.name, Place::from(&state.ident));
        if !reach.states[id] && reach.states[model.parent(id)] {
            report(
                Lint::Unreachable,
                state.lints,
                at,
                format!("the state `{name}` is never entered"),
                "add a rule that leads to it",
            );
        } else if reach.states[id]
            && state.children.is_empty()
            && !left[id]
            && !model.is_final(id)
            && !model.is_region(id)
        {
            let fix = format!("add a rule that does, or declare `final {name}`");
            report(Lint::DeadEnd, state.lints, at, format!("no rule ever leaves the state `{name}`"), &fix);
        }
    }
    for (id, rule) in model.rules.iter().enumerate() {
        if !reach.rules[id] && reach.states[rule.source] && !matches!(rule.response, Response::Ignore) {
            let cause = format!("`{}` can never fire: {}", rule.decl.when_text(), why_dead(model, rule));
            report(Lint::DeadRule, rule.lints, rule.decl.head, cause, "mend or remove the rule");
        }
    }
    let patterns = || model.rules.iter().filter_map(Rule::pattern);
    for (id, variant) in model.inputs.variants.iter().enumerate() {
        if !patterns().any(|pattern| pattern.may_match(&Case::whole(id))) {
            let cause = format!("no rule takes the input `{}`", variant.name);
            report(
                Lint::UnusedInput,
                variant.lints,
                Place::from(&variant.ident),
                cause,
                "add a rule for it, or remove it",
            );
        }
    }
}

fn why_dead(model: &Model, rule: &Rule) -> &'static str {
    let never_holds = |cond| !model.may_be(true, cond, rule.source, &|_| true);
    let is_hidden = model.live_leaves(rule).next().is_none();
    match rule.trigger {
        _ if rule.cond.as_ref().is_some_and(never_holds) => "its `in` condition cannot hold while its state is active",
        Trigger::Done if model.done(rule.source).is_none() => "its state has no `final` child, so it is never done",
        _ if is_hidden => "another rule is always chosen first",
        Trigger::Done => "its state never gets done",
        _ if rule.cond.is_some() => "its `in` condition never holds when it is tried",
        _ if rule.round() == Round::Timer => "its state is always left sooner",
        _ => "an `always` rule moves on first, or another rule is chosen wherever the machine gets",
    }
}

/// For each innermost state, whether some rule exits it for another or pauses it.
fn left_states(model: &Model, reach: &Reach) -> Vec<bool> {
    let mut left = vec![false; model.states.len()];
    for (id, rule) in model.rules.iter().enumerate() {
        let Some(change) = rule.change().filter(|_| reach.rules[id]) else { continue };
        let mut entered = Vec::new();
        model.visit_change(change, &mut |state, certain| entered.extend(certain.then_some(state)));
        let regions = model.lineage(rule.source).filter(|state| model.is_region(*state));
        let beside = regions
            .flat_map(|region| model.leaves(model.parent(region)).filter(move |leaf| !model.contains(region, *leaf)));
        for leaf in reach.firing_leaves(rule).chain(beside).filter(|leaf| model.leaves_behind(change, *leaf)) {
            left[leaf] |=
                !entered.contains(&leaf) || matches!(change, Change::Push(_)) || has_nowhere_else_to_go(model, leaf);
        }
    }
    left
}

/// Whether a state is the only one of its region or machine, so that a rule to itself is all it can have.
fn has_nowhere_else_to_go(model: &Model, leaf: StateId) -> bool {
    let region = model.lineage(leaf).find(|state| model.is_region(*state)).unwrap_or(ROOT);
    model.leaves(region).nth(1).is_none()
}
