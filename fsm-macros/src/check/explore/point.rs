//! One combination of states, history, stack, kept inputs and raised inputs.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use super::letters::LetterId;
use crate::model::{Model, RuleId, StateId};

#[derive(Clone, PartialEq, Eq)]
pub struct Point {
    /// The active and paused states, in tree order. A stack is its layers in a row, from the bottom up.
    pub frames: Vec<Frame>,
    /// `(state, what it remembers)`, sorted.
    pub history: Vec<(StateId, StateId)>,
    /// Oldest first.
    pub kept: Vec<KeptInput>,
    pub queue: Vec<LetterId>,
    pub phase: Phase,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Frame {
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
    Stalled,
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
        self.frames
            .iter()
            .for_each(|frame| mix(frame.state + (frame.covers << 14) + ((frame.spent as u8 as usize) << 24)));
        self.history.iter().for_each(|(_, state)| mix(*state));
        self.kept.iter().for_each(|kept| mix(kept.item + (kept.letter << 14) + (usize::from(kept.offered) << 30)));
        self.queue.iter().for_each(|letter| mix(*letter));
        hasher.write_u64(mixed);
    }
}

impl Point {
    /// The frame of an active state.
    pub fn find(&self, state: StateId) -> Option<usize> {
        self.frames.iter().position(|frame| frame.state == state && frame.covers == 0)
    }

    pub fn is_active(&self, state: StateId) -> bool {
        self.find(state).is_some()
    }

    /// The frames of all that is active or paused inside a frame.
    pub fn inside(&self, model: &Model, at: usize) -> Range<usize> {
        let (state, mut end) = (self.frames[at].state, at + 1);
        let last = model.states[state].end;
        while end < self.frames.len() && state < self.frames[end].state && self.frames[end].state < last {
            end += 1;
        }
        at + 1..end
    }

    /// The frames of a frame's regions, or of its layers from the bottom up.
    pub fn children(&self, model: &Model, at: usize) -> Vec<usize> {
        let parent = Some(self.frames[at].state);
        self.inside(model, at).filter(|inner| model.states[self.frames[*inner].state].parent == parent).collect()
    }

    pub fn is_at_rest(&self) -> bool {
        matches!(self.phase, Phase::Settled | Phase::Stalled)
    }

    /// Ends the call.
    pub fn rest(mut self, phase: Phase) -> Self {
        self.queue.clear();
        self.kept.iter_mut().for_each(|kept| kept.offered = false);
        Self { phase, ..self }
    }
}
