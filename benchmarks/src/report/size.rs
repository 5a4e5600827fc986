//! The size of each machine.

use super::{Metric, Options, Results};

/// The workloads whose machine is that of another.
const REPEATS: [&str; 4] = ["heroine-call", "heroine-idle", "fighter-idle", "crowd-1m"];

pub fn measure(options: &Options, results: &mut Results) {
    for (workload, variant) in options.variants().filter(|(workload, _)| !REPEATS.contains(&workload.name)) {
        results.record(Metric::Size, workload.name, variant.name, variant.size as f64);
    }
    results.print(Metric::Size);
}
