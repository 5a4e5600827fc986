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
