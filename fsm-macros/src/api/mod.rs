//! The public items: one file for each group of them.

mod bevy;
mod chart;
mod debug;
mod docs;
mod drive;
mod hooks;
mod ids;
mod inputs;
mod queries;
mod start_in;
mod traits;
mod typestate;

pub use bevy::bevy_impls;
#[cfg(feature = "serde")]
pub use bevy::component_bounds;
pub use chart::chart;
pub use debug::debug_impl;
pub use docs::machine_docs;
pub use hooks::hooks_trait;
pub use ids::{state_enums, state_ids};
pub use inputs::input_enum;
use proc_macro2::TokenStream;
pub use start_in::items as places;
pub use traits::trait_impls;
pub use typestate::typestate;

use crate::body::Helpers;

/// The machine's own methods.
pub fn methods<'p>(helpers: &'p Helpers<'p>) -> TokenStream {
    [drive::methods(helpers), start_in::method(helpers).unwrap_or_default(), queries::methods(helpers)]
        .into_iter()
        .collect()
}
