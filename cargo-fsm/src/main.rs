//! `cargo fsm`: lists and draws a game's charts, follows them as they run, and finds what the tests miss.
//!
//! `project` asks cargo and rustc which crates there are, and how each is configured. `source` finds the charts in
//! them and has `fsm-compiler` compile those. A `recording` has charts too. Either gives a `description`, which `picture` draws.
//! `list`, `draw`, `inspect` and `cover` are the commands.

mod cover;
mod description;
mod draw;
mod inspect;
mod list;
mod messages;
mod picture;
mod project;
mod recording;
mod source;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// Parsers recurse as deep as the user's code is nested.
const STACK_BYTES: usize = 256 << 20;

#[derive(Parser)]
#[command(bin_name = "cargo", styles = clap_cargo::style::CLAP_STYLING)]
enum Cargo {
    /// Shows the charts of `state_machine!`, what they do in the game, and what the tests miss
    #[command(subcommand, version)]
    Fsm(Command),
}

#[derive(Subcommand)]
enum Command {
    /// Lists the machines and parts, with where each is written
    List(project::Selection),
    /// Draws one machine
    Draw(draw::Arguments),
    /// Runs the game and follows its machines in the browser, or opens a recording there
    Inspect(inspect::Arguments),
    /// Runs the tests, and lists the rules and branches that never fired
    Cover(cover::Arguments),
}

fn main() -> ExitCode {
    let Cargo::Fsm(command) = Cargo::parse();
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(|| match run(command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            messages::print_error(&format!("{error:#}"));
            ExitCode::FAILURE
        }
    });
    worker.ok().and_then(|worker| worker.join().ok()).unwrap_or(ExitCode::FAILURE)
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::List(selection) => list::run(&selection),
        Command::Draw(arguments) => draw::run(&arguments),
        Command::Inspect(arguments) => inspect::run(&arguments),
        Command::Cover(arguments) => cover::run(&arguments),
    }
}

/// A reader that has had enough, such as `head`, is no error.
fn print(text: &str) -> Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}
