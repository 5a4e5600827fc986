//! What a rule must pass to be chosen.

use super::{Clock, Course, Extent, Operation, Round};
use crate::diagnostics::Diagnostics;
use crate::model::{
    BranchId, Change, CodeId, Cond, Entry, Model, Pick, ROOT, Response, RuleId, StateId, Table, Trigger,
};

/// A rule, an `ignore` or a `defer`, lowered.
pub struct Candidate {
    pub round: Round,
    /// All that must hold besides its pattern, in the order of testing.
    pub tests: Vec<Test>,
    /// Whether its state chooses nothing if the branch that wins [rests](Course::rests_in).
    pub may_rest: bool,
    pub effect: Effect,
    /// What a timer does if it is due and a test fails.
    pub otherwise: Vec<Operation>,
    /// Of all its branches together.
    pub extent: Extent,
    /// Whether it is an `after` whose tests can fail, and whether it is one that its state can outlive.
    pub can_wait: bool,
    pub can_be_spent: bool,
}

pub enum Test {
    /// The rule's state is done.
    Done(Cond),
    In(Cond),
    Guard(CodeId),
    Unlocked(Locks),
    /// The cooldowns of these states are over.
    Cooled(Vec<StateId>),
    /// There is room on the owner's stack. Without a limit there always is, unless a loaded save
    /// holds a stack that the chart alone would never build.
    Room {
        owner: StateId,
        has_limit: bool,
    },
    /// Weighs the rule's options, and passes if one is open.
    Open {
        is_sure: bool,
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
    /// One of its branches runs its [`Course`].
    Fire,
    /// Uses the input up.
    Ignore,
    /// Keeps the input, unless a rule fires or an earlier `defer` keeps it.
    Keep,
}

impl Locks {
    /// The states whose lock can stop a rule of `source`.
    pub fn holders<'m>(&'m self, model: &'m Model, source: StateId) -> impl Iterator<Item = StateId> + 'm {
        let inside = self.scopes.iter().flat_map(|scope| model.inside(*scope));
        inside.filter(move |it| model[*it].lock.is_some() && model.can_be_active_together(*it, source))
    }
}

impl Test {
    /// What it asks, if that is only which states are active.
    pub fn cond(&self) -> Option<&Cond> {
        if let Self::Done(cond) | Self::In(cond) = self { Some(cond) } else { None }
    }

    /// Whether it can fail in a machine that came from `start`.
    pub fn can_fail(&self) -> bool {
        !matches!(self, Self::Room { has_limit: false, .. } | Self::Open { is_sure: true })
    }
}

impl Candidate {
    /// Whether it is a timer that is more than a countdown.
    pub fn outlives_deadline(&self) -> bool {
        self.can_wait || self.can_be_spent
    }

    pub(super) fn new(model: &Model, id: RuleId, courses: &Table<BranchId, Course>, sink: &mut Diagnostics) -> Self {
        let (rule, round) = (&model[id], Round::of(&model[id].trigger));
        let own = || rule.branches.map(|branch| &courses[branch]);
        let mut tests = Vec::new();
        if matches!(rule.trigger, Trigger::Done) {
            tests.push(Test::Done(model.done(rule.source).unwrap_or(Cond::Any(Vec::new()))));
        }
        let hurdles = match rule.pick {
            None => rule.branches.flat_map(|branch| hurdles(model, branch)).collect(),
            Some(Pick::Match(_)) => hurdles_of_all_arms(model, id, sink),
            Some(Pick::Random(_) | Pick::Best) => Vec::new(),
        };
        tests.extend(in_order(model, rule.cond.as_ref(), rule.guard, hurdles));
        if rule.is_weighed() {
            let is_open = |it: BranchId| courses[it].tests.is_empty() && model[it].is_heavy() == Some(true);
            tests.push(Test::Open { is_sure: rule.branches.into_iter().any(is_open) });
        }
        let can_be_spent = own().flat_map(|course| &course.operations).any(|it| matches!(it, Operation::Spend(_)));
        Self {
            round,
            can_wait: !tests.is_empty() && matches!(rule.trigger, Trigger::After(_)),
            can_be_spent,
            tests,
            may_rest: own().any(|course| !course.rests_in.is_empty() && course.instead.is_none()),
            effect: match rule.response {
                Response::Fire => Effect::Fire,
                Response::Ignore => Effect::Ignore,
                Response::Defer(_) => Effect::Keep,
            },
            otherwise: match rule.trigger {
                Trigger::After(_) => vec![Operation::Wait(Clock::Timer(id))],
                Trigger::Every(_) => vec![Operation::Arm(Clock::Timer(id))],
                _ => Vec::new(),
            },
            extent: own().fold(Extent::of_staying(rule.source), |all, course| all.and(course.extent)),
        }
    }

    pub fn fires(&self) -> bool {
        matches!(self.effect, Effect::Fire)
    }

    pub fn keeps(&self) -> bool {
        matches!(self.effect, Effect::Keep)
    }

