//! What recording costs a game, and how quick the inspector's page is.

use super::process::{cargo, output, package_dir, target_dir};
use super::{Metric, Options, Result, Results, draw};
use std::{fs, process::Command};

/// Each with how many frames there are to an input of one machine.
pub const GAMES: [(&str, &str); 3] = [("record-idle", "4000000000"), ("record-busy", "30"), ("record-frantic", "1")];
pub const BUILDS: [(&str, &str); 2] = [("release", "release"), ("debug", "dev")];
pub const PAGE: [&str; 4] = ["inspect-open", "inspect-scrub", "inspect-search", "inspect-lag"];
const ROUNDS: usize = 3;

pub fn measure(options: &Options, results: &mut Results) -> Result {
    let (target, build) = (target_dir()?.join("recorded"), ["build", "--package=recorded", "--profile"]);
    let file = target.join("frames.fsm");
    for (folder, profile) in BUILDS {
        let (game, plain) = (target.join(folder).join("recorded"), target.join(folder).join("plain"));
        cargo(&[&build[..], &[profile]].concat(), package_dir(), &target)?;
        fs::copy(&game, &plain)?;
        cargo(&[&build[..], &[profile, "--features=fsm-runtime/inspect"]].concat(), package_dir(), &target)?;
        for (workload, rate) in GAMES.into_iter().filter(|(name, _)| options.has_workload(name)) {
            for _ in 0..options.rounds.unwrap_or(ROUNDS) {
                fs::write(&file, "")?;
                let [with, without] =
                    [&game, &plain].map(|it| output(Command::new(it).arg(rate).env("FSM_RECORD", &file)));
                results.record(
                    Metric::Recording,
                    workload,
                    folder,
                    with?.trim().parse::<f64>()? - without?.trim().parse::<f64>()?,
                );
            }
        }
    }
    results.print(Metric::Recording);

    if PAGE.iter().any(|name| options.has_workload(name)) {
        let mut node = Command::new("node");
        node.arg(package_dir().join("../cargo-fsm/browser/bench.js")).args([&target.join("release/recorded"), &target]);
        results.read(Metric::Page, output(node.env("CARGO_FSM", draw::tool()?))?)?;
        results.print(Metric::Page);
    }
    Ok(())
}
