//! Time against the hand-written variant.
//!
//! All variants take turns, so that a busy spell slows them alike, and each is judged by its best round.
//! Divan and criterion finish one benchmark before they start the next; `cargo bench` gives divan's timings.

use super::{Metric, Options, Result, Results};
use std::time::Instant;

const ROUNDS: usize = 40;

pub fn measure(options: &Options, results: &mut Results) -> Result {
    if cfg!(debug_assertions) {
        return Err("timings need `cargo run --release`".into());
    }
    let mut trials: Vec<_> =
        options.variants().map(|(workload, variant)| (workload, variant, (variant.prepare)(workload.len))).collect();
    for _ in 0..options.rounds.unwrap_or(ROUNDS) {
        for (workload, variant, trial) in &mut trials {
            let start = Instant::now();
            let inputs = trial.run();
            results.record(Metric::Time, workload.name, variant.name, start.elapsed().as_secs_f64() / inputs as f64);
        }
    }
    results.print(Metric::Time);
    Ok(())
}
