//! What a branch does once it has won.

use super::candidate::{hurdles, in_order};
use super::{Clock, Moment, Round, Test};
use crate::model::{
    BranchId, Change, CodeId, Entry, Model, Pick, ROOT, Raise, StateId, Transition, Trigger, Value, Verb,
};

/// A branch, lowered.
pub struct Course {
    /// What an option must pass before it is weighed. It is open if its weight is then above zero.
    pub tests: Vec<Test>,
    /// If there are any and all are active, the branch rests: locks do not stop it, and it changes nothing.
    pub rests_in: Vec<StateId>,
    pub operations: Vec<Operation>,
    /// What it does if it rests. With none, its state then chooses nothing.
    pub instead: Option<Vec<Operation>>,
    pub extent: Extent,
}

pub enum Operation {
    /// Tells `trace` that the rule fires.
    Report,
    Sweep(Sweep),
    Act(CodeId),
    /// Works out a value, and holds it until its state is entered.
    Compute(Value),
    Raise(Raise),
    /// Until here, code that asks `self` has seen the machine as the rule found it. Now it sees it as it will be left.
    Foresee,
    /// Runs the entry routine of each state that is entered in the scope, and puts them in place.
    Enter(Entry, Landing),
    /// Takes the top overlay off the state's stack.
    Pop(StateId),
    /// Sets a timer to its full time.
    Arm(Clock),
    /// Marks an `after` as one that has fired, or as one that waits.
    Spend(Clock),
    Wait(Clock),
}

/// Runs one routine of each of the states inside a scope, in the order of its [`Moment`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sweep {
    /// All that are active or paused.
    Exit(StateId),
    /// The top overlay, and what it holds.
    ExitTop(StateId),
    /// Those that are active.
    Pause(StateId),
    Resume(StateId),
}

/// Where entered states go.
#[derive(Clone, Copy, PartialEq)]
pub enum Landing {
    /// In place of what was exited. With `unwinds`, that may have been a whole stack.
    Instead {
        unwinds: bool,
    },
    OnTop,
}

/// The states that a rule stands on and leaves, for telling which rules of different regions clash.
///
/// A rule that is chosen later stands further on in written order, so it clashes with an earlier one
/// exactly if its `first` lies before that one's `end`.
///
/// A `match` counts as all its arms until it fires, and then as the arm taken. `random` and `best` count as all their
/// open options.
#[derive(Clone, Copy, PartialEq)]
pub struct Extent {
    /// The earlier of its source and the first state that it leaves.
    pub first: StateId,
    /// Just past the last state that it leaves; the machine if it has no target.
    pub end: StateId,
}

impl Extent {
    pub fn of_staying(source: StateId) -> Self {
        Self { first: source, end: ROOT }
    }

    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self { first: self.first.min(other.first), end: self.end.max(other.end) }
    }

    /// Whether a rule that was chosen with this one, and comes after it, does not fire after all.
    pub fn drops(self, later: Self) -> bool {
        later.first < self.end
    }
}

impl Sweep {
    pub fn scope(self) -> StateId {
        let (Self::Exit(scope) | Self::ExitTop(scope) | Self::Pause(scope) | Self::Resume(scope)) = self;
        scope
    }

    pub fn moment(self) -> Moment {
        match self {
            Self::Exit(_) | Self::ExitTop(_) => Moment::Exit,
            Self::Pause(_) => Moment::Pause,
            Self::Resume(_) => Moment::Resume,
        }
    }
}

impl Course {
    pub(super) fn new(model: &Model, id: BranchId, is_traced: bool) -> Self {
        let (branch, rule) = (&model[id], &model[model[id].rule]);
        // These pick only when the rule fires, which is too late for the state to choose nothing.
        let (round, picks_late) =
            (Round::of(&rule.trigger), matches!(rule.pick, Some(Pick::Match(_) | Pick::Random(_))));
        let can_rest = |transition: &&Transition| {
            (if picks_late { round == Round::Update } else { round.is_polled() })
                && transition.verb == Verb::Go
                && transition
                    .targets
                    .iter()
                    .all(|it| it.history.is_none() && model.strictly_contains(rule.source, it.state))
        };
        let resting = branch.transition.iter().filter(can_rest).flat_map(|transition| &transition.targets);
        let rests_in = Vec::from_iter(resting.map(|target| target.state));
        let left = branch.change().map(|change| model.scopes(change)).unwrap_or_default().into_iter();
        let left = left.map(|scope| Extent { first: model.inside(scope).start, end: model[scope].end });
        Self {
            tests: match rule.is_weighed() {
                true => in_order(model, branch.cond.as_ref(), branch.guard, hurdles(model, id)),
                false => Vec::new(),
            },
            operations: operations(model, id, branch.transition.as_ref(), is_traced),
            instead: (picks_late && !rests_in.is_empty()).then(|| operations(model, id, None, is_traced)),
            rests_in,
            extent: left.fold(Extent::of_staying(rule.source), Extent::and),
        }
    }

    /// Whether its operations change a state.
    pub fn changes(&self) -> bool {
        self.extent.end != ROOT
    }
}

fn operations(model: &Model, id: BranchId, transition: Option<&Transition>, is_traced: bool) -> Vec<Operation> {
    let (branch, rule, change) = (&model[id], &model[model[id].rule], transition.map(|it| &it.change));
    let rearm = match rule.trigger {
        Trigger::After(_) if !model.exits(id, rule.source) => Some(Operation::Spend(Clock::Timer(branch.rule))),
        Trigger::Every(_) if !model.exits(id, rule.source) => Some(Operation::Arm(Clock::Timer(branch.rule))),
        _ => None,
    };
    let mut all = Vec::from_iter(is_traced.then_some(Operation::Report));
    match change {
        None => {}
        Some(Change::Go(scopes)) => {
            all.extend(scopes.iter().rev().map(|scope| Operation::Sweep(Sweep::Exit(scope.state))))
        }
        Some(Change::Push(owner)) => all.push(Operation::Sweep(Sweep::Pause(owner.state))),
        Some(Change::Replace(owner)) => all.push(Operation::Sweep(Sweep::ExitTop(owner.state))),
        Some(Change::Pop(overlay)) => all.push(Operation::Sweep(Sweep::ExitTop(model.parent(*overlay)))),
    }
    all.extend(branch.action.map(Operation::Act));
    all.extend(transition.iter().flat_map(|transition| &transition.values).copied().map(Operation::Compute));
    all.extend(branch.raises.iter().cloned().map(Operation::Raise));
    if let Some(Change::Pop(overlay)) = change {
        all.push(Operation::Pop(model.parent(*overlay)));
    }
    all.extend((change.is_some() && !model.queries.is_empty()).then_some(Operation::Foresee));
    match change {
        None => all.extend(rearm),
        Some(Change::Go(scopes)) => {
            all.extend(scopes.iter().map(|scope| {
                let unwinds = model.has_stack(scope.state)
                    && (!model.strictly_contains(scope.state, rule.source)
                        || model.may_be_covered(scope.state, rule.source));
                Operation::Enter(scope.clone(), Landing::Instead { unwinds })
            }));
            all.extend(rearm);
        }
        // The timer goes first: an overlay that covers itself shadows its own data.
        Some(Change::Push(owner)) => {
            all.extend(rearm.into_iter().chain([Operation::Enter(owner.clone(), Landing::OnTop)]))
        }
        Some(Change::Replace(owner)) => all.push(Operation::Enter(owner.clone(), Landing::Instead { unwinds: false })),
        Some(Change::Pop(overlay)) => all.push(Operation::Sweep(Sweep::Resume(model.parent(*overlay)))),
    }
    all
}
