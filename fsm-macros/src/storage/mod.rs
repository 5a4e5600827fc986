//! How a machine is stored: `flatten` and `layout` say where each thing lives, `names` what it is called,
//! and `types`, `generics` and `kept` what type it has. `declare` writes the types down, and `patterns` reaches into them.

mod copies;
mod count;
mod declare;
mod derives;
mod flatten;
mod generics;
mod kept;
mod layout;
mod names;
mod patterns;
mod types;

pub use declare::declarations;
pub use derives::attributes as derive_attribute;
pub use derives::replaced_debug;
#[cfg(feature = "serde")]
pub use derives::unshown_on_inputs;
pub use flatten::{can_be_copied, has_bindings, pieces_of};
pub use layout::{Slot, Variant};
pub use names::Fresh;
pub use types::Storage;
