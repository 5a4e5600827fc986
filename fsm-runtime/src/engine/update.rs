//! Moving time on: slices, and the order of timers.
//!
//! A machine's own `update` does the usual frame, in which nothing is due. It calls these for the rest.

use super::budget::Budget;
use super::clock::Count;
use super::deadlines::{Cut, Due, NO_TIMER};
use super::run::Run;
use super::settle::Call;
use super::steps::Steps;
use super::tried::{Attempt, Tried};
use crate::Outcome;

/// All of an update in which a timer falls due, or a lock or a cooldown ends that is waited for.
#[cold]
#[inline(never)]
pub fn update_in_slices<M: Steps<C>, C: ?Sized>(machine: &mut M, dt: M::Time, context: &mut C) -> Outcome {
    let mut call = Call::new(machine, context, Run::NEW);
    let outcome = call.update_in_slices(dt);
    call.end(outcome)
}

/// The same where the only such clock is a `timer` with some ticks `left`, which mostly run out with the frame.
/// The machine must have no `on update` rules, and no timer that can stay due.
#[cold]
#[inline(never)]
pub fn update_to_timer<M, C>(machine: &mut M, dt: u32, context: &mut C, timer: usize, left: u32) -> Outcome
where
    M: Steps<C, Time = u32>,
    C: ?Sized,
{
    if left < dt {
        return update_in_slices(machine, dt, context);
    }
    let mut call = Call::new(machine, context, Run::NEW);
    call.machine.advance(dt, call.context);
    call.age_kept(dt);
    let step = call.machine.fire_timer(timer, call.context, &mut call.run);
    let outcome = call.end_only_slice(step);
    call.end(outcome)
}

/// The rest of an update of one slice, whose clocks have moved: the `on update` rules, and all that follows.
#[inline(always)]
pub fn poll<M: Steps<C>, C: ?Sized>(machine: &mut M, context: &mut C) -> Outcome {
    let mut call = Call::new(machine, context, Run::NEW);
    let step = call.machine.take_update(call.context, &mut call.run);
    let outcome = call.end_only_slice(step);
    call.end(outcome)
}

/// The rest of such an update where nothing settles, and an `on update` rule has started no timer that is due.
#[inline(always)]
pub fn changed_in_update<M: Steps<C>, C: ?Sized>(machine: &mut M, context: &mut C) -> Outcome {
    if machine.keeps_inputs() { polled(machine, Outcome::Changed, context) } else { Outcome::Changed }
}

/// The rest of such an update where nothing settles, after the `on update` rules have had this `step`.
#[cold]
#[inline(never)]
pub fn polled<M: Steps<C>, C: ?Sized>(machine: &mut M, step: Outcome, context: &mut C) -> Outcome {
    Call::new(machine, context, Run::NEW).end_only_slice(step)
}

impl<M: Steps<C>, C: ?Sized> Call<'_, M, C> {
    #[inline(always)]
    fn update_in_slices(&mut self, dt: M::Time) -> Outcome {
        let (mut outcome, mut rest, mut budget) = (Outcome::Ignored, dt.units(), Budget::FULL);
        loop {
            let stalled = M::Tried::IS_NEEDED && budget.has_stalled();
            let mut cut = Cut { slice: rest, at_locks: self.keeps_inputs(), stalled, cooldown: u128::MAX };
            self.machine.visit_clocks(&mut cut);
            rest = rest.wrapping_sub(cut.slice);
            if M::Tried::IS_NEEDED && cut.slice > 0 {
                budget.note_time_moved();
            }
            self.run.steps_left = M::MAX_STEPS;
            let slice = Count::from_units(cut.slice);
            self.machine.advance(slice, self.context);
            self.age_kept(slice);
            if M::POLLS && rest == 0 {
                let step = self.machine.take_update(self.context, &mut self.run);
                outcome = outcome.and(self.conclude(step));
            } else if M::SETTLES && cut.cooldown == cut.slice {
                outcome = outcome.and(self.conclude(Outcome::Ignored));
            }
            let left = budget.left();
            if !outcome.is_overrun() {
                outcome = outcome.and(self.end_slice(&mut budget));
            }
            if rest == 0 || outcome.is_overrun() || self.machine.is_finished() {
                return budget.judge(outcome);
            }
            if left == budget.left() && stalled == budget.has_stalled() && !budget.spend() {
                return Outcome::Overrun;
            }
            #[cfg(feature = "inspect")]
            crate::record::end_slice(self.machine, cut.slice);
        }
    }

    /// No more timers are due in this slice, unless a rule starts one at zero or uncovers one.
    #[inline(always)]
    fn end_only_slice(&mut self, step: Outcome) -> Outcome {
        let outcome = self.conclude(step);
        match outcome {
            Outcome::Changed if (M::Tried::IS_NEEDED || M::HAS_STACK) && self.has_due_timer() => {
                outcome.and(self.aside(|call| {
                    let mut budget = Budget::FULL;
                    let outcome = call.end_slice(&mut budget);
                    budget.judge(outcome)
                }))
            }
            Outcome::Overrun => outcome,
            _ if M::RETRIES_KEPT && self.keeps_inputs() => outcome.and(self.offer_kept()),
            _ => outcome,
        }
    }

    #[inline]
    fn has_due_timer(&self) -> bool {
        Due::find(self.machine, &M::Tried::NONE, false).0 != NO_TIMER
    }

    /// Fires the timers that are due, and then offers the kept inputs.
    #[inline(always)]
    fn end_slice(&mut self, budget: &mut Budget) -> Outcome {
        let (mut outcome, mut tried) = (Outcome::Ignored, M::Tried::NONE);
        while !self.machine.is_finished() {
            let (due, has_waited) = Due::find(self.machine, &tried, budget.has_stalled());
            if due == NO_TIMER {
                break;
            } else if budget.left() == 0 {
                if M::Tried::IS_NEEDED && budget.refill_for_stall() {
                    continue;
                }
                return Outcome::Overrun;
            } else if M::Tried::IS_NEEDED {
                tried.add(Attempt::at(self.machine, due));
            }
            self.run.steps_left = M::MAX_STEPS;
            let step = self.machine.fire_timer(due, self.context, &mut self.run);
            if step.fired() || !has_waited {
                budget.spend();
            }
            if step.fired() {
                outcome = outcome.and(self.conclude(step));
                if outcome.is_overrun() {
                    return outcome;
                }
            }
        }
        if self.keeps_inputs() { outcome.and(self.offer_kept()) } else { outcome }
    }
}
