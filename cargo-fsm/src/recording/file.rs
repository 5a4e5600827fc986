//! Reads a recording that may still be growing.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::de::IgnoredAny;

use super::{FORMAT, Recording};

const MAX_BYTES: u64 = 512 << 20;
/// Whoever waits for the recording waits no longer than it takes to read this much.
const PIECE: u64 = 256 << 10;
const MAGIC: &[u8] = br#"{"fsm_recording":"#;
pub(super) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub struct Reader {
    file: File,
    bytes_read: u64,
    /// What has been read and not handed on, and how much of that is known to hold no end of a line.
    pending: Vec<u8>,
    searched: usize,
}

impl Reader {
    /// Refuses a file that is no recording. An empty one may yet become one.
    pub fn open(path: &Path) -> Result<Self> {
        let open = || {
            let about = fs::metadata(path)?;
            ensure!(about.is_file(), "it is {}", if about.is_dir() { "a folder" } else { "no plain file" });
            ensure!(
                about.len() <= MAX_BYTES,
                "it has {} MiB, and the limit is {}\nhelp: a recording reads up to a cut, so open a copy of its beginning",
                about.len().div_ceil(1 << 20),
                MAX_BYTES >> 20
            );
            let mut start = Vec::new();
            File::open(path)?.take(256).read_to_end(&mut start)?;
            check_start(&start)?;
            Ok(Self { file: File::open(path)?, bytes_read: 0, pending: Vec::new(), searched: 0 })
        };
        open().with_context(|| format!("cannot open `{}`", path.display()))
    }

    /// Returns whether there was more.
    pub fn fetch(&mut self) -> Result<bool> {
        let length = (&self.file).take(PIECE.min(MAX_BYTES - self.bytes_read)).read_to_end(&mut self.pending)?;
        self.bytes_read += length as u64;
        Ok(length > 0)
    }

    /// Hands on the lines that have been fetched.
    pub fn deliver(&mut self, recording: &mut Recording) {
        if let Some(end) = self.pending[self.searched..].iter().rposition(|byte| *byte == b'\n') {
            let end = self.searched + end;
            self.pending[..end].split(|byte| *byte == b'\n').for_each(|line| recording.add_line(line));
            self.pending.drain(..=end);
        }
        self.searched = self.pending.len();
    }

    /// Reads all that there is now. A last line that is whole needs no line break.
    pub fn read_all(&mut self) -> Result<Recording> {
        let mut recording = Recording::default();
        while self.fetch()? {
            self.deliver(&mut recording);
        }
        if serde_json::from_slice::<IgnoredAny>(&self.pending).is_ok() {
            recording.add_line(&std::mem::take(&mut self.pending));
            self.searched = 0;
        }
        Ok(recording)
    }
}

fn check_start(start: &[u8]) -> Result<()> {
    let words = start.strip_prefix(BYTE_ORDER_MARK).unwrap_or(start).trim_ascii_start();
    let Some(rest) = words.strip_prefix(MAGIC) else {
        match words {
            _ if MAGIC.starts_with(words) && start.len() < 256 => return Ok(()),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => bail!("it is in UTF-16\nhelp: save it as UTF-8"),
            [0x1f, 0x8b, ..] | [b'P', b'K', ..] | [0x28, 0xb5, 0x2f, 0xfd, ..] => {
                bail!("it is compressed\nhelp: unpack it")
            }
            _ => bail!("it is no recording\nhelp: a game writes one to the file that `FSM_RECORD` names"),
        }
    };
    if let Some(end) = rest.iter().position(|byte| *byte == b',') {
        let format = String::from_utf8_lossy(&rest[..end]);
        ensure!(
            format.trim().parse() == Ok(FORMAT),
            "it is in format {}, and this tool reads only format {FORMAT}\nhelp: install a newer `cargo-fsm`",
            format.trim().escape_debug()
        );
    }
    Ok(())
}
