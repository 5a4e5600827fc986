//! What can become of the inputs that `defer` items keep.

use std::collections::HashSet;

use super::{Program, Round, Test};
use crate::model::pattern::{Judge, Trust};
use crate::model::{ROOT, RuleId, StateId, Table};

/// A `defer` item.
pub struct Keeper {
    pub rule: RuleId,
    /// Whether it has a `for`, or may pass its input on to an item that has.
    pub needs_age: bool,
}

pub(super) fn keepers(program: &Program) -> Vec<Keeper> {
    let model = &program.model;
    let judge = &mut Judge::new(model, Trust::Tokens);
    let items = model.rules.ids().filter(|rule| program[*rule].keeps());
    let timed: Vec<_> = items.clone().filter(|rule| model[*rule].time_to_keep().is_some()).collect();
    items
        .map(|rule| Keeper { rule, needs_age: timed.iter().any(|it| program.may_share_input(judge, *it, rule)) })
        .collect()
}

pub(super) fn hearers(program: &Program) -> Table<RuleId, bool> {
    let (model, judge) = (&program.model, &mut Judge::new(&program.model, Trust::Tokens));
    let (mut distinct, mut seen) = (Vec::from_iter(program.keepers.iter().map(|keeper| keeper.rule)), HashSet::new());
    distinct.retain(|item| seen.insert((model[*item].mark.origin, model[*item].pattern().map(|it| &it.text))));
    let hears = |rule: RuleId| {
        program[rule].round == Round::Input && distinct.iter().any(|item| program.may_share_input(judge, *item, rule))
    };
    model.rules.ids().map(hears).collect()
}

/// The states that hold one on which the answer to a kept input, or its being forgotten, may depend.
pub(super) fn bearing_states(program: &Program) -> Table<StateId, bool> {
    let (model, mut bears) = (&program.model, program.model.states.filled(false));
    let (heeds_locks, can_finish) = (program.locks_hold_kept_inputs(), model.done(ROOT).is_some());
    for rule in model.rules.ids() {
        if program.hears_kept[rule] {
            bears[model[rule].source] = true;
            program[rule].conds().flat_map(|cond| cond.states()).for_each(|state| bears[state] = true);
        }
        // An overrun of timers leaves the offer at a lock's end to the next update, if the timer is still there.
        bears[model[rule].source] |= heeds_locks && program[rule].round == Round::Timer;
    }
    for state in model.ids().rev() {
        bears[state] |= heeds_locks && model[state].lock.is_some() || can_finish && model.is_final(state);
        bears[model.parent(state)] |= bears[state];
    }
    if program.retries_kept_inputs() { model.states.filled(true) } else { bears }
}

impl Program {
    /// Whether one input may match both rules. Those of other rounds always do.
    pub(crate) fn may_share_input(&self, judge: &mut Judge, one: RuleId, other: RuleId) -> bool {
        !self.model[one].pattern().zip(self.model[other].pattern()).is_some_and(|(a, b)| judge.are_apart(a, b))
    }

    pub(super) fn may_hear_kept_input(&self, judge: &mut Judge, rule: RuleId) -> bool {
        self.keepers.iter().any(|keeper| self.may_share_input(judge, keeper.rule, rule))
    }

    /// Whether the kept inputs must be offered once a rule has fired. Otherwise they would fare as they last did.
    pub fn wakes_kept_inputs(&self, rule: RuleId) -> bool {
        let model = &self.model;
        model.changes(rule).any(|change| model.scopes(change).iter().any(|scope| self.bears_on_kept[*scope]))
            && !self.keepers.is_empty()
    }

    /// Whether the end of a lock may let a rule take a kept input.
    pub fn locks_hold_kept_inputs(&self) -> bool {
        let heeds_locks = |rule: RuleId| self[rule].tests.iter().any(|test| matches!(test, Test::Unlocked(_)));
        self.model.rules.ids().any(|rule| self.hears_kept[rule] && heeds_locks(rule))
    }

    /// Whether a `defer` item may be keeping an input between calls while `at` is active. It is not if
    /// a rule is sure to take that input there, and no overrun can come before the offer.
    pub fn may_keep_in(&self, item: RuleId, at: StateId) -> bool {
        let (model, judge) = (&self.model, &mut Judge::new(&self.model, Trust::Tokens));
        let Some(kept) = model[item].pattern().filter(|_| !self.has_steps()) else { return true };
        for rival in self.keepers.iter().map(|keeper| keeper.rule) {
            let source = model[rival].source;
            if (model.are_orthogonal(source, at) || model.strictly_contains(at, source))
                && self.may_share_input(judge, rival, item)
            {
                return true;
            }
        }
        for rule in self.order(Round::Input).rules_of(model.lineage(at)) {
            if self[rule].keeps() && self.may_share_input(judge, rule, item) {
                return true;
            } else if self.tests_in(rule, at).is_empty()
                && model[rule].pattern().is_some_and(|own| kept.cases.iter().all(|it| judge.pattern_covers(own, it)))
            {
                return false;
            }
        }
        true
    }

    /// Whether a kept input must be offered after every slice. If no guard, cooldown or weight bears on it and no
    /// call can stop halfway, its answer changes only with a state or with the end of a lock.
    pub fn retries_kept_inputs(&self) -> bool {
        let may_change = |test: &Test| matches!(test, Test::Guard(_) | Test::Cooled(_) | Test::Open { .. });
        let mut guarded = self.order(Round::Input).rules().filter(|rule| self[*rule].tests.iter().any(may_change));
        !self.keepers.is_empty()
            && (self.has_steps() || self.model.options.explain || guarded.any(|rule| self.hears_kept[rule]))
    }
}
