//! Which rules an event chooses. Nothing here changes the machine.

use super::Interpreter;
use crate::chart::{Entry, Id, MACHINE, Response, Rule, Target, Trigger};
use crate::program::protocol::Input;

#[derive(Clone, Copy)]
pub enum Event {
    Input(Input),
    Update,
    /// The turn of `always` and `on done`.
    Settle,
}

/// A rule, where it is written, and the payload that its pattern bound.
#[derive(Clone, Copy)]
pub struct Candidate<'c> {
    pub source: Id,
    pub index: usize,
    pub rule: &'c Rule,
    pub payload: Option<u32>,
}

#[derive(Default)]
pub struct Choice<'c> {
    /// In the order of their regions.
    pub rules: Vec<Candidate<'c>>,
    pub was_blocked: bool,
    /// The states that are already where their first rule would lead.
    content: Vec<Id>,
}

impl<'c> Choice<'c> {
    pub fn fires(&self) -> bool {
        self.rules.iter().any(|chosen| matches!(chosen.rule.response, Response::Fire(_)))
    }

    /// The `defer` that keeps the input, unless a rule takes it.
    pub fn keeper(&self) -> Option<Candidate<'c>> {
        let first = self.rules.iter().copied().find(|chosen| matches!(chosen.rule.response, Response::Defer(_)));
        first.filter(|_| !self.fires())
    }
}

impl<'c> Interpreter<'c> {
    pub(super) fn choose(&self, event: Event) -> Choice<'c> {
        let mut choice = Choice::default();
        self.choose_forced(MACHINE, event, &mut choice);
        if choice.rules.is_empty() {
            self.choose_ordinary(MACHINE, event, &mut choice);
        }
        choice
    }

    fn choose_forced(&self, state: Id, event: Event, choice: &mut Choice<'c>) {
        if !self.try_rules(state, event, true, choice) {
            self.active_children(state).for_each(|child| self.choose_forced(child, event, choice));
        }
    }

    fn choose_ordinary(&self, state: Id, event: Event, choice: &mut Choice<'c>) {
        let chosen_before = choice.rules.len();
        self.active_children(state).for_each(|child| self.choose_ordinary(child, event, choice));
        if choice.rules.len() == chosen_before && !choice.content.contains(&state) {
            self.try_rules(state, event, false, choice);
        }
    }

    /// Tries one state's rules from the top. Returns whether one was chosen.
    fn try_rules(&self, source: Id, event: Event, force: bool, choice: &mut Choice<'c>) -> bool {
        for (index, rule) in self.chart.states[source].rules.iter().enumerate() {
            if rule.force != force || !self.is_triggered(source, &rule.trigger, event) {
                continue;
            }
            let payload = match event {
                Event::Input(Input::Hit(payload)) if rule.trigger.binds() => Some(payload),
                _ => None,
            };
            let candidate = Candidate { source, index, rule, payload };
            if self.conditions_hold(candidate) {
                if !matches!(event, Event::Input(_)) && self.is_there_already(candidate) {
                    choice.content.push(source);
                    return false;
                }
                if !self.is_locked(candidate) && !self.finds_stack_full(candidate) {
                    choice.rules.push(candidate);
                    return true;
                }
            }
            choice.was_blocked |= matches!(rule.response, Response::Fire(_));
        }
        false
    }

    fn is_triggered(&self, source: Id, trigger: &Trigger, event: Event) -> bool {
        match (event, trigger) {
            (Event::Input(input), _) => trigger.matches(input),
            (Event::Update, Trigger::Update) | (Event::Settle, Trigger::Always) => true,
            (Event::Settle, Trigger::Done) => self.is_done(source),
            _ => false,
        }
    }

    pub(super) fn conditions_hold(&self, Candidate { source, rule, payload, .. }: Candidate) -> bool {
        rule.cond.as_ref().is_none_or(|cond| cond.holds(&|state| self.is_active(state)))
            && rule.guard.is_none_or(|guard| self.passes(guard, &self.bindings(source, payload)))
    }

    fn is_there_already(&self, Candidate { source, rule, .. }: Candidate) -> bool {
        let Some(Target::Go { reenter: false, places }) = rule.target() else { return false };
        self.chart.leads_inwards(source, places)
            && places.iter().all(|place| place.entry == Entry::Plain && self.is_active(place.state))
    }

    fn is_locked(&self, candidate: Candidate) -> bool {
        candidate.rule.heeds_locks() && self.leaves(candidate).iter().any(|state| self.active[state].lock_left > 0)
    }

    pub(super) fn finds_stack_full(&self, Candidate { source, rule, .. }: Candidate) -> bool {
        let Some(push @ Target::Push(_)) = rule.target() else { return false };
        let owner = self.chart.scopes(source, push)[0];
        self.chart.states[owner].stack == Some(self.active[&owner].covered.len())
    }

    /// The active states that a rule would exit or pause.
    pub(super) fn leaves(&self, Candidate { source, rule, .. }: Candidate) -> Vec<Id> {
        let scopes = rule.target().map(|target| self.chart.scopes(source, target)).unwrap_or_default();
        let inside = scopes.into_iter().flat_map(|scope| self.chart.descendants(scope));
        inside.filter(|&state| self.is_active(state)).collect()
    }
}
