//! Where an input is certain to lead, for `typestate`.

use super::{Duty, Moment, Program, Round};
use crate::diagnostics::Diagnostics;
use crate::model::pattern::{Case, Judge, Proviso};
use crate::model::{Below, Change, Model, RuleId, StateId, Table, VariantId};

/// An input for which a state or an ancestor has a rule.
pub struct Move {
    pub input: VariantId,
    /// The innermost state that is sure to be active afterwards. `None` if a condition, a lock, a
    /// region, history, the stack, settling or code that picks has a say.
    pub leads_to: Option<StateId>,
}

pub(super) fn moves(program: &Program, sink: &mut Diagnostics) -> Table<StateId, Vec<Move>> {
    let (model, mut confirmed) = (&program.model, Vec::new());
    let of_state = |state: StateId| {
        let rules = program.order(Round::Input).rules_of(model.lineage(state));
        let has_rule =
            |input: &VariantId| rules.iter().any(|rule| program[*rule].fires() && mentions(model, *rule, *input));
        let each = model.variants.ids().filter(has_rule).map(|input| {
            let successor = successor(program, state, input).map(|(rule, next, mut provisos)| {
                provisos.retain(|proviso| !confirmed.contains(proviso));
                model.oblige(&provisos, "for `typestate`, the rule", model.source.rules[rule].head, sink);
                confirmed.append(&mut provisos);
                next
            });
            Move { input, leads_to: successor }
        });
        each.collect()
    };
    model.states.ids().filter(|_| model.options.typestate).map(of_state).collect()
}

fn mentions(model: &Model, rule: RuleId, input: VariantId) -> bool {
    model[rule].pattern().is_some_and(|pattern| pattern.mentions(input))
}

/// The rule that is sure to fire, whichever of the states inside `state` is active, and where it is sure to end.
fn successor(program: &Program, state: StateId, input: VariantId) -> Option<(RuleId, StateId, Vec<Proviso>)> {
    let model = &program.model;
    let around_and_inside = |state| model.lineage(state).chain(model.inside(state));
    let rules = program.order(Round::Input).rules_of(around_and_inside(state));
    let rule = rules.into_iter().find(|rule| mentions(model, *rule, input))?;
    if !program[rule].fires()
        || !program[rule].is_unconditional()
        || !model.contains(model[rule].source, state)
        || model.leaves(state).any(|leaf| model.finishes(leaf))
    {
        return None;
    }
    let branch = &model[model[rule].only_branch()?];
    let (next, exited, entered) = match branch.change() {
        None => (state, Vec::new(), Vec::new()),
        Some(Change::Go(scopes)) => {
            let [scope] = scopes.as_slice() else { return None };
            let entered = only_path(model, scope.state, &scope.below)?;
            (*entered.last()?, model.between(state, scope.state).chain(model.inside(state)).collect(), entered)
        }
        Some(_) => return None,
    };
    let raises = |states: &[StateId], moment| {
        states.iter().flat_map(|state| program.routine(*state, moment)).any(|duty| matches!(duty, Duty::Raise(_)))
    };
    if exited.iter().any(|state| model.is_overlay(*state))
        || around_and_inside(state).chain(around_and_inside(next)).any(|state| model[state].is_parallel)
        || !branch.raises.is_empty()
        || raises(&exited, Moment::Exit)
        || raises(&entered, Moment::Enter)
        || !program.order(Round::Always).turns_of(around_and_inside(next)).is_empty()
    {
        return None;
    }
    let mut listeners = program.order(Round::Input).rules_of(model.lineage(next));
    listeners.retain(|listener| program[rule].changes() && program[*listener].fires());
    let pattern = model[rule].pattern()?;
    let provisos = Judge::prove(model, &|judge| {
        judge.pattern_covers(pattern, &Case::whole(input))
            && listeners.iter().all(|listener| !program.may_hear_kept_input(judge, *listener))
    })?;
    Some((rule, next, provisos))
}

/// The states entered, outermost first, if they are certain and a single line.
fn only_path(model: &Model, state: StateId, below: &Below) -> Option<Vec<StateId>> {
    match model.certain(state, below) {
        [] if model[state].children.is_empty() => Some(Vec::new()),
        [entry] => Some([vec![entry.state], only_path(model, entry.state, &entry.below)?].concat()),
        _ => None,
    }
}
