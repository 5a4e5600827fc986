//! Which states can be entered and which rules can fire, for the warnings.
//!
//! Each region is followed on its own, never in combination with the others. So this is quick, and
//! errs only towards "it can": a warning that rests on it is no false alarm.

use crate::lower::{Credit, Program, Round, Test};
use crate::model::{Below, BranchId, Depth, ROOT, RuleId, StateId, Table, Time};

pub struct Possible<'p> {
    program: &'p Program,
    credit: Credit,
    /// Whether a call may end in any state that settling passes through.
    may_overrun: bool,
    pub states: Table<StateId, bool>,
    pub rules: Table<RuleId, bool>,
    pub branches: Table<BranchId, bool>,
    /// The rules of the states that were entered last.
    untried: Vec<RuleId>,
    /// Whether a rule that can fire names the state's shallow history.
    is_recalled: Table<StateId, bool>,
    /// Whether the arms of the state's `initial match` have been gone through.
    is_started: Table<StateId, bool>,
    grew: bool,
}

impl<'p> Possible<'p> {
    pub fn new(program: &'p Program, credit: Credit) -> Self {
        let model = &program.model;
        let (states, rules, is_recalled) =
            (model.states.filled(false), model.rules.filled(false), model.states.filled(false));
        let may_overrun = program.has_steps() && program.may_overrun(&|_| true);
        let (branches, is_started) = (model.branches.filled(false), model.states.filled(false));
        let mut possible = Self {
            program,
            credit,
            may_overrun,
            states,
            rules,
            branches,
            is_started,
            untried: Vec::new(),
            is_recalled,
            grew: false,
        };
        possible.enter(ROOT, &Below::Usual);
        // The rules that may fire once more states are known.
        let mut waiting = Vec::new();
        while std::mem::take(&mut possible.grew) {
            possible.untried.append(&mut waiting);
            while let Some(id) = possible.untried.pop() {
                let is_tried = possible.firing_leaves(id).next().is_some();
                for branch in model[id].branches.filter(|_| is_tried) {
                    possible.try_branch(branch);
                }
                let taken = model[id].branches.filter(|branch| possible.branches[*branch]).count();
                possible.rules[id] = is_tried && (taken > 0 || !program[id].fires());
                waiting.extend((!is_tried || taken < model[id].branches.len()).then_some(id));
            }
        }
        possible
    }

    /// The branch is of a rule that can be chosen.
    fn try_branch(&mut self, id: BranchId) {
        let (program, model) = (self.program, &self.program.model);
        let conds = || program[id].tests.iter().filter_map(Test::cond);
        let may_hold = |leaf| conds().all(|cond| model.may_be(true, cond, leaf, &|state| self.states[state]));
        if !self.branches[id]
            && model[id].is_heavy() != Some(false)
            && (conds().next().is_none() || self.firing_leaves(model[id].rule).any(may_hold))
        {
            self.branches[id] = true;
            for scope in model[id].change().into_iter().flat_map(|change| change.entries()) {
                self.enter_inside(scope.state, &scope.below);
            }
        }
    }

    fn enter(&mut self, state: StateId, below: &Below) {
        let model = &self.program.model;
        if !std::mem::replace(&mut self.states[state], true) {
            for rule in model[state].rules {
                self.untried.push(rule);
            }
            self.grew = true;
            let parent = model.parent(state);
            if self.is_recalled[parent] && !model[parent].is_parallel && !model.is_overlay(state) {
                self.enter_inside(state, &Below::Usual);
            }
        }
        self.enter_inside(state, below);
    }

    fn enter_inside(&mut self, state: StateId, below: &Below) {
        let model = &self.program.model;
        if matches!(below, Below::Usual)
            && model.picks_start(state)
            && std::mem::replace(&mut self.is_started[state], true)
        {
            return;
        } else if let Below::Initial { arms, .. } = model.spelt_out(state, below) {
            arms.iter().flat_map(|arm| &arm.entries).for_each(|entry| self.enter(entry.state, &entry.below));
        } else if let Below::History { depth, otherwise } = below {
            self.enter_inside(state, otherwise);
            // History returns to states that are known already, but a shallow one starts them afresh.
            // `enter` does the same for those that become known later.
            if model.recalls_nothing(state, *depth) {
                self.enter_inside(state, &Below::Usual);
            } else if *depth == Depth::Shallow && !std::mem::replace(&mut self.is_recalled[state], true) {
                for child in model.base_children(state) {
                    if self.states[child] {
                        self.enter_inside(child, &Below::Usual);
                    }
                }
            }
        }
        for entry in model.certain(state, below) {
            self.enter(entry.state, &entry.below);
        }
    }

    /// The innermost states in which a rule can be chosen.
    pub fn firing_leaves(&self, rule: RuleId) -> impl Iterator<Item = StateId> {
        let (model, candidate, is_too_late) = (&self.program.model, &self.program[rule], self.is_too_late(rule));
        self.program.live_leaves(rule, self.credit).filter(move |&leaf| {
            self.states[leaf]
                && !is_too_late
                && candidate.conds().all(|cond| model.may_be(true, cond, leaf, &|state| self.states[state]))
                && (candidate.round == Round::Always || !self.never_settles(leaf))
        })
    }

    /// Whether an `always` rule is sure to move on before any input or update.
    fn never_settles(&self, leaf: StateId) -> bool {
        let (program, order) = (self.program, self.program.order(Round::Always));
        !self.may_overrun
            && program.model.lineage(leaf).any(|state| {
                let mut rules = order.rules_in(state).take_while(|rule| !program[*rule].may_rest);
                rules.any(|rule| program[rule].is_unconditional())
            })
    }

    /// Whether a timer's state is sure to be exited by a shorter timer. One of zero does not count: after
    /// an overrun, time may pass it by.
    fn is_too_late(&self, rule: RuleId) -> bool {
        let (model, order) = (&self.program.model, self.program.order(Round::Timer));
        let time_of = |rule: RuleId| model[rule].time().and_then(Time::fixed);
        let Some(due) = time_of(rule) else { return false };
        order.rules_of(model.lineage(model[rule].source)).into_iter().any(|other| {
            let is_sooner = |time| 0 < time && (time < due || (time == due && order.is_before(other, rule)));
            time_of(other).is_some_and(is_sooner)
                && self.program[other].is_unconditional()
                && model.exits_its_source(other)
        })
    }
}
