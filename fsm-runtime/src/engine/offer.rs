//! Offering kept inputs again, and forgetting them.

use super::clock::Count;
use super::defer::Stamp;
use super::run::Run;
use super::settle::Call;
use super::shelf::Shelf;
use super::steps::Steps;
use crate::{Outcome, Trace, Why};

/// Keeps the input for which a step of `run` has chosen a `defer`.
#[inline(always)]
pub fn keep<M: Steps<C>, C: ?Sized>(machine: &mut M, context: &mut C, run: Run<M::Input, M::Queue>) -> Outcome {
    Call { machine, context, run, offering: false }.keep();
    Outcome::Deferred
}

/// Offers the kept inputs after a change of state, in a machine where nothing else can follow.
#[inline(never)]
pub fn offer_kept<M: Steps<C>, C: ?Sized>(machine: &mut M, context: &mut C) -> Outcome {
    Call { machine, context, run: Run::NEW, offering: false }.offer_each();
    Outcome::Changed
}

/// Lets `dt` pass for every kept input.
#[inline]
pub fn age_kept<M: Steps<C>, C: ?Sized>(machine: &mut M, dt: M::Time, context: &mut C) {
    Call::new(machine, context, Run::NEW).age_kept(dt.units());
}

/// Tells `trace` of the kept inputs that are lost with a machine whose states have just been exited.
pub fn stopped<M: Steps<C>, C: ?Sized>(machine: &mut M, context: &mut C) {
    Call::new(machine, context, Run::NEW).forget_all();
}

impl<M: Steps<C>, C: ?Sized> Call<'_, M, C> {
    #[inline(always)]
    fn on_shelf<T>(&mut self, action: impl FnOnce(&mut Shelf<'_, M::Input, M::Age, M::Mark>) -> T) -> Option<T> {
        self.machine.kept().as_mut().map(action)
    }

    #[inline(always)]
    pub fn keeps_inputs(&self) -> bool {
        self.machine.keeps_inputs()
    }

    /// Keeps the input of the last step, whose outcome was `Deferred`.
    #[inline(always)]
    pub fn keep(&mut self) {
        let item = self.run.keeper as usize;
        let stamp = Stamp { age: 0, limit: self.limit_of(item), exited: false };
        if M::TRACES {
            self.forget(item);
        }
        if let (Some(input), Some(shelf)) = (self.run.unused.take(), &mut self.machine.kept()) {
            shelf.forget(item);
            shelf.keep(item, input, stamp);
            if self.offering {
                shelf.skip_this_lap(item);
            }
        }
    }

    #[inline(always)]
    fn limit_of(&mut self, item: usize) -> Option<u128> {
        self.machine.time_to_keep(item, self.context).map(Count::units)
    }

    /// Adds `units` to the age of each kept input, and forgets those that are now too old.
    #[inline(always)]
    pub fn age_kept(&mut self, units: u128) {
        if self.keeps_inputs() && self.machine.kept().is_some_and(|mut shelf| shelf.grow_older(units)) {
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
    fn forget(&mut self, item: usize) {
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

    #[inline(always)]
    fn offer_each(&mut self) -> Outcome {
        let mut outcome = Outcome::Ignored;
        self.offering = true;
        while !outcome.is_overrun() {
            if self.machine.is_finished() {
                self.forget_all();
            }
            let Some(shelf) = &mut self.machine.kept() else { break };
            let Some((item, input)) = shelf.lend_next() else { break };
            let mut step = self.offer(item, input);
            if step.fired() {
                if M::SETTLES {
                    step = self.settle(step);
                }
                outcome = outcome.and(step);
            }
            if !self.keeps_inputs() {
                return outcome;
            } else if let Outcome::Changed = step {
                self.on_shelf(|shelf| shelf.end_lap());
            }
        }
        self.on_shelf(|shelf| shelf.end_lap());
        outcome
    }

    #[inline(always)]
    fn offer(&mut self, item: usize, input: M::Input) -> Outcome {
        let name = M::input_name(&input);
        let outcome = self.machine.take_input(input, self.context, &mut self.run);
        match (self.run.unused.take(), outcome) {
            (None, _) if M::TRACES && !outcome.fired() => self.drop_lent(item, name, Why::Ignored),
            (None, _) => {
                if let Some(shelf) = &mut self.machine.kept() {
                    shelf.forget(item);
                }
            }
            (Some(input), Outcome::Deferred) => self.pass_on(item, self.run.keeper as usize, input, name),
            (Some(input), _) => match self.on_shelf(|shelf| shelf.stamp(item)).flatten() {
                Some(stamp) if stamp.exited => self.drop_lent(item, name, Why::Forgotten),
                _ => _ = self.on_shelf(|shelf| shelf.give_back(item, input)),
            },
        }
        outcome
    }

    /// Lets the `next` item, which may be the same, keep an input that has been lent.
    #[inline]
    fn pass_on(&mut self, item: usize, next: usize, input: M::Input, name: &'static str) {
        if next == item {
            self.on_shelf(|shelf| shelf.keep_on(item, input));
            return;
        }
        let limit = self.limit_of(next);
        if self.on_shelf(|shelf| shelf.is_newer(next, item)) == Some(true) {
            self.drop_lent(item, name, Why::Forgotten);
        } else {
            self.forget(next);
            self.on_shelf(|shelf| shelf.pass_on(item, next, input, limit));
        }
        self.forget_stale();
    }
}
