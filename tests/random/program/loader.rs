//! Saves a machine, and loads its saves into a patched one.

use std::fmt::Display;
use std::io;

use fsm_runtime::Saved;
use fsm_runtime::save::Loadable;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::player::{Subject, expect_equal, play_on};
use super::protocol::{Format, Report, Step, World};

/// The formats in which a machine is saved.
pub const FORMATS: [Format; 3] = [Format::Json, Format::Ron, Format::Postcard];

#[derive(Debug, Serialize, Deserialize)]
pub enum Task {
    /// Plays the old machine. The answer has a save in each of the [`FORMATS`] for each step.
    Save(Vec<Step>),
    /// Loads the new one and plays on. The answer is a report for each step, or the refusal.
    Load { save: Vec<u8>, format: Format, dials: [u32; World::DIALS], is_bare: bool, steps: Vec<Step> },
}

/// Reads tasks, each with the number of its patch, from the standard input, and prints the answers.
pub fn serve(patches: &[fn(Task) -> String]) {
    for line in io::stdin().lines() {
        let (patch, task): (usize, Task) =
            serde_json::from_str(&line.expect("the input is text")).expect("each line is a task");
        println!("{}", patches[patch](task));
    }
}

pub fn answer<Old, New>(task: Task, load: fn(Saved<New>, &mut World) -> New) -> String
where
    Old: Subject + Serialize,
    New: Subject + Serialize + DeserializeOwned + Loadable,
{
    let answer = match task {
        Task::Save(steps) => {
            let (world, mut saves) = (&mut World::default(), Vec::new());
            play_on(Old::begin(world), world, &steps, |machine| {
                saves.push(FORMATS.map(|format| write(machine, format)));
                Ok(())
            });
            serde_json::to_string(&saves)
        }
        Task::Load { save, format, dials, is_bare, steps } => {
            let world = &mut World { dials, ..World::default() };
            let machine = if is_bare { read(&save, format) } else { read(&save, format).map(|it| load(it, world)) };
            let reports: Result<Vec<Report>, String> = machine.map(|machine| {
                let mut complaint = round_trip(&machine, format).err();
                play_on(machine, world, &steps, |_| complaint.take().map_or(Ok(()), Err))
            });
            serde_json::to_string(&reports)
        }
    };
    answer.expect("an answer is plain data")
}

/// A machine's own save needs no migration.
fn round_trip<M: Subject + Serialize + DeserializeOwned + Loadable>(machine: &M, format: Format) -> Result<(), String> {
    let save = write(machine, format);
    expect_equal("its own save", &read(&save, format)?, machine)?;
    let saved: Saved<M> = read(&save, format)?;
    if saved.changes().count() == 0 { Ok(()) } else { Err(format!("its own save has changes: {saved:?}")) }
}

fn write(machine: &impl Serialize, format: Format) -> Vec<u8> {
    let save = match format {
        Format::Json | Format::JsonValue => serde_json::to_vec(machine).ok(),
        Format::Ron => ron::to_string(machine).ok().map(String::into_bytes),
        Format::Postcard => postcard::to_allocvec(machine).ok(),
    };
    save.expect("a machine can be saved")
}

fn read<T: DeserializeOwned>(save: &[u8], format: Format) -> Result<T, String> {
    fn text(error: impl Display) -> String {
        error.to_string()
    }
    match format {
        Format::Json | Format::JsonValue => serde_json::from_slice(save).map_err(text),
        Format::Ron => ron::de::from_bytes(save).map_err(text),
        Format::Postcard => postcard::from_bytes(save).map_err(text),
    }
}
