//! The size of each machine.

use super::{Metric, Options, Results};

pub fn measure(options: &Options, results: &mut Results) {
    for (workload, variant) in options.variants().filter(|(workload, _)| workload.name != "crowd-1m") {
        results.record(Metric::Size, workload.name, variant.name, variant.size as f64);
    }
    results.print(Metric::Size);
}
