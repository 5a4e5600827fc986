//! What the library aims for, and whether it gets there.

use super::Metric::{self, *};
use super::Results;
use fsm_benchmarks::variant::{BATCH, HAND, OURS, STATIG};

/// What a figure is divided by before it is held against its limit.
enum Against {
    Nothing,
    /// Another variant of the same workload.
    Variant(&'static str),
    /// The same variant in another workload.
    Workload(&'static str),
}

const TARGETS: &[(&str, &str, Metric, Against, f64)] = &[
    ("player", OURS, Instructions, Against::Variant(HAND), 1.05),
    ("player", OURS, DebugInstructions, Against::Variant(HAND), 1.5),
    ("player", OURS, Size, Against::Nothing, 1.0),
    ("tree", OURS, Instructions, Against::Variant(HAND), 1.05),
    ("tree", OURS, DebugInstructions, Against::Variant(HAND), 1.5),
    ("tree", OURS, Size, Against::Nothing, 1.0),
    ("tree", OURS, Instructions, Against::Variant(STATIG), 0.2),
    ("tree", OURS, Time, Against::Variant(STATIG), 0.5),
    ("heroine", OURS, Instructions, Against::Variant(HAND), 1.25),
    ("heroine", OURS, Size, Against::Variant(HAND), 1.25),
    ("bare", OURS, Time, Against::Variant(HAND), 0.3),
    ("crowd-100k", OURS, Instructions, Against::Variant(HAND), 1.1),
    ("crowd-100k", OURS, Size, Against::Nothing, 8.0),
    ("crowd-100k", BATCH, Time, Against::Variant(HAND), 0.5),
    // The same cost an entity, within the 20% that is noise in a timing.
    ("crowd-1m", BATCH, Time, Against::Workload("crowd-100k"), 1.2),
    ("ring-2000", OURS, Check, Against::Variant(STATIG), 0.75),
    ("ring-2000", OURS, Release, Against::Variant(STATIG), 0.75),
    ("ring-2000", OURS, Check, Against::Workload("ring-200"), 12.0),
    ("ring-2000", OURS, Release, Against::Workload("ring-200"), 12.0),
    ("cold", OURS, ColdBuild, Against::Variant(STATIG), 1.0),
];

/// Prints each target whose figures were measured.
pub fn print(results: &Results) {
    let rows: Vec<_> = TARGETS.iter().filter_map(|target| row(target, results)).collect();
    if !rows.is_empty() {
        println!("| Target | Measure | Against | At most | Measured | Met |\n|---|---|---|--:|--:|---|");
        println!("{}", rows.join("\n"));
    }
}

fn row(target: &(&str, &str, Metric, Against, f64), results: &Results) -> Option<String> {
    let &(workload, variant, metric, ref against, limit) = target;
    let (against, divisor, unit) = match *against {
        Against::Nothing => ("", 1.0, ""),
        Against::Variant(other) => (other, results.get(metric, workload, other)?, "×"),
        Against::Workload(other) => (other, results.get(metric, other, variant)?, "×"),
    };
    let measured = results.get(metric, workload, variant)? / divisor;
    let digits = if unit.is_empty() { 0 } else { 3 };
    let call = if variant == BATCH { ", batch" } else { "" };
    let (measure, met) = (metric.name(), if measured <= limit { "yes" } else { "**no**" });
    Some(format!("| {workload}{call} | {measure} | {against} | {limit}{unit} | {measured:.digits$}{unit} | {met} |"))
}
