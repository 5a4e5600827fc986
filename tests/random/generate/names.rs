//! The names in a chart. Awkward ones are legal, but collide once they are glued together or put in snake case.

use super::{Feature, Generator};
use crate::chart::{Id, MACHINE, Names, name};

/// A state, with its first and second field.
type Entry = (&'static str, [&'static str; 2]);

/// The names of a family collide with each other, or with words that generated code might use.
const FAMILIES: &[&[Entry]] = &[
    &[("Jump", ["start_speed", "lock"]), ("JumpStart", ["speed", "after"]), ("InJump", ["state", "jump"])],
    &[("New", ["next_state", "new"]), ("NewNext", ["state", "start"]), ("Next", ["next", "state"])],
    &[("Run", ["lock_after", "after_0"]), ("RunLock", ["after", "timer"]), ("RunAfter", ["lock", "every"])],
    &[("Fall", ["history", "stack"]), ("FallHistory", ["inner", "data"]), ("FallStack", ["len", "paused"])],
    &[("Hide", ["inside", "exit"]), ("InsideHide", ["enter", "update"]), ("EnterHide", ["default", "kept"])],
    &[("Move", ["r#type", "r#in"]), ("Super", ["world", "game"])],
    &[("Outcome", ["outcome", "input"]), ("Queue", ["queue", "dt"]), ("Machine", ["machine", "ctx"])],
    &[("Some", ["value", "none"]), ("Default", ["rule", "chosen"]), ("Old", ["old", "region"])],
];

impl Generator<'_> {
    pub(super) fn name_states(&mut self) {
        let mut families = FAMILIES.to_vec();
        self.rng.shuffle(&mut families);
        let mut entries = if self.has(Feature::AwkwardNames) { families.concat() } else { Vec::new() };
        entries.truncate(self.chart.states.len() - 1);
        self.rng.shuffle(&mut entries);

        for state in self.chart.ids() {
            let plain = if state == MACHINE { "Game".to_owned() } else { name(state) };
            let (name, fields) = match entries.pop_if(|_| state != MACHINE) {
                Some((name, fields)) => (name.to_owned(), fields.map(str::to_owned)),
                None => (plain, [format!("own{state}"), "shared".to_owned()]),
            };
            self.chart.states[state].names = Names { state: name, fields, ..Names::default() };
        }
    }

    /// Names a function and a binding in each state's code after data which that code cannot see.
    pub(super) fn borrow_names(&mut self) {
        for state in self.chart.ids() {
            let chart = &self.chart;
            let is_unseen = |&other: &Id| chart.has_data(other) && !chart.is_within(state, other);
            let inside: Vec<Id> = chart.descendants(state).filter(is_unseen).collect();
            let anywhere: Vec<Id> = chart.ids().filter(is_unseen).collect();
            let [function, binding] = [(); 2].map(|()| {
                let options = if inside.is_empty() || self.chance(15) { &anywhere } else { &inside };
                self.try_pick(options.iter().copied()).filter(|_| self.uses(Feature::AwkwardNames, 80))
            });
            let names = &mut self.chart.states[state].names;
            (names.function, names.binding) = (function, binding.filter(|_| binding != function));
        }
    }
}
