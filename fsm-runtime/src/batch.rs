//! Driving crowds of machines.
//!
//! In a plain loop over many machines, the processor cannot guess which state comes next, and most
//! of the time goes on mispredicted jumps. These calls visit the machines grouped by state.
//!
//! Each machine sees exactly what it would in the plain loop, but **the order among machines
//! differs**. It depends only on the machines' states, so it is the same on every run and platform.
//! Nothing is allocated: a call uses about 10 KiB of stack.

use core::fmt;

use crate::{Drive, Machine};

/// How many machines are grouped at a time: enough for long runs of one state, and few enough to
/// stay in the cache between grouping and visiting.
const CHUNK: usize = 4096;
const GROUPS: usize = 256;

/// Calls `visit` once for each machine, with its index, grouped by state.
///
/// ```
/// # use fsm_runtime::{batch, state_machine};
/// # state_machine! { machine Bird { clock: ticks; inputs { Noise }
/// #     state Perched { on Noise => Flying; } state Flying { after 60 => Perched; } } }
/// let mut flock = [Bird::start(), Bird::start(), Bird::start()];
/// let hears_noise = [false, true, false];
/// batch::for_each(&mut flock, |index, bird| {
///     if hears_noise[index] {
///         bird.handle(BirdInput::Noise);
///     }
///     bird.update(1);
/// });
/// assert_eq!(flock[1].state(), BirdState::Flying);
/// ```
#[inline]
pub fn for_each<M: Machine>(machines: &mut [M], mut visit: impl FnMut(usize, &mut M)) {
    let mut order = [0; CHUNK];
    for (number, chunk) in machines.chunks_mut(CHUNK).enumerate() {
        sort_by_group(chunk, &mut order);
        for index in order[..chunk.len().min(CHUNK)].iter().map(|index| usize::from(*index)) {
            if let Some(machine) = chunk.get_mut(index) {
                visit(number * CHUNK + index, machine);
            }
        }
    }
}

/// A counting sort of the chunk's indices. The remainders show the compiler that no index is out of bounds.
fn sort_by_group<M: Machine>(chunk: &[M], order: &mut [u16; CHUNK]) {
    let mut next = [0_u16; GROUPS];
    for machine in chunk {
        next[M::GROUP(machine) % GROUPS] += 1;
    }
    let mut start = 0;
    for place in &mut next {
        start += core::mem::replace(place, start);
    }
    for (index, machine) in (0..).zip(chunk) {
        let place = &mut next[M::GROUP(machine) % GROUPS];
        order[usize::from(*place) % CHUNK] = index;
        *place += 1;
    }
}

/// Updates every machine, all with the same context.
pub fn update_shared<M: Drive<C>, C: ?Sized>(machines: &mut [M], dt: M::Time, context: &mut C) {
    for_each(machines, |_, machine| {
        machine.update(dt, context);
    });
}

/// Updates every machine, each with the context at its own index.
///
/// # Errors
///
/// If the slices differ in length. No machine is updated then.
pub fn update_each<M: Drive<C>, C>(machines: &mut [M], dt: M::Time, contexts: &mut [C]) -> Result<(), LengthMismatch> {
    if machines.len() != contexts.len() {
        return Err(LengthMismatch { machines: machines.len(), contexts: contexts.len() });
    }
    for_each(machines, |index, machine| {
        if let Some(context) = contexts.get_mut(index) {
            machine.update(dt, context);
        }
    });
    Ok(())
}

/// The error of giving [`update_each`] more or fewer contexts than machines.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LengthMismatch {
    machines: usize,
    contexts: usize,
}

impl fmt::Display for LengthMismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "each machine needs one context; machines: {}, contexts: {}", self.machines, self.contexts)
    }
}

impl core::error::Error for LengthMismatch {}
