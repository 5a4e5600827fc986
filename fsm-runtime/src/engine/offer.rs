//! Offering kept inputs again.

use super::clock::Count;
use super::settle::Call;
use super::shelf::Shelf;
use super::steps::Steps;
use crate::{Outcome, Trace, Why};

impl<M: Steps<C, QUEUE, WAITS>, C: ?Sized, const QUEUE: usize, const WAITS: usize> Call<'_, M, C, QUEUE, WAITS> {
    #[inline(always)]
    pub fn on_shelf<T>(&mut self, action: impl FnOnce(&mut Shelf<'_, M::Input, M::Age, M::Mark>) -> T) -> Option<T> {
        self.machine.kept().as_mut().map(action)
    }

    #[inline(always)]
    pub fn keeps_inputs(&mut self) -> bool {
        self.on_shelf(|shelf| !shelf.is_empty()) == Some(true)
    }

    #[inline]
    pub fn limit_of(&mut self, item: usize) -> Option<u128> {
        self.machine.time_to_keep(item, self.context).map(Count::units)
    }

    /// Adds `units` to the age of each kept input, and forgets those that are now too old.
    #[inline(always)]
    pub fn age_kept(&mut self, units: u128) {
        if self.on_shelf(|shelf| shelf.grow_older(units)) == Some(true) {
            self.aside(|call| call.forget_stale());
        }
    }

    #[inline]
    fn forget_stale(&mut self) {
        while let Some(item) = self.on_shelf(|shelf| shelf.stale()).flatten() {
            let input = self.on_shelf(|shelf| shelf.lend(item)).flatten();
            self.forget(item, input.as_ref());
        }
    }

    #[inline]
    fn forget(&mut self, item: usize, input: Option<&M::Input>) {
        self.on_shelf(|shelf| shelf.forget(item));
        if let Some(input) = input.map(M::input_name) {
            self.machine.trace(Trace::NotTaken { input, why: Why::Forgotten }, self.context);
        }
    }

    /// Offers each kept input, oldest first, and begins again after each change of state.
    #[inline(always)]
    pub fn offer_kept(&mut self) -> Outcome {
        self.aside(|call| call.offer_each())
    }

    #[inline]
    fn offer_each(&mut self) -> Outcome {
        let mut outcome = Outcome::Ignored;
        self.offering = true;
        while outcome != Outcome::Overrun {
            if self.machine.is_finished() {
                self.on_shelf(|shelf| shelf.clear());
            }
            let Some(item) = self.on_shelf(|shelf| shelf.next_to_offer()).flatten() else { break };
            let step = self.offer(item);
            if step.fired() {
                let step = self.settle(step);
                if step == Outcome::Changed {
                    self.on_shelf(|shelf| shelf.end_pass());
                }
                outcome = outcome.and(step);
            }
        }
        self.offering = false;
        self.on_shelf(|shelf| shelf.end_pass());
        outcome
    }

    #[inline]
    fn offer(&mut self, item: usize) -> Outcome {
        let Some(input) = self.on_shelf(|shelf| shelf.lend(item)).flatten() else { return Outcome::Ignored };
        let outcome = self.machine.take_input(input, self.context, &mut self.run);
        match self.run.unused.take() {
            None => _ = self.on_shelf(|shelf| shelf.forget(item)),
            Some((input, Some(next))) if next == item => _ = self.on_shelf(|shelf| shelf.keep_on(item, input)),
            Some((input, Some(next))) => {
                let limit = self.limit_of(next);
                self.on_shelf(|shelf| shelf.pass_on(item, next, input, limit));
                self.forget_stale();
            }
            Some((input, None)) => match self.on_shelf(|shelf| shelf.stamp(item)).flatten() {
                Some(stamp) if stamp.exited => self.forget(item, Some(&input)),
                _ => _ = self.on_shelf(|shelf| shelf.give_back(item, input)),
            },
        }
        outcome
    }
}
