//! Events and reasons in words.

use serde::Serialize;

use super::Life;
use crate::description::{Effect, Scope, Subject};
use crate::picture::visible;
use crate::recording::{Event, Reading, StepId, TextId, Why};

/// Stands before and after code in a sentence. The user's own text cannot hold it.
pub const CODE: char = '\u{1}';

/// How something is coloured. Where several share a pixel, the last of these wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Plain,
    Held,
    Input,
    Fired,
    Refused,
    Alarm,
}

pub fn code(text: &str) -> String {
    format!("{CODE}{}{CODE}", visible(text))
}

pub fn tone(event: Event) -> Tone {
    match event {
        Event::Input(..) | Event::Raised(_) | Event::Offered(_) | Event::NotTaken(_, Why::Deferred, _) => Tone::Input,
        Event::Fired(..) | Event::Began(..) => Tone::Fired,
        Event::Held(..) => Tone::Held,
        Event::NotTaken(..) => Tone::Refused,
        Event::Overrun | Event::Panic => Tone::Alarm,
        _ => Tone::Plain,
    }
}

/// What the log puts before an event.
pub fn verb(event: Event) -> &'static str {
    match event {
        Event::Start => "start",
        Event::Restart => "restart",
        Event::Stop => "stop",
        Event::Load => "load",
        Event::Join => "join",
        Event::Copy(_) => "copy",
        Event::Rewind => "rewind",
        Event::Input(..) => "input",
        Event::Raised(_) => "raised",
        Event::Offered(_) => "offered",
        Event::Fired(..) | Event::Began(..) => "fired",
        Event::Held(..) => "held",
        Event::Entered(_) => "enter",
        Event::Exited(_) => "exit",
        Event::Paused(_) => "pause",
        Event::Resumed(_) => "resume",
        Event::NotTaken(_, Why::Deferred, _) => "kept",
        Event::NotTaken(_, Why::Forgotten, _) => "lost",
        Event::NotTaken(..) => "unused",
        Event::Overrun => "overrun",
        Event::Panic => "panic",
    }
}

impl Life<'_> {
    pub fn name(self, scope: Scope) -> String {
        scope.map_or_else(|| "the machine".to_owned(), |state| code(&self.chart.states[state].path))
    }

    pub fn input(self, text: TextId) -> String {
        code(&self.recording.texts[text])
    }

    /// With the state that it is in.
    pub fn rule(self, subject: Subject) -> String {
        format!("{}'s {}", self.name(self.chart.source(subject)), code(&self.chart.text(subject)))
    }

    /// With the `step`, it names the very lock or cooldown.
    pub fn sentence(self, event: Event, step: Option<StepId>) -> String {
        match event {
            Event::Start | Event::Restart | Event::Stop => String::new(),
            Event::Load => "from a save".to_owned(),
            Event::Join => "there was no room to record it until now".to_owned(),
            Event::Copy(number) => format!("of #{number}"),
            Event::Rewind => "an earlier copy takes its place".to_owned(),
            Event::Input(_, text) | Event::Raised(text) => self.input(text),
            Event::Offered(text) => format!("the kept {}", self.input(text)),
            Event::Fired(rule, branch) => self.rule(Subject::Rule(rule, branch)),
            Event::Began(scope, arm) => self.rule(Subject::Arm(scope, arm)),
            // The rule's own text has these.
            Event::Held(rule, option, why @ (Why::Guard | Why::Condition)) => {
                format!(
                    "{}, by its {}",
                    self.rule(Subject::Rule(rule, option)),
                    if why == Why::Guard { "guard" } else { "condition" }
                )
            }
            Event::Held(rule, option, why) => {
                format!(
                    "{}: {}",
                    self.rule(Subject::Rule(rule, option)),
                    self.obstacle(Subject::Rule(rule, option), why, step)
                )
            }
            Event::Entered(state) | Event::Exited(state) | Event::Paused(state) | Event::Resumed(state) => {
                self.name(Some(state))
            }
            Event::NotTaken(input, why, rule) => format!("{}: {}", self.input(input), self.fate(why, rule)),
            Event::Overrun => "too many steps, raised inputs or timers in one call".to_owned(),
            Event::Panic => "the game's code panicked in this call".to_owned(),
        }
    }

    /// What has become of an input that fired no rule.
    pub fn fate(self, why: Why, rule: Option<usize>) -> String {
        let is_kept = rule.is_some_and(|rule| self.chart.rules[rule].clauses.effect == Effect::Defer);
        let rule = rule.map_or_else(|| "a rule".to_owned(), |rule| self.rule(Subject::Rule(rule, None)));
        match why {
            Why::NoRule => "no active state has a rule for it".to_owned(),
            Why::Finished => "the machine is finished".to_owned(),
            Why::Ignored if is_kept => format!("it is ignored, after {rule} has kept it"),
            Why::Ignored => format!("{rule} ignores it"),
            Why::Deferred => format!("{rule} keeps it"),
            Why::Forgotten => format!("{rule} forgets it unused"),
            _ => "each rule for it is held back".to_owned(),
        }
    }

    /// What has held a rule or an option back.
    pub fn obstacle(self, subject: Subject, why: Why, step: Option<StepId>) -> String {
        let clauses = self.chart.written(subject).1;
        let text = |text: &Option<String>| code(text.as_deref().unwrap_or_default());
        match why {
            Why::Guard => format!("the guard {} is false", text(&clauses.guard)),
            Why::Condition => format!("the condition {} does not hold", text(&clauses.condition)),
            Why::Lock => format!("the lock of {} holds", self.culprits(&clauses.locks, "lock", step)),
            Why::Cooldown => {
                format!("the cooldown of {} is running", self.culprits(&clauses.cooldowns, "cooldown", step))
            }
            Why::FullStack => "the stack is full".to_owned(),
            Why::NoOption => "none of its options is open".to_owned(),
            _ => self.fate(why, None),
        }
    }

    /// Those of some states whose clock of that kind ran as the step began, or else as it ended.
    fn culprits(self, states: &[usize], kind: &str, step: Option<StepId>) -> String {
        let now = step.map_or(0, |step| self.at(step).time) as i64;
        let running = |look: StepId| {
            let clocks = self.instance.holdings(look).clocks.into_iter();
            let running = clocks
                .filter(|(_, text, reading, end)| text.starts_with(kind) && (*reading == Reading::Left || *end > now));
            Some(Vec::from_iter(running.filter_map(|(state, ..)| state.filter(|it| states.contains(it)))))
                .filter(|it| !it.is_empty())
        };
        let found = step
            .filter(|_| states.len() > 1)
            .and_then(|step| running(step.saturating_sub(1)).or_else(|| running(step)));
        let (states, word) = found.as_ref().map_or((states, " or "), |found| (found, " and "));
        Vec::from_iter(states.iter().map(|state| self.name(Some(*state)))).join(word)
    }
}
