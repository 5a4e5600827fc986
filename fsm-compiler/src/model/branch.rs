//! What a rule does once it is chosen, and what an `initial` does.

use super::{BranchId, Change, CodeId, Cond, Depth, FieldId, Mark, Model, Raise, RuleId, RuleText, StateId, Verb};
use crate::syntax;

/// How code picks one of a rule's branches.
pub type Pick = syntax::Pick<CodeId>;

/// An arm of a `match`, an option of `random` or `best`, or all that a plain rule does.
pub struct Branch {
    pub rule: RuleId,
    pub mark: Mark,
    /// Only an option has a weight and a condition. An arm can have a guard too.
    pub weight: Option<Weight>,
    pub cond: Option<Cond>,
    pub guard: Option<CodeId>,
    pub transition: Option<Transition>,
    pub action: Option<CodeId>,
    pub raises: Vec<Raise>,
    /// Whether a pattern may bind names for its code, which can then stand nowhere else.
    pub has_bindings: bool,
    pub text: RuleText,
}

#[derive(Clone, Copy)]
pub enum Weight {
    Fixed(f32),
    Computed(CodeId),
}

/// What follows a `=>`.
pub struct Transition {
    pub verb: Verb,
    /// In written order.
    pub targets: Vec<Target>,
    pub change: Change,
    pub values: Vec<Value>,
    /// Whether its values had no mistakes, so that a missing one is a mistake of its own.
    pub(crate) is_intact: bool,
}

#[derive(Clone, Copy)]
pub struct Target {
    pub state: StateId,
    pub history: Option<Depth>,
    /// The state after a history's `else`.
    pub otherwise: Option<StateId>,
}

#[derive(Clone, Copy)]
pub struct Value {
    pub field: FieldId,
    pub code: CodeId,
}

/// A state's `initial`.
pub struct Initial {
    /// The expression of its `match`.
    pub scrutinee: Option<CodeId>,
    /// One, unless it is a `match`.
    pub arms: Vec<InitialArm>,
    /// All that follows the keyword, without values.
    pub text: String,
}

pub struct InitialArm {
    pub guard: Option<CodeId>,
    /// In written order.
    pub targets: Vec<StateId>,
    pub values: Vec<Value>,
    pub text: RuleText,
    pub(crate) is_intact: bool,
}

impl Branch {
    pub fn change(&self) -> Option<&Change> {
        self.transition.as_ref().map(|transition| &transition.change)
    }

    pub fn values(&self) -> &[Value] {
        self.transition.as_ref().map_or(&[], |transition| &transition.values)
    }

    /// Whether an option's weight is above zero, if that is a literal.
    pub fn is_heavy(&self) -> Option<bool> {
        if let Weight::Fixed(weight) = self.weight? { Some(weight > 0.0) } else { None }
    }

    /// The code that runs when it fires: its `do`, its values and what it raises.
    pub fn firing_code(&self) -> impl Iterator<Item = CodeId> {
        let values = self.values().iter().map(|value| value.code);
        self.action.into_iter().chain(values).chain(self.raises.iter().map(|raise| raise.code))
    }
}

impl Initial {
    /// The state that it names, if that is all it does.
    pub fn plain(&self) -> Option<StateId> {
        match (&self.arms[..], self.scrutinee) {
            ([InitialArm { targets, values, .. }], None) if targets.len() == 1 && values.is_empty() => Some(targets[0]),
            _ => None,
        }
    }

    /// The expression of its `match`, as written.
    pub fn scrutinee_text(&self) -> &str {
        self.text.strip_prefix("match ").unwrap_or_default()
    }

    /// Its expression, and the arms' guards and values.
    pub fn code(&self) -> impl Iterator<Item = CodeId> {
        let of_arms = self.arms.iter().flat_map(|arm| arm.guard.into_iter().chain(arm.values.iter().map(|it| it.code)));
        self.scrutinee.into_iter().chain(of_arms)
    }
}

impl Model {
    /// The state in which a branch is written.
    pub fn source_of(&self, branch: BranchId) -> StateId {
        self[self[branch].rule].source
    }

    /// The changes of those of a rule's branches that have a target.
    pub fn changes(&self, rule: RuleId) -> impl Iterator<Item = &Change> {
        self[rule].branches.filter_map(|branch| self[branch].change())
    }

    /// The code that runs when a rule fires, before its branch is known.
    pub fn picking_code(&self, rule: RuleId) -> Vec<CodeId> {
        let arms = self[rule].branches.filter(|_| matches!(self[rule].pick, Some(Pick::Match(_))));
        self[rule].pick.iter().flat_map(Pick::code).copied().chain(arms.filter_map(|arm| self[arm].guard)).collect()
    }

    /// Whether a `match` picks what the state starts in.
    pub fn picks_start(&self, state: StateId) -> bool {
        self[state].initial.as_ref().is_some_and(|initial| initial.scrutinee.is_some())
    }

    /// A branch with the rule that it is in, up to its target: `on Hit(n) => Dead`.
    pub fn text_of(&self, branch: BranchId) -> String {
        let (rule, target) = (&self[self[branch].rule], self[branch].text.target.as_deref());
        if rule.pick.is_some() {
            format!("{} => {}", rule.text.when(), target.unwrap_or("stay"))
        } else {
            rule.text.whole()
        }
    }
}
