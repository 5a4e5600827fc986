//! Every set of rules that a step can choose.

use super::letters::{LetterId, Maybe};
use super::point::{Frame, Point};
use super::step::Stepper;
use crate::model::{Change, ROOT, Round, Rule, RuleId, StateId, Trigger};

/// The rules that were chosen together, in the order of their regions.
type Choice = Vec<RuleId>;

impl Stepper<'_> {
    /// Whether a rule's conditions hold, and then whether nothing stops it.
    pub fn verdict(&self, point: &Point, rule: &Rule) -> (Maybe, Maybe) {
        let (model, is_active) = (self.model, &|state| point.is_active(state));
        let is_done =
            !matches!(rule.trigger, Trigger::Done) || model.done(rule.source).is_some_and(|done| done.holds(is_active));
        if !is_done || rule.cond.as_ref().is_some_and(|cond| !cond.holds(is_active)) {
            return (Some(false), Some(false));
        }
        let holds = rule.guard().is_none().then_some(true);
        let Some(transition) = &rule.transition else { return (holds, Some(true)) };
        if let Change::Push(owner) = &transition.change
            && point.find(owner.state).is_some_and(|at| point.children(model, at).len() > model[owner.state].stack)
        {
            return (holds, Some(false));
        }
        let may_lock =
            |state: StateId| model[state].lock.is_some() && (!self.cone.states[state] || point.is_active(state));
        let scopes = || model.scopes(&transition.change).into_iter();
        let is_free = !transition.locks.any() || !scopes().any(|scope| model.inside(scope).any(may_lock));
        (holds, is_free.then_some(true))
    }

    /// What one state's own rules can choose; `None` is nothing.
    fn choose_own(
        &self,
        point: &Point,
        state: StateId,
        (round, letter): (Round, Option<LetterId>),
        force: bool,
    ) -> Vec<Option<RuleId>> {
        let mut options = Vec::new();
        // A `force` rule that rests silences the state in the ordinary round too.
        for forced in [true, false].into_iter().take(if force { 1 } else { 2 }) {
            for id in self.model.states[state].rules.clone() {
                let rule = &self.model.rules[id];
                if rule.force != forced || !self.cone.rules[id] || rule.round() != round {
                    continue;
                }
                let matches = letter
                    .zip(rule.pattern())
                    .map_or(Some(true), |(letter, pattern)| self.letters[letter].matches(pattern));
                let (holds, is_free) =
                    if matches == Some(false) { (matches, matches) } else { self.verdict(point, rule) };
                let rests = !rule.rests_in().is_empty() && rule.rests_in().iter().all(|state| point.is_active(*state));
                let tests = [matches, holds, if rests { Some(true) } else { is_free }];
                if tests.contains(&Some(false)) {
                    continue;
                } else if rests || forced == force {
                    options.push((!rests).then_some(id));
                }
                if tests == [Some(true); 3] {
                    return options;
                }
            }
        }
        options.push(None);
        options
    }

    fn choose_in(
        &mut self,
        point: &Point,
        at: usize,
        trigger: (Round, Option<LetterId>),
        force: bool,
    ) -> Option<Vec<Choice>> {
        let state = point.frames[at].state;
        self.budget.spend(4 + self.model.states[state].rules.len())?;
        let row = listener_row(trigger, force);
        let is_deaf = trigger.1.is_some_and(|letter| self.heard_in[state].binary_search(&letter).is_err());
        let own = if is_deaf { vec![None] } else { self.choose_own(point, state, trigger, force) };
        let own: Vec<Choice> = own.into_iter().map(Vec::from_iter).collect();
        let (mut inner, inside) = (vec![Choice::new()], point.inside(self.model, at));
        self.budget.spend(inside.len() / 4)?;
        for child in inside {
            let Frame { state: inner_state, covers, .. } = point.frames[child];
            if covers > 0 || self.model.states[inner_state].parent != Some(state) || !self.listeners[row][inner_state] {
                continue;
            }
            let of_child = self.choose_in(point, child, trigger, force)?;
            if of_child != [[]] {
                self.budget.spend(4 * inner.len() * of_child.len())?;
                inner = inner
                    .iter()
                    .flat_map(|earlier| of_child.iter().map(move |later| [&earlier[..], later].concat()))
                    .collect();
            }
        }
        Some(if force { first_or_else(own, inner) } else { first_or_else(inner, own) })
    }

    /// Every set of rules that can be chosen. An empty one means that nothing may be.
    pub fn choose(&mut self, point: &Point, round: Round, letter: Option<LetterId>) -> Option<Vec<Choice>> {
        let mut of_round = |force| match self.listens(round, letter, force)? {
            true => self.choose_in(point, 0, (round, letter), force),
            false => Some(vec![Choice::new()]),
        };
        Some(first_or_else(of_round(true)?, of_round(false)?))
    }

    /// Whether any state has a rule for the trigger. Works out which states have or hold one, on first use.
    fn listens(&mut self, round: Round, letter: Option<LetterId>, force: bool) -> Option<bool> {
        let (model, row) = (self.model, listener_row((round, letter), force));
        if self.listeners[row].is_empty() {
            self.budget.spend((model.states.len() + model.rules.len()) / 4)?;
            self.listeners[row] = vec![false; model.states.len()];
            for rule in model.rules.iter().filter(|rule| rule.round() == round && rule.force == force) {
                if letter.is_none_or(|letter| self.heard_in[rule.source].binary_search(&letter).is_ok()) {
                    model.lineage(rule.source).for_each(|state| self.listeners[row][state] = true);
                }
            }
        }
        Some(self.listeners[row][ROOT])
    }
}

/// Numbers the triggers, for [`Stepper::listeners`].
pub fn listener_row((round, letter): (Round, Option<LetterId>), force: bool) -> usize {
    2 * letter.map_or(usize::from(round == Round::Always), |letter| 2 + letter) + usize::from(force)
}

/// The choices of `first`, and where that may choose nothing, those of `second`.
fn first_or_else(mut first: Vec<Choice>, second: Vec<Choice>) -> Vec<Choice> {
    let count = first.len();
    first.retain(|choice| !choice.is_empty());
    if first.len() < count {
        first.extend(second);
    }
    first
}
