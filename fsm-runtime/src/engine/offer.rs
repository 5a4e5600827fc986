//! Offering kept inputs again, and forgetting them.

use super::clock::Count;

use super::run::Run;
use super::settle::Call;
use super::shelf::Shelf;
use super::steps::Steps;
use crate::chart::Effect;
use crate::{Outcome, Trace, Why};

/// Keeps an input from outside in a `defer` item.
#[inline]
pub fn keep<M: Steps<C>, C: ?Sized>(machine: &mut M, item: usize, input: M::Input, context: &mut C) -> Outcome {
    Call::new(machine, context, Run::NEW).keep(item, input);
    Outcome::Deferred
}

/// Ends a step that has changed a state, in a machine where only an offer of the kept inputs can follow.
#[inline(always)]
pub fn changed<M: Steps<C>, C: ?Sized>(machine: &mut M, context: &mut C) -> Outcome {
    if machine.keeps_inputs() {
        offer_apart(machine, context, 0);
    }
    Outcome::Changed
}

/// Offers the kept inputs where the queue is empty. Returns the steps that are then left too.
#[cold]
#[inline(never)]
fn offer_apart<M: Steps<C>, C: ?Sized>(machine: &mut M, context: &mut C, steps_left: u32) -> (Outcome, u32) {
    let mut call = Call { machine, context, run: Run::NEW, offering: true };
    call.run.steps_left = steps_left;
    (call.offer_each(), call.run.steps_left)
}

/// Lets `dt` pass for every kept input.
#[inline]
pub fn age_kept<M: Steps<C>, C: ?Sized>(machine: &mut M, dt: M::Time, context: &mut C) {
    Call::new(machine, context, Run::NEW).age_kept(dt);
}

/// Tells `trace` of the kept inputs that are lost with a machine whose states have just been exited.
pub fn stopped<M: Steps<C>, C: ?Sized>(machine: &mut M, context: &mut C) {
    Call::new(machine, context, Run::NEW).forget_all();
}

impl<M: Steps<C>, C: ?Sized> Call<'_, M, C> {
    #[inline(always)]
    fn on_shelf<T>(&mut self, action: impl FnOnce(&mut Shelf<'_, M::Input, M::Age, M::Ticket>) -> T) -> Option<T> {
        self.machine.kept().as_mut().map(action)
    }

    #[inline(always)]
    pub fn keeps_inputs(&self) -> bool {
        self.machine.keeps_inputs()
    }

    #[inline(always)]
    pub fn keep(&mut self, item: usize, input: M::Input) {
        let limit = self.limit_of(item);
        if M::TRACES {
            self.forget(item);
        }
        if let Some(shelf) = &mut self.machine.kept() {
            shelf.keep_anew(item, input, limit);
            if self.offering {
                shelf.skip_this_lap(item);
            }
        }
    }

    #[inline(always)]
    fn limit_of(&mut self, item: usize) -> Option<u128> {
        self.machine.time_to_keep(item, self.context).map(Count::units)
    }

    /// Adds `dt` to the age of each kept input, and forgets those that are now too old.
    #[inline(always)]
    pub fn age_kept(&mut self, dt: M::Time) {
        if self.keeps_inputs()
            && let Some(shelf) = &mut self.machine.kept()
            && shelf.grow_older(dt)
        {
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
        if M::TRACES {
            self.tell_of_kept(item, input, why);
        }
    }

    /// Tells `trace` what has become of the input of a `defer` item.
    #[inline]
    pub fn tell_of_kept(&mut self, item: usize, input: &'static str, why: Why) {
        let defers = M::CHART.rules().iter().enumerate().filter(|(_, rule)| rule.effect() == Effect::Defer);
        let index = defers.map(|(index, _)| index).nth(item);
        self.machine.trace(Trace::NotTaken { input, why, index }, self.context);
    }

    /// Offers each kept input, oldest first, and begins again after each change of state.
    #[inline(always)]
    pub fn offer_kept(&mut self) -> Outcome {
        let outcome;
        (outcome, self.run.steps_left) = offer_apart(self.machine, self.context, self.run.steps_left);
        outcome
    }

    #[inline(always)]
    fn offer_each(&mut self) -> Outcome {
        let mut outcome = Outcome::Ignored;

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
        #[cfg(feature = "inspect")]
        let offer = M::__species().mark();
        let outcome = self.machine.take_input(input, self.context, &mut self.run);
        #[cfg(feature = "inspect")]
        if outcome.fired() {
            M::__species().tell_at(offer, crate::record::Event::Offered(name));
        }
        match (self.run.unused.take(), outcome) {
            (None, _) if M::TRACES && !outcome.fired() => self.drop_lent(item, name, Why::Ignored),
            (None, _) => {
                if let Some(shelf) = &mut self.machine.kept() {
                    shelf.forget(item);
                }
            }
            (Some(input), Outcome::Deferred) => self.pass_on(item, self.run.keeper as usize, input, name),
            (Some(input), _) => match &mut self.machine.kept() {
                Some(shelf) if !shelf.has_exited(item) => shelf.give_back(item, input),
                _ => self.drop_lent(item, name, Why::Forgotten),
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
