//! Writing the body of a function: `borrows` tracks what it borrows and calls, `visit` writes each
//! nested `match` over the states, and `code` and `initial` place the user's own code.

mod borrows;
mod code;
mod initial;
mod visit;

pub use borrows::{Body, Helper, HelperKey, Helpers};
pub use code::{
    act, compute, confined, declare_hooks_and_defaults, default, evaluate, guard, hook, hook_argument_type,
    is_tested_inline, lend, read_inline, visible_data,
};
pub use initial::{pick_start, start_arm, start_enums, start_value};
pub use visit::{Layers, Visit};
