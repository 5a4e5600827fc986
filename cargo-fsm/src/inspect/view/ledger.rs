//! How each rule and state has fared up to a moment.

use super::{At, Life};
use crate::description::{Effect, Round, Scope};
use crate::recording::{Entry, Event, StepId, TextId, Why};

/// How often something has happened, and the last time.
#[derive(Clone, Copy)]
pub struct Times {
    pub count: u64,
    pub step: StepId,
    /// How many of those came in a row from there, and until when.
    pub run: u64,
    pub until: u64,
}

/// An input that a rule's pattern names, and that the rule had no say in.
#[derive(Clone, Copy)]
pub struct Missed {
    pub step: StepId,
    pub input: TextId,
    /// What kept it from the rule. With none, it did not match.
    pub outcome: Option<Event>,
}

#[derive(Clone, Default)]
pub struct OfRule {
    /// By branch. For an `ignore` or a `defer` it is how often that took an input.
    pub fired: Vec<(Option<usize>, Times)>,
    /// By option and reason.
    pub held: Vec<((Option<usize>, Why), Times)>,
    pub forgot: Option<Times>,
    /// The last that came while its state was active, and the last that came while it was not.
    pub passed_over: Option<Missed>,
    pub out_of_turn: Option<Missed>,
}

#[derive(Clone, Default)]
pub struct OfState {
    pub entered: Option<Times>,
    pub exited: Option<StepId>,
    /// A machine from a save has states that it never entered.
    pub was_active: bool,
    is_active: bool,
}

pub struct Ledger {
    pub rules: Vec<OfRule>,
    pub states: Vec<OfState>,
}

fn add(times: Option<Times>, step: StepId, entry: &Entry) -> Times {
    let count = times.map_or(0, |it| it.count).saturating_add(entry.count);
    Times { count, step, run: entry.count, until: entry.until }
}

fn add_under<K: PartialEq>(all: &mut Vec<(K, Times)>, key: K, step: StepId, entry: &Entry) {
    match all.iter_mut().find(|(other, _)| *other == key) {
        Some((_, times)) => *times = add(Some(*times), step, entry),
        None => all.push((key, add(None, step, entry))),
    }
}

impl Ledger {
    /// Only the `watched` rules get the inputs that they missed.
    pub(super) fn new(life: Life, at: At, watched: &[usize]) -> Self {
        let (rules, states) =
            (vec![OfRule::default(); life.chart.rules.len()], vec![OfState::default(); life.chart.states.len()]);
        let (mut ledger, texts) = (Self { rules, states }, &life.recording.texts);
        let listening = watched.iter().filter(|rule| life.chart.rules[**rule].round == Round::Input).map(|rule| {
            let names = life.chart.rules[*rule].inputs.as_ref();
            (*rule, names.map(|names| Vec::from_iter(names.iter().filter_map(|name| texts.get_index_of(name)))))
        });
        let listening = Vec::from_iter(listening);
        for &step in life.instance.eventful.iter().take_while(|step| **step <= at.step) {
            let entries = life.instance.entries(step);
            // These bring states of their own, and the step tells only how it ended.
            let is_new = matches!(entries[0].event, Event::Load | Event::Join | Event::Copy(_) | Event::Rewind);
            if is_new {
                ledger.assume(life, step, entries);
            }
            for (nth, entry) in entries.iter().enumerate() {
                let (name, input) = match entry.event {
                    Event::Input(name, whole) => (name, whole),
                    Event::Raised(name) | Event::Offered(name) => (name, name),
                    _ => {
                        ledger.note(life, step, entry);
                        continue;
                    }
                };
                for (rule, _) in
                    listening.iter().filter(|(_, names)| names.as_ref().is_none_or(|it| it.contains(&name)))
                {
                    ledger.note_input(life, *rule, Missed { step, input, outcome: None }, &entries[nth + 1..]);
                }
            }
        }
        ledger
    }

    /// Works out which states were active before a step, from those after it.
    fn assume(&mut self, life: Life, step: StepId, entries: &[Entry]) {
        self.states.iter_mut().for_each(|state| state.is_active = false);
        life.instance.steps[step].states.active.iter().for_each(|state| self.states[*state].is_active = true);
        for event in entries.iter().rev().map(|entry| entry.event) {
            if let Some(state) = event.state() {
                self.states[state].is_active = matches!(event, Event::Exited(_) | Event::Paused(_));
            }
        }
        self.states.iter_mut().for_each(|state| state.was_active |= state.is_active);
    }

    fn note(&mut self, life: Life, step: StepId, entry: &Entry) {
        match entry.event {
            Event::Fired(rule, branch) => add_under(&mut self.rules[rule].fired, branch, step, entry),
            Event::Held(rule, option, why) => add_under(&mut self.rules[rule].held, (option, why), step, entry),
            // That `defer` has been counted when it kept the input.
            Event::NotTaken(_, Why::Ignored, Some(rule)) if life.chart.rules[rule].clauses.effect == Effect::Defer => {}
            Event::NotTaken(_, Why::Ignored | Why::Deferred, Some(rule)) => {
                add_under(&mut self.rules[rule].fired, None, step, entry)
            }
            Event::NotTaken(_, Why::Forgotten, Some(rule)) => {
                self.rules[rule].forgot = Some(add(self.rules[rule].forgot, step, entry))
            }
            Event::Entered(state) => {
                let state = &mut self.states[state];
                (state.entered, state.was_active, state.is_active) =
                    (Some(add(state.entered, step, entry)), true, true);
            }
            Event::Exited(state) => (self.states[state].exited, self.states[state].is_active) = (Some(step), false),
            Event::Paused(state) => self.states[state].is_active = false,
            Event::Resumed(state) => self.states[state].is_active = true,
            _ => {}
        }
    }

    fn is_active(&self, scope: Scope) -> bool {
        scope.is_none_or(|state| self.states[state].is_active)
    }

    /// `rest` is what followed the input in its step.
    fn note_input(&mut self, life: Life, rule: usize, mut missed: Missed, rest: &[Entry]) {
        let (chart, mut taken) = (life.chart, None);
        for event in rest.iter().map(|entry| entry.event) {
            let cause = match event {
                Event::Input(..) | Event::Raised(_) | Event::Offered(_) => break,
                Event::Fired(own, _) | Event::Held(own, ..) | Event::NotTaken(_, _, Some(own)) if own == rule => return,
                Event::Fired(other, _) => {
                    let is_ahead = chart.rules[other].round == Round::Input && chart.is_before(other, rule);
                    taken = is_ahead.then_some((other, event));
                    let may_clash = || chart.reaches(rule, chart.rules[other].source);
                    taken.filter(|_| chart.hides(other, rule) || may_clash()).map(|_| event)
                }
                // A rule of another region can leave or pause this one's state before it fires.
                Event::Exited(state) | Event::Paused(state) if Some(state) == chart.rules[rule].source => {
                    taken.filter(|(other, _)| !chart.contains(chart.rules[*other].source, Some(state))).map(|it| it.1)
                }
                Event::NotTaken(_, Why::Ignored | Why::Deferred, Some(other)) if chart.hides(other, rule) => {
                    Some(event)
                }
                Event::NotTaken(_, Why::Finished, _) => Some(event),
                _ => None,
            };
            missed.outcome = missed.outcome.or(cause);
        }
        let (is_active, own) = (self.is_active(life.chart.rules[rule].source), &mut self.rules[rule]);
        *if is_active { &mut own.passed_over } else { &mut own.out_of_turn } = Some(missed);
    }
}
