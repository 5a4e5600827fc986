//! A workspace with a package `game`. The tool never reads the runtime, so an empty crate stands in for that.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

pub struct Project(TempDir);

impl Project {
    pub fn new(library: &str) -> Self {
        let project = Self(TempDir::new().unwrap());
        project.file("runtime/Cargo.toml", "[package]\nname = 'fsm-runtime'\nedition = '2024'");
        project.file("runtime/src/lib.rs", "").file("src/lib.rs", library).manifest("");
        project
    }

    /// Adds to the dependencies of `game`, and goes on from there.
    pub fn manifest(&self, rest: &str) -> &Self {
        let start =
            "[workspace]\n[package]\nname = 'game'\nedition = '2024'\n[dependencies]\nfsm-runtime.path = 'runtime'";
        self.file("Cargo.toml", format!("{start}\n{rest}"))
    }

    pub fn file(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn run(&self, arguments: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-fsm"));
        command.arg("fsm").args(arguments.split(' ')).current_dir(self.0.path()).env("NO_COLOR", "1").output().unwrap()
    }

    /// What a command prints that must succeed.
    #[track_caller]
    pub fn output(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Each line of `list`, with single spaces.
    #[track_caller]
    pub fn list(&self, options: &str) -> Vec<String> {
        let text = self.output(format!("list {options}").trim());
        text.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect()
    }

    /// The names of a machine's states.
    #[track_caller]
    pub fn states(&self, arguments: &str) -> String {
        let chart: serde_json::Value =
            serde_json::from_str(&self.output(&format!("draw --format json {arguments}"))).unwrap();
        Vec::from_iter(chart["states"].as_array().unwrap().iter().map(|state| state["name"].as_str().unwrap()))
            .join(" ")
    }

    /// Runs a command that must fail, and say all of these.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, words: &[&str]) {
        let output = self.run(arguments);
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{said}");
        assert!(words.iter().all(|it| said.contains(it)) && !said.contains("panicked"), "{said}");
    }
}

/// A call of the macro, on one line.
pub fn chart(text: &str) -> String {
    format!("fsm_runtime::state_machine! {{ {text} }}\n")
}

/// A machine or a part with one state.
pub fn single(head: &str, state: &str) -> String {
    chart(&format!("{head} {{ state {state}; }}"))
}

/// Its runtime has the feature, and a macro that writes nothing.
pub fn buildable(library: &str) -> Project {
    let project = Project::new(library);
    project.file("runtime/Cargo.toml", "[package]\nname = 'fsm-runtime'\nedition = '2024'\n[features]\ninspect = []");
    let runtime = r#"pub const RECORDS: bool = cfg!(feature = "inspect");
        #[macro_export] macro_rules! state_machine { ($($_:tt)*) => {} }"#;
    project.file("runtime/src/lib.rs", runtime);
    project
}
