//! Compiles a scratch file against the workspace's `fsm-runtime`, and runs it.
//!
//! The file may also use `serde`, `serde_json`, `ron` and `postcard`.
#![allow(dead_code, reason = "each test uses only a part of this module")]

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{env, thread};

use serde_json::Value;

const LIBRARIES: [&str; 5] = ["fsm_runtime", "serde", "serde_json", "ron", "postcard"];

/// A program that runs for longer than this is taken to hang.
const PATIENCE: Duration = Duration::from_secs(120);

static LINK_FLAGS: LazyLock<Vec<OsString>> = LazyLock::new(link_flags);

/// An error or a warning from the compiler.
#[derive(Debug, Clone)]
pub struct Diagnostic {
    /// Whether it stops the build.
    pub is_error: bool,
    /// The message, followed by its notes, one a line.
    pub text: String,
    /// The line that it points at, counted from 1.
    pub line: usize,
    /// Whether that line is in the scratch file.
    pub is_in_scratch: bool,
    /// All of it, as a user would see it.
    pub rendered: String,
}

/// A source file in a folder of its own, which is removed when this is dropped.
pub struct Scratch {
    folder: PathBuf,
}

impl Scratch {
    /// Writes the file. Scratch files that one test program has at the same time need different names.
    pub fn new(name: &str, source: &str) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{}", std::process::id()));
        fs::create_dir_all(&folder).expect("the scratch folder can be made");
        fs::write(folder.join("scratch.rs"), source).expect("the scratch file can be written");
        Self { folder }
    }

    /// Checks the file as a library, and returns its errors and warnings.
    pub fn check(&self) -> Vec<Diagnostic> {
        self.compile(&["--crate-type=lib", "--emit=metadata"])
    }

    /// The same, with another scratch file as the crate `dependency`.
    pub fn check_with(&self, dependency: &Self) -> Vec<Diagnostic> {
        let mut diagnostics = dependency.compile(&["--crate-type=lib", "--emit=metadata", "--crate-name=dependency"]);
        let library = format!("--extern=dependency={}", dependency.folder.join("libdependency.rmeta").display());
        diagnostics.extend(self.compile(&["--crate-type=lib", "--emit=metadata", &library]));
        diagnostics
    }

    /// Builds the file as a program, or returns the errors as a user would see them.
    pub fn build(&self) -> Result<(), String> {
        let diagnostics = self.compile(&["--crate-type=bin", "-Ccodegen-units=1"]);
        let errors: String = diagnostics.into_iter().filter(|it| it.is_error).map(|it| it.rendered).collect();
        if errors.is_empty() { Ok(()) } else { Err(errors) }
    }

    /// Runs the built program on `stdin`. Returns what it printed, or why it failed.
    pub fn run(&self, stdin: &str) -> Result<String, String> {
        // Files, unlike pipes, cannot fill up while the program is being waited for.
        let [input, output, errors] = ["stdin", "stdout", "stderr"].map(|name| self.folder.join(name));
        fs::write(&input, stdin).expect("the input can be written");
        let mut program = Command::new(self.folder.join("scratch"))
            .stdin(File::open(&input).expect("the input can be read"))
            .stdout(File::create(&output).expect("the output can be written"))
            .stderr(File::create(&errors).expect("the errors can be written"))
            .spawn()
            .expect("the program has been built");

        let started = Instant::now();
        while started.elapsed() < PATIENCE {
            match program.try_wait().expect("the program can be waited for") {
                Some(status) if status.success() => return Ok(read(&output)),
                Some(status) => return Err(format!("{status}\n{}", read(&errors))),
                None => thread::sleep(Duration::from_millis(5)),
            }
        }
        program.kill().and_then(|()| program.wait()).expect("the program can be ended");
        Err(format!("still running after {PATIENCE:?}"))
    }

    fn compile(&self, flags: &[&str]) -> Vec<Diagnostic> {
        // The compiler runs in the workspace, where rustup picks the toolchain that built the libraries.
        let output = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .args(["--edition=2024", "--error-format=json"])
            .args(flags)
            .args(&*LINK_FLAGS)
            .arg("--out-dir")
            .args([&self.folder, &self.folder.join("scratch.rs")])
            .output()
            .expect("rustc can be run");
        let diagnostics: Vec<_> = json_lines(&output.stderr).iter().filter_map(diagnostic).collect();
        assert!(
            output.status.success() || diagnostics.iter().any(|it| it.is_error),
            "rustc failed without blaming the source:\n{}",
            String::from_utf8_lossy(&output.stderr)
        );
        diagnostics
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // A folder that stays behind does no harm.
        let _ = fs::remove_dir_all(&self.folder);
    }
}

/// Asks cargo for the libraries of the running test. They have been built already, so this is quick.
fn link_flags() -> Vec<OsString> {
    let output = Command::new(env!("CARGO"))
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args(["build", "--offline", "--message-format=json", "--test", env!("CARGO_CRATE_NAME"), "--target-dir"])
        .arg(Path::new(env!("CARGO_TARGET_TMPDIR")).parent().expect("the folder lies in the target folder"))
        .args(cfg!(feature = "inspect").then_some("--features=inspect"))
        .output()
        .expect("cargo can be run");
    assert!(output.status.success(), "cargo failed:\n{}", String::from_utf8_lossy(&output.stderr));

    let artifacts = json_lines(&output.stdout);
    let mut flags = Vec::new();
    for library in LIBRARIES {
        let file = artifacts
            .iter()
            .filter(|artifact| artifact["target"]["name"] == library)
            .flat_map(|artifact| list(&artifact["filenames"]))
            .filter_map(Value::as_str)
            .find(|file| file.ends_with(".rlib"))
            .unwrap_or_else(|| panic!("cargo did not build {library}"));
        let folder = Path::new(file).parent().expect("a file lies in a folder");
        flags.extend([format!("--extern={library}={file}").into(), "-L".into(), folder.into()]);
    }
    flags
}

/// Reads one of rustc's messages. Those that point nowhere, such as the closing count, give `None`.
fn diagnostic(message: &Value) -> Option<Diagnostic> {
    let span = list(&message["spans"]).iter().find(|span| span["is_primary"] == true)?;
    // What points into a macro of another file counts for the place where the scratch file calls it.
    let mut calls = std::iter::successors(Some(span), |span| span["expansion"].get("span"));
    let in_scratch = calls.find(|span| span["file_name"].as_str().is_some_and(|file| file.ends_with("scratch.rs")));
    let parts = [message].into_iter().chain(list(&message["children"]));
    Some(Diagnostic {
        is_error: message["level"] == "error",
        text: parts.filter_map(|part| part["message"].as_str()).collect::<Vec<_>>().join("\n"),
        line: in_scratch.unwrap_or(span)["line_start"].as_u64()?.try_into().ok()?,
        is_in_scratch: in_scratch.is_some(),
        rendered: message["rendered"].as_str()?.to_owned(),
    })
}

fn json_lines(output: &[u8]) -> Vec<Value> {
    String::from_utf8_lossy(output).lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn read(file: &Path) -> String {
    fs::read_to_string(file).expect("the program prints text")
}
