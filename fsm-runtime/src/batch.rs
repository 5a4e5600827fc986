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
    // The machines of a group form a linked list, which takes one pass to build. An index past the chunk ends it.
    let mut next = [u16::MAX; CHUNK];
    for (number, chunk) in machines.chunks_mut(CHUNK).enumerate() {
        let mut first = [u32::from(u16::MAX); GROUPS];
        for (index, (machine, next)) in chunk.iter().zip(&mut next).enumerate().rev() {
            *next = core::mem::replace(&mut first[machine.__group() % GROUPS], index as u32) as u16;
        }
        for first in first {
            let mut index = first as usize;
            while let Some(machine) = chunk.get_mut(index) {
                let this = index;
                index = next[this % CHUNK].into();
                visit(number * CHUNK + this, machine);
            }
        }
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
