//! Writes charts as Rust source.

mod code;
mod machine;
mod subject;

use crate::chart::{Chart, Clock};

pub use machine::{machine, rule};

/// The source of a program that plays scripts on these charts.
pub fn program(charts: &[&Chart]) -> String {
    let mut source = prelude();
    for (index, chart) in charts.iter().enumerate() {
        source += &module(index, chart, &[]);
    }
    let players = join((0..charts.len()).map(|index| format!("player::play::<chart{index}::Game>")), ", ");
    source + &format!("fn main() {{ player::serve(&[{players}]) }}\n")
}

/// What the modules of a scratch file rely on.
pub fn prelude() -> String {
    let program = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/random/program/mod.rs");
    format!(
        "#![allow(unused)]
        #[path = {program:?}]
        mod program;
        use program::player::{{self, Subject, Unit}};
        use program::protocol::{{Format, GIVEN, Input, View, World}};
        use std::time::Duration;\n"
    )
}

/// A machine with its claims, each on a line of its own, and the code that lets it be played.
pub fn module(index: usize, chart: &Chart, claims: &[String]) -> String {
    let unit = match chart.clock {
        Clock::Ticks => "const UNIT: u32 = 1;".to_owned(),
        Clock::Micros(micros) => format!("const UNIT: Duration = Duration::from_micros({micros});"),
    };
    let (machine, hooks, subject) = (machine(chart, claims), subject::hooks(chart), subject::subject(chart));
    let call = format!("fsm_runtime::state_machine! {{\n{machine}}}");
    format!("mod chart{index} {{\nuse super::*;\n{unit}\n{call}\n{hooks}\n{subject}\n}}\n")
}

pub fn join(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    parts.into_iter().collect::<Vec<_>>().join(separator)
}
