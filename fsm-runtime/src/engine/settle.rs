//! Taking an input, and all that follows from it: `always` rules and raised inputs.

use super::defer::Stamp;
use super::run::Run;
use super::steps::Steps;
use crate::{Outcome, Trace, Why};

/// Takes an input from outside, and settles.
#[inline]
pub fn handle<M, C, const QUEUE: usize, const WAITS: usize>(
    machine: &mut M,
    input: M::Input,
    context: &mut C,
) -> Outcome
where
    M: Steps<C, QUEUE, WAITS>,
    C: ?Sized,
{
    let mut call = Call::new(machine, context, Run::default());
    let outcome = call.take(input);
    let outcome = call.conclude(outcome);
    call.end(outcome)
}

/// Settles a machine whose first states have just been entered.
pub fn started<M, C, const QUEUE: usize, const WAITS: usize>(
    machine: &mut M,
    context: &mut C,
    run: Run<M::Input, QUEUE>,
) where
    M: Steps<C, QUEUE, WAITS>,
    C: ?Sized,
{
    let mut call = Call::new(machine, context, run);
    let outcome = call.conclude(Outcome::Changed);
    call.end(outcome);
}

/// One call into a machine, under way.
pub(super) struct Call<'a, M: Steps<C, QUEUE, WAITS>, C: ?Sized, const QUEUE: usize, const WAITS: usize> {
    pub machine: &'a mut M,
    pub context: &'a mut C,
    pub run: Run<M::Input, QUEUE>,
    /// Whether a lap of offers is under way, which an input that is kept now is no part of.
    pub offering: bool,
}

impl<'a, M: Steps<C, QUEUE, WAITS>, C: ?Sized, const QUEUE: usize, const WAITS: usize> Call<'a, M, C, QUEUE, WAITS> {
    #[inline]
    pub fn new(machine: &'a mut M, context: &'a mut C, mut run: Run<M::Input, QUEUE>) -> Self {
        run.steps_left = M::MAX_STEPS;
        Self { machine, context, run, offering: false }
    }

    #[inline]
    pub fn end(mut self, outcome: Outcome) -> Outcome {
        if outcome == Outcome::Overrun {
            // A finished machine forgets when it next makes offers, which the overrun has prevented.
            if self.machine.is_finished() && self.keeps_inputs() {
                self.aside(|call| call.forget_all());
            }
            self.machine.trace(Trace::Overrun, self.context);
        }
        outcome
    }

    /// Goes on out of line, where the queue is empty. The hot path then never lends its own call
    /// out, and can keep it in registers.
    #[inline(always)]
    pub fn aside<T>(&mut self, rare: impl FnOnce(&mut Call<'_, M, C, QUEUE, WAITS>) -> T) -> T {
        #[cold]
        #[inline(never)]
        fn apart<T>(run: impl FnOnce() -> T) -> T {
            run()
        }
        let machine = &mut *self.machine;
        let context = &mut *self.context;
        let steps_left = self.run.steps_left;
        let result;
        (result, self.run.steps_left) = apart(move || {
            let mut call = Call::new(machine, context, Run::default());
            call.run.steps_left = steps_left;
            (rare(&mut call), call.run.steps_left)
        });
        result
    }

    /// Settles after a step, and offers the kept inputs if a state has changed.
    #[inline(always)]
    pub fn conclude(&mut self, step: Outcome) -> Outcome {
        let outcome = self.settle(step);
        if outcome == Outcome::Changed && self.keeps_inputs() { outcome.and(self.offer_kept()) } else { outcome }
    }

    /// Fires `always` rules and takes raised inputs until nothing is left.
    #[inline(always)]
    pub fn settle(&mut self, mut outcome: Outcome) -> Outcome {
        while !self.run.overrun {
            if self.machine.is_finished() {
                return outcome;
            }
            let mut step = self.machine.take_always(self.context, &mut self.run);
            if !step.fired() {
                let Some(input) = (QUEUE > 0).then(|| self.run.next_raised()).flatten() else { return outcome };
                if self.run.take_step() {
                    step = self.take(input);
                }
            }
            if step.fired() {
                outcome = outcome.and(step);
            }
        }
        Outcome::Overrun
    }

    /// One step for a new input, which is kept if a `defer` chooses it.
    #[inline(always)]
    fn take(&mut self, input: M::Input) -> Outcome {
        let name = M::input_name(&input);
        self.run.why = self.machine.is_finished().then_some(Why::Finished);
        let outcome = self.machine.take_input(input, self.context, &mut self.run);
        if let Some((input, Some(item))) = self.run.unused.take() {
            self.run.why = Some(Why::Deferred);
            let stamp = Stamp { age: 0, limit: self.limit_of(item), exited: false };
            self.forget(item);
            self.on_shelf(|shelf| shelf.keep(item, input, stamp));
            if self.offering {
                self.on_shelf(|shelf| shelf.skip_this_lap(item));
            }
        }
        if !outcome.fired() {
            let why = self.run.why.unwrap_or(Why::NoRule);
            self.machine.trace(Trace::NotTaken { input: name, why }, self.context);
        }
        outcome
    }
}
