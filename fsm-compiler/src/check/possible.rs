//! Which states can be entered and which rules can fire, for the warnings.
//!
//! Each region is followed on its own, never in combination with the others. So this is quick, and
//! errs only towards "it can": a warning that rests on it is no false alarm.

use crate::lower::{Credit, Program, Round};
use crate::model::{Below, Depth, ROOT, RuleId, StateId, Table, Time};

pub struct Possible<'p> {
    program: &'p Program,
    credit: Credit,
    /// Whether a call may end in any state that settling passes through.
    may_overrun: bool,
    pub states: Table<StateId, bool>,
    pub rules: Table<RuleId, bool>,
    /// The rules of the states that were entered last.
    untried: Vec<RuleId>,
    /// Whether a rule that can fire names the state's shallow history.
    is_recalled: Table<StateId, bool>,
    grew: bool,
}

impl<'p> Possible<'p> {
    pub fn new(program: &'p Program, credit: Credit) -> Self {
        let model = &program.model;
        let (states, rules, is_recalled) =
            (model.states.filled(false), model.rules.filled(false), model.states.filled(false));
        let may_overrun = program.has_steps() && program.may_overrun(&|_| true);
        let mut possible =
            Self { program, credit, may_overrun, states, rules, untried: Vec::new(), is_recalled, grew: false };
        possible.enter(ROOT, &Below::Usual);
        // The rules that may fire once more states are known.
        let mut waiting = Vec::new();
        while std::mem::take(&mut possible.grew) {
            possible.untried.append(&mut waiting);
            while let Some(id) = possible.untried.pop() {
                let fires = possible.firing_leaves(id).next().is_some();
                possible.rules[id] = fires;
                if !fires {
                    waiting.push(id);
                } else if let Some(change) = model[id].change() {
                    for scope in change.entries() {
                        possible.enter_inside(scope.state, &scope.below);
                    }
                }
            }
        }
        possible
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
        if let Below::History { depth, otherwise } = below {
            self.enter_inside(state, otherwise);
            // History returns to states that are known already, but a shallow one starts them afresh.
            // `enter` does the same for those that become known later.
            if *depth == Depth::Shallow && !std::mem::replace(&mut self.is_recalled[state], true) {
                for entry in &model.recalled(state, *depth) {
                    if self.states[entry.state] {
                        self.enter(entry.state, &entry.below);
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
                let mut rules = order.rules_in(state).take_while(|rule| program[*rule].rests_in.is_empty());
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
                && model.exits(other, model[other].source)
        })
    }
}
