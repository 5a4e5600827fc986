//! Questions about a machine that are answered from its visitors.

use super::clock::{Count, Reading, SPENT, WAITING, Watch};
use crate::Machine;

/// The time to the next timer of a state's topmost instance; zero if one waits.
pub fn time_left<M: Machine>(machine: &M, state: M::StateId) -> Option<M::Time> {
    let mut watch = TimeLeft { state, nearest: SPENT, last_timer: None };
    machine.visit_clocks(&mut watch);
    (watch.nearest != SPENT).then(|| Count::from_units(watch.nearest))
}

struct TimeLeft<Id> {
    state: Id,
    nearest: Reading,
    last_timer: Option<usize>,
}

impl<Id: PartialEq> Watch<Id> for TimeLeft<Id> {
    #[inline]
    fn timer(&mut self, state: Option<Id>, timer: usize, reading: Reading, _: bool) {
        if state.is_some_and(|state| state == self.state) {
            // The timers come round again for each copy of an overlay that covers itself.
            let others = if Some(timer) <= self.last_timer { SPENT } else { self.nearest };
            self.nearest = others.min(if reading == WAITING { 0 } else { reading });
            self.last_timer = Some(timer);
        }
    }
}

/// How long a timed state's topmost instance has been active.
pub fn time_in<M: Machine>(machine: &M, state: M::StateId) -> Option<M::Time> {
    let mut watch = TimeIn { state, age: None };
    machine.visit_clocks(&mut watch);
    watch.age.map(Count::from_units)
}

struct TimeIn<Id> {
    state: Id,
    age: Option<Reading>,
}

impl<Id: PartialEq> Watch<Id> for TimeIn<Id> {
    #[inline]
    fn timer(&mut self, _: Option<Id>, _: usize, _: Reading, _: bool) {}

    #[inline]
    fn age(&mut self, state: Id, reading: Reading) {
        if state == self.state {
            self.age = Some(reading);
        }
    }
}

/// Turns a function that shows each existing state, and whether it is paused, into an iterator of the paused ones.
pub fn paused<Id>(visit: impl Fn(&mut dyn FnMut(Id, bool)) + Clone) -> impl Iterator<Item = Id> + Clone {
    (0_usize..).map_while(move |wanted| {
        let (mut seen, mut found) = (0, None);
        visit(&mut |state, paused| {
            if paused && seen == wanted {
                found = Some(state);
            }
            seen += usize::from(paused);
        });
        found
    })
}
