//! The machine with its names resolved: the state tree, and what each rule exits and enters.
//!
//! That answer is worked out once, here. The checks, the claims, the chart and the generated code
//! all read it, so they cannot disagree.
//!
//! A model is always well formed. What cannot be resolved is reported and left out, so the later
//! stages still run, and the generated types still exist.

mod entry;
mod flow;
mod inputs;
mod options;
pub mod pattern;
mod rules;
mod shape;
mod stack;
mod states;
mod successor;
mod time;
mod transition;
mod tree;
mod values;

use std::collections::HashMap;

use proc_macro2::Ident;
pub use {entry::*, inputs::*, options::*, shape::Shape, time::*, transition::*, values::Value};

use crate::diagnostics::{Diagnostics, Place};
use crate::syntax::{self, Cond, HookKind, Kind, Rust, Statement};

/// An index into [`Model::states`]. States are in written order, so what one holds is a range.
pub type StateId = usize;
/// An index into [`Model::rules`].
pub type RuleId = usize;

/// The machine itself, as the outermost state.
pub const ROOT: StateId = 0;

pub struct Model<'a> {
    pub syntax: &'a syntax::Machine,
    pub options: Options,
    pub inputs: Inputs<'a>,
    pub states: Vec<State<'a>>,
    /// Grouped by state, and in written order within one.
    pub rules: Vec<Rule<'a>>,
    pub claims: Vec<(Place, Statement<StateId>)>,
    /// Whether nothing was left out or mended. What rests on the whole graph is checked only then.
    pub whole: bool,
}

pub struct State<'a> {
    pub decl: &'a syntax::State,
    /// Unique in the machine.
    pub ident: Ident,
    pub name: String,
    pub kind: Kind,
    pub parent: Option<StateId>,
    pub children: Vec<StateId>,
    /// Just past its last descendant.
    pub end: StateId,
    pub parallel: bool,
    pub fields: Vec<&'a syntax::Field>,
    pub hooks: Vec<Hook<'a>>,
    pub rules: std::ops::Range<RuleId>,
    pub initial: Option<StateId>,
    /// What it enters if no target says otherwise.
    pub start: Vec<Entry>,
    pub lock: Option<Time<'a>>,
    /// How many overlays may cover its children; zero if it has none.
    pub stack: usize,
    /// What it must remember for the rules that name its history.
    pub memory: Option<Depth>,
    pub lints: Lints,
}

pub struct Hook<'a> {
    pub decl: &'a syntax::Hook,
    pub raises: Vec<Raise<'a>>,
}

/// A rule, an `ignore` or a `defer`.
pub struct Rule<'a> {
    pub decl: &'a syntax::Rule,
    pub source: StateId,
    pub force: bool,
    pub trigger: Trigger<'a>,
    pub cond: Option<Cond<StateId>>,
    pub response: Response<'a>,
    pub transition: Option<Transition<'a>>,
    pub raises: Vec<Raise<'a>>,
    /// The innermost states of its source in which it can never be chosen.
    pub mute_in: Vec<StateId>,
    pub lints: Lints,
}

pub enum Trigger<'a> {
    Input(Box<Pattern<'a>>),
    Update,
    Always,
    Done,
    After(Time<'a>),
    Every(Time<'a>),
}

/// The rules of one round compete with each other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Round {
    Input,
    Update,
    /// `always` and `on done`.
    Always,
    Timer,
}

pub enum Response<'a> {
    Fire,
    Ignore,
    Defer(Option<Time<'a>>),
}

impl<'a> State<'a> {
    pub fn hook(&self, kind: HookKind) -> Option<&Hook<'a>> {
        self.hooks.iter().find(|hook| hook.decl.kind == kind)
    }
}

impl<'a> Rule<'a> {
    pub fn round(&self) -> Round {
        match self.trigger {
            Trigger::Input(_) => Round::Input,
            Trigger::Update => Round::Update,
            Trigger::Always | Trigger::Done => Round::Always,
            Trigger::After(_) | Trigger::Every(_) => Round::Timer,
        }
    }

    pub fn pattern(&self) -> Option<&Pattern<'a>> {
        if let Trigger::Input(pattern) = &self.trigger { Some(pattern) } else { None }
    }

    pub fn time(&self) -> Option<&Time<'a>> {
        if let Trigger::After(time) | Trigger::Every(time) = &self.trigger { Some(time) } else { None }
    }

    pub fn guard(&self) -> Option<&'a Rust> {
        self.decl.guard.as_ref()
    }

    pub fn change(&self) -> Option<&Change> {
        self.transition.as_ref().map(|transition| &transition.change)
    }

    pub fn fires(&self) -> bool {
        matches!(self.response, Response::Fire)
    }

    pub fn defers(&self) -> bool {
        matches!(self.response, Response::Defer(_))
    }

    /// The states that, if all are active, make its state choose nothing. Mostly none.
    pub fn rests_in(&self) -> &[StateId] {
        self.transition.as_ref().map_or(&[], |transition| &transition.rests_in)
    }

    /// Whether a guard, a lock or a full stack can stop it.
    pub fn can_be_stopped(&self) -> bool {
        let stoppable = |transition: &Transition| transition.locks.any() || transition.limited;
        self.guard().is_some() || self.transition.as_ref().is_some_and(stoppable)
    }

    pub fn is_unconditional(&self) -> bool {
        self.cond.is_none() && !self.can_be_stopped()
    }
}

struct Builder<'a, 'd> {
    model: Model<'a>,
    diagnostics: &'d mut Diagnostics,
    by_name: HashMap<String, StateId>,
    defers: usize,
}

pub fn build<'a>(syntax: &'a syntax::Machine, diagnostics: &mut Diagnostics) -> Model<'a> {
    let (states, rules, claims, options, inputs) = Default::default();
    let model = Model { syntax, options, inputs, states, rules, claims, whole: syntax.lost.is_none() };
    let mut builder = Builder { model, diagnostics, by_name: HashMap::new(), defers: 0 };
    builder.add_state(&syntax.root, syntax.root.kind, None);
    builder.add_inputs();
    for state in 0..builder.model.states.len() {
        builder.resolve_state(state);
    }
    for state in 0..builder.model.states.len() {
        builder.add_rules(state);
    }
    builder.model.find_mute_rules();
    builder.size_stacks();
    builder.model
}

impl Builder<'_, '_> {
    /// Reports a mistake that makes the model differ from what the user meant.
    fn broken<T>(&mut self, place: impl Into<Place>, cause: impl AsRef<str>, help: impl AsRef<str>) -> Option<T> {
        self.diagnostics.error(place, cause, help);
        self.model.whole = false;
        None
    }

    /// Whether the parser skipped this name, so that not knowing it is no further mistake.
    fn is_lost(&self, name: &str) -> bool {
        self.model.syntax.lost.as_ref().is_some_and(|lost| lost.contains(name))
    }
}
