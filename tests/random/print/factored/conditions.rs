//! Puts real things under conditions that hold, and decoys under conditions that do not.

use fastrand::Rng;

/// The program is built with debug assertions, and is no test.
const ON: [&str; 4] =
    ["#[cfg(all())]", "#[cfg(not(test))]", "#[cfg(debug_assertions)]", "#[cfg_attr(test, cfg(false))]"];
const OFF: [&str; 4] =
    ["#[cfg(any())]", "#[cfg(test)]", "#[cfg(all())] #[cfg(test)]", "#[cfg_attr(debug_assertions, cfg(false))]"];

/// Each would be an error, or would show in a run.
const ITEMS: [&str; 8] = [
    "ignore _;",
    "force on _ => Nowhere;",
    "always => Nowhere;",
    "enter { absent() }",
    "exit raise A;",
    "state Nowhere: NoPart;",
    "initial Nowhere;",
    "assert never Nowhere;",
];

pub struct Conditions(pub Rng);

impl Conditions {
    /// An attribute that leaves what follows in place, or nothing.
    pub fn on(&mut self) -> Option<&'static str> {
        self.0.choice(ON).filter(|_| self.0.u32(..100) < 15)
    }

    pub fn off(&mut self, decoy: &str) -> String {
        format!("{} {decoy}", OFF[self.0.usize(..OFF.len())])
    }

    /// The lines of some items, each of which may have several.
    pub fn items(&mut self, items: Vec<Vec<String>>) -> Vec<String> {
        let mut lines = Vec::new();
        for item in items {
            let decoy = self.0.choice(ITEMS).filter(|_| self.0.u32(..100) < 12);
            lines.extend(decoy.map(|decoy| self.off(decoy)));
            lines.extend(self.on().map(str::to_owned));
            lines.extend(item);
        }
        lines
    }

    /// Fields, values, branches or inputs, perhaps with the decoy among them.
    pub fn list(&mut self, entries: Vec<String>, decoy: &str) -> Vec<String> {
        let marked = |entry: String| self.on().map(|on| format!("{on} {entry}")).unwrap_or(entry);
        let mut entries: Vec<String> = entries.into_iter().map(marked).collect();
        if self.0.u32(..100) < if entries.is_empty() { 4 } else { 30 } {
            entries.insert(self.0.usize(..=entries.len()), self.off(decoy));
        }
        entries
    }

    /// The machine's attributes, perhaps inside `cfg_attr`.
    pub fn attributes(&mut self, attributes: [String; 2]) -> String {
        let [first, second] = attributes;
        match self.0.u32(..3) {
            0 => format!("#[{first}]\n#[{second}]"),
            1 => format!("#[cfg_attr(all(), {first}, cfg_attr(not(test), {second}))]"),
            _ => format!("#[{first}]\n#[cfg_attr(test, derive(Absent), fsm(max_steps = 1))]\n#[{second}]"),
        }
    }
}
