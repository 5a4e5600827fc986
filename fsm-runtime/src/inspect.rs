//! Recording, for `cargo fsm inspect` and `cargo fsm cover`.
//!
//! With the `inspect` feature on and the environment variable `FSM_RECORD` naming a file, every machine appends
//! what it does to that file. The manual's page on recordings has the limits and the format.

use core::fmt::Display;

use crate::Machine;

/// Gives a machine the name by which the inspector lists it. Without the `inspect` feature this compiles to nothing.
///
/// ```
/// # fsm_runtime::state_machine! { machine Guard { final Asleep; } }
/// let (mut guard, room) = (Guard::start(), 7);
/// fsm_runtime::inspect::name(&mut guard, format_args!("guard of room {room}"));
/// ```
#[inline(always)]
#[cfg_attr(not(feature = "inspect"), allow(unused_variables))]
pub fn name(machine: &mut impl Machine, name: impl Display) {
    #[cfg(feature = "inspect")]
    crate::record::name(machine, &name);
}
