//! The model, and the things that it holds.

use std::collections::BTreeSet;

use super::pattern::{Case, Pattern};
use super::{
    Below, Branch, BranchId, CodeId, Depth, FieldId, Ids, Initial, Lints, Options, Pick, Query, RuleId, Source,
    StateId, Table, VariantId,
};
use crate::diagnostics::{Origin, Place};
use crate::syntax::{self, HookKind, Kind, Mark};

/// A condition over states. With no parts, `Any` never holds.
pub type Cond = syntax::Cond<StateId>;
/// What an `assert` says.
pub type Statement = syntax::Statement<StateId>;

#[derive(Default)]
pub struct Model {
    pub states: Table<StateId, State>,
    pub rules: Table<RuleId, Rule>,
    pub branches: Table<BranchId, Branch>,
    pub fields: Table<FieldId, Field>,
    /// Under `inputs: Type`, those that the chart names.
    pub variants: Table<VariantId, Variant>,
    pub claims: Vec<Claim>,
    /// All that the code asks of `self`.
    pub queries: BTreeSet<Query>,
    /// One for each origin but the chart's own.
    pub uses: Vec<PartUse>,
    /// Whether the input enum is the user's own. It may then have more variants, and constants beside them.
    pub has_open_inputs: bool,
    pub counts_ticks: bool,
    pub options: Options,
    pub source: Source,
    /// Whether nothing was left out or mended. What rests on the whole graph is checked only then.
    pub is_whole: bool,
    /// Whether the parser skipped nothing.
    pub(crate) is_parsed_whole: bool,
}

/// One use of a part.
pub struct PartUse {
    pub name: String,
    /// The same for all uses of one part.
    pub id: u64,
    pub user: StateId,
    /// The name and the text of each value that it gives.
    pub values: Vec<(String, String)>,
    /// Where the use is written.
    pub outer: Origin,
}

pub struct State {
    /// What Rust knows it by, which is unique in the machine: `SlamWindUp`.
    pub name: String,
    /// What a chart knows it by, from anywhere: `Slam::WindUp`.
    pub path: String,
    /// As it is declared: `WindUp`.
    pub own_name: String,
    pub former: Former,
    pub mark: Mark,
    pub kind: Kind,
    pub parent: Option<StateId>,
    pub children: Vec<StateId>,
    /// Just past its last descendant.
    pub end: StateId,
    pub is_parallel: bool,
    pub fields: Ids<FieldId>,
    pub rules: Ids<RuleId>,
    /// A state has several of one kind if a part has one too. The outermost user's comes first.
    pub hooks: Vec<Hook>,
    pub initial: Option<Initial>,
    /// What it enters if no target says otherwise. It is never [`Below::Usual`].
    pub start: Below,
    pub lock: Option<Time>,
    pub cooldown: Option<Time>,
    /// Whether it counts how long it has been active.
    pub is_timed: bool,
    /// The `N` of its `stack N`.
    pub stack_limit: Option<usize>,
    /// What it must remember for the rules that name its history.
    pub memory: Option<Depth>,
    pub lints: Lints,
    /// Whether it has overlays among its children.
    pub(crate) has_stack: bool,
    /// How many of its descendants have a lock.
    pub(crate) locks_inside: usize,
    /// The branches that put it on a stack, by a push or in place of another overlay.
    pub pushed_by: Vec<BranchId>,
    /// Whether a rule of it, or its `initial`, was broken and left out.
    pub(crate) lost_a_rule: bool,
    pub(crate) lost_its_initial: bool,
}

/// What older saves call a state, and the states that it no longer holds. Each is a name or a path.
#[derive(Default)]
pub struct Former {
    pub was: Vec<String>,
    pub removed: Vec<String>,
}

pub struct Field {
    pub name: String,
    /// Its type, as it was written.
    pub type_text: String,
    pub state: StateId,
    pub default: Option<CodeId>,
}

pub struct Variant {
    pub name: String,
    /// Under `inputs: Type`, as the chart first writes it.
    pub payload: Payload,
    /// Whether its declaration names a lifetime of the inputs.
    pub borrows: bool,
    pub lints: Lints,
}

/// The brackets after a variant's name.
#[derive(Clone, Copy, PartialEq)]
pub enum Payload {
    Nothing,
    Positional,
    Named,
}

pub struct Hook {
    pub kind: HookKind,
    pub body: Option<CodeId>,
    pub raises: Vec<Raise>,
    /// Whether it is a method of the `Hooks` trait.
    pub is_bare: bool,
}

