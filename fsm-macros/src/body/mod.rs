//! Writing the body of a function: `borrows` tracks what it borrows and calls, `visit` writes each
//! nested `match` over the states, and `code` places the user's own code.

mod borrows;
mod code;
mod visit;

pub use borrows::{Body, Helper, HelperKey, Helpers};
pub use code::{
    act, compute, declare_hooks_and_defaults, default, evaluate, guard, hook, hook_argument_type, is_inline, lend,
    visible_data,
};
pub use visit::{Layers, Visit};
