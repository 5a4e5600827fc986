//! Builds and runs the game, with recording on.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cargo_metadata::Package;

use super::{Phase, Shared, by_hand};
use crate::project::{Passed, Project, Selection};

pub struct Game {
    pub name: String,
    pub recording: PathBuf,
    /// Keeps another inspector from taking the same file.
    lock: File,
    /// `cargo run` would build too, but not tell when it has.
    build: Command,
    run: Run,
}

enum Run {
    ByCargo(Box<Command>),
    /// The program of one of these packages, with its arguments.
    ByHand(Vec<Package>, Vec<String>),
}

impl Game {
    pub fn new(selection: &Selection, arguments: &[String]) -> Result<Self> {
        let passed = Passed::split(arguments, false);
        let whole = selection.and(&passed)?;
        ensure!(!whole.is_plural(), "`inspect` runs one package\nhelp: name it with `-p`");
        let project = Project::load(&whole)?;
        let names = |kind: &str| passed.others.iter().any(|word| word.starts_with(kind));
        let recorders = project.recorders(&whole, names("--example"))?;
        let (recording, lock) = claim_file(&project.folder)
            .with_context(|| format!("could not write to `{}`", project.folder.display()))?;
        let mut build = recorders.cargo("build", &recording);
        // Build scripts and macros may run machines of their own.
        build.args(&passed.others).env_remove("FSM_RECORD");
        let run = if recorders.adds_library {
            if !names("--example") && !names("--bin") {
                build.args(by_hand::usual_programs(&project.packages));
            }
            Run::ByHand(project.packages.clone(), passed.rest)
        } else {
            let mut run = recorders.cargo("run", &recording);
            run.args(&passed.others).arg("--").args(passed.rest);
            run.env("CARGO_TERM_QUIET", "true").env("CARGO_TERM_VERBOSE", "false");
            Run::ByCargo(Box::new(run))
        };
        Ok(Self { name: project.selected_names().replace('`', ""), recording, lock, build, run })
    }

    pub fn run(mut self, shared: &Shared) -> Result<()> {
        let mut game = match self.run {
            Run::ByCargo(run) => {
                ensure!(self.build.status().context("could not run cargo")?.success(), "could not build the game");
                *run
            }
            Run::ByHand(packages, arguments) => {
                let mut program = by_hand::build(&mut self.build, &packages)?;
                program.args(arguments).env("FSM_RECORD", &self.recording);
                program
            }
        };
        shared.write().phase = Phase::Running;
        let status = game.status().context("could not run the game")?;
        ensure!(
            status.success() || fs::metadata(&self.recording)?.len() > 0,
            "the game has failed before any machine ran"
        );
        shared.write().phase = Phase::Ended { failure: (!status.success()).then(|| status.to_string()) };
        anstream::eprintln!(
            "The game has ended. Its recording is {}, and the page stays open.",
            self.recording.display()
        );
        // The page needs the file for as long as the tool runs.
        std::mem::forget(self.lock);
        Ok(())
    }
}

/// Empties the first of `last.fsm`, `last-2.fsm` and so on that no other inspector has.
fn claim_file(folder: &Path) -> io::Result<(PathBuf, File)> {
    fs::create_dir_all(folder)?;
    let (mut path, mut count) = (folder.join("last.fsm"), 1);
    loop {
        let lock = File::create(path.with_extension("lock"))?;
        match lock.try_lock() {
            Ok(()) => {
                // A game that has outlived its inspector may still be writing to the old one.
                File::create(&path).and_then(|_| fs::remove_file(&path)).and_then(|()| File::create(&path))?;
                return Ok((path, lock));
            }
            Err(TryLockError::Error(error)) => return Err(error),
            Err(TryLockError::WouldBlock) => count += 1,
        }
        path = folder.join(format!("last-{count}.fsm"));
    }
}
