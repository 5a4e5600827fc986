//! The list of workloads.

mod bare;
mod crowd;
mod heroine;
mod player;
mod ring;
mod tree;

use crate::Variant;

/// A machine and its inputs, with the variants that implement it.
pub struct Workload {
    pub name: &'static str,
    /// The number of inputs or, in a crowd, entities. It is too large for a branch predictor to learn.
    pub len: usize,
    /// The hand-written variant comes first.
    pub variants: &'static [Variant],
}

pub const WORKLOADS: &[Workload] = &[
    Workload { name: "player", len: 500_000, variants: player::VARIANTS },
    Workload { name: "bare", len: 500_000, variants: bare::VARIANTS },
    Workload { name: "tree", len: 500_000, variants: tree::VARIANTS },
    Workload { name: "heroine", len: 500_000, variants: heroine::VARIANTS },
    Workload { name: "ring-200", len: 500_000, variants: ring::VARIANTS },
    Workload { name: "crowd-100k", len: 100_000, variants: crowd::VARIANTS },
    Workload { name: "crowd-1m", len: 1_000_000, variants: crowd::WITHOUT_PEERS },
];
