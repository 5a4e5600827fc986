//! Goes through every way in which the `initial match`es of one step can pick.

use std::cell::{Cell, RefCell};

use super::story::Deed;
use crate::model::StateId;

/// A step is run once for each combination. Which matches it comes to may depend on the earlier picks.
#[derive(Default)]
pub struct Arms {
    /// For each match so far, the arm that it takes and how many it has.
    picks: RefCell<Vec<(usize, usize)>>,
    met: Cell<usize>,
    /// The picks that no path has been told of yet.
    untold: RefCell<Vec<Deed>>,
}

impl Arms {
    /// The arm that the next match takes in this run.
    pub fn pick(&self, state: StateId, count: usize) -> usize {
        let (nth, picks) = (self.met.replace(self.met.get() + 1), &mut *self.picks.borrow_mut());
        picks.extend((nth == picks.len()).then_some((0, count)));
        self.untold.borrow_mut().push(Deed::Picks(state, picks[nth].0));
        picks[nth].0
    }

    /// What has been picked since the last call.
    pub fn take_deeds(&self) -> Vec<Deed> {
        self.untold.take()
    }

    /// Sets up the next run, and returns whether there is one.
    pub fn advance(&self) -> bool {
        let picks = &mut *self.picks.borrow_mut();
        self.met.set(0);
        while let Some((arm, count)) = picks.pop() {
            if arm + 1 < count {
                picks.push((arm + 1, count));
                return true;
            }
        }
        false
    }
}
