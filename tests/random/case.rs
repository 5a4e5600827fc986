//! A random chart with its scripts, and the running of many of them.

use std::fmt::Display;
use std::ops::Range;
use std::sync::Mutex;
use std::{env, thread};

use fastrand::Rng;

use crate::chart::{Chart, name};
use crate::generate::{self, Profile};
use crate::print;
use crate::script::Script;

const DEFAULT_CHARTS: u64 = 60;
const SCRIPTS: usize = 5;

/// How many charts are compiled together.
const BATCH: usize = 15;

/// How many failures are shown in full.
const SHOWN: usize = 3;

pub struct Case {
    pub seed: u64,
    pub profile: Profile,
    pub chart: Chart,
    pub scripts: Vec<Script>,
}

pub struct Failure {
    seed: u64,
    text: String,
}

impl Case {
    /// The seed alone decides the chart and its scripts.
    pub fn new(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let profile = Profile::for_seed(seed);
        let chart = generate::chart(profile, rng);
        let mut scripts: Vec<Script> = Vec::new();
        while scripts.len() < SCRIPTS && !scripts.iter().any(|script| script.is_heavy) {
            scripts.push(Script::random(&chart, rng));
        }
        Self { seed, profile, chart, scripts }
    }

    pub fn failure(&self, what: impl Display) -> Failure {
        let Self { seed, profile, chart, .. } = self;
        let source = print::machine(chart, &[]);
        let renamed = chart.ids().filter(|&state| chart.state_name(state) != name(state));
        let legend = print::join(renamed.map(|state| format!("{} is {}", name(state), chart.state_name(state))), ", ");
        let text = format!("---- FSM_SEED={seed} FSM_CHARTS=1 ({profile:?})\n{source}In logs, {legend}.\n{what}\n");
        Failure { seed: *seed, text }
    }
}

/// The seeds that `FSM_SEED` and `FSM_CHARTS` ask for.
fn seeds() -> Range<u64> {
    let setting = |name| env::var(name).ok().map(|text| text.parse().unwrap_or_else(|_| panic!("{name} is no number")));
    let first = setting("FSM_SEED").unwrap_or(0);
    first..first + setting("FSM_CHARTS").unwrap_or(DEFAULT_CHARTS)
}

/// Gives all cases to `check`, in batches and on every core, and panics if it finds failures.
pub fn check_all(check: impl Fn(Vec<Case>) -> Vec<Failure> + Sync) {
    let seeds: Vec<u64> = seeds().collect();
    let batches = Mutex::new(seeds.chunks(BATCH));
    let next_batch = || batches.lock().expect("taking a batch cannot panic").next();
    let work = || -> Vec<Failure> {
        std::iter::from_fn(next_batch).flat_map(|seeds| check(seeds.iter().copied().map(Case::new).collect())).collect()
    };
    let mut failures: Vec<Failure> = thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("a worker panicked")).collect()
    });

    // The shortest are the easiest to read.
    failures.sort_by_key(|failure| (failure.text.len(), failure.seed));
    let shown: String = failures.iter().take(SHOWN).map(|failure| failure.text.as_str()).collect();
    let failed: Vec<u64> = failures.iter().map(|failure| failure.seed).collect();
    assert!(
        failed.is_empty(),
        "\n{shown}\n{} of {} charts failed, with the seeds {failed:?}",
        failed.len(),
        seeds.len()
    );
}
