//! Saves. `docs/src/saving.md` defines the format.
//!
//! A save lists states by name, and so does not depend on how a machine is stored. `write` walks a
//! machine into that list. `read` collects the list, in whatever order its keys come, and `assemble`
//! then hands it to generated code state by state, refusing all that the chart rules out. `load`
//! runs those two.

mod assemble;
mod format;
mod load;
mod read;
mod write;

pub use assemble::{Part, Save};
pub use load::deserialize;
pub use read::{Load, NoData, Record};
pub use write::{Output, Sink, Store, serialize};
