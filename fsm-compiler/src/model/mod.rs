//! The chart with its names resolved: the tree of states, and each rule with its targets and scopes.
//!
//! A model says what is written, and not which rule wins or in what order things run. It owns all
//! that it holds. Spans and the user's tokens stand apart, in [`Source`].
//!
//! A model is always well formed. What cannot be resolved is reported and left out, so the later
//! stages still run, and the generated types still exist.

mod attributes;
mod bounds;
mod branch;
mod chart;
mod code;
mod entry;
mod gaps;
mod generics;
mod ids;
mod names;
mod options;
pub mod pattern;
mod resolve;
mod serde_keys;
mod source;
mod tree;

pub(crate) use resolve::{MAX_STACK, resolve};
pub use {
    attributes::*, branch::*, chart::*, code::*, entry::*, gaps::*, generics::*, ids::*, names::*, options::*,
    serde_keys::SerdeKey, source::*,
};

pub use crate::syntax::{HookKind, Kind, Mark, Verb, identifier, plain_name, replace_word};
