//! Which states can be entered and which rules can fire, for the warnings.
//!
//! Each region is followed on its own, never in combination with the others. So this is quick, and
//! errs only towards "it can": a warning that rests on it is no false alarm.

use crate::model::{Below, Change, Depth, Model, ROOT, Round, Rule, RuleId, StateId, Trigger};

pub struct Reach<'m, 'a> {
    model: &'m Model<'a>,
    pub states: Vec<bool>,
    pub rules: Vec<bool>,
    /// The rules of the states that were entered last.
    untried: Vec<RuleId>,
    grew: bool,
}

impl<'m, 'a> Reach<'m, 'a> {
    pub fn new(model: &'m Model<'a>) -> Self {
        let (states, rules) = (vec![false; model.states.len()], vec![false; model.rules.len()]);
        let mut reach = Self { model, states, rules, untried: Vec::new(), grew: false };
        reach.enter(ROOT, &Below::Usual);
        // The rules that may do more once more states are known.
        let mut waiting = Vec::new();
        while std::mem::take(&mut reach.grew) {
            reach.untried.append(&mut waiting);
            while let Some(id) = reach.untried.pop() {
                let rule = &model.rules[id];
                reach.rules[id] = reach.rules[id] || reach.firing_leaves(rule).next().is_some();
                let scopes = rule.change().filter(|_| reach.rules[id]).map_or(&[][..], Change::entries);
                scopes.iter().for_each(|scope| reach.enter_inside(scope.state, &scope.below));
                let recalls = rule
                    .decl
                    .target
                    .iter()
                    .flat_map(|target| &target.destinations)
                    .any(|place| place.history.is_some());
                waiting.extend((!reach.rules[id] || recalls).then_some(id));
            }
        }
        reach
    }

    fn enter(&mut self, state: StateId, below: &Below) {
        if !std::mem::replace(&mut self.states[state], true) {
            self.untried.extend(self.model[state].rules.clone());
            self.grew = true;
        }
        self.enter_inside(state, below);
    }

    fn enter_inside(&mut self, state: StateId, below: &Below) {
        let model = self.model;
        if let Below::History { depth, otherwise } = below {
            self.enter_inside(state, otherwise);
            // History returns to states that are known already, but a shallow one starts them afresh.
            for entry in model.recalled(state, *depth) {
                if *depth == Depth::Shallow && self.states[entry.state] {
                    self.enter(entry.state, &entry.below);
                }
            }
        }
        model.certain(state, below).iter().for_each(|entry| self.enter(entry.state, &entry.below));
    }

    /// The innermost states in which a rule can be chosen.
    pub fn firing_leaves<'r>(&'r self, rule: &'r Rule) -> impl Iterator<Item = StateId> {
        let model = self.model;
        let done = matches!(rule.trigger, Trigger::Done).then(|| model.done(rule.source)).flatten();
        let is_too_late = self.is_too_late(rule);
        model.live_leaves(rule).filter(move |&leaf| {
            let may_hold = |cond| model.may_be(true, cond, leaf, &|state| self.states[state]);
            self.states[leaf]
                && !is_too_late
                && rule.cond.iter().chain(&done).all(may_hold)
                && (rule.round() == Round::Always || !self.never_settles(leaf))
        })
    }

    /// Whether an `always` rule is sure to move on before any input or update.
    fn never_settles(&self, leaf: StateId) -> bool {
        self.model.lineage(leaf).any(|state| {
            let mut rules =
                self.model.rules_in(state, Round::Always).take_while(|(_, rule)| rule.rests_in().is_empty());
            rules.any(|(_, rule)| matches!(rule.trigger, Trigger::Always) && rule.is_unconditional())
        })
    }

    /// Whether a timer's state is sure to be exited by a shorter timer.
    fn is_too_late(&self, rule: &Rule) -> bool {
        let (model, Some(due)) = (self.model, rule.time().and_then(|time| time.fixed)) else { return false };
        model.lineage(rule.source).any(|state| {
            let mut is_ahead = state == rule.source;
            model.rules_in(state, Round::Timer).any(|(_, other)| {
                is_ahead &= !std::ptr::eq(other, rule);
                let is_sooner = other
                    .time()
                    .and_then(|time| time.fixed)
                    .is_some_and(|time| time < due || (time == due && is_ahead));
                is_sooner && other.is_unconditional() && model.exits(other, state)
            })
        })
    }
}
