//! Taking an input, and all that follows from it: `always` rules and raised inputs.

use super::run::Run;
use super::steps::Steps;
use crate::{Outcome, Trace, Why};

/// Takes an input from outside, and settles.
#[inline(always)]
pub fn handle<M: Steps<C>, C: ?Sized>(machine: &mut M, input: M::Input, context: &mut C) -> Outcome {
    let mut call = Call::new(machine, context, Run::NEW);
    let outcome = call.take(input);
    let outcome = call.conclude(outcome);
    call.end(outcome)
}

/// The same for an input that borrows, and so is no `M::Input`. The `step` takes it.
#[inline(always)]
pub fn handle_borrowed<M: Steps<C>, C: ?Sized>(
    machine: &mut M,
    name: &'static str,
    context: &mut C,
    step: impl FnOnce(&mut M, &mut C, &mut Run<M::Input, M::Queue>) -> Outcome,
) -> Outcome {
    let mut call = Call::new(machine, context, Run::NEW);
    call.before_input();
    let outcome = step(call.machine, call.context, &mut call.run);
    call.after_input(name, outcome);
    let outcome = call.conclude(outcome);
    call.end(outcome)
}

/// Settles a machine whose first states have just been entered.
pub fn started<M: Steps<C>, C: ?Sized>(machine: &mut M, context: &mut C, run: Run<M::Input, M::Queue>) {
    let mut call = Call::new(machine, context, run);
    let outcome = call.conclude(Outcome::Changed);
    call.end(outcome);
}

/// One call into a machine, under way.
pub(super) struct Call<'a, M: Steps<C>, C: ?Sized> {
    pub machine: &'a mut M,
    pub context: &'a mut C,
    pub run: Run<M::Input, M::Queue>,
    /// Whether a lap of offers is under way, which an input that is kept now is no part of.
    pub offering: bool,
}

impl<'a, M: Steps<C>, C: ?Sized> Call<'a, M, C> {
    #[inline(always)]
    pub fn new(machine: &'a mut M, context: &'a mut C, run: Run<M::Input, M::Queue>) -> Self {
        let mut call = Self { machine, context, run, offering: false };
        call.run.steps_left = M::MAX_STEPS;
        call
    }

    #[inline(always)]
    pub fn end(&mut self, outcome: Outcome) -> Outcome {
        if let Outcome::Overrun = outcome {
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
    pub fn aside<T>(&mut self, rare: impl FnOnce(&mut Call<'_, M, C>) -> T) -> T {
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
            let mut call = Call::new(machine, context, Run::NEW);
            call.run.steps_left = steps_left;
            (rare(&mut call), call.run.steps_left)
        });
        result
    }

    /// Settles after a step, and offers the kept inputs if a state has changed.
    #[inline(always)]
    pub fn conclude(&mut self, step: Outcome) -> Outcome {
        match if M::SETTLES { self.settle(step) } else { step } {
            Outcome::Changed if self.machine.keeps_inputs() => Outcome::Changed.and(self.offer_kept()),
            outcome => outcome,
        }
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
                if !self.run.has_raised() {
                    return outcome;
                }
                step = self.take_raised();
            }
            if step.fired() {
                outcome = outcome.and(step);
            }
        }
        Outcome::Overrun
    }

    #[inline]
    fn take_raised(&mut self) -> Outcome {
        match self.run.next_raised() {
            Some(input) if self.run.take_step() => {
                #[cfg(feature = "inspect")]
                M::__species().tell(crate::record::Event::Raised(M::input_name(&input)));
                self.take(input)
            }
            _ => Outcome::Ignored,
        }
    }

    /// One step for a new input, which is kept if a `defer` chooses it.
    #[inline(always)]
    fn take(&mut self, input: M::Input) -> Outcome {
        let name = if M::TRACES { M::input_name(&input) } else { "" };
        self.before_input();
        let outcome = self.machine.take_input(input, self.context, &mut self.run);
        self.after_input(name, outcome);
        outcome
    }

    #[inline(always)]
    fn before_input(&mut self) {
        if M::TRACES {
            self.run.why = None;
        }
    }

    #[inline(always)]
    fn after_input(&mut self, name: &'static str, outcome: Outcome) {
        if let (Some(input), Outcome::Deferred) = (self.run.unused.take(), outcome) {
            let item = self.run.keeper as usize;
            self.keep(item, input);
            if M::TRACES {
                self.tell_of_kept(item, name, Why::Deferred);
            }
        } else if M::TRACES && !outcome.fired() {
            let (why, index) = match self.run.why {
                Some((why, rule)) => (why, Some(rule as usize)),
                None if self.machine.is_finished() => (Why::Finished, None),
                None => (Why::NoRule, None),
            };
            self.machine.trace(Trace::NotTaken { input: name, why, index }, self.context);
        }
    }
}
