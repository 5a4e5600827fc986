//! The tests that one rule has to pass, in their order. Nothing here changes the machine.

use super::Interpreter;
use super::code::Bound;
use crate::chart::{Action, Binder, Cond, Entry, Guard, Id, Response, Rule, Target, Trigger, Weight, Weighted};
use crate::program::protocol::weight;

/// Why a rule was held back, or an input was not taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Why {
    Condition,
    Guard,
    Lock,
    Cooldown,
    FullStack,
    NoOption,
    NoRule,
    Ignored,
    Deferred,
    Finished,
}

/// A rule, where it is written, and what it has bound so far.
#[derive(Clone, Copy)]
pub struct Candidate<'c> {
    pub source: Id,
    pub index: usize,
    pub rule: &'c Rule,
    pub bound: Bound,
}

/// A rule that has passed its tests.
pub struct Chosen<'c> {
    pub rule: Candidate<'c>,
    /// Its open options, if it is a `random` or a `best`.
    pub open: Vec<Open<'c>>,
}

#[derive(Clone, Copy)]
pub struct Open<'c> {
    pub index: usize,
    pub action: &'c Action,
    pub weight: f32,
    pub bound: Bound,
}

impl<'c> Chosen<'c> {
    /// All that it may turn out to do.
    pub fn actions(&self) -> Vec<&'c Action> {
        if self.open.is_empty() { self.rule.rule.actions() } else { self.open.iter().map(|it| it.action).collect() }
    }

    /// The first of the heaviest options.
    pub fn best(&self) -> Open<'c> {
        let heavier = |best: Open<'c>, next: Open<'c>| if next.weight > best.weight { next } else { best };
        self.open.iter().copied().reduce(heavier).expect("an option is open")
    }
}

/// What stands before a rule's target, or an option's.
struct Tests<'t> {
    cond: Option<&'t Cond>,
    guard: Option<&'t Guard>,
    binder: Binder,
    actions: Vec<&'t Action>,
}

impl<'c> Interpreter<'c> {
    pub(super) fn judge(&self, mut candidate: Candidate<'c>) -> Result<Chosen<'c>, Why> {
        let rule = candidate.rule;
        let actions = if matches!(rule.response, Response::Weigh(_)) { Vec::new() } else { rule.actions() };
        let tests = Tests { cond: rule.cond.as_ref(), guard: rule.guard.as_ref(), binder: Binder::Guard, actions };
        candidate.bound = self.pass(candidate, &tests)?;
        let Response::Weigh(weighing) = &rule.response else { return Ok(Chosen { rule: candidate, open: Vec::new() }) };
        let options = weighing.options.iter().enumerate();
        let mut open: Vec<Open> = options.filter_map(|(index, option)| self.weigh(candidate, index, option)).collect();
        if let Some(winner) = self.throw(open.len()).and_then(|winner| open.get_mut(winner)) {
            winner.weight = f32::INFINITY;
        }
        if open.is_empty() { Err(Why::NoOption) } else { Ok(Chosen { rule: candidate, open }) }
    }

    fn weigh(&self, candidate: Candidate, index: usize, option: &'c Weighted) -> Option<Open<'c>> {
        let (cond, guard, action) = (option.cond.as_ref(), option.guard.as_ref(), &option.action);
        let bound =
            self.pass(candidate, &Tests { cond, guard, binder: Binder::BranchGuard, actions: vec![action] }).ok()?;
        let weight = match &option.weight {
            Weight::Literal(weight) => *weight,
            Weight::Computed(number) => match self.throw(2) {
                Some(side) => side as f32,
                None => weight(self.read(number, &self.bindings(candidate.source, candidate.bound))),
            },
        };
        (weight > 0.0).then_some(Open { index, action, weight, bound })
    }

    /// Returns what is bound afterwards.
    fn pass(&self, candidate: Candidate, tests: &Tests) -> Result<Bound, Why> {
        let Candidate { source, rule, bound, .. } = candidate;
        let refuse_if = |fails: bool, why: Why| if fails { Err(why) } else { Ok(()) };
        refuse_if(tests.cond.is_some_and(|cond| !cond.holds(&|state| self.is_active(state))), Why::Condition)?;

        let found = tests.guard.map(|guard| match self.toss() {
            Some(holds) => holds.then_some(0),
            None => guard.judge(self.read(&guard.expr.number, &self.bindings(source, bound))),
        });
        let (is_let, guard_fails) = (tests.guard.is_some_and(Guard::binds), found == Some(None));
        let targets = || tests.actions.iter().filter_map(|action| action.target.as_ref());
        refuse_if(guard_fails && !is_let, Why::Guard)?;
        refuse_if(rule.heeds_locks() && targets().any(|target| self.is_locked(candidate, target)), Why::Lock)?;
        refuse_if(!rule.force && targets().any(|target| self.is_cooling(target)), Why::Cooldown)?;
        refuse_if(targets().any(|target| self.finds_stack_full(source, target)), Why::FullStack)?;
        refuse_if(guard_fails, Why::Guard)?;
        Ok(found.flatten().map_or(bound, |value| bound.with(tests.binder, value)))
    }

    /// Whether a rule that is tried again and again leads where the machine is already.
    pub(super) fn rests(&self, Candidate { source, rule, .. }: Candidate, target: &Target) -> bool {
        let Target::Go { reenter: false, places } = target else { return false };
        matches!(rule.trigger, Trigger::Update | Trigger::Always | Trigger::Done)
            && self.chart.leads_inwards(source, places)
            && places.iter().all(|place| place.entry == Entry::Plain && self.is_active(place.state))
    }

    fn is_locked(&self, candidate: Candidate, target: &Target) -> bool {
        // A `match` is tested before its arm is known.
        let is_spared = !matches!(candidate.rule.response, Response::Match(_)) && self.rests(candidate, target);
        let is_held = |&state: &Id| match self.dice {
            Some(_) => self.chart.states[state].lock.is_some(),
            None => self.active[&state].lock_left > 0,
        };
        !is_spared && self.leaves(candidate.source, target).iter().any(is_held) && self.toss().unwrap_or(true)
    }

    fn finds_stack_full(&self, source: Id, target: &Target) -> bool {
        let Target::Push(_) = target else { return false };
        let owner = self.chart.scopes(source, target)[0];
        self.chart.states[owner].stack == Some(self.active[&owner].covered.len())
    }

    /// The active states that a rule would exit or pause.
    pub(super) fn leaves(&self, source: Id, target: &Target) -> Vec<Id> {
        let inside = self.chart.scopes(source, target).into_iter().flat_map(|scope| self.chart.descendants(scope));
        inside.filter(|&state| self.is_active(state)).collect()
    }
}
