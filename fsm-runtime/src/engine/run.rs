//! What lasts for one call: the queue of raised inputs, and the count of steps.

use crate::{Outcome, Why};

/// The scratch space of one call of `start`, `handle` or `update`.
pub struct Run<I, const QUEUE: usize> {
    queue: [Option<I>; QUEUE],
    head: usize,
    len: usize,
    pub(super) steps_left: u32,
    pub(super) overrun: bool,
    /// The input of the last step, if nothing used it up, and the `defer` item that chose it.
    pub(super) unused: Option<(I, Option<usize>)>,
    /// Why the input of the last step was not taken. Only a machine with `trace` says.
    pub(super) why: Option<Why>,
}

impl<I, const QUEUE: usize> Default for Run<I, QUEUE> {
    #[inline]
    fn default() -> Self {
        let queue = [const { None }; QUEUE];
        Self { queue, head: 0, len: 0, steps_left: 0, overrun: false, unused: None, why: None }
    }
}

impl<I, const QUEUE: usize> Run<I, QUEUE> {
    #[inline]
    pub fn raise(&mut self, input: I) {
        match self.queue.get_mut(Self::wrap(self.head + self.len)) {
            Some(place) if self.len < QUEUE => {
                *place = Some(input);
                self.len += 1;
            }
            _ => self.overrun = true,
        }
    }

    #[inline]
    pub(super) fn next_raised(&mut self) -> Option<I> {
        let input = self.queue.get_mut(self.head)?.take()?;
        self.head = Self::wrap(self.head + 1);
        self.len -= 1;
        Some(input)
    }

    #[inline]
    fn wrap(index: usize) -> usize {
        index.checked_sub(QUEUE).unwrap_or(index)
    }

    /// Counts a step of settling, and says whether the limit allows it.
    #[inline]
    pub fn take_step(&mut self) -> bool {
        self.overrun |= self.steps_left == 0;
        self.steps_left = self.steps_left.saturating_sub(1);
        !self.overrun
    }

    #[inline]
    pub fn defer(&mut self, item: usize, input: I) -> Outcome {
        self.unused = Some((input, Some(item)));
        Outcome::Deferred
    }

    /// Returns an input for which nothing was chosen, as it may be a kept one.
    #[inline]
    pub fn hand_back(&mut self, input: I) {
        self.unused = Some((input, None));
    }

    /// Passes `holds` on, and notes the first reason for which a rule was stopped.
    #[inline]
    pub fn require(&mut self, holds: bool, otherwise: Why) -> bool {
        if !holds {
            self.note(otherwise);
        }
        holds
    }

    #[inline]
    pub fn note(&mut self, why: Why) {
        self.why = self.why.or(Some(why));
    }
}
