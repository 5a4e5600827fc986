//! What a machine has done. `T` is a text, or its place among a recording's.

use serde::Deserialize;

use crate::description::{Description, Scope, Subject};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event<T = super::TextId> {
    Start,
    Restart,
    Stop,
    Load,
    Join,
    /// Of that instance, which in a line is the process's number for it.
    Copy(u32),
    Rewind,
    /// Its variant, and all of it.
    Input(T, T),
    Raised(T),
    Offered(T),
    Fired(usize, Option<usize>),
    Began(Scope, usize),
    Held(usize, Option<usize>, Why),
    Entered(usize),
    Exited(usize),
    Paused(usize),
    Resumed(usize),
    NotTaken(T, Why, Option<usize>),
    Overrun,
    Panic,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Why {
    NoRule,
    Condition,
    Guard,
    Lock,
    FullStack,
    Ignored,
    Deferred,
    Forgotten,
    Finished,
    Cooldown,
    NoOption,
}

impl<T> Event<T> {
    pub fn map<U>(self, mut text: impl FnMut(T) -> U) -> Event<U> {
        match self {
            Self::Start => Event::Start,
            Self::Restart => Event::Restart,
            Self::Stop => Event::Stop,
            Self::Load => Event::Load,
            Self::Join => Event::Join,
            Self::Copy(instance) => Event::Copy(instance),
            Self::Rewind => Event::Rewind,
            Self::Input(name, whole) => Event::Input(text(name), text(whole)),
            Self::Raised(name) => Event::Raised(text(name)),
            Self::Offered(name) => Event::Offered(text(name)),
            Self::Fired(rule, branch) => Event::Fired(rule, branch),
            Self::Began(scope, arm) => Event::Began(scope, arm),
            Self::Held(rule, option, why) => Event::Held(rule, option, why),
            Self::Entered(state) => Event::Entered(state),
            Self::Exited(state) => Event::Exited(state),
            Self::Paused(state) => Event::Paused(state),
            Self::Resumed(state) => Event::Resumed(state),
            Self::NotTaken(name, why, rule) => Event::NotTaken(text(name), why, rule),
            Self::Overrun => Event::Overrun,
            Self::Panic => Event::Panic,
        }
    }

    /// The rule, branch or arm that it is about.
    pub fn subject(&self) -> Option<Subject> {
        match *self {
            Self::Fired(rule, branch) | Self::Held(rule, branch, _) => Some(Subject::Rule(rule, branch)),
            Self::NotTaken(_, _, rule) => Some(Subject::Rule(rule?, None)),
            Self::Began(scope, arm) => Some(Subject::Arm(scope, arm)),
            _ => None,
        }
    }

    /// The state that it is about.
    pub fn state(&self) -> Option<usize> {
        match *self {
            Self::Entered(state) | Self::Exited(state) | Self::Paused(state) | Self::Resumed(state) => Some(state),
            _ => None,
        }
    }

    pub fn fits(&self, chart: &Description) -> bool {
        self.subject().is_none_or(|subject| chart.has(subject)) && self.state() < Some(chart.states.len())
    }
}
