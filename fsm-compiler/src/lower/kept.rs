//! What can become of the inputs that `defer` items keep.

use super::{Program, Round};
use crate::model::pattern::{Judge, Trust};
use crate::model::{RuleId, StateId};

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

impl Program {
    /// Whether one input may match both rules. Those of other rounds always do.
    pub(crate) fn may_share_input(&self, judge: &mut Judge, one: RuleId, other: RuleId) -> bool {
        !self.model[one].pattern().zip(self.model[other].pattern()).is_some_and(|(a, b)| judge.are_apart(a, b))
    }

    pub(super) fn may_hear_kept_input(&self, judge: &mut Judge, rule: RuleId) -> bool {
        self.keepers.iter().any(|keeper| self.may_share_input(judge, keeper.rule, rule))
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

    /// Whether a kept input must be offered after every slice. If no guard looks at it and no call
    /// can stop halfway, its answer changes only with a state or with the end of a lock.
    pub fn retries_kept_inputs(&self) -> bool {
        let judge = &mut Judge::new(&self.model, Trust::Tokens);
        let mut guarded = self.order(Round::Input).rules().filter(|rule| self.model[*rule].guard.is_some());
        !self.keepers.is_empty() && (self.has_steps() || guarded.any(|rule| self.may_hear_kept_input(judge, rule)))
    }
}
