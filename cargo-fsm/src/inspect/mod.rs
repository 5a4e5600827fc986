//! `cargo fsm inspect`.
//!
//! One thread runs the `game`, one reads what it records, and the `server` answers the `page`. The page holds next to
//! nothing: it asks for the `view` of one moment, many times a second.

mod by_hand;
mod game;
mod server;
mod view;

use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;
use game::Game;
use serde::Serialize;

use crate::project::Selection;
use crate::recording::{Reader, Recording};

/// How soon the file is read again, once its end has been reached.
const POLL: Duration = Duration::from_millis(10);

#[derive(Args)]
pub struct Arguments {
    /// A recording to open, in place of running the game
    #[arg(conflicts_with = "cargo")]
    file: Option<PathBuf>,
    /// The port to listen on [default: any that is free]
    #[arg(long)]
    port: Option<u16>,
    /// Only print the page's address
    #[arg(long)]
    no_open: bool,
    /// Arguments for `cargo run`
    #[arg(last = true)]
    cargo: Vec<String>,
    #[command(flatten)]
    selection: Selection,
}

#[derive(Clone, Serialize)]
#[serde(tag = "is", rename_all = "lowercase")]
enum Phase {
    /// The tool has not started the game, and knows nothing of it.
    File,
    Building,
    Running,
    Ended {
        failure: Option<String>,
    },
}

struct Session {
    /// The name of the file, or of the package.
    title: String,
    phase: Phase,
    recording: Recording,
}

#[derive(Clone)]
struct Shared(Arc<RwLock<Session>>);

impl Shared {
    fn read(&self) -> RwLockReadGuard<'_, Session> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, Session> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let port = arguments.port.unwrap_or(0);
    let listener =
        TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(|| format!("cannot listen on port {port}"))?;
    let (game, path, title, phase) = if let Some(path) = &arguments.file {
        (None, path.clone(), path.file_name().unwrap_or_default().display().to_string(), Phase::File)
    } else {
        let game = Game::new(&arguments.selection, &arguments.cargo)?;
        let (path, title) = (game.recording.clone(), game.name.clone());
        (Some(game), path, title, Phase::Building)
    };
    let mut reader = Reader::open(&path)?;
    let recording = reader.read_all()?;
    ensure!(
        game.is_some() || recording.lines > 0,
        "cannot open `{}`: it is empty, or cut short in its first line",
        path.display()
    );
    let (shared, address) =
        (Shared(Arc::new(RwLock::new(Session { title, phase, recording }))), listener.local_addr()?);

    // None of the threads ends the tool but by failing.
    let (failures, failure) = mpsc::channel();
    let spawn = |work: Work| {
        let (shared, failures) = (shared.clone(), failures.clone());
        thread::spawn(move || work(&shared).or_else(|error| failures.send(error)));
    };
    spawn(Box::new(|shared| server::serve(listener, shared.clone())));
    spawn(Box::new(|shared| follow(reader, shared)));
    crate::print(&format!("The inspector is at http://{address}/ until you press Ctrl-C.\n"))?;
    if !arguments.no_open && open::that_detached(format!("http://{address}/")).is_err() {
        anstream::eprintln!("Found no browser to open it in.");
    }
    if let Some(game) = game {
        spawn(Box::new(|shared| game.run(shared)));
    }
    Err(failure.recv()?)
}

type Work = Box<dyn FnOnce(&Shared) -> Result<()> + Send>;

fn follow(mut reader: Reader, shared: &Shared) -> Result<()> {
    loop {
        if reader.fetch()? {
            reader.deliver(&mut shared.write().recording);
        } else {
            thread::sleep(POLL);
        }
    }
}
