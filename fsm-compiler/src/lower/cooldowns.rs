//! Who waits for a cooldown, and when it stands still.

use super::{Program, Test};
use crate::model::{Model, StateId, Table, Trigger};

pub(super) fn awaited_in(program: &Program) -> Table<StateId, Vec<StateId>> {
    let (model, mut sources) = (&program.model, program.model.states.filled(Vec::new()));
    // An `every` skips its beat.
    for rule in
        model.rules.ids().filter(|it| matches!(model[*it].trigger, Trigger::After(_) | Trigger::Always | Trigger::Done))
    {
        for test in program.all_tests(rule) {
            let Test::Cooled(states) = test else { continue };
            for &state in states {
                if sources[state].last() != Some(&model[rule].source) {
                    sources[state].push(model[rule].source);
                }
            }
        }
    }
    sources
}

impl Model {
    /// The ancestors that stop a state's cooldown while they are paused, and not also active.
    pub fn pausing_cooldown(&self, state: StateId) -> impl Iterator<Item = StateId> {
        self.lineage(state).skip(1).filter(|outer| !self.is_region(*outer) && self.can_be_paused(*outer))
    }
}
