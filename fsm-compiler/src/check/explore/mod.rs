//! Explores the combinations of states, history, stack and kept inputs that a machine can reach.
//!
//! Each guard, timer, lock and cooldown can go either way, and code can pick any branch.
//! `cone` finds the regions that can affect a claim, and `alphabet` the inputs that are worth telling apart.
//!
//! There are two methods. One goes `point` by point: `choose` and `step` run the lowered program on each, and `search`
//! collects the `graph`. That is quickest where there are few, or just a long row. The other works on `sets` of them. `verdict`
//! tries each in turn, and `story` tells a counterexample. `paths` has the first method find the way to a rule.

mod alphabet;
mod arms;
mod choose;
mod cone;
mod graph;
#[cfg(feature = "paths")]
mod needs;
#[cfg(feature = "paths")]
pub mod paths;
mod point;
mod search;
mod sets;
mod step;
mod story;
#[cfg(test)]
mod tests;
mod verdict;

pub use verdict::{Budgets, Verdict, decide};

/// Work that is left. It is counted, not timed, so a claim is decided alike on every computer.
pub struct Budget(pub usize);

impl Budget {
    /// `None` once it has run out.
    fn spend(&mut self, work: usize) -> Option<()> {
        self.0 = self.0.saturating_sub(work);
        (self.0 > 0).then_some(())
    }
}
