//! Updates, their slices, and timers.

use std::collections::BTreeSet;

use super::choose::Event;
use super::code::Bound;
use super::judge::Candidate;
use super::{Interpreter, Layer, Outcome, Visit};
use crate::chart::{Id, MACHINE, Moment, Trigger};

/// Besides the timers that fire, this counts skipped beats, an `after` that begins to wait, and a slice
/// that is not the last and has none of these.
const MAX_TIMERS: usize = 65_536;

/// An `after` that has fired has no timer any more.
#[derive(Clone, Copy, PartialEq)]
pub enum Timer {
    Running {
        left: u32,
    },
    /// An `after` whose conditions failed, last in this slice of all that the machine has seen.
    Waiting {
        tried_in: usize,
    },
}

impl Timer {
    fn deadline(&self) -> Option<u32> {
        match self {
            Self::Running { left } => Some(*left),
            Self::Waiting { .. } => None,
        }
    }
}

/// What one update remembers in order to get past timers that keep time from moving.
#[derive(Default)]
struct Progress {
    /// How many timers had been counted when time last moved.
    counted_earlier: usize,
    /// Whether the limit was met with more than half of the timers at one moment.
    is_stalled: bool,
    /// The timers taken in this slice: the state, the rule's place, and the paused visits to that state.
    taken: BTreeSet<(Id, usize, usize)>,
}

/// How often `state` is in a layer, and under the stacks in it.
fn visits_in(layer: &Layer, state: Id) -> usize {
    let covered = layer.values().flat_map(|visit| &visit.covered);
    usize::from(layer.contains_key(&state)) + covered.map(|below| visits_in(below, state)).sum::<usize>()
}

impl Visit {
    pub(super) fn time_left(&self) -> Option<u32> {
        self.timers.values().map(|timer| timer.deadline().unwrap_or(0)).min()
    }
}

impl<'c> Interpreter<'c> {
    pub(super) fn start_clocks(&mut self, state: Id) {
        let written = &self.chart.states[state];
        if let Some(lock) = &written.lock {
            self.visit(state).lock_left = self.measure(lock, state);
        }
        for (index, rule) in written.rules.iter().enumerate() {
            if let Some(time) = rule.trigger.time() {
                let left = self.measure(time, state);
                self.visit(state).timers.insert(index, Timer::Running { left });
            }
        }
    }

    /// Starts the next beat, if the rule is an `every`.
    pub(super) fn rearm(&mut self, Candidate { source, index, rule, .. }: Candidate) {
        if let Trigger::Every(period) = &rule.trigger {
            let left = self.measure(period, source);
            self.visit(source).timers.insert(index, Timer::Running { left });
        }
    }

    pub(super) fn update(&mut self, mut dt: u32) {
        let progress = &mut Progress::default();
        while !self.must_stop() {
            let length = self.next_deadline(progress).map_or(dt, |deadline| deadline.min(dt));
            dt -= length;
            let counted_before = self.call.timers;
            if length > 0 {
                progress.counted_earlier = counted_before;
            }
            self.run_slice(length, dt == 0, progress);
            if dt == 0 {
                break;
            }
            if self.call.timers == counted_before && !self.must_stop() {
                self.count_timer(progress);
            }
        }
        if progress.is_stalled {
            self.note(Outcome::Overrun);
        }
    }

    /// Whether the last call met the limit on timers.
    pub fn ran_out_of_timers(&self) -> bool {
        self.call.timers > MAX_TIMERS
    }

    /// Returns whether the limit allows one more timer. The one that stalls an update is not taken,
    /// but as many again may follow it.
    fn count_timer(&mut self, progress: &mut Progress) -> bool {
        self.call.timers += 1;
        if self.call.timers == MAX_TIMERS + 1 && progress.counted_earlier < MAX_TIMERS / 2 {
            progress.is_stalled = true;
            return false;
        }
        if self.call.timers > if progress.is_stalled { 2 * MAX_TIMERS + 1 } else { MAX_TIMERS } {
            self.note(Outcome::Overrun);
        }
        !self.must_stop()
    }

