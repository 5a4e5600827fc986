//! The syntax tree. It keeps the user's tokens, so that any later stage can point at them.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, Ident, Span, TokenStream};

use super::{Attr, Homes, Import, Rust};
use crate::diagnostics::{Origin, Place};

/// One call of the macro: a machine, or a part.
pub struct Chart {
    pub vis: TokenStream,
    /// A part's is of the kind [`Kind::State`].
    pub root: State,
    pub settings: Settings,
    /// The parts that its states use, in written order.
    pub uses: Vec<PartPath>,
    pub homes: Homes,
    /// How many states it has.
    pub states: usize,
    /// The names in the tokens that the parser had to skip; `None` if it skipped nothing.
    pub lost: Option<BTreeSet<String>>,
}

#[derive(Default)]
pub struct Settings {
    pub context: Option<Context>,
    pub inputs: Option<Inputs>,
    pub ticks: Option<Span>,
    pub generics: syn::Generics,
    /// A part's `use` items.
    pub imports: Vec<Import>,
}

pub struct Context {
    pub name: Ident,
    /// A part gives none.
    pub ty: Option<Rust>,
}

pub enum Inputs {
    Generated { attrs: Vec<Attr>, lifetimes: Vec<syn::Lifetime>, variants: Vec<Variant> },
    Existing(Rust),
}

pub struct Variant {
    pub attrs: Vec<Attr>,
    pub name: Ident,
    pub payload: Option<(Delimiter, Vec<PayloadField>)>,
    pub discriminant: Option<Rust>,
}

pub struct PayloadField {
    pub attrs: Vec<Attr>,
    pub name: Option<Ident>,
    pub ty: Rust,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Kind {
    Machine,
    State,
    Region,
    Overlay,
    Final,
}

/// A state, a region or the machine.
pub struct State {
    pub attrs: Vec<Attr>,
    pub kind: Kind,
    pub name: Ident,
    pub fields: Vec<Field>,
    pub children: Vec<State>,
    pub hooks: Vec<Hook>,
    pub rules: Vec<Rule>,
    pub initial: Option<Initial>,
    pub lock: Option<Rust>,
    pub cooldown: Option<Rust>,
    /// Whether it has `#[fsm(timed)]`, or its part has.
    pub is_timed: bool,
    pub stack: Option<(Place, usize)>,
    pub claims: Vec<Claim>,
    pub part: Option<Use>,
    pub extensions: Vec<Extension>,
    pub mark: Mark,
    /// Once its part is expanded, the origin of what that has brought.
    pub brought: Option<Origin>,
}

/// Which written state or rule this is.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    /// Whose text it is in.
    pub origin: Origin,
    /// Its place among those of that text, which is the same in each use of a part.
    pub nth: usize,
}

/// What follows a state's `:`.
pub struct Use {
    /// Its place among the chart's [`uses`](Chart::uses).
    pub nth: usize,
    pub values: Vec<(Ident, Rust)>,
    /// Whether its values had no mistakes, so that a missing one is a mistake of its own.
    pub intact: bool,
}

pub struct PartPath {
    pub tokens: TokenStream,
    pub place: Place,
}

/// `in Strike { … }`.
pub struct Extension {
    pub target: StatePath,
    /// Holds the items.
    pub body: State,
}

/// `Walk`, or `Scout::Walk`.
#[derive(Clone)]
pub struct StatePath {
    /// At least one.
    pub segments: Vec<Ident>,
    pub place: Place,
}

impl StatePath {
    pub fn last(&self) -> &Ident {
        &self.segments[self.segments.len() - 1]
    }
}

impl State {
    pub fn empty(kind: Kind, name: Ident) -> Self {
        let (attrs, fields, children, hooks, rules, initial, lock, stack, claims) = Default::default();
        let (cooldown, is_timed, part, extensions, mark, brought) = Default::default();
        Self {
            attrs,
            kind,
            name,
            fields,
            children,
            hooks,
            rules,
            initial,
            lock,
            cooldown,
            is_timed,
            stack,
            claims,
            part,
            extensions,
            mark,
            brought,
        }
    }

    /// Its name's.
    pub fn place(&self) -> Place {
        Place::from(&self.name).within(self.mark.origin)
    }
}

pub struct Field {
    pub attrs: Vec<Attr>,
    pub is_const: bool,
    pub name: Ident,
    pub ty: Rust,
    pub default: Option<Rust>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum HookKind {
    Enter,
    Exit,
    Update,
    Pause,
    Resume,
    Trace,
}

#[allow(missing_docs)]
impl HookKind {
    pub const ALL: [Self; 6] = [Self::Enter, Self::Exit, Self::Update, Self::Pause, Self::Resume, Self::Trace];

    pub fn word(self) -> &'static str {
        ["enter", "exit", "update", "pause", "resume", "trace"][self as usize]
    }
}

pub struct Hook {
    pub attrs: Vec<Attr>,
    pub kind: HookKind,
    pub keyword: Place,
    /// The name of `dt`, or of the traced event.
    pub parameter: Option<Ident>,
    pub body: Option<Rust>,
    pub raises: Vec<Raise>,
}

