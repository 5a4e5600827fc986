//! The steps of a machine.
//!
//! `round` writes one whole round, from `choose`, which tries the candidates with their `tests`, and
//! `fire`, which writes one's operations. Those `enter` states and `sweep` over them, and so run each
//! state's `routine`. `time` moves the `clocks`, and `driven` offers all this to the runtime's loops.

mod choose;
mod clocks;
mod driven;
mod enter;
mod fire;
mod round;
mod routine;
mod split;
mod sweep;
mod table;
mod tests;
mod time;
mod trace;

pub use clocks::reading;
pub use driven::{is_driven, steps_impl, takes_inputs_by_runtime};
pub use enter::{Entered, enter_machine, machine_data, struct_fields};
pub use round::{answer, chooser, round, round_allows, rule_enum};
pub use split::input_round;
pub use sweep::exit_machine;
pub use table::Table;
pub use tests::{cond, matches};
pub use time::{advance, show_clocks};

use proc_macro2::TokenStream;

use crate::storage::Storage;

/// The machine's private constants.
pub fn constants(storage: &Storage) -> TokenStream {
    storage.kept.table.iter().cloned().chain(trace::traced_rules(storage)).collect()
}