    /// Whether firing it may change a state.
    pub fn changes(&self) -> bool {
        self.extent.end != ROOT
    }

    /// Its tests that only ask which states are active.
    pub fn conds(&self) -> impl Iterator<Item = &Cond> + Clone {
        self.tests.iter().filter_map(Test::cond)
    }

    /// Whether any other test can fail.
    pub fn can_be_stopped(&self) -> bool {
        self.tests.iter().any(|test| test.cond().is_none() && test.can_fail())
    }

    pub fn is_unconditional(&self) -> bool {
        !self.tests.iter().any(Test::can_fail)
    }
}

/// The tests of a rule or an option. A guard with a `let` comes last, so that it never binds in vain.
pub(super) fn in_order(model: &Model, cond: Option<&Cond>, guard: Option<CodeId>, mut tests: Vec<Test>) -> Vec<Test> {
    if let Some(guard) = guard {
        tests.insert(if model.source.code[guard].has_let { tests.len() } else { 0 }, Test::Guard(guard));
    }
    tests.splice(0..0, cond.cloned().map(Test::In));
    tests
}

/// The tests that a branch's target brings: locks, cooldowns and room on a stack.
pub(super) fn hurdles(model: &Model, branch: BranchId) -> Vec<Test> {
    let (rule, mut tests) = (&model[model[branch].rule], Vec::new());
    let Some(transition) = &model[branch].transition else { return tests };
    if !rule.is_forced {
        if model[ROOT].locks_inside > 0 && Round::of(&rule.trigger).heeds_locks() {
            tests.extend(locks(model, rule.source, &model.scopes(&transition.change)).map(Test::Unlocked));
        }
        let named = transition.targets.iter().flat_map(|target| model.lineage(target.state));
        tests.extend(cooldowns(model, rule.source, named).map(Test::Cooled));
    }
    if let Change::Push(Entry { state: owner, .. }) = transition.change
        && model.may_be_covered(owner, rule.source)
    {
        tests.push(Test::Room { owner, has_limit: model[owner].stack_limit.is_some() });
    }
    tests
}

/// A `match` is tested before its expression runs, so whatever can stop one arm must stop them all.
fn hurdles_of_all_arms(model: &Model, id: RuleId, sink: &mut Diagnostics) -> Vec<Test> {
    let (rule, mut arms) = (&model[id], model[id].branches.map(|arm| (arm, hurdles(model, arm))));
    let Some((first, mut all)) = arms.next() else { return Vec::new() };
    let (of_first, mut is_reported) = (obstacles(model, rule.source, &all), false);
    for (arm, tests) in arms {
        let own = obstacles(model, rule.source, &tests);
        let only_in = |one: &[Obstacle], other: &[Obstacle]| one.iter().find(|it| !other.contains(it)).copied();
        let odd =
            only_in(&own, &of_first).map(|it| (it, arm, first)).or(only_in(&of_first, &own).map(|it| (it, first, arm)));
        if let Some(((what, state), stopped, free)) = odd.filter(|_| !is_reported) {
            let target = |arm: BranchId| model[arm].text.target.as_deref().unwrap_or("stay");
            let cause = format!(
                "the {what} of `{}` could stop the arm `{}` and not the arm `{}`, but a `match` never runs in vain",
                model[state].path,
                target(stopped),
                target(free)
            );
            let help = match what != FULL_STACK && Round::of(&rule.trigger).heeds_locks() {
                true => "write `force` before the rule, or two rules with guards",
                false => "`force` is of no use here: write two rules with guards",
            };
            sink.error(model.source.branches[stopped].head, cause, help);
        }
        is_reported |= odd.is_some();
        all.extend(tests.into_iter().filter(|test| !test.can_fail()));
    }
    all
}

/// What can stop a rule, and whose it is.
type Obstacle = (&'static str, StateId);
const FULL_STACK: &str = "full stack";

fn obstacles(model: &Model, source: StateId, tests: &[Test]) -> Vec<Obstacle> {
    let each = tests.iter().flat_map(|test| match test {
        Test::Unlocked(locks) => locks.holders(model, source).map(|it| ("lock", it)).collect(),
        Test::Cooled(states) => states.iter().map(|state| ("cooldown", *state)).collect(),
        Test::Room { owner, has_limit: true } => vec![(FULL_STACK, *owner)],
        _ => Vec::new(),
    });
    each.collect()
}

/// Those of some states whose cooldown may be running while `at` is active. Entering a state has ended its own.
pub(super) fn cooldowns(model: &Model, at: StateId, states: impl Iterator<Item = StateId>) -> Option<Vec<StateId>> {
    let may_run =
        |it: &StateId| model[*it].cooldown.is_some() && (!model.contains(*it, at) || model.may_have_copies(*it));
    let mut found = Vec::from_iter(states.filter(may_run));
    found.sort_unstable();
    found.dedup();
    (!found.is_empty()).then_some(found)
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
