//! Moving time on: slices, and the order of timers.

use super::clock::{Count, Reading};
use super::run::Run;
use super::settle::Call;
use super::steps::Steps;
use super::tried::{Tried, Turn};
use crate::Outcome;

/// The most timers that one update fires. A skipped beat counts, and so does a slice without a
/// timer, so that no `dt` can hang the game.
const MAX_TIMERS: u32 = 65_536;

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
        outcome = outcome.and(call.aside(|call| call.end_slice(&mut { MAX_TIMERS })));
    } else if M::RETRIES_KEPT && outcome != Outcome::Overrun && call.keeps_inputs() {
        outcome = outcome.and(call.offer_kept());
    }
    call.end(outcome)
}

#[inline]
fn spend(budget: &mut u32) -> bool {
    budget.checked_sub(1).map(|left| *budget = left).is_some()
}

impl<M: Steps<C, QUEUE, WAITS>, C: ?Sized, const QUEUE: usize, const WAITS: usize> Call<'_, M, C, QUEUE, WAITS> {
    #[inline]
    fn update_in_slices(&mut self, dt: M::Time) -> Outcome {
        let (mut outcome, mut rest, mut budget) = (Outcome::Ignored, dt.units(), MAX_TIMERS);
        loop {
            let slice = self.time_to_next_cut().min(rest);
            rest -= slice;
            self.run.steps_left = M::MAX_STEPS;
            self.advance(Count::from_units(slice), false);
            if rest == 0 {
                outcome = outcome.and(self.poll());
            }
            let budget_before = budget;
            if outcome != Outcome::Overrun {
                outcome = outcome.and(self.end_slice(&mut budget));
            }
            if rest == 0 || outcome == Outcome::Overrun || self.machine.is_finished() {
                return outcome;
            }
            if budget == budget_before && !spend(&mut budget) {
                return Outcome::Overrun;
            }
        }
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

    /// The time to the next deadline or, while an input is kept, to the end of a lock.
    #[inline]
    fn time_to_next_cut(&mut self) -> u128 {
        let (keeps_inputs, mut nearest) = (self.keeps_inputs(), u128::MAX);
        self.machine.visit_clocks(|clock| {
            if let (Reading::Left(left), false) = (clock.reading, clock.paused)
                && (clock.timer.is_some() || (keeps_inputs && left > 0))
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
    fn end_slice(&mut self, budget: &mut u32) -> Outcome {
        let mut outcome = self.fire_timers(budget);
        if outcome != Outcome::Overrun && self.keeps_inputs() {
            outcome = outcome.and(self.offer_kept());
        }
        outcome
    }

    #[inline]
    fn fire_timers(&mut self, budget: &mut u32) -> Outcome {
        let (mut outcome, mut tried) = (Outcome::Ignored, Tried::NONE);
        while outcome != Outcome::Overrun && !self.machine.is_finished() {
            let Some((timer, waited)) = self.first_due(&tried) else { break };
            if *budget == 0 {
                return Outcome::Overrun;
            }
            if WAITS > 0 {
                tried.add(self.turn_of(timer));
            }
            self.run.steps_left = M::MAX_STEPS;
            let step = self.machine.fire_timer(timer, self.context, &mut self.run);
            if step.fired() {
                outcome = outcome.and(self.conclude(step));
            }
            *budget -= u32::from(step.fired() || !waited);
        }
        outcome
    }

    #[inline]
    fn turn_of(&self, timer: usize) -> Turn {
        let mut copies_below = 0;
        self.machine.visit_clocks(|clock| copies_below += u32::from(clock.paused && clock.timer == Some(timer)));
        Turn { timer, copies_below }
    }

    /// The first timer in firing order that is due, and whether it has been waiting. One that
    /// waits is tried once a slice.
    #[inline]
    fn first_due(&self, tried: &Tried<WAITS>) -> Option<(usize, bool)> {
        let mut first: Option<(usize, bool)> = None;
        self.machine.visit_clocks(|clock| {
            let Some(timer) = clock.timer.filter(|_| !clock.paused) else { return };
            let waited = clock.reading == Reading::Waiting && tried.lacks(self.turn_of(timer));
            if (waited || clock.reading == Reading::Left(0)) && first.is_none_or(|(first, _)| timer < first) {
                first = Some((timer, waited));
            }
        });
        first
    }
}
