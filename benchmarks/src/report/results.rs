//! The figures measured so far, and their tables.

use super::compile::SIZES;
use fsm_benchmarks::variant::{HAND, PASTED};

#[derive(Clone, Copy, PartialEq)]
pub enum Metric {
    Size,
    Instructions,
    DebugInstructions,
    Time,
    Check,
    Release,
    ColdBuild,
    CheckGrowth,
    ReleaseGrowth,
    Claim,
    Drawing,
    Recording,
    Page,
    Entity,
}

impl Metric {
    pub fn name(self) -> &'static str {
        match self {
            Self::Size => "Bytes a machine",
            Self::Instructions => "Instructions an input",
            Self::DebugInstructions => "Instructions an input, debug build",
            Self::Time => "Time",
            Self::Check | Self::CheckGrowth | Self::Claim => "CPU seconds, `cargo check`",
            Self::Release | Self::ReleaseGrowth => "CPU seconds, release build",
            Self::Drawing => "Seconds, `cargo fsm draw`",
            Self::Recording => "Percent of a frame, recording",
            Self::Page => "Milliseconds, the page",
            Self::Entity => "Nanoseconds an entity",
            Self::ColdBuild => "CPU seconds, build of the dependencies",
        }
    }

    fn cell(self, value: f64, base: Option<f64>) -> String {
        match (self, base) {
            (Self::Size, _) => format!("{value}"),
            (Self::Time, Some(base)) => format!("{:.2}×", value / base),
            (_, Some(base)) => format!("{value:.2} ({:.2}×)", value / base),
            (_, None) => format!("{value:.2}"),
        }
    }
}

struct Figure {
    metric: Metric,
    workload: &'static str,
    variant: &'static str,
    value: f64,
}

#[derive(Default)]
pub struct Results(Vec<Figure>);

impl Results {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn record(&mut self, metric: Metric, workload: &'static str, variant: &'static str, value: f64) {
        self.0.push(Figure { metric, workload, variant, value });
    }

    /// Records what another program has printed: on each line a workload, a variant and a value.
    pub fn read(&mut self, metric: Metric, printed: String) -> super::Result {
        for line in printed.leak().lines() {
            if let [workload, variant, value] = Vec::from_iter(line.split(' '))[..] {
                self.record(metric, workload, variant, value.parse()?);
            }
        }
        Ok(())
    }

    /// The least of the recorded values: other work on the computer can only add to a timing.
    pub fn get(&self, metric: Metric, workload: &str, variant: &str) -> Option<f64> {
        let figures = self.of(metric).filter(|figure| figure.workload == workload && figure.variant == variant);
        figures.map(|figure| figure.value).reduce(f64::min)
    }

    /// Prints a row for each variant and a column for each workload, with ratios to the hand-written
    /// or written-out variant, the smaller chart or the plain loop.
    pub fn print(&self, metric: Metric) {
        let base = match metric {
            Metric::CheckGrowth | Metric::ReleaseGrowth => SIZES[0].0,
            Metric::Entity => super::bevy::PLAIN,
            _ => HAND,
        };
        let workloads = distinct(self.of(metric).map(|figure| figure.workload));
        if workloads.is_empty() {
            return;
        }
        println!("| {} | {} |", metric.name(), workloads.join(" | "));
        println!("|---|{}", "--:|".repeat(workloads.len()));
        for variant in distinct(self.of(metric).map(|figure| figure.variant)) {
            let cells = workloads.iter().map(|workload| match self.get(metric, workload, variant) {
                Some(value) => {
                    metric.cell(value, self.get(metric, workload, base).or(self.get(metric, workload, PASTED)))
                }
                None => String::new(),
            });
            println!("| {variant} | {} |", cells.collect::<Vec<_>>().join(" | "));
        }
        println!();
    }

    fn of(&self, metric: Metric) -> impl Iterator<Item = &Figure> {
        self.0.iter().filter(move |figure| figure.metric == metric)
    }
}

fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = Vec::new();
    for name in names {
        if !seen.contains(&name) {
            seen.push(name);
        }
    }
    seen
}
