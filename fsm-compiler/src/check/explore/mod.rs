//! Explores the combinations of states, history, stack and kept inputs that a machine can reach.
//!
//! Each guard, timer, lock and cooldown can go either way, and code can pick any branch.
//! `cone` finds the regions that can affect a claim,
//! `alphabet` the inputs that are worth telling apart, and `point` is one combination. `choose` and
//! `step` run the lowered program on it, `search` collects the `graph`, and `verdict` reads that.

mod alphabet;
mod arms;
mod choose;
mod cone;
mod graph;
mod point;
mod search;
mod step;
mod verdict;

pub use verdict::{Verdict, decide};

/// Work that is left. It is counted, not timed, so a claim is decided alike on every computer.
pub struct Budget(usize);

impl Budget {
    pub fn new(work: usize) -> Self {
        Self(work)
    }

    /// `None` once it has run out.
    fn spend(&mut self, work: usize) -> Option<()> {
        self.0 = self.0.saturating_sub(work);
        (self.0 > 0).then_some(())
    }
}
