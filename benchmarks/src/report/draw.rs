//! The time on the clock of `cargo fsm draw`, with the calls that it makes to cargo.

use super::compile::Package;
use super::process::{cargo, output, package_dir, target_dir};
use super::{Metric, Options, Result, Results};
use fsm_benchmarks::variant::OURS;
use std::{path::PathBuf, process::Command, time::Instant};

/// Each with how many groups it has, and how many states each of those holds.
pub const CHARTS: [(&str, (usize, usize)); 2] = [("drawn-nested", (20, 9)), ("drawn-flat", (1, 199))];
const ROUNDS: usize = 5;

/// Builds `cargo-fsm` as `cargo install` does.
pub fn tool() -> Result<PathBuf> {
    let target = target_dir()?.join("tool");
    cargo(&["build", "--release", "--package", "cargo-fsm"], &package_dir().join(".."), &target)?;
    Ok(target.join("release/cargo-fsm"))
}

pub fn measure(options: &Options, results: &mut Results) -> Result {
    let (package, tool) = (Package::ours()?, tool()?);
    for (workload, (groups, states)) in CHARTS.into_iter().filter(|(name, _)| options.has_workload(name)) {
        package.write(&chart(groups, states))?;
        for _ in 0..options.rounds.unwrap_or(ROUNDS) {
            let start = Instant::now();
            output(Command::new(&tool).args(["fsm", "draw", "Drawn"]).current_dir(&package.dir))?;
            results.record(Metric::Drawing, workload, OURS, start.elapsed().as_secs_f64());
        }
    }
    results.print(Metric::Drawing);
    Ok(())
}

/// A state has a timer to the next, and a rule to one of the nine after it. A group has one to a state of another.
fn chart(groups: usize, states: usize) -> String {
    let (mut rng, mut text) = (fastrand::Rng::with_seed(1), String::new());
    for group in 0..groups {
        text += &format!("state G{group} {{ on Leave => G{}S{};\n", (group + 1) % groups, rng.usize(..states));
        for state in 0..states {
            let [next, near] = [1, rng.usize(1..10)].map(|step| (state + step) % states);
            text += &format!(
                "state G{group}S{state} {{ after 1s => G{group}S{next}; on Go if ready() => G{group}S{near}; }}\n"
            );
        }
        text += "}\n";
    }
    format!("fsm_runtime::state_machine! {{ machine Drawn {{ inputs {{ Go, Leave }} {text} }} }}")
}
