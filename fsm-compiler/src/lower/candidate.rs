//! What a rule must pass to be chosen, and what it then does.

use super::{Clock, Moment, Round};
use crate::model::{
    Change, CodeId, Cond, Entry, Model, ROOT, Raise, Response, RuleId, StateId, Transition, Trigger, Value, Verb,
};

/// A rule, an `ignore` or a `defer`, lowered.
pub struct Candidate {
    pub round: Round,
    /// All that must hold besides its pattern, in the order of testing.
    pub tests: Vec<Test>,
    /// If there are any and all are active, the rule rests: locks do not stop it, and its state chooses nothing.
    pub rests_in: Vec<StateId>,
    pub effect: Effect,
    /// What a timer does if it is due and a test fails.
    pub otherwise: Vec<Operation>,
    pub extent: Extent,
}

pub enum Test {
    /// The rule's state is done.
    Done(Cond),
    In(Cond),
    Guard(CodeId),
    Unlocked(Locks),
    /// There is room on the owner's stack. Without a limit there always is, unless a loaded save
    /// holds a stack that the chart alone would never build.
    Room {
        owner: StateId,
        has_limit: bool,
    },
}

/// The locks that can stop a rule: those of the active states inside its scopes.
pub struct Locks {
    pub scopes: Vec<StateId>,
    /// Those of its source and of ancestors.
    pub on_path: Vec<StateId>,
    /// Whether there are any inside its source, or in other regions.
    pub elsewhere: bool,
}

pub enum Effect {
    Fire(Vec<Operation>),
    /// Uses the input up.
    Ignore,
    /// Keeps the input, unless a rule fires or an earlier `defer` keeps it.
    Keep,
}

pub enum Operation {
    /// Tells `trace` that the rule fires.
    Report,
    Sweep(Sweep),
    Act(CodeId),
    /// Works out a value, and holds it until its state is entered.
    Compute(Value),
    Raise(Raise),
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
#[derive(Clone, Copy)]
pub struct Extent {
    /// The earlier of its source and the first state that it leaves.
    pub first: StateId,
    /// Just past the last state that it leaves; the machine if it has no target.
    pub end: StateId,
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

impl Candidate {
    pub(super) fn new(model: &Model, id: RuleId, is_traced: bool, has_locks: bool) -> Self {
        let rule = &model[id];
        let round = Round::of(&rule.trigger);
        let scopes = rule.change().map(|change| model.scopes(change)).unwrap_or_default();

        let mut tests = Vec::new();
        if matches!(rule.trigger, Trigger::Done) {
            tests.push(Test::Done(model.done(rule.source).unwrap_or(Cond::Any(Vec::new()))));
        }
        tests.extend(rule.cond.clone().map(Test::In));
        tests.extend(rule.guard.map(Test::Guard));
        if has_locks && round.heeds_locks() && !rule.is_forced {
            tests.extend(locks(model, rule.source, &scopes).map(Test::Unlocked));
        }
        if let Some(Change::Push(Entry { state: owner, .. })) = rule.change()
            && model.may_be_covered(*owner, rule.source)
        {
            tests.push(Test::Room { owner: *owner, has_limit: model[*owner].stack_limit.is_some() });
        }

        let can_rest = |transition: &&Transition| {
            round.is_polled()
                && transition.verb == Verb::Go
                && transition
                    .targets
                    .iter()
                    .all(|it| it.history.is_none() && model.strictly_contains(rule.source, it.state))
        };
        let resting = rule.transition.iter().filter(can_rest).flat_map(|transition| &transition.targets);
        let widen = |extent: Extent, scope: &StateId| Extent {
            first: extent.first.min(model.inside(*scope).start),
            end: extent.end.max(model[*scope].end),
        };
        Self {
            round,
            tests,
            rests_in: resting.map(|target| target.state).collect(),
            effect: match rule.response {
                Response::Fire => Effect::Fire(operations(model, id, is_traced)),
                Response::Ignore => Effect::Ignore,
                Response::Defer(_) => Effect::Keep,
            },
            otherwise: match rule.trigger {
                Trigger::After(_) => vec![Operation::Wait(Clock::Timer(id))],
                Trigger::Every(_) => vec![Operation::Arm(Clock::Timer(id))],
                _ => Vec::new(),
            },
            extent: scopes.iter().fold(Extent { first: rule.source, end: ROOT }, widen),
        }
    }

