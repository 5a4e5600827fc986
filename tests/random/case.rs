//! A random chart with its runs, and the running of many of them.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock};
use std::{env, thread};

use fastrand::Rng;

use crate::chart::{Chart, name};
use crate::generate::{self, Profile, Purpose};
use crate::graph::{Edge, Graph};
use crate::interpreter::Effect;
use crate::program::protocol::Step;
use crate::script::Script;
use crate::{factor, print};

const DEFAULT_CHARTS: u64 = 60;
const SCRIPTS: usize = 5;

/// A graph with fewer nodes has too little to prove.
const MIN_NODES: usize = 5;

/// The most effort for the graph of a chart that rustc gets, and of one among thousands.
const PROVING_EFFORT: usize = 6_000;
const DECIDING_EFFORT: usize = 200;

/// How many charts are compiled together.
const BATCH: usize = 15;

/// How many failures are shown in full.
const SHOWN: usize = 3;

/// There is one factored chart for this many pasted ones.
const PASTED_PER_FACTORED: usize = 3;

/// There is one patched chart for this many.
const PASTED_PER_PATCHED: usize = 5;

/// For each pasted chart, this many have their claims decided without rustc.
const DECIDED_PER_PASTED: usize = 34;

/// A search takes long, and several tests need the same one.
static PROVABLE: Mutex<BTreeMap<(Form, u64), SearchResult>> = Mutex::new(BTreeMap::new());

type SearchResult = Arc<OnceLock<u64>>;

/// How charts are written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Pasted,
    /// With parts, shared names and `cfg`.
    Factored,
}

pub struct Case {
    pub seed: u64,
    pub profile: Profile,
    pub chart: Chart,
    pub scripts: Vec<Script>,
    /// All of its runs, if they are known.
    pub graph: Option<Graph>,
}

pub struct Failure {
    seed: u64,
    text: String,
}

/// A call that the interpreter has made.
pub struct Call<'c> {
    /// How many steps after the start end in it.
    pub steps: usize,
    pub effect: &'c Effect,
    /// Where it ends in the graph, if there is one.
    pub node: Option<usize>,
}

impl<'c> Call<'c> {
    pub fn along(steps: usize, edge: &'c Edge) -> Self {
        Self { steps, effect: &edge.effect, node: Some(edge.to) }
    }
}

impl Case {
    /// The purpose, the form and the seed alone decide the chart and its runs.
    pub fn new(purpose: Purpose, form: Form, seed: u64) -> Self {
        if purpose == Purpose::Decide {
            let rng = &mut Rng::with_seed(seed);
            let case = Self::draw(purpose, form, seed, rng);
            let graph = case.profile.is_certain().then(|| Graph::explore(&case.chart, DECIDING_EFFORT)).flatten();
            // It takes a while until several inputs are kept at once.
            let script = if case.profile == Profile::Hoards { Script::random } else { Script::brief };
            let scripts = Vec::from_iter(graph.is_none().then(|| script(&case.chart, rng)));
            return Self { graph, scripts, ..case };
        }
        if purpose == Purpose::Play || !Profile::for_seed(purpose, seed).is_certain() {
            let rng = &mut Rng::with_seed(seed);
            let case = Self::draw(purpose, form, seed, rng);
            return Self { scripts: scripts(&case.chart, rng), ..case };
        }
        let slot = Arc::clone(PROVABLE.lock().expect("a look-up cannot panic").entry((form, seed)).or_default());
        let found = slot.get_or_init(|| Self::search(form, seed));
        let case = Self::draw(purpose, form, seed, &mut Rng::with_seed(*found));
        Self { graph: Graph::explore(&case.chart, PROVING_EFFORT), ..case }
    }

    /// A chart without any runs.
    fn draw(purpose: Purpose, form: Form, seed: u64, rng: &mut Rng) -> Self {
        let profile = Profile::for_seed(purpose, seed);
        let chart = generate::chart(purpose, profile, rng);
        let chart = if form == Form::Factored { factor::factor(chart, purpose, rng) } else { chart };
        Self { seed, profile, chart, scripts: Vec::new(), graph: None }
    }

