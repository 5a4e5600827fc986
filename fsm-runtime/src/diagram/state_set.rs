//! A set of states that needs no heap.

use core::fmt::{self, Debug};

/// The most states that `state_machine!` accepts in one machine.
const MAX_STATES: usize = 10_000;

/// One bit for each state that a chart can have.
#[derive(Clone)]
pub(super) struct StateSet([u8; MAX_STATES.div_ceil(8)]);

impl StateSet {
    pub const EMPTY: Self = Self([0; MAX_STATES.div_ceil(8)]);

    pub fn insert(&mut self, state: usize) {
        if let Some(byte) = self.0.get_mut(state / 8) {
            *byte |= 1 << (state % 8);
        }
    }

    pub fn contains(&self, state: usize) -> bool {
        self.0.get(state / 8).is_some_and(|byte| byte & (1 << (state % 8)) != 0)
    }
}

impl Debug for StateSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries((0..MAX_STATES).filter(|state| self.contains(*state))).finish()
    }
}
