//! The steps of a machine.
//!
//! `round` writes one whole round, from `choose`, which tries the candidates with their `tests`, `contest`,
//! for those that must wait for other regions, `pick`, which finds the branch from the tests' `findings`, and `fire`,
//! which writes that one's operations. Those, and `start`, `enter` states by some `route` and `sweep` over them, and so
//! run each state's `routine`; `store` then changes a flat enum. `ask` and `foresee` answer what code asks of `self`.
//! `update` moves the `clocks` and `cooldowns`, and `driven` offers all this and the `timers` to the runtime's loops.
//! `borrowed` gets inputs that borrow past those loops. `trace` and `record` tell what happens.

mod ask;
mod borrowed;
mod choose;
mod clocks;
mod contest;
mod cooldowns;
mod driven;
mod enter;
mod entities;
mod findings;
mod fire;
mod foresee;
mod pick;
mod placed;
pub mod record;
mod round;
mod route;
mod routine;
mod split;
mod start;
mod store;
mod sweep;
mod table;
mod tests;
mod timers;
mod trace;
mod update;

pub use borrowed::handle_borrowed;
pub use clocks::reading;
pub use contest::rule_enum;
pub use cooldowns::{left as cooldown_left, runs as cooldown_runs};
pub use driven::{is_driven, lent_context, round_method, runtime_settles, steps_impl};
pub use enter::Entered;
pub use entities::Mapping;
use proc_macro2::TokenStream;
pub use round::{Inputs, answer, round_allows};
pub use route::{is_led, is_wanted};
pub use split::input_round;
pub use start::{enter_machine, enter_places, machine_data, push_places};
pub use sweep::exit_machine;
pub use table::Table;
pub use tests::cond;
pub use timers::show_clocks;
pub use update::update;
#[cfg(feature = "serde")]
pub use {clocks::computed as computed_time, routine::duty, tests::matches, update::ageings};

use crate::storage::Storage;

/// The machine's private constants, and the functions for inputs that borrow.
pub fn constants(storage: &Storage) -> TokenStream {
    [
        timers::timer_names(storage),
        storage.kept_table(),
        trace::traced_rules(storage),
        borrowed::items(storage),
        storage.model.source.part_constants.clone(),
    ]
    .into_iter()
    .collect()
}
