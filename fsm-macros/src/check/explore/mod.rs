//! Explores the combinations of states, history, stack and kept inputs that a machine can reach.
//!
//! Each guard, timer and lock can go either way. `cone` finds the regions that can affect a claim,
//! `letters` the inputs that are worth telling apart, `point` is one combination, `choose` and `step`
//! take it one step on, and `graph` searches.

mod choose;
mod cone;
mod graph;
mod letters;
mod point;
mod step;

pub use cone::Cone;
pub use graph::{Graph, Stalls};

/// Work that is left. It is counted, not timed, so a claim is decided alike on every computer.
pub struct Budget(usize);

impl Budget {
    /// About three seconds of an unoptimised macro, for all of a machine's claims together.
    const WORK: usize = 12_000_000;

    pub fn new() -> Self {
        Self(Self::WORK)
    }

    /// `None` once it has run out.
    fn spend(&mut self, work: usize) -> Option<()> {
        self.0 = self.0.saturating_sub(work);
        (self.0 > 0).then_some(())
    }
}