    pub fn operations(&self) -> &[Operation] {
        if let Effect::Fire(operations) = &self.effect { operations } else { &[] }
    }

    pub fn fires(&self) -> bool {
        matches!(self.effect, Effect::Fire(_))
    }

    pub fn keeps(&self) -> bool {
        matches!(self.effect, Effect::Keep)
    }

    /// Whether firing it changes a state.
    pub fn changes(&self) -> bool {
        self.extent.end != ROOT
    }

    /// Its tests that only ask which states are active.
    pub fn conds(&self) -> impl Iterator<Item = &Cond> + Clone {
        self.tests.iter().filter_map(|test| match test {
            Test::Done(cond) | Test::In(cond) => Some(cond),
            Test::Guard(_) | Test::Unlocked(_) | Test::Room { .. } => None,
        })
    }

    /// Whether any other test can fail in a machine that came from `start`.
    pub fn can_be_stopped(&self) -> bool {
        self.tests.iter().any(|test| match test {
            Test::Done(_) | Test::In(_) => false,
            Test::Guard(_) | Test::Unlocked(_) => true,
            Test::Room { has_limit, .. } => *has_limit,
        })
    }

    pub fn is_unconditional(&self) -> bool {
        self.conds().next().is_none() && !self.can_be_stopped()
    }

    /// Whether it is a timer that can be waiting or spent, and so is more than a countdown.
    pub fn outlives_deadline(&self) -> bool {
        let may_wait = !self.tests.is_empty() && matches!(self.otherwise[..], [Operation::Wait(_)]);
        may_wait || self.operations().iter().any(|operation| matches!(operation, Operation::Spend(_)))
    }
}

fn operations(model: &Model, id: RuleId, is_traced: bool) -> Vec<Operation> {
    let rule = &model[id];
    let rearm = match rule.trigger {
        Trigger::After(_) if !model.exits(id, rule.source) => Some(Operation::Spend(Clock::Timer(id))),
        Trigger::Every(_) if !model.exits(id, rule.source) => Some(Operation::Arm(Clock::Timer(id))),
        _ => None,
    };
    let mut all = Vec::from_iter(is_traced.then_some(Operation::Report));
    match rule.change() {
        None => {}
        Some(Change::Go(scopes)) => {
            all.extend(scopes.iter().rev().map(|scope| Operation::Sweep(Sweep::Exit(scope.state))))
        }
        Some(Change::Push(owner)) => all.push(Operation::Sweep(Sweep::Pause(owner.state))),
        Some(Change::Replace(owner)) => all.push(Operation::Sweep(Sweep::ExitTop(owner.state))),
        Some(Change::Pop(overlay)) => all.push(Operation::Sweep(Sweep::ExitTop(model.parent(*overlay)))),
    }
    all.extend(rule.action.map(Operation::Act));
    all.extend(rule.transition.iter().flat_map(|transition| &transition.values).copied().map(Operation::Compute));
    all.extend(rule.raises.iter().cloned().map(Operation::Raise));
    match rule.change() {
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
        Some(Change::Pop(overlay)) => {
            let owner = model.parent(*overlay);
            all.extend([Operation::Pop(owner), Operation::Sweep(Sweep::Resume(owner))]);
        }
    }
    all
}

pub(super) fn locks(model: &Model, source: StateId, scopes: &[StateId]) -> Option<Locks> {
    let (mut on_path, mut elsewhere) = (Vec::new(), false);
    for &scope in scopes {
        let innermost = if model.contains(scope, source) { source } else { scope };
        elsewhere |= model[innermost].locks_inside > 0;
        for state in model.between(innermost, scope) {
            let has_lock = model[state].lock.is_some();
            if has_lock {
                on_path.push(state);
            }
            let own = model[state].locks_inside + usize::from(has_lock);
            elsewhere |= model.is_region(state) && model[model.parent(state)].locks_inside > own;
        }
    }
    (elsewhere || !on_path.is_empty()).then(|| Locks { scopes: scopes.to_vec(), on_path, elsewhere })
}
