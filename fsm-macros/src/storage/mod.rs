//! How a machine is stored: `layout` says where each thing lives, `names` what it is called, and
//! `types` and `kept` what type it has. `declare` writes the types down.

mod count;
mod declare;
mod derives;
mod kept;
mod layout;
mod names;
mod types;

pub use declare::declarations;
pub use derives::unshown_on_inputs;
pub use layout::Slot;
pub use names::Fresh;
pub use types::Storage;
