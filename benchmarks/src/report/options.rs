//! The command line.

use super::{Result, bevy, compile, draw, inspect};
use fsm_benchmarks::variant::{BATCH, HAND, OURS, PASTED, RAYON};
use fsm_benchmarks::{Variant, WORKLOADS, Workload};

pub const USAGE: &str = "\
usage: cargo run --release -- [SECTION..] [WORKLOAD..] [--no-peers] [--rounds N]

Without a section or a workload, all are measured. Counting instructions needs valgrind.

sections:    size, instructions, debug (instructions in a debug build), time, compile,
             growth (the builds of 150 and 1,500 states), proofs (the checks of large charts with a claim),
             draw (`cargo fsm draw` on 200 states),
             inspect (recording, and the page; run `.ci/page` first, and name Chromium's program in CHROMIUM),
             bevy (10,000 entities)
workloads:   player, bare, tree (and tree-random), heroine (and heroine-call, heroine-idle),
             fighter (and fighter-idle), roster, sentry, crowd (or crowd-100k, crowd-1m),
             ring (or ring-200, ring-2000), saved (or saved-50, saved-500),
             cold (the build of the dependencies),
             growth-plain, growth-history, growth-timers, growth-overlays, growth-defer,
             claims-regions, claims-buffers, claims-tabs, claims-menus, claims-scene, drawn-nested, drawn-flat,
             record (or record-idle, record-busy, record-frantic), inspect-open (which times all of the page),
             bevy-timer, bevy-sentry
--no-peers   only this library and the hand-written match
--rounds N   how often to repeat each timing";

const SECTIONS: [&str; 10] =
    ["size", "instructions", "debug", "time", "compile", "growth", "proofs", "draw", "inspect", "bevy"];

#[derive(Default)]
pub struct Options {
    sections: Vec<String>,
    workloads: Vec<String>,
    no_peers: bool,
    pub rounds: Option<usize>,
}

impl Options {
    pub fn parse(arguments: &[&str]) -> Result<Self> {
        let mut options = Self::default();
        let mut arguments = arguments.iter().copied();
        while let Some(argument) = arguments.next() {
            match argument {
                "--no-peers" => options.no_peers = true,
                "--rounds" => {
                    let rounds = arguments.next().and_then(|rounds| rounds.parse().ok()).filter(|&rounds| rounds > 0);
                    options.rounds = Some(rounds.ok_or("--rounds needs a positive number")?);
                }
                _ if SECTIONS.contains(&argument) => options.sections.push(argument.into()),
                _ if workload_names().any(|name| selects(argument, name)) => options.workloads.push(argument.into()),
                _ => return Err(format!("unknown argument `{argument}`\n\n{USAGE}").into()),
            }
        }
        Ok(options)
    }

    pub fn has_section(&self, name: &str) -> bool {
        self.sections.is_empty() || self.sections.iter().any(|section| section == name)
    }

    pub fn has_workload(&self, name: &str) -> bool {
        self.workloads.is_empty() || self.workloads.iter().any(|argument| selects(argument, name))
    }

    pub fn has_variant(&self, name: &str) -> bool {
        !self.no_peers || [HAND, OURS, PASTED, BATCH, RAYON].contains(&name)
    }

    /// The selected variants of the selected workloads.
    pub fn variants(&self) -> impl Iterator<Item = (&'static Workload, &'static Variant)> {
        WORKLOADS
            .iter()
            .flat_map(|workload| workload.variants.iter().map(move |variant| (workload, variant)))
            .filter(|(workload, variant)| self.has_workload(workload.name) && self.has_variant(variant.name))
    }
}

fn workload_names() -> impl Iterator<Item = &'static str> {
    let builds = compile::RINGS
        .into_iter()
        .chain(compile::SAVED)
        .map(|(name, _)| name)
        .chain(compile::GROWTH.map(|(name, _)| name));
    WORKLOADS
        .iter()
        .map(|workload| workload.name)
        .chain(builds)
        .chain(compile::SHAPES.map(|(name, _)| name))
        .chain(draw::CHARTS.map(|(name, _)| name))
        .chain(inspect::GAMES.map(|(name, _)| name))
        .chain(inspect::PAGE)
        .chain(bevy::WORKLOADS)
        .chain([compile::COLD])
}

/// `crowd` selects both `crowd-100k` and `crowd-1m`.
pub fn selects(argument: &str, workload: &str) -> bool {
    workload == argument || workload.split('-').next() == Some(argument)
}
