//! What lasts for one call: the queue of raised inputs, and the count of steps.

use super::kept::Room;
use crate::{Outcome, Why};

/// The scratch space of one call of `start`, `handle` or `update`. `Q` is the room for raised inputs.
pub struct Run<I, Q = ()> {
    queue: Q,
    head: u16,
    len: u16,
    pub(super) steps_left: u32,
    pub(super) overrun: bool,
    /// The input of the last step, if nothing used it up.
    pub(super) unused: Option<I>,
    /// The `defer` item that chose it, if the step's outcome was `Deferred`.
    pub(super) keeper: u16,
    /// Why the input of the last step was not taken, and which rule that is about. Only a machine with `trace` says.
    pub(super) why: Option<(Why, u32)>,
}

impl<I, Q: Room<I>> Run<I, Q> {
    pub const NEW: Self =
        Self { queue: Q::EMPTY, head: 0, len: 0, steps_left: 0, overrun: false, unused: None, keeper: 0, why: None };

    #[inline]
    pub fn raise(&mut self, input: I) {
        let queue = self.queue.places_mut();
        let end = usize::from(self.head + self.len);
        match queue.get_mut(end.checked_sub(queue.len()).unwrap_or(end)) {
            Some(place @ None) => {
                *place = Some(input);
                self.len += 1;
            }
            _ => self.overrun = true,
        }
    }

    #[inline(always)]
    pub(super) fn has_raised(&self) -> bool {
        self.len > 0
    }

    #[inline]
    pub(super) fn next_raised(&mut self) -> Option<I> {
        let queue = self.queue.places_mut();
        let input = queue.get_mut(usize::from(self.head))?.take()?;
        self.head = if usize::from(self.head + 1) < queue.len() { self.head + 1 } else { 0 };
        self.len -= 1;
        Some(input)
    }

    /// Counts a step of settling, and says whether the limit allows it.
    #[inline]
    pub fn take_step(&mut self) -> bool {
        self.overrun |= self.steps_left == 0;
        self.steps_left = self.steps_left.saturating_sub(1);
        !self.overrun
    }

    #[inline(always)]
    pub fn defer(&mut self, item: usize, input: I) -> Outcome {
        (self.unused, self.keeper) = (Some(input), item as u16);
        Outcome::Deferred
    }

    /// Returns an input for which nothing was chosen, as it may be a kept one.
    #[inline(always)]
    pub fn hand_back(&mut self, input: I) {
        self.unused = Some(input);
    }

    /// Passes `holds` on, and notes the first reason for which a rule was stopped.
    #[inline]
    pub fn require(&mut self, holds: bool, otherwise: Why, rule: u32) -> bool {
        if !holds {
            self.note(otherwise, rule);
        }
        holds
    }

    #[inline]
    pub fn note(&mut self, why: Why, rule: u32) {
        self.why = self.why.or(Some((why, rule)));
    }
}
