//! The list of workloads.

#![allow(clippy::duplicate_mod)]

mod bare;
mod character;
mod crowd;
mod player;
mod random_tree;
mod ring;
mod tree;

// Each workload of a character compiles its own copy, so that `update` has one caller, as in a game.
// With several, the compiler stops inlining it, and one workload changes the figures of another.
#[allow(dead_code)]
mod fighter;
#[allow(dead_code)]
#[path = "fighter/mod.rs"]
mod fighter_idle;
#[allow(dead_code)]
mod heroine;
#[allow(dead_code)]
#[path = "heroine/mod.rs"]
mod heroine_call;
#[allow(dead_code)]
#[path = "heroine/mod.rs"]
mod heroine_idle;
#[allow(dead_code)]
mod roster;
#[allow(dead_code)]
mod sentry;

use crate::Variant;

/// A machine and its inputs, with the variants that implement it.
pub struct Workload {
    pub name: &'static str,
    /// The number of inputs or, in a crowd, entities. It is too large for a branch predictor to learn.
    pub len: usize,
    /// The hand-written variant comes first, or else the pasted one.
    pub variants: &'static [Variant],
}

pub const WORKLOADS: &[Workload] = &[
    Workload { name: "player", len: 500_000, variants: player::VARIANTS },
    Workload { name: "bare", len: 500_000, variants: bare::VARIANTS },
    Workload { name: "tree", len: 500_000, variants: tree::VARIANTS },
    Workload { name: "tree-random", len: 500_000, variants: random_tree::VARIANTS },
    Workload { name: "heroine", len: 500_000, variants: heroine::INLINED },
    Workload { name: "heroine-call", len: 500_000, variants: heroine_call::CALLED },
    Workload { name: "heroine-idle", len: 500_000, variants: heroine_idle::IDLE },
    Workload { name: "fighter", len: 500_000, variants: fighter::CALLED },
    Workload { name: "fighter-idle", len: 500_000, variants: fighter_idle::IDLE },
    Workload { name: "roster", len: 500_000, variants: roster::VARIANTS },
    Workload { name: "sentry", len: 500_000, variants: sentry::VARIANTS },
    Workload { name: "ring-200", len: 500_000, variants: ring::VARIANTS },
    Workload { name: "crowd-100k", len: 100_000, variants: crowd::VARIANTS },
    Workload { name: "crowd-1m", len: 1_000_000, variants: crowd::WITHOUT_PEERS },
];
