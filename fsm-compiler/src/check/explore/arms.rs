//! Goes through every way in which the `initial match`es of one step can pick.

use std::cell::{Cell, RefCell};

/// A step is run once for each combination. Which matches it comes to may depend on the earlier picks.
#[derive(Default)]
pub struct Arms {
    /// For each match so far, the arm that it takes and how many it has.
    picks: RefCell<Vec<(usize, usize)>>,
    met: Cell<usize>,
}

impl Arms {
    /// The arm that the next match takes in this run.
    pub fn pick(&self, count: usize) -> usize {
        let (nth, picks) = (self.met.replace(self.met.get() + 1), &mut *self.picks.borrow_mut());
        picks.extend((nth == picks.len()).then_some((0, count)));
        picks[nth].0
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
