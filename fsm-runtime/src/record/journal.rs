//! The file, which all threads share, and to which other processes may append.

use core::fmt::Arguments;
use core::hash::BuildHasher;
use core::sync::atomic::{AtomicBool, Ordering};
use core::time::Duration;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::hash::RandomState;
use std::io::{self, Read, Write};
use std::path::Path;
use std::string::String;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Instant;
use std::vec::Vec;
use std::{env, format};

use super::event::Event;
use super::instance::Step;
use super::json::{List, Text};
use super::look::Look;
use super::roll::{Admission, Roll};
use super::tag::Tag;

/// How each process begins. The number goes up when a reader of the last format would misread a file.
const MAGIC: &str = r#"{"fsm_recording":"#;
const FORMAT: u32 = 1;
const DEFAULT_INSTANCES: usize = 256;
/// A little less than `cargo fsm inspect` opens.
const MAX_BYTES: u64 = 500 << 20;
/// Game time and counts are written this often.
const PULSE: Duration = Duration::from_millis(100);

pub struct Journal {
    pub roll: Roll,
    file: File,
    /// Tells this process's lines from the others'. Its id would not: a process can hold two copies of this crate.
    key: u32,
    last_pulse: Instant,
    /// The charts of which an instance has been left out.
    crowded: BTreeSet<usize>,
}

static JOURNAL: LazyLock<Option<Mutex<Journal>>> = LazyLock::new(|| {
    let path = env::var_os("FSM_RECORD").filter(|path| !path.is_empty())?;
    let opened = Journal::open(path.as_ref());
    opened
        .inspect_err(|error| give_up(format_args!("cannot record to `{}`: {error}", path.display())))
        .ok()
        .map(Mutex::new)
});
static HAS_GIVEN_UP: AtomicBool = AtomicBool::new(false);

#[inline]
pub fn is_on() -> bool {
    JOURNAL.is_some() && !HAS_GIVEN_UP.load(Ordering::Relaxed)
}

pub fn with<T>(act: impl FnOnce(&mut Journal) -> T) -> Option<T> {
    Some(act(&mut JOURNAL.as_ref().filter(|_| is_on())?.lock().unwrap_or_else(PoisonError::into_inner)))
}

fn give_up(cause: Arguments<'_>) {
    if !HAS_GIVEN_UP.swap(true, Ordering::Relaxed) {
        // `eprintln!` would panic if this is on the full disk too.
        let _ = writeln!(io::stderr(), "fsm-runtime: {cause}; the game goes on unrecorded");
    }
}

impl Journal {
    fn open(path: &Path) -> io::Result<Self> {
        let room =
            env::var_os("FSM_RECORD_INSTANCES").map_or(Some(DEFAULT_INSTANCES), |text| text.to_str()?.parse().ok());
        let room = room.ok_or_else(|| io::Error::other("`FSM_RECORD_INSTANCES` is no number"))?;
        let (mut file, mut start) = (File::options().read(true).append(true).create(true).open(path)?, Vec::new());
        (&file).take(file.metadata()?.len().min(64)).read_to_end(&mut start)?;
        let words = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&start).trim_ascii_start();
        if !words.iter().zip(MAGIC.as_bytes()).all(|(found, wanted)| found == wanted) {
            return Err(io::Error::other("that file holds something else"));
        }
        let key = (RandomState::new().hash_one(std::process::id()) % 10_000_000) as u32;
        let program = env::current_exe().unwrap_or_default();
        let program = program.file_stem().unwrap_or_default().to_string_lossy();
        // An earlier process may have died in the middle of a line.
        let gap = if start.is_empty() { "" } else { "\n" };
        let head = format!("{gap}{MAGIC}{FORMAT},\"p\":{key},\"program\":{}}}\n", Text(&program));
        file.write_all(head.as_bytes())?;
        Ok(Self { roll: Roll::new(room), file, key, last_pulse: Instant::now(), crowded: BTreeSet::new() })
    }

    /// One line is one write, so that those of several processes do not mix.
    pub fn write(&mut self, members: Arguments<'_>) {
        if let Err(error) = self.file.write_all(format!("{{\"p\":{},{members}}}\n", self.key).as_bytes()) {
            give_up(format_args!("cannot write the recording: {error}"));
        }
    }

    pub fn add_chart(&mut self, description: &str) -> usize {
        let chart = self.roll.add_chart();
        self.write(format_args!(r#""chart":{chart},"description":{description}"#));
        chart
    }

    /// The tag with which a machine goes through a call. Adds what the call must first tell.
    pub fn admit(&mut self, chart: usize, tag: Tag, address: usize, events: &mut Vec<Event>) -> Tag {
        match self.roll.admit(chart, tag, address) {
            Admission::Known(tag, event) => {
                events.extend(event);
                tag
            }
            Admission::New(tag, event) => {
                self.write(format_args!(r#""chart":{chart},"i":{}"#, tag.instance));
                events.push(event);
                tag
            }
            Admission::LeftOut => {
                let room = self.roll.room;
                if self.crowded.insert(chart) {
                    self.write(format_args!(r#""chart":{chart},"capped_at":{room}"#));
                }
                Tag::LEFT_OUT
            }
        }
    }

    pub fn name(&mut self, tag: Tag, name: String) {
        if self.roll.get(tag).is_some_and(|it| it.name.replace(name.clone()).as_ref() != Some(&name)) {
            self.write(format_args!(r#""i":{},"name":{}"#, tag.instance, Text(&name)));
        }
    }

    pub fn commit(&mut self, tag: Tag, step: Step, look: Option<Look>, now: Instant) {
        let now = now.max(self.last_pulse);
        if let Some(members) = self.roll.get(tag).and_then(|instance| instance.take(step, look, now)) {
            self.write(format_args!(r#""i":{},{members}"#, tag.instance));
        }
        if now - self.last_pulse >= PULSE {
            self.pulse(now);
        }
    }

    /// Writes the game time and the counts of all instances in one line. Those that have fared alike share an entry.
    pub fn pulse(&mut self, now: Instant) {
        let mut groups = BTreeMap::<(u64, String), List>::new();
        for (number, instance) in self.roll.called_since(self.last_pulse) {
            let (time, again) = instance.take_unwritten();
            if time > 0 || again.is_some() {
                groups.entry((time, again.unwrap_or_else(|| "0".into()))).or_default().push(format_args!("{number}"));
            }
        }
        self.last_pulse = self.last_pulse.max(now);
        if !groups.is_empty() {
            let groups = List::of(groups.iter().map(|((time, again), members)| format!("[{time},{again},{members}]")));
            self.write(format_args!(r#""pulse":{groups}"#));
        }
        if self.file.metadata().is_ok_and(|it| it.len() > MAX_BYTES) {
            give_up(format_args!("the recording has reached its limit of {} MiB", MAX_BYTES >> 20));
        }
    }
}
