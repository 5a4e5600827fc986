//! Saves, and what becomes of them after a patch. The manual's chapter on saving defines the format.
//!
//! A save lists states by name, and so does not depend on how a machine is stored. Loading has three
//! steps. `read` takes the bytes apart, and looks each name up in the chart as it is now. `migrate`
//! completes the tree of states, or refuses it. `build` has generated code fill in what is lacking,
//! and make the machine. Only the last runs any code of the chart, and it cannot fail.

#[allow(missing_docs)]
mod build;
mod changes;
mod format;
mod migrate;
mod names;
#[allow(missing_docs)]
mod plan;
#[allow(missing_docs)]
mod read;
mod refusal;
mod saved;
#[allow(missing_docs)]
mod tables;
mod timers;
mod unnamed;
#[allow(missing_docs)]
mod write;

pub use changes::{Change, Dropped};
pub use saved::{Load, Loadable, Saved};

/// What generated code needs.
pub(crate) mod hidden {
    pub use super::build::{Lane, Task};
    pub use super::plan::{Arrays, At, Plan};
    pub use super::read::{drop_strays, field, field_with, keep};
    pub use super::saved::{build_alone, deserialize, draft_of, had_started, unstarted, with_own_data};
    pub use super::tables::{Clock, Data, Defer, Described, Field, Lack, Remembers, Row, Tables};
    pub use super::unnamed::fields;
    pub use super::write::{Sink, Store, data, serialize};
    pub use crate::engine::defer::Stamp;
}