/// A rule, an `ignore` or a `defer`.
pub struct Rule {
    pub source: StateId,
    pub mark: Mark,
    pub is_forced: bool,
    pub trigger: Trigger,
    pub cond: Option<Cond>,
    pub guard: Option<CodeId>,
    pub response: Response,
    pub pick: Option<Pick>,
    /// None for an `ignore` or a `defer`, and otherwise one unless it has a `pick`.
    pub branches: Ids<BranchId>,
    pub text: RuleText,
    pub lints: Lints,
}

pub enum Trigger {
    Input(Pattern),
    Update,
    Always,
    Done,
    After(Time),
    Every(Time),
}

pub enum Response {
    Fire,
    Ignore,
    Defer(Option<Time>),
}

#[derive(Clone)]
pub struct Raise {
    pub variant: VariantId,
    /// The variant's name with its payload.
    pub code: CodeId,
    /// What it is known to be, if it has no payload or that is written out in literals and paths.
    pub known: Option<Case>,
    /// As it was written.
    pub text: String,
}

pub struct Time {
    pub amount: Amount,
    /// As it was written.
    pub text: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Amount {
    /// Nanoseconds or ticks.
    Fixed(u64),
    Computed(CodeId),
}

pub struct Claim {
    pub statement: Statement,
    pub place: Place,
}

/// The clauses of a rule or a branch as they were written, each on one line.
pub struct RuleText {
    /// `force on Hit(n)`, `after 2s`, `defer Jump for 150ms`; a branch's pattern or weight.
    pub trigger: String,
    pub cond: Option<String>,
    pub guard: Option<String>,
    /// Without its values. For a rule that picks: `match world.load()`, `random(ai.roll())`, `best`.
    pub target: Option<String>,
}

impl RuleText {
    /// The trigger with its conditions.
    pub fn when(&self) -> String {
        let mut text = self.trigger.clone();
        text.extend(self.cond.iter().map(|cond| format!(" in {cond}")));
        text.extend(self.guard.iter().map(|guard| format!(" if {guard}")));
        text
    }

    /// The rule up to its target.
    pub fn whole(&self) -> String {
        let mut text = self.when();
        text.extend(self.target.iter().map(|target| format!(" => {target}")));
        text
    }
}

impl State {
    /// The places among its `hooks` of those of one kind.
    pub fn hooks_of(&self, kind: HookKind) -> impl Iterator<Item = usize> {
        (0..self.hooks.len()).filter(move |nth| self.hooks[*nth].kind == kind)
    }

    pub fn has_data(&self) -> bool {
        !self.fields.is_empty()
    }
}

impl Variant {
    /// A pattern for all of it: `Jump`, `Hit(..)`.
    pub(crate) fn catch_all_text(&self) -> String {
        let rest = match self.payload {
            Payload::Nothing => "",
            Payload::Positional => "(..)",
            Payload::Named => " { .. }",
        };
        format!("{}{rest}", self.name)
    }
}

impl Rule {
    pub fn pattern(&self) -> Option<&Pattern> {
        if let Trigger::Input(pattern) = &self.trigger { Some(pattern) } else { None }
    }

    /// The time of an `after` or an `every`.
    pub fn time(&self) -> Option<&Time> {
        if let Trigger::After(time) | Trigger::Every(time) = &self.trigger { Some(time) } else { None }
    }

    /// The time after a `defer`'s `for`.
    pub fn time_to_keep(&self) -> Option<&Time> {
        if let Response::Defer(time) = &self.response { time.as_ref() } else { None }
    }

    /// The branch of a rule that fires and picks nothing.
    pub fn only_branch(&self) -> Option<BranchId> {
        self.branches.clone().next().filter(|_| self.pick.is_none())
    }

    /// The expression of its `match`, or the roll of its `random`, as written.
    pub fn picking_text(&self) -> &str {
        let text = self.text.target.as_deref().unwrap_or_default();
        let code = match self.pick {
            Some(Pick::Match(_)) => text.strip_prefix("match "),
            Some(Pick::Random(_)) => text.strip_prefix("random(").and_then(|roll| roll.strip_suffix(')')),
            Some(Pick::Best) | None => None,
        };
        code.unwrap_or_default()
    }

    /// Whether its branches are options.
    pub fn is_weighed(&self) -> bool {
        matches!(self.pick, Some(Pick::Random(_) | Pick::Best))
    }
}

impl Time {
    pub fn fixed(&self) -> Option<u64> {
        if let Amount::Fixed(units) = self.amount { Some(units) } else { None }
    }
}

macro_rules! indexed_by {
    ($($id:ty => $table:ident: $item:ty),*) => {$(
        impl std::ops::Index<$id> for Model {
            type Output = $item;

            #[inline(always)]
            fn index(&self, id: $id) -> &$item {
                &self.$table[id]
            }
        }
    )*};
}
indexed_by!(StateId => states: State, RuleId => rules: Rule, BranchId => branches: Branch, FieldId => fields: Field, VariantId => variants: Variant);
