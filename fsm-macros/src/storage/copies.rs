//! The rules that are written down a second time, so that the usual call needs none of the runtime's loops.
//!
//! The runtime's own copy then stands at the end of the expansion. Only a small machine has copies,
//! and only if nothing but an offer of kept inputs can follow a step.

use fsm_compiler::lower::{Moment, Program, Round};
use fsm_compiler::model::{RuleId, StateId};

use super::flatten::can_be_copied;
use super::layout::{Layout, Slot};

#[derive(Default)]
pub struct Copies {
    /// Whether `handle` has all of the input rules, and the runtime those that may match a kept input.
    pub offers_apart: bool,
    /// Whether the layout lets each state's arm in `update` have its `on update` rules.
    pub may_poll_in_arms: bool,
}

impl Copies {
    pub(super) fn new(program: &Program, layout: &Layout) -> Self {
        if program.is_traced() || program.has_steps() {
            return Self::default();
        }
        let model = &program.model;
        let offers_apart = !program.keepers.is_empty()
            && model.rules.ids().all(|rule| !program.hears_kept[rule] || can_be_copied(model, rule));
        Self { offers_apart, may_poll_in_arms: can_poll_in_arms(program, layout) }
    }

    pub fn include(&self, program: &Program, rule: RuleId) -> bool {
        self.offers_apart && program.hears_kept[rule] || self.may_poll_in_arms && program[rule].round == Round::Update
    }
}

/// It can if all those rules are in one flat enum, after whose arms the frame has nothing left to do.
fn can_poll_in_arms(program: &Program, layout: &Layout) -> bool {
    let (model, order) = (&program.model, program.order(Round::Update));
    let Some(first) = order.rules().next().map(|rule| model[rule].source) else { return false };
    let Some(owner) = model.lineage(first).skip(1).find(|state| model.is_always_active(*state)) else { return false };
    let is_idle = |state: StateId| {
        program.routine(state, Moment::Update).is_empty()
            && !model[state].rules.into_iter().any(|rule| program[rule].keeps())
    };
    let node = Slot::Inside(owner);
    layout.is_flat(node)
        && layout.variants(node).iter().all(|variant| model[variant.top()].children.is_empty())
        && order.rules().all(|rule| model.strictly_contains(owner, model[rule].source) && can_be_copied(model, rule))
        && model.states.ids().filter(|state| *state >= model[owner].end).all(is_idle)
        && order.passes().len() == 1
        && !program.polling_may_leave_timers_due()
        && !program.retries_kept_inputs()
}