impl Hook {
    /// Whether it is a method of the `Hooks` trait.
    pub fn is_bare(&self) -> bool {
        self.body.is_none() && self.raises.is_empty()
    }
}

pub struct Raise {
    pub variant: Ident,
    /// The group that follows the variant's name.
    pub payload: Option<(Delimiter, Rust)>,
}

/// A rule, an `ignore` or a `defer`.
pub struct Rule {
    pub attrs: Vec<Attr>,
    pub mark: Mark,
    /// The whole item, without its attributes.
    pub place: Place,
    /// From its first word to the end of its trigger.
    pub head: Place,
    pub force: Option<Span>,
    pub trigger: Trigger,
    pub cond: Option<Cond>,
    pub guard: Option<Rust>,
    pub response: Response,
    pub pick: Option<Pick>,
    /// None for an `ignore` or a `defer`, and otherwise one unless it has a `pick`.
    pub branches: Vec<Branch>,
}

/// How code picks one of a rule's branches.
#[derive(Clone, Copy, PartialEq)]
pub enum Pick<Code = Rust> {
    /// `match` and its expression.
    Match(Code),
    /// `random` and its roll.
    Random(Code),
    /// `best`.
    Best,
}

impl<Code> Pick<Code> {
    /// Its keyword.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Match(_) => "match",
            Self::Random(_) => "random",
            Self::Best => "best",
        }
    }

    /// What runs when the rule fires.
    pub fn code(&self) -> Option<&Code> {
        if let Self::Match(code) | Self::Random(code) = self { Some(code) } else { None }
    }
}

/// An arm, an option, or all that a plain rule does.
pub struct Branch {
    pub mark: Mark,
    /// What stands before its `=>`.
    pub head: Place,
    /// Its last token.
    pub end: Span,
    pub pattern: Option<Pattern>,
    pub weight: Option<Rust>,
    pub cond: Option<Cond>,
    pub guard: Option<Rust>,
    pub target: Option<Target>,
    pub action: Option<Rust>,
    pub raises: Vec<Raise>,
}

impl Branch {
    pub fn empty(mark: Mark, head: Place) -> Self {
        let (pattern, weight, cond, guard, target, action, raises) = Default::default();
        Self { mark, head, end: head.end, pattern, weight, cond, guard, target, action, raises }
    }

    /// Its `do`, its values and what it raises.
    pub fn firing_code(&self) -> impl Iterator<Item = &Rust> {
        let values = self.target.iter().flat_map(|target| &target.destinations).flat_map(|place| &place.values);
        let payloads = self.raises.iter().filter_map(|raise| raise.payload.as_ref());
        self.action.iter().chain(values.map(|(_, value)| value)).chain(payloads.map(|(_, payload)| payload))
    }
}

pub struct Initial {
    pub place: Place,
    /// The expression of its `match`.
    pub scrutinee: Option<Rust>,
    /// One, unless it is a `match`. Each has a target, and no action.
    pub arms: Vec<Branch>,
}

pub enum Response {
    Fire,
    Ignore,
    Defer(Option<Rust>),
}

pub enum Trigger {
    Input(Pattern),
    Update,
    Done,
    Always,
    After(Rust),
    Every(Rust),
}

pub struct Pattern {
    pub pat: syn::Pat,
    pub text: String,
    pub place: Place,
}

pub struct Target {
    pub place: Place,
    pub verb: Verb,
    pub destinations: Vec<Destination>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Verb {
    Go,
    Reenter,
    Push,
    Pop,
}

/// What the grammar calls a place.
pub struct Destination {
    pub name: StatePath,
    pub values: Vec<(Ident, Rust)>,
    /// Whether its values had no mistakes, so that a missing one is a mistake of its own.
    pub intact: bool,
    pub history: Option<History>,
}

pub struct History {
    pub deep: bool,
    pub otherwise: Option<StatePath>,
}

/// A condition over states, which are paths at first and ids once resolved.
#[derive(Clone, PartialEq)]
#[allow(missing_docs)]
pub enum Cond<S = StatePath> {
    In(S),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

impl<S> Cond<S> {
    pub(crate) fn names_mut(&mut self) -> Vec<&mut S> {
        match self {
            Self::In(state) => vec![state],
            Self::Not(inner) => inner.names_mut(),
            Self::All(parts) | Self::Any(parts) => parts.iter_mut().flat_map(Self::names_mut).collect(),
        }
    }

    /// Each mention of a state, in written order.
    pub fn names(&self) -> Vec<&S> {
        match self {
            Self::In(state) => vec![state],
            Self::Not(inner) => inner.names(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::names).collect(),
        }
    }
}

pub struct Claim {
    pub place: Place,
    pub statement: Statement,
}

#[allow(missing_docs)]
pub enum Statement<S = StatePath> {
    Never(Cond<S>),
    NeverFrom(S, S),
    Reachable(S),
}

impl<S> Statement<S> {
    /// Each mention of a state, in written order.
    pub fn names(&self) -> Vec<&S> {
        match self {
            Self::Never(cond) => cond.names(),
            Self::NeverFrom(from, to) => vec![from, to],
            Self::Reachable(state) => vec![state],
        }
    }
}
