//! Loading a machine: a save is read, and then assembled.

use core::marker::PhantomData;

use serde::{Deserialize, Deserializer};

use super::assemble::{Part, Save};
use super::read::{Load, Whole};

/// The sizes are the most that the chart can need of: states at once, clocks in a state, states with
/// a history, states in a history, and kept inputs.
pub fn deserialize<
    'de,
    L,
    D,
    const STATES: usize,
    const CLOCKS: usize,
    const HISTORIES: usize,
    const WIDTH: usize,
    const KEPT: usize,
>(
    deserializer: D,
    build: impl FnOnce(&mut Save<'_, L, D::Error, CLOCKS, WIDTH>) -> Result<L::Machine, D::Error>,
) -> Result<L::Machine, D::Error>
where
    L: Load,
    D: Deserializer<'de>,
{
    let mut read = Whole::<L, STATES, CLOCKS, HISTORIES, WIDTH, KEPT>::deserialize(deserializer)?;
    let mut save = Save {
        own: read.machine,
        saved_states: &mut read.states.0,
        history: &read.history.0,
        kept: &mut read.kept.0,
        error: PhantomData,
    };
    save.place_regions(Part::MACHINE)?;
    let machine = build(&mut save)?;
    save.finish().map(|()| machine)
}