    /// Returns the state of the random numbers that gives the first chart which is worth proving.
    fn search(form: Form, seed: u64) -> u64 {
        let rng = &mut Rng::with_seed(seed);
        loop {
            let state = rng.get_seed();
            let Self { profile, chart, .. } = Self::draw(Purpose::Prove, form, seed, rng);
            if Graph::explore(&chart, PROVING_EFFORT).is_some_and(|graph| is_worth_proving(profile, &chart, &graph)) {
                return state;
            }
        }
    }

    /// Tells a batch that starts with this case from the others that one check has at the same time.
    pub fn batch_name(&self) -> String {
        format!("{}{}", if self.chart.factoring.is_some() { "factored-" } else { "" }, self.seed)
    }

    /// The calls of the graph and of the scripts.
    pub fn calls(&self) -> Vec<Call<'_>> {
        let edges = self.graph.iter().flat_map(Graph::edges);
        let mut calls: Vec<Call> = edges.map(|(steps, edge)| Call::along(steps, edge)).collect();
        let mut steps = 0;
        for (step, effect) in self.scripts.iter().flat_map(|script| script.steps.iter().zip(&script.effects)) {
            steps = match step {
                Step::SetDial(..) | Step::Stop => continue,
                Step::Start | Step::Restart | Step::StartIn(_) => 0,
                Step::Handle(_) | Step::Update(_) | Step::SplitUpdate(..) => steps + 1,
            };
            calls.push(Call { steps, effect, node: None });
        }
        calls
    }

    pub fn failure(&self, what: impl Display) -> Failure {
        let Self { seed, profile, chart, .. } = self;
        let source = print::parts(chart) + &print::machine(chart, &[]);
        let renamed = chart.ids().filter(|&state| chart.state_name(state) != name(state));
        let legend = print::join(renamed.map(|state| format!("{} is {}", name(state), chart.state_name(state))), ", ");
        let text = format!("---- FSM_SEED={seed} FSM_CHARTS=1 ({profile:?})\n{source}In logs, {legend}.\n{what}\n");
        Failure { seed: *seed, text }
    }
}

fn is_worth_proving(profile: Profile, chart: &Chart, graph: &Graph) -> bool {
    let has_trap = || chart.ids().any(|goal| graph.misses_for_want_of_an_overrun(goal));
    graph.nodes.len() >= MIN_NODES && (profile != Profile::CertainTraps || has_trap())
}

fn scripts(chart: &Chart, rng: &mut Rng) -> Vec<Script> {
    let mut scripts: Vec<Script> = Vec::new();
    while scripts.len() < SCRIPTS && !scripts.iter().any(|script| script.is_heavy) {
        scripts.push(Script::random(chart, rng));
    }
    scripts
}

/// The seeds that `FSM_SEED` and `FSM_CHARTS` ask for.
fn seeds() -> Range<u64> {
    let setting = |name| env::var(name).ok().map(|text| text.parse().unwrap_or_else(|_| panic!("{name} is no number")));
    let first = setting("FSM_SEED").unwrap_or(0);
    first..first + setting("FSM_CHARTS").unwrap_or(DEFAULT_CHARTS)
}

pub fn is_short_run() -> bool {
    (seeds().count() as u64) < DEFAULT_CHARTS
}

/// Gives all cases to `check`, in batches and on every core, and panics if it finds failures.
pub fn check_all(purpose: Purpose, form: Form, check: impl Fn(Vec<Case>) -> Vec<Failure> + Sync) {
    let mut seeds: Vec<u64> = seeds().collect();
    if form == Form::Factored {
        seeds.truncate(seeds.len().div_ceil(PASTED_PER_FACTORED));
    } else if purpose == Purpose::Patch {
        seeds.truncate(seeds.len().div_ceil(PASTED_PER_PATCHED));
    } else if purpose == Purpose::Decide {
        seeds = (self::seeds().start..).take(seeds.len() * DECIDED_PER_PASTED).collect();
    }
    let batches = Mutex::new(seeds.chunks(BATCH));
    let next_batch = || batches.lock().expect("taking a batch cannot panic").next();
    let work = || -> Vec<Failure> {
        std::iter::from_fn(next_batch)
            .flat_map(|seeds| check(seeds.iter().map(|&seed| Case::new(purpose, form, seed)).collect()))
            .collect()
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