    fn next_deadline(&self, progress: &Progress) -> Option<u32> {
        let timers = self.active.values().flat_map(|visit| visit.timers.values()).filter_map(Timer::deadline);
        let timers = timers.filter(|&left| left > 0 || !progress.is_stalled);
        let locks = self.active.values().map(|visit| visit.lock_left).filter(|&left| left > 0 && !self.kept.is_empty());
        timers.chain(locks).chain(self.next_awaited_cooldown()).min()
    }

    fn run_slice(&mut self, length: u32, is_last: bool, progress: &mut Progress) {
        progress.taken.clear();
        self.slices_so_far += 1;
        self.call.steps = 0;
        let ends_cooldown = self.next_awaited_cooldown() == Some(length);
        self.move_clocks(length);
        for state in self.active_states() {
            self.run_hook(state, Moment::Update, Some(length));
        }
        if is_last {
            let choice = self.choose_aloud(Event::Update);
            self.fire_all(&choice);
            self.settle();
        } else if ends_cooldown {
            self.gathered.has_awaited_cooldown = true;
            self.settle();
        }
        while let Some(timer) = self.first_due(MACHINE, progress).filter(|_| !self.must_stop()) {
            self.take_timer(timer, progress);
        }
        self.line_up_offers();
        if !self.must_stop() && self.make_offers() {
            self.settle();
        }
    }

    fn move_clocks(&mut self, length: u32) {
        for visit in self.active.values_mut() {
            visit.age += length;
            visit.lock_left = visit.lock_left.saturating_sub(length);
            for timer in visit.timers.values_mut() {
                if let Timer::Running { left } = timer {
                    *left = left.saturating_sub(length);
                }
            }
        }
        self.move_cooldowns(length);
        self.age_kept_inputs(length);
    }

    fn paused_visits(&self, state: Id) -> usize {
        visits_in(&self.active, state) - 1
    }

    fn first_due(&self, source: Id, progress: &Progress) -> Option<Candidate<'c>> {
        // Only a visit that has been uncovered since gets a turn of its own.
        let has_had_its_turn =
            |index| (0..=self.paused_visits(source)).any(|below| progress.taken.contains(&(source, index, below)));
        let is_due = |index: usize, timer: Timer| match timer {
            Timer::Running { left } => left == 0 && !(progress.is_stalled && has_had_its_turn(index)),
            Timer::Waiting { tried_in } => tried_in < self.slices_so_far,
        };
        self.active_children(source).find_map(|child| self.first_due(child, progress)).or_else(|| {
            let (&index, _) = self.active[&source].timers.iter().find(|&(&index, &timer)| is_due(index, timer))?;
            Some(Candidate { source, index, rule: &self.chart.states[source].rules[index], bound: Bound::default() })
        })
    }

    fn take_timer(&mut self, timer: Candidate<'c>, progress: &mut Progress) {
        let verdict = self.judge(timer).inspect_err(|&why| self.trace_stopped(timer, why));
        let was_waiting = self.active[&timer.source].timers[&timer.index].deadline().is_none();
        if (verdict.is_ok() || !was_waiting) && !self.count_timer(progress) {
            return;
        }
        progress.taken.insert((timer.source, timer.index, self.paused_visits(timer.source)));
        self.call.steps = 0;
        self.gathered.has_waited |= was_waiting;
        if let Ok(chosen) = verdict {
            self.visit(timer.source).timers.remove(&timer.index);
            self.fire(&chosen);
            self.settle();
        } else if matches!(timer.rule.trigger, Trigger::After(_)) {
            self.gathered.has_waited = true;
            let waiting = Timer::Waiting { tried_in: self.slices_so_far };
            self.visit(timer.source).timers.insert(timer.index, waiting);
        } else {
            self.rearm(timer);
        }
    }
}
