//! Questions about a machine that are answered from its visitors.

use super::clock::{Count, Reading};
use crate::Machine;

/// The time to the next timer of a state's topmost instance; zero if one waits.
pub fn time_left<M: Machine>(machine: &M, state: M::StateId) -> Option<M::Time> {
    let (mut nearest, mut last_timer) = (None::<u128>, None);
    machine.visit_clocks(|clock| {
        if clock.state != Some(state) {
            return;
        }
        // The timers come round again for each copy of an overlay that covers itself.
        if clock.timer <= last_timer {
            nearest = None;
        }
        last_timer = clock.timer;
        let left = match clock.reading {
            Reading::Left(left) => left,
            Reading::Waiting => 0,
            Reading::Spent => return,
        };
        nearest = Some(nearest.map_or(left, |nearest| nearest.min(left)));
    });
    nearest.map(Count::from_units)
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
