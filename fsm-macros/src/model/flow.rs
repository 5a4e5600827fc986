//! Where a rule can be chosen at all, judged from the chart alone.
//!
//! This never looks at combinations of regions, and errs only towards "it can".

use super::{Case, Model, ROOT, Round, Rule, RuleId, StateId, Trigger};
use crate::syntax::Cond;

/// A condition that leaves more states open than this counts as able to go either way.
const MAX_OPEN_STATES: usize = 6;

impl Model<'_> {
    pub(super) fn find_mute_rules(&mut self) {
        for id in 0..self.rules.len() {
            let mute_in = self.leaves(self.rules[id].source).filter(|leaf| !self.may_be_chosen(id, *leaf)).collect();
            self.rules[id].mute_in = mute_in;
        }
    }

    /// The innermost states in which a rule may be chosen.
    pub fn live_leaves<'r>(&'r self, rule: &'r Rule) -> impl Iterator<Item = StateId> + Clone {
        self.leaves(rule.source).filter(|leaf| rule.mute_in.binary_search(leaf).is_err())
    }

    fn may_be_chosen(&self, id: RuleId, leaf: StateId) -> bool {
        let rule = &self.rules[id];
        let may_hold = |cond: &Cond<StateId>| self.may_be(true, cond, leaf, &|_| true);
        let is_finished = self.is_final(leaf) && self.parent(leaf) == ROOT;
        let may_be_done =
            !matches!(rule.trigger, Trigger::Done) || self.done(rule.source).is_some_and(|done| may_hold(&done));
        if is_finished || !may_be_done || !rule.cond.as_ref().is_none_or(may_hold) {
            return false;
        }
        let is_hidden = |case: &Case| self.inputs.all_of(case, |case| self.is_hidden(id, leaf, case));
        rule.round() == Round::Timer
            || !rule.pattern().map_or(&[Case::ANY][..], |pattern| &pattern.cases).iter().all(is_hidden)
    }

    /// Whether another rule is sure to be chosen instead, for that case while `leaf` is active.
    fn is_hidden(&self, id: RuleId, leaf: StateId, case: &Case) -> bool {
        let rule = &self.rules[id];
        self.lineage(leaf).any(|state| {
            let goes_first = |other: RuleId| match (self.rules[other].force, rule.force) {
                (true, true) => state < rule.source || (state == rule.source && other < id),
                (false, false) => state > rule.source || (state == rule.source && other < id),
                (forced, _) => forced,
            };
            let in_any_region =
                || self[state].children.iter().any(|region| self.always_chooses(*region, rule.round(), case));
            self.surely_chooses(state, leaf, rule.round(), case, goes_first)
                || (self[state].parallel && !rule.force && state >= rule.source && in_any_region())
        })
    }

    /// Whether one of the state's own rules, among those `eligible`, is sure to hold while `active` is.
    fn surely_chooses(
        &self,
        state: StateId,
        active: StateId,
        round: Round,
        case: &Case,
        eligible: impl Fn(RuleId) -> bool,
    ) -> bool {
        let mut rules = self.rules_in(state, round);
        let may_rest = round != Round::Input && rules.clone().any(|(_, rule)| !rule.rests_in().is_empty());
        !may_rest
            && rules.any(|(id, rule)| {
                rule.pattern().is_none_or(|pattern| pattern.covers(case))
                    && eligible(id)
                    && !rule.can_be_stopped()
                    && !matches!(rule.trigger, Trigger::Done)
                    && rule.cond.as_ref().is_none_or(|cond| !self.may_be(false, cond, active, &|_| true))
            })
    }

    /// Whether something in the state is sure to choose, whichever of its children is active.
    fn always_chooses(&self, state: StateId, round: Round, case: &Case) -> bool {
        let mut children = self[state].children.iter().map(|child| self.always_chooses(*child, round, case));
        self.surely_chooses(state, state, round, case, |_| true)
            || if self[state].parallel {
                children.any(|chooses| chooses)
            } else {
                children.len() > 0 && children.all(|chooses| chooses)
            }
    }

    /// Whether `cond` can have that `value` while `active` is active, if only `possible` states ever are.
    pub fn may_be(
        &self,
        value: bool,
        cond: &Cond<StateId>,
        active: StateId,
        possible: &dyn Fn(StateId) -> bool,
    ) -> bool {
        // A region is active exactly when its parallel state is.
        let owner = |state: StateId| self.lineage(state).find(|state| !self.is_region(*state)).unwrap_or(ROOT);
        let is_open = |state: &StateId| {
            !self.contains(*state, active) && self.can_be_active_together(*state, active) && possible(*state)
        };
        let mut open: Vec<_> = cond.states().into_iter().map(owner).filter(is_open).collect();
        open.sort_unstable();
        open.dedup();
        open.len() > MAX_OPEN_STATES
            || (0..1_u32 << open.len()).any(|chosen| {
                let on = || open.iter().enumerate().filter(|(bit, _)| chosen >> bit & 1 == 1).map(|(_, state)| *state);
                let is_active = |state| on().chain([active]).any(|on| self.contains(owner(state), on));
                on().all(|a| on().all(|b| self.can_be_active_together(a, b))) && cond.holds(&is_active) == value
            })
    }
}
