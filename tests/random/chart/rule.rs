//! Rules, with `ignore` and `defer` among them.

use super::{Block, Expr, Field, Guard, Id, Pattern, Raise, Time};
use crate::program::protocol::Input;

#[derive(Debug, Clone)]
pub struct Rule {
    pub force: bool,
    pub trigger: Trigger,
    pub cond: Option<Cond>,
    pub guard: Option<Guard>,
    pub response: Response,
}

#[derive(Debug, Clone)]
pub enum Trigger {
    Input(Pattern),
    Update,
    Done,
    Always,
    After(Time),
    Every(Time),
}

#[derive(Debug, Clone)]
pub enum Cond {
    In(Id),
    Not(Box<Cond>),
    And(Box<Cond>, Box<Cond>),
    Or(Box<Cond>, Box<Cond>),
}

#[derive(Debug, Clone)]
pub enum Response {
    Fire(Action),
    Ignore,
    Defer(Option<Time>),
}

#[derive(Debug, Clone, Default)]
pub struct Action {
    pub target: Option<Target>,
    pub block: Option<Block>,
    pub raises: Vec<Raise>,
}

#[derive(Debug, Clone)]
pub enum Target {
    Go { reenter: bool, places: Vec<Place> },
    Push(Place),
    Pop,
}

#[derive(Debug, Clone)]
pub struct Place {
    pub state: Id,
    pub entry: Entry,
    pub values: Vec<(Field, Expr)>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Entry {
    Plain,
    History { deep: bool, otherwise: Option<Id> },
}

impl Rule {
    pub fn target(&self) -> Option<&Target> {
        match &self.response {
            Response::Fire(action) => action.target.as_ref(),
            Response::Ignore | Response::Defer(_) => None,
        }
    }

    pub fn is_conditional(&self) -> bool {
        self.cond.is_some() || self.guard.is_some()
    }

    pub fn heeds_locks(&self) -> bool {
        !self.force && matches!(self.trigger, Trigger::Input(_) | Trigger::Update)
    }
}

impl Trigger {
    pub fn time(&self) -> Option<&Time> {
        match self {
            Self::After(time) | Self::Every(time) => Some(time),
            _ => None,
        }
    }

    pub fn matches(&self, input: Input) -> bool {
        matches!(self, Self::Input(pattern) if pattern.matches(input))
    }

    pub fn binds(&self) -> bool {
        matches!(self, Self::Input(Pattern::Bind(_)))
    }
}

impl Cond {
    pub fn holds(&self, is_active: &impl Fn(Id) -> bool) -> bool {
        match self {
            Self::In(state) => is_active(*state),
            Self::Not(inner) => !inner.holds(is_active),
            Self::And(left, right) => left.holds(is_active) && right.holds(is_active),
            Self::Or(left, right) => left.holds(is_active) || right.holds(is_active),
        }
    }
}

impl Target {
    pub fn places(&self) -> &[Place] {
        match self {
            Self::Go { places, .. } => places,
            Self::Push(place) => std::slice::from_ref(place),
            Self::Pop => &[],
        }
    }

    pub fn places_mut(&mut self) -> &mut [Place] {
        match self {
            Self::Go { places, .. } => places,
            Self::Push(place) => std::slice::from_mut(place),
            Self::Pop => &mut [],
        }
    }
}
