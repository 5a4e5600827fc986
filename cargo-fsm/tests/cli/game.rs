//! The crate in `tests/game`, which has the real runtime, and the inspector as a client sees it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::NamedTempFile;

fn in_game(program: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/game"));
    command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("game"));
    command.env("NO_COLOR", "1").env_remove("FSM_RECORD").env_remove("FSM_RECORD_INSTANCES");
    command
}

pub fn tool(arguments: &[&str]) -> Command {
    let mut command = in_game(env!("CARGO_BIN_EXE_cargo-fsm"));
    command.arg("fsm").args(arguments);
    command
}

/// A copy of it, as other tests have cargo replace its own.
static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("installed-game");
    let install =
        ["install", "-q", "--debug", "--locked", "--no-track", "--force", "--path=.", "--features=fsm/inspect"];
    assert!(in_game(env!("CARGO")).args(install).arg("--root").arg(&root).status().unwrap().success());
    root.join("bin/game")
});

pub fn game(scene: &str, file: impl AsRef<Path>) -> Command {
    let mut command = Command::new(&*PROGRAM);
    command.arg(scene).env("FSM_RECORD", file.as_ref()).env_remove("FSM_RECORD_INSTANCES");
    command
}

pub fn record(scene: &str) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    game(scene, file.path()).output().unwrap();
    file
}

pub fn said(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned()
}

pub struct Inspector {
    child: Child,
    pub host: String,
}

impl Inspector {
    pub fn open(file: impl AsRef<Path>) -> Self {
        Self::start(&[file.as_ref().to_str().unwrap()])
    }

    pub fn start(arguments: &[&str]) -> Self {
        let mut child = tool(&["inspect", "--no-open"]).args(arguments).stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        Self { child, host: line.split('/').nth(2).expect("it prints its address").to_owned() }
    }

    /// The head of the answer, and its body.
    pub fn request(&self, path: &str, host: &str) -> (String, String) {
        let (mut stream, mut answer) = (TcpStream::connect(&self.host).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer.split_once("\r\n\r\n").map(|(head, body)| (head.to_owned(), body.to_owned())).unwrap()
    }

    #[track_caller]
    pub fn get(&self, query: &str) -> Value {
        serde_json::from_str(&self.request(&format!("/api/{query}"), &self.host).1).unwrap()
    }

    /// Each line of an instance's log, as `verb words ×count`.
    pub fn log(&self, instance: usize, more: &str) -> Vec<String> {
        let view = self.get(&format!("view?instance={instance}&rows=5000{more}"));
        let lines = list(&view["log"]["rows"]).iter().flat_map(|row| list(&row["lines"]));
        let count = |line: &Value| if line["count"] == 1 { String::new() } else { format!(" ×{}", line["count"]) };
        lines
            .map(|it| format!("{} {}{}", words(&it["verb"]), words(&it["text"]), count(it)).trim().to_owned())
            .collect()
    }
}

impl Drop for Inspector {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

pub fn words(value: &Value) -> String {
    value.as_str().unwrap().replace('\u{1}', "`")
}
