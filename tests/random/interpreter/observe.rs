//! What a search through all of a chart's runs needs to know of the interpreter.

use std::collections::BTreeSet;
use std::mem;

use super::{Interpreter, Layer, Outcome, Visit, Why};
use crate::chart::{Entry, Id, MACHINE};
use crate::program::protocol::Input;

/// What a call did, as far as claims and warnings are about it.
#[derive(Debug, Clone, Default)]
pub struct Effect {
    /// The active states afterwards.
    pub active: Vec<Id>,
    /// Whether the call ended without meeting a limit.
    pub is_settled: bool,
    pub is_finished: bool,
    /// The states that were entered or resumed, if only for a moment.
    pub visited: BTreeSet<Id>,
    /// Each pair of a state that was active while a rule fired and a state that the rule entered.
    pub firings: BTreeSet<(Id, Id)>,
    /// Each rule that fired, by its state, its place there and its branch. A plain rule counts as one branch.
    pub fired: BTreeSet<(Id, usize, usize)>,
    /// Each rule that was held back.
    pub stopped: BTreeSet<(Id, usize, Why)>,
    /// Each rule that was chosen, and clashed with an earlier one.
    pub dropped: BTreeSet<(Id, usize)>,
    /// Each state whose `initial match` picked, with the arm.
    pub started_by_arm: BTreeSet<(Id, usize)>,
    /// Whether `start_in` gave a machine.
    pub has_started_elsewhere: bool,
    /// Whether a slice was cut at the end of a cooldown.
    pub has_awaited_cooldown: bool,
    /// Whether an `after` was due and held back.
    pub has_waited: bool,
    /// The most overlays on one stack after a push, and whether a push covered another stack.
    pub highest_stack: usize,
    pub has_nested_stacks: bool,
    /// The most raised inputs that waited at once.
    pub longest_queue: usize,
    /// Whether a kept input went from one `defer` to another.
    pub has_passed_on: bool,
    /// Whether a kept input fired a rule while another could have.
    pub has_raced: bool,
    /// Only in doubt: the source of each rule that fired, in order, with the states that it entered.
    pub entries: Vec<(Id, Vec<Id>)>,
}

impl Effect {
    /// Whether the call settled a machine that had not finished before it.
    pub fn has_settled_anew(&self) -> bool {
        self.is_settled && !(self.is_finished && self.visited.is_empty())
    }
}

/// All that decides the future of a machine that is at rest, but for its data and clocks.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Situation {
    active: Pile,
    history: Vec<Option<Vec<Id>>>,
    kept: Vec<(Input, (Id, usize), bool)>,
}

/// States, each with its timers and the stack that it owns.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Pile(Vec<(Id, Vec<usize>, Vec<Pile>)>);

impl Interpreter<'_> {
    /// Tells what the last call did. It must be asked once after each.
    pub fn effect(&mut self) -> Effect {
        Effect {
            active: self.active_states(),
            is_settled: self.call.outcome != Outcome::Overrun,
            is_finished: self.is_done(MACHINE),
            ..mem::take(&mut self.gathered)
        }
    }

    /// How many steps of settling the last call took.
    pub fn steps_taken(&self) -> usize {
        self.call.all_steps
    }

    pub fn situation(&self) -> Situation {
        let places = self.chart.targets().flat_map(|(_, target)| target.places());
        let recalled = places.filter(|place| place.entry != Entry::Plain);
        Situation {
            active: pile(&self.active),
            history: recalled.map(|place| self.history.get(&place.state).cloned()).collect(),
            kept: self.kept.iter().map(|kept| kept.without_times()).collect(),
        }
    }
}

fn pile(layer: &Layer) -> Pile {
    let timers = |visit: &Visit| visit.timers.keys().copied().collect();
    Pile(layer.iter().map(|(&state, visit)| (state, timers(visit), visit.covered.iter().map(pile).collect())).collect())
}
