//! Moving time on: slices, and the order of timers.

use super::budget::Budget;
use super::clock::{Count, Reading};
use super::run::Run;
use super::settle::Call;
use super::steps::Steps;
use super::tried::{Attempt, Tried};
use crate::Outcome;

/// Moves a machine on by `dt`.
#[inline]
pub fn update<M, C, const QUEUE: usize, const WAITS: usize>(machine: &mut M, dt: M::Time, context: &mut C) -> Outcome
where
    M: Steps<C, QUEUE, WAITS>,
    C: ?Sized,
{
    if machine.is_finished() {
        return Outcome::Ignored;
    }
    let mut call = Call::new(machine, context, Run::default());
    if (!M::ADVANCE_WATCHES && call.is_anything_due_within(dt)) || !call.advance(dt, true) {
        let outcome = call.aside(move |call| call.update_in_slices(dt));
        return call.end(outcome);
    }
    // Nearly every update is this one slice, in which no timer is due unless a rule starts one at zero.

    let mut outcome = call.poll();
    if outcome == Outcome::Changed && call.is_anything_due_within(M::Time::default()) {
        outcome = outcome.and(call.aside(|call| call.end_only_slice()));
    } else if M::RETRIES_KEPT && outcome != Outcome::Overrun && call.keeps_inputs() {
        outcome = outcome.and(call.offer_kept());
    }
    call.end(outcome)
}

impl<M: Steps<C, QUEUE, WAITS>, C: ?Sized, const QUEUE: usize, const WAITS: usize> Call<'_, M, C, QUEUE, WAITS> {
    #[inline]
    fn update_in_slices(&mut self, dt: M::Time) -> Outcome {
        let (mut outcome, mut rest, mut budget) = (Outcome::Ignored, dt.units(), Budget::FULL);
        loop {
            let slice = self.time_to_next_cut(budget.has_stalled()).min(rest);
            rest -= slice;
            if slice > 0 {
                budget.note_time_moved();
            }
            self.run.steps_left = M::MAX_STEPS;
            self.advance(Count::from_units(slice), false);
            if rest == 0 {
                outcome = outcome.and(self.poll());
            }
            let before = (budget.left(), budget.has_stalled());
            if outcome != Outcome::Overrun {
                outcome = outcome.and(self.end_slice(&mut budget));
            }
            if rest == 0 || outcome == Outcome::Overrun || self.machine.is_finished() {
                return budget.judge(outcome);
            }
            if before == (budget.left(), budget.has_stalled()) && !budget.spend() {
                return Outcome::Overrun;
            }
        }
    }

    #[inline]
    fn end_only_slice(&mut self) -> Outcome {
        let mut budget = Budget::FULL;
        let outcome = self.end_slice(&mut budget);
        budget.judge(outcome)
    }

    #[inline(always)]
    fn is_anything_due_within(&mut self, dt: M::Time) -> bool {
        let (mut due, mut unlocks) = (false, false);
        self.machine.visit_clocks(|clock| match (clock.timer, clock.reading) {
            _ if clock.paused => {}
            (None, left) => unlocks |= left != Reading::Left(0) && left.is_due_within(dt),
            (Some(_), reading) => due |= reading.is_due_within(dt),
        });
        due || (unlocks && self.keeps_inputs())
    }

    /// The time to the next deadline or, while an input is kept, to the end of a lock. After a
    /// stall, a timer that is at zero makes no cut.
    #[inline]
    fn time_to_next_cut(&mut self, stalled: bool) -> u128 {
        let (keeps_inputs, mut nearest) = (self.keeps_inputs(), u128::MAX);
        self.machine.visit_clocks(|clock| {
            if let (Reading::Left(left), false) = (clock.reading, clock.paused)
                && if clock.timer.is_some() { left > 0 || !stalled } else { left > 0 && keeps_inputs }
            {
                nearest = nearest.min(left);
            }
        });
        nearest
    }

    #[inline(always)]
    fn advance(&mut self, dt: M::Time, unless_due: bool) -> bool {
        let advanced = self.machine.advance(dt, unless_due, self.context);
        self.age_kept(dt.units());
        advanced
    }

    #[inline(always)]
    fn poll(&mut self) -> Outcome {
        let step = self.machine.take_update(self.context, &mut self.run);
        self.conclude(step)
    }

    /// Fires the timers that are due, and then offers the kept inputs.
    #[inline]
    fn end_slice(&mut self, budget: &mut Budget) -> Outcome {
        let mut outcome = self.fire_timers(budget);
        if outcome != Outcome::Overrun && self.keeps_inputs() {
            outcome = outcome.and(self.offer_kept());
        }
        outcome
    }

    #[inline]
    fn fire_timers(&mut self, budget: &mut Budget) -> Outcome {
        let (mut outcome, mut tried) = (Outcome::Ignored, Tried::NONE);
        while outcome != Outcome::Overrun && !self.machine.is_finished() {
            let Some((timer, waited)) = self.first_due(&tried, budget.has_stalled()) else { break };
            if budget.left() == 0 {
                if WAITS > 0 && budget.refill_for_stall() {
                    continue;
                }
                return Outcome::Overrun;
            }
            if WAITS > 0 {
                tried.add(self.attempt_at(timer));
            }
            self.run.steps_left = M::MAX_STEPS;
            let step = self.machine.fire_timer(timer, self.context, &mut self.run);
            if step.fired() {
                outcome = outcome.and(self.conclude(step));
            }
            if step.fired() || !waited {
                budget.spend();
            }
        }
        outcome
    }

    #[inline]
    fn attempt_at(&self, timer: usize) -> Attempt {
        let mut copies_below = 0;
        self.machine.visit_clocks(|clock| copies_below += u32::from(clock.paused && clock.timer == Some(timer)));
        Attempt { timer, copies_below }
    }

    /// The first timer in firing order that is due, and whether it has been waiting. One that
    /// waits is tried once a slice, and after a stall so is any other.
    #[inline]
    fn first_due(&self, tried: &Tried<WAITS>, stalled: bool) -> Option<(usize, bool)> {
        let mut first: Option<(usize, bool)> = None;
        self.machine.visit_clocks(|clock| {
            let Some(timer) = clock.timer.filter(|_| !clock.paused) else { return };
            let waited = clock.reading == Reading::Waiting;
            if (waited || clock.reading == Reading::Left(0))
                && first.is_none_or(|(first, _)| timer < first)
                && (!(waited || stalled) || tried.lacks(self.attempt_at(timer)))
            {
                first = Some((timer, waited));
            }
        });
        first
    }
}
