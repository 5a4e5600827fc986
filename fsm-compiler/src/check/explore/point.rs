//! One combination of states, history, stack, kept inputs and raised inputs.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use super::alphabet::LetterId;
use crate::model::{Id, Model, RuleId, StateId};

#[derive(Clone, PartialEq, Eq)]
pub struct Point {
    /// The active and paused states, in tree order. A stack is its layers in a row, from the bottom up.
    pub instances: Vec<Instance>,
    /// `(state, what it remembers)`, sorted.
    pub history: Vec<(StateId, StateId)>,
    /// Oldest first.
    pub kept: Vec<KeptInput>,
    /// Places in [`Alphabet::raised`](super::alphabet::Alphabet::raised).
    pub queue: Vec<usize>,
    pub phase: Phase,
}

/// A state that is active or paused. An overlay that covers itself has several.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Instance {
    pub state: StateId,
    /// How many overlays cover it.
    pub covers: usize,
    /// A bit for each of the state's first rules that is an `after` and has fired.
    pub spent: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct KeptInput {
    pub item: RuleId,
    pub letter: LetterId,
    pub exited: bool,
    pub offered: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// Between calls.
    Settled,
    /// Between calls, after an overrun.
    Overrun,
    Settling {
        changed: bool,
        offering: bool,
    },
    /// A raise found the queue full, so the call ends with this step.
    Overflowed,
}

/// The derived hash would feed each field to the hasher, which is slow when unoptimised.
impl Hash for Point {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let mut mixed = usize::from(self.phase == Phase::Settled) as u64;
        let mut mix = |value: usize| mixed = (mixed.rotate_left(23) ^ value as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        self.instances.iter().for_each(|instance| {
            mix(instance.state.index() + (instance.covers << 14) + ((instance.spent as u8 as usize) << 24))
        });
        self.history.iter().for_each(|(_, state)| mix(state.index()));
        self.kept
            .iter()
            .for_each(|kept| mix(kept.item.index() + (kept.letter << 14) + (usize::from(kept.offered) << 30)));
        self.queue.iter().for_each(|raised| mix(*raised));
        hasher.write_u64(mixed);
    }
}

impl Point {
    /// The instance of an active state.
    pub fn find(&self, state: StateId) -> Option<usize> {
        self.instances.iter().position(|instance| instance.state.0 == state.0 && instance.covers == 0)
    }

    pub fn is_active(&self, state: StateId) -> bool {
        self.find(state).is_some()
    }

    /// The instances of all that is active or paused inside an instance.
    pub fn inside(&self, model: &Model, at: usize) -> Range<usize> {
        let (state, mut end) = (self.instances[at].state, at + 1);
        let last = model.states[state].end;
        while end < self.instances.len()
            && state.0 < self.instances[end].state.0
            && self.instances[end].state.0 < last.0
        {
            end += 1;
        }
        at + 1..end
    }

    /// The instances of an instance's regions, or of its layers from the bottom up.
    pub fn children(&self, model: &Model, at: usize) -> Vec<usize> {
        let parent = Some(self.instances[at].state);
        self.inside(model, at).filter(|inner| model.states[self.instances[*inner].state].parent == parent).collect()
    }

    pub fn active(&self) -> impl Iterator<Item = &Instance> {
        self.instances.iter().filter(|instance| instance.covers == 0)
    }

    pub fn is_at_rest(&self) -> bool {
        matches!(self.phase, Phase::Settled | Phase::Overrun)
    }

    /// Ends the call.
    pub fn rest(mut self, phase: Phase) -> Self {
        self.queue.clear();
        self.kept.iter_mut().for_each(|kept| kept.offered = false);
        Self { phase, ..self }
    }
}

/// A timer's bit in [`Instance::spent`]. Zero for a rule too far down its state to have one: that may fire again.
pub fn spent_bit(model: &Model, timer: RuleId) -> u64 {
    let position = timer.index() - model[model[timer].source].rules.start.index();
    u32::try_from(position).ok().and_then(|position| 1_u64.checked_shl(position)).unwrap_or(0)
}
