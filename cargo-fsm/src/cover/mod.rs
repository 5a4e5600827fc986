//! `cargo fsm cover`. The `tally` has what fired and what did not, and `text` and `html` tell it.

mod html;
mod tally;
mod text;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use tally::Tally;

use crate::project::{Passed, Project, Selection};
use crate::recording::Reader;
use crate::source::Sources;

#[derive(Args)]
pub struct Arguments {
    /// Fail if fewer than this share of the rules and branches have fired
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    fail_under: Option<f64>,
    /// Also write the charts, with the gaps marked [default: target/fsm/coverage.html]
    #[arg(long, value_name = "FILE")]
    #[allow(clippy::option_option, reason = "that is how clap takes an optional value")]
    html: Option<Option<PathBuf>>,
    /// Arguments for `cargo test`
    #[arg(last = true)]
    cargo: Vec<String>,
    #[command(flatten)]
    selection: Selection,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    number.filter(|it| (0.0..=100.0).contains(it)).ok_or("it is no number from 0 to 100")
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let passed = Passed::split(&arguments.cargo, true);
    let whole = arguments.selection.and(&passed)?;
    let project = Project::load(&whole)?;
    let recorders = project.recorders(&whole, true)?;
    ensure!(
        !recorders.adds_library,
        "the machines are not in {}, but in a library\nhelp: pick that with `-p`, or give `--workspace`",
        project.selected_names()
    );
    let file = tempfile::NamedTempFile::new().context("could not make a temporary file")?;
    let mut tests = recorders.cargo("test", file.path());
    tests.args(&passed.others).arg("--").args(&passed.rest);
    // What fires is noted for all instances, so none need be followed.
    let status = tests.env("FSM_RECORD_INSTANCES", "0").status().context("could not run cargo")?;
    let recording = Reader::open(file.path())?.read_all()?;
    ensure!(status.success() || recording.lines > 0, "`cargo test` has failed before any machine ran");

    let tally = Tally::new(&project, &mut Sources::read(&project), &recording)?;
    crate::print(&text::report(&tally))?;
    if let Some(path) = &arguments.html {
        let path = path.clone().unwrap_or_else(|| project.folder.join("coverage.html"));
        let written =
            fs::create_dir_all(path.parent().unwrap_or(&path)).and_then(|()| fs::write(&path, html::report(&tally)));
        written.with_context(|| format!("could not write `{}`", path.display()))?;
        anstream::eprintln!("Wrote {}", path.display());
    }
    if recording.damaged > 0 {
        let (damaged, all) = (recording.damaged, recording.lines);
        anstream::eprintln!(
            "Could not read {damaged} of the {all} lines that the tests recorded, so more may have fired."
        );
    }
    ensure!(status.success(), "`cargo test` has failed, so more may be missing than is untested");
    if let Some(least) = arguments.fail_under {
        ensure!(
            tally.unseen.is_empty(),
            "the share is not known, as a machine is not counted\nhelp: start it in a test"
        );
        ensure!(
            tally.share.reaches(least),
            "only {} of the rules and branches fired, and {least}% must",
            tally.share.percent()
        );
    }
    Ok(())
}
