//! What the library aims for, and whether it gets there.

use super::Metric::{self, *};
use super::Results;
use super::bevy::PLAIN;
use super::compile::{GROWTH, SHAPES, SIZES};
use fsm_benchmarks::variant::{BATCH, HAND, OURS, PASTED, STATIG};

/// What a figure is divided by before it is held against its limit.
#[derive(Clone, Copy)]
enum Against {
    Nothing,
    /// Another variant of the same workload.
    Variant(&'static str),
    /// The same variant in another workload.
    Workload(&'static str),
}

/// A workload, its variant, what is measured, and the most that it may be.
type Target = (&'static str, &'static str, Metric, Against, f64);

const BY_HAND: Against = Against::Variant(HAND);

const TARGETS: &[Target] = &[
    ("heroine-call", OURS, Instructions, BY_HAND, 1.1),
    ("heroine", OURS, Instructions, BY_HAND, 1.5),
    ("heroine", OURS, DebugInstructions, BY_HAND, 1.25),
    ("heroine", OURS, Size, Against::Nothing, 40.0),
    ("fighter", OURS, Instructions, BY_HAND, 1.25),
    ("fighter", OURS, DebugInstructions, BY_HAND, 1.5),
    ("heroine-idle", OURS, Instructions, BY_HAND, 1.0),
    ("heroine-idle", OURS, DebugInstructions, BY_HAND, 1.0),
    ("fighter-idle", OURS, Instructions, BY_HAND, 1.0),
    ("fighter-idle", OURS, DebugInstructions, BY_HAND, 1.0),
    ("roster", OURS, Instructions, Against::Variant(PASTED), 1.0),
    ("roster", OURS, Size, Against::Variant(PASTED), 1.0),
    ("sentry", OURS, Instructions, BY_HAND, 1.05),
    ("player", OURS, Instructions, BY_HAND, 1.05),
    ("player", OURS, DebugInstructions, BY_HAND, 1.05),
    ("player", OURS, Size, Against::Nothing, 1.0),
    ("ring-200", OURS, Instructions, BY_HAND, 1.05),
    ("tree", OURS, Instructions, BY_HAND, 1.05),
    ("tree", OURS, DebugInstructions, BY_HAND, 1.05),
    ("tree", OURS, Size, Against::Nothing, 1.0),
    ("tree", OURS, Instructions, Against::Variant(STATIG), 0.2),
    ("tree", OURS, Time, Against::Variant(STATIG), 0.5),
    ("tree-random", OURS, Instructions, BY_HAND, 1.05),
    ("bare", OURS, Time, BY_HAND, 0.3),
    ("crowd-100k", OURS, Instructions, BY_HAND, 1.1),
    ("crowd-100k", OURS, Size, Against::Nothing, 8.0),
    ("crowd-100k", BATCH, Time, BY_HAND, 0.5),
    // The same cost an entity, within the 20% that is noise in a timing.
    ("crowd-1m", BATCH, Time, Against::Workload("crowd-100k"), 1.2),
    ("cold", OURS, ColdBuild, Against::Variant(STATIG), 1.5),
    ("saved-50", OURS, Release, BY_HAND, 2.0),
    ("saved-500", OURS, Release, BY_HAND, 2.0),
    ("saved-500", OURS, Release, Against::Workload("saved-50"), 12.0),
    ("drawn-nested", OURS, Drawing, Against::Nothing, 1.0),
    ("drawn-flat", OURS, Drawing, Against::Nothing, 1.0),
    ("record-busy", "release", Recording, Against::Nothing, 5.0),
    ("record-busy", "debug", Recording, Against::Nothing, 5.0),
    ("record-frantic", "release", Recording, Against::Nothing, 5.0),
    ("inspect-open", "worst", Page, Against::Nothing, 3000.0),
    ("inspect-scrub", "median", Page, Against::Nothing, 50.0),
    ("inspect-lag", "worst", Page, Against::Nothing, 200.0),
    ("bevy-timer", "fsm-bevy", Entity, Against::Variant(PLAIN), 1.2),
    ("bevy-sentry", "fsm-bevy", Entity, Against::Variant(PLAIN), 1.2),
    ("ring-2000", OURS, Check, Against::Variant(STATIG), 0.75),
    ("ring-2000", OURS, Release, Against::Variant(STATIG), 0.75),
];

/// Ten times the states may take twelve times as long, whatever the chart uses.
fn growth_targets() -> impl Iterator<Item = Target> {
    let [(small, _), (large, _)] = SIZES;
    let of = move |(workload, _)| {
        [CheckGrowth, ReleaseGrowth].map(|it| (workload, large, it, Against::Variant(small), 12.0))
    };
    GROWTH.into_iter().flat_map(of)
}

/// The whole check of a chart with one claim may take five seconds.
fn claim_targets() -> impl Iterator<Item = Target> {
    SHAPES
        .into_iter()
        .flat_map(|(workload, _)| rings::CLAIMS.map(|(claim, _)| (workload, claim, Claim, Against::Nothing, 5.0)))
}

/// Prints each target whose figures were measured.
pub fn print(results: &Results) {
    let rows: Vec<_> = TARGETS
        .iter()
        .copied()
        .chain(growth_targets())
        .chain(claim_targets())
        .filter_map(|target| row(target, results))
        .collect();
    if !rows.is_empty() {
        println!("| Target | Measure | Against | At most | Measured | Met |\n|---|---|---|--:|--:|---|");
        println!("{}", rows.join("\n"));
    }
}

fn row(target: Target, results: &Results) -> Option<String> {
    let (workload, variant, metric, against, limit) = target;
    let (against, divisor, unit) = match against {
        Against::Nothing => ("", 1.0, ""),
        Against::Variant(other) => (other, results.get(metric, workload, other)?, "×"),
        Against::Workload(other) => (other, results.get(metric, other, variant)?, "×"),
    };
    let measured = results.get(metric, workload, variant)? / divisor;
    let digits = if metric == Size { 0 } else { 3 };
    let call = match metric {
        Claim | Recording | Page => &format!(", {variant}"),
        _ if variant == BATCH => ", batch",
        _ => "",
    };
    let (measure, met) = (metric.name(), if measured <= limit { "yes" } else { "**no**" });
    Some(format!("| {workload}{call} | {measure} | {against} | {limit}{unit} | {measured:.digits$}{unit} | {met} |"))
}
