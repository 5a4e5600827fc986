//! Rules, with `ignore` and `defer` among them.

use super::{Block, Expr, Field, Guard, Id, Match, Pattern, Raise, Time, Weighing};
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
    Match(Match<Action>),
    Weigh(Weighing),
    Ignore,
    Defer(Option<Time>),
}

/// What a rule or a branch does. A branch without a target says `stay`.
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
    /// That of a plain rule, or those of its branches.
    pub fn actions(&self) -> Vec<&Action> {
        match &self.response {
            Response::Fire(action) => vec![action],
            Response::Match(choice) => choice.arms.iter().map(|arm| &arm.then).collect(),
            Response::Weigh(weighing) => weighing.options.iter().map(|option| &option.action).collect(),
            Response::Ignore | Response::Defer(_) => Vec::new(),
        }
    }

    pub fn actions_mut(&mut self) -> Vec<&mut Action> {
        match &mut self.response {
            Response::Fire(action) => vec![action],
            Response::Match(choice) => choice.arms.iter_mut().map(|arm| &mut arm.then).collect(),
            Response::Weigh(weighing) => weighing.options.iter_mut().map(|option| &mut option.action).collect(),
            Response::Ignore | Response::Defer(_) => Vec::new(),
        }
    }

    pub fn targets(&self) -> impl Iterator<Item = &Target> {
        self.actions().into_iter().filter_map(|action| action.target.as_ref())
    }

    /// Whether it is neither an `ignore` nor a `defer`.
    pub fn fires(&self) -> bool {
        !matches!(self.response, Response::Ignore | Response::Defer(_))
    }

    pub fn is_conditional(&self) -> bool {
        let may_all_close =
            |weighing: &Weighing| weighing.options.iter().all(|it| it.cond.is_some() || it.is_guarded());
        self.cond.is_some()
            || self.guard.is_some()
            || matches!(&self.response, Response::Weigh(it) if may_all_close(it))
    }

    pub fn heeds_locks(&self) -> bool {
        !self.force && matches!(self.trigger, Trigger::Input(_) | Trigger::Update)
    }
}

impl Place {
    pub fn plain(state: Id) -> Self {
        Self { state, entry: Entry::Plain, values: Vec::new() }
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
