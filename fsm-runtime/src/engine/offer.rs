//! Offering kept inputs again, and forgetting them.

use super::clock::Count;
use super::run::Run;
use super::settle::Call;
use super::shelf::Shelf;
use super::steps::Steps;
use crate::{Outcome, Trace, Why};

/// Tells `trace` of the kept inputs that are lost with a machine whose states have just been exited.
pub fn stopped<M, C, const QUEUE: usize, const WAITS: usize>(machine: &mut M, context: &mut C)
where
    M: Steps<C, QUEUE, WAITS>,
    C: ?Sized,
{
    Call::new(machine, context, Run::default()).forget_all();
}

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
            self.forget(item);
        }
    }

    #[inline]
    pub fn forget_all(&mut self) {
        while let Some(item) = self.on_shelf(|shelf| shelf.oldest()).flatten() {
            self.forget(item);
        }
    }

    /// Drops the item's input, if it keeps one.
    #[inline(always)]
    pub fn forget(&mut self, item: usize) {
        if M::TRACES
            && let Some(input) = self.on_shelf(|shelf| shelf.stamp(item).and_then(|_| shelf.lend(item))).flatten()
        {
            return self.drop_lent(item, M::input_name(&input), Why::Forgotten);
        }
        self.on_shelf(|shelf| shelf.forget(item));
    }

    /// Ends the keeping of an input that has been lent, and that fired no rule.
    #[inline]
    fn drop_lent(&mut self, item: usize, input: &'static str, why: Why) {
        self.on_shelf(|shelf| shelf.forget(item));
        self.machine.trace(Trace::NotTaken { input, why }, self.context);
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
                self.forget_all();
            }
            let Some(item) = self.on_shelf(|shelf| shelf.next_to_offer()).flatten() else { break };
            let step = self.offer(item);
            if step.fired() {
                let step = self.settle(step);
                if step == Outcome::Changed {
                    self.on_shelf(|shelf| shelf.end_lap());
                }
                outcome = outcome.and(step);
            }
        }
        self.offering = false;
        self.on_shelf(|shelf| shelf.end_lap());
        outcome
    }

    #[inline]
    fn offer(&mut self, item: usize) -> Outcome {
        let Some(input) = self.on_shelf(|shelf| shelf.lend(item)).flatten() else { return Outcome::Ignored };
        let name = M::input_name(&input);
        let outcome = self.machine.take_input(input, self.context, &mut self.run);
        match self.run.unused.take() {
            None if M::TRACES && !outcome.fired() => self.drop_lent(item, name, Why::Ignored),
            None => _ = self.on_shelf(|shelf| shelf.forget(item)),
            Some((input, Some(next))) if next == item => _ = self.on_shelf(|shelf| shelf.keep_on(item, input)),
            Some((input, Some(next))) => {
                let limit = self.limit_of(next);
                if self.on_shelf(|shelf| shelf.is_newer(next, item)) == Some(true) {
                    self.drop_lent(item, name, Why::Forgotten);
                } else {
                    self.forget(next);
                    self.on_shelf(|shelf| shelf.pass_on(item, next, input, limit));
                }
                self.forget_stale();
            }
            Some((input, None)) => match self.on_shelf(|shelf| shelf.stamp(item)).flatten() {
                Some(stamp) if stamp.exited => self.drop_lent(item, name, Why::Forgotten),
                _ => _ = self.on_shelf(|shelf| shelf.give_back(item, input)),
            },
        }
        outcome
    }
}
