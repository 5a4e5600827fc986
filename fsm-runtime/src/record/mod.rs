//! The recorder behind the `inspect` feature. The manual's page on recordings describes what it writes.
//!
//! Generated code wraps each call of a machine in a [`Call`], and tells each `event` to its `species`. When the call
//! ends, the recorder takes a `look` at the machine, and the `instance` sifts out what only repeats. The `roll` knows which
//! instance a machine is, and the `journal` has the file.
//!
//! A line is written before its call returns, so a crash loses none. The user's code never runs under a lock.

mod call;
mod event;
mod instance;
mod journal;
mod json;
mod look;
mod roll;
mod species;
mod tag;

pub use call::{Call, end_slice, name};
pub use event::Event;
pub use species::Species;
pub use tag::Tag;
