//! Which rules an event chooses. Nothing here changes the machine.

use super::code::Bound;
use super::judge::{Candidate, Chosen};
use super::{Interpreter, Why};
use crate::chart::{Binder, Id, MACHINE, Response, Trigger, Weighing};
use crate::program::protocol::Input;

#[derive(Clone, Copy)]
pub enum Event {
    Input(Input),
    Update,
    /// The turn of `always` and `on done`.
    Settle,
}

#[derive(Default)]
pub struct Choice<'c> {
    /// In the order of their regions.
    pub rules: Vec<Chosen<'c>>,
    /// The rules that were held back, in the order in which they were tried.
    pub stopped: Vec<(Candidate<'c>, Why)>,
    /// Whether a rule or an `ignore` was chosen before any of those was tried.
    pub chose_first: bool,
    /// The states that are already where their first rule would lead.
    content: Vec<Id>,
}

impl<'c> Choice<'c> {
    pub fn fires(&self) -> bool {
        self.rules.iter().any(|chosen| chosen.rule.rule.fires())
    }

    /// The `defer` that keeps the input, unless a rule takes it.
    pub fn keeper(&self) -> Option<Candidate<'c>> {
        let first = self.rules.iter().map(|it| it.rule).find(|item| matches!(item.rule.response, Response::Defer(_)));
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
            let bound = match event {
                Event::Input(Input::Hit(payload)) => Bound::default().with(Binder::Input, payload),
                _ => Bound::default(),
            };
            let candidate = Candidate { source, index, rule, bound };
            match self.judge(candidate) {
                Ok(chosen) if self.is_there_already(&chosen) => {
                    choice.content.push(source);
                    return false;
                }
                Ok(chosen) => {
                    choice.chose_first |= choice.stopped.is_empty();
                    choice.rules.push(chosen);
                    return true;
                }
                Err(why) => choice.stopped.extend(rule.fires().then_some((candidate, why))),
            }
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

    fn is_there_already(&self, chosen: &Chosen) -> bool {
        let action = match &chosen.rule.rule.response {
            Response::Fire(action) => action,
            Response::Weigh(Weighing { roll: None, .. }) => chosen.best().action,
            _ => return false,
        };
        action.target.as_ref().is_some_and(|target| self.rests(chosen.rule, target))
    }
}
