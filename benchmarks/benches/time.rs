//! Divan's timings, with their spread, for work on one variant: `cargo bench -- tree`.

use divan::{Bencher, counter::ItemsCount};
use fsm_benchmarks::{Variant, WORKLOADS, Workload};
use std::fmt;

#[derive(Clone, Copy)]
struct Case(&'static Workload, &'static Variant);

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.0.name, self.1.name)
    }
}

fn cases() -> impl Iterator<Item = Case> {
    WORKLOADS.iter().flat_map(|workload| workload.variants.iter().map(move |variant| Case(workload, variant)))
}

#[divan::bench(args = cases(), max_time = 2)]
fn inputs(bencher: Bencher, Case(workload, variant): Case) {
    let mut trial = (variant.prepare)(workload.len);
    bencher.counter(ItemsCount::new(trial.run())).bench_local(|| trial.run());
}

fn main() {
    divan::main();
}
