//! Time against the hand-written variant.
//!
//! All variants take turns, so that a busy spell slows them alike, and each is judged by its best round.
//! Divan and criterion finish one benchmark before they start the next; `cargo bench` gives divan's timings.

use super::{Metric, Options, Result, Results};
use std::time::Instant;
use sysinfo::{CpuRefreshKind, RefreshKind, System};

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
    if !trials.is_empty() {
        // Above all a batch's time depends on the processor, as it is won from mispredicted jumps.
        let system = System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()))?;
        println!("Timed on: {}\n", system.cpus().first().map_or("an unknown processor", |cpu| cpu.brand()));
    }
    results.print(Metric::Time);
    Ok(())
}
