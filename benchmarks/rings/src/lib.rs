//! Writes the source of a ring of N states, for each library that the benchmarks compare.
//!
//! Every source expects the items of [`common`] in scope, and defines the same three:
//!
//! - `Ring`, the machine;
//! - `fn start(sum: &mut Sum) -> Ring`;
//! - `fn step(ring: &mut Ring, input: Input, sum: &mut Sum)`: one input and then, in a timed ring, one tick.
//!
//! An untimed ring also has `fn run(inputs: &[Input]) -> u64`, which returns the checksum.
//!
//! A [`Tree`] is a hierarchy with the same inputs and hooks, and a [`Feature`] makes charts for the build alone.
//! So do a [`Shape`], [`ours_saved`] and [`hand_saved`], which define only a `run` of their own.

mod boxed;
mod by_name;
mod claims;
pub mod common;
mod growth;
mod hand;
mod ours;
mod ring;
mod saved;
mod smlang;
mod statig;
mod tree;

pub use self::{
    boxed::boxed,
    by_name::by_name,
    claims::{CLAIMS, Shape},
    growth::Feature,
    hand::hand,
    ours::ours,
    ring::Ring,
    saved::{hand_saved, ours_saved},
    smlang::smlang,
    statig::statig,
    tree::Tree,
};

/// Makes a library crate of an untimed ring's source. As in a game, the machine is private to it.
pub fn as_crate(source: &str) -> String {
    format!("{}\npub use ring::run;\nmod ring {{\nuse super::*;\n{source}}}\n", include_str!("common.rs"))
}
