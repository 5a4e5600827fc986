//! Writes charts as Rust source.

mod code;
mod factored;
mod machine;
mod rules;
mod subject;

use std::collections::BTreeSet;

use crate::chart::{Carrier, Chart, Clock, Id, Patch};

pub use code::Code;
pub use factored::parts;
pub use machine::machine;
pub use rules::{cond, rule, target};

/// The source of a program that plays scripts on these charts.
pub fn program(charts: &[&Chart]) -> String {
    let players = join((0..charts.len()).map(|index| format!("player::play::<chart{index}::Game>")), ", ");
    subjects(charts.iter().copied()) + &format!("fn main() {{ player::serve(&[{players}]) }}\n")
}

/// The source of a program that saves the old machine of each patch, and loads the new one.
pub fn patch_program(patches: &[&Patch]) -> String {
    let servers = patches.iter().enumerate().map(|(index, patch)| {
        let (old, new, world) = (2 * index, 2 * index + 1, if patch.new.has_context { "world" } else { "&mut ()" });
        format!("|task| program::loader::answer::<chart{old}::Game, chart{new}::Game>(task, |saved, world| saved.load({world}))")
    });
    let main = format!("fn main() {{ program::loader::serve(&[{}]) }}\n", join(servers, ", "));
    subjects(patches.iter().flat_map(|patch| [&patch.old, &patch.new])) + &main
}

fn subjects<'c>(charts: impl Iterator<Item = &'c Chart>) -> String {
    let modules =
        charts.enumerate().map(|(index, chart)| module(index, &(items(chart, &[]) + &subject::subject(chart))));
    prelude() + &join(modules, "")
}

/// What the modules of a scratch file rely on.
pub fn prelude() -> String {
    let program = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/random/program/mod.rs");
    format!(
        "#![allow(unused, nonstandard_style, overlapping_range_endpoints, non_contiguous_range_endpoints)]
        #[path = {program:?}]
        mod program;
        use program::payloads::{{Ammo, Stride}};
        use program::player::{{self, Subject, Unit}};
        use program::protocol::{{self, Format, GIVEN, Input, View, World}};
        use std::time::Duration;\n"
    )
}

/// A machine with its claims, each on a line of its own, and all that it needs to compile.
pub fn items(chart: &Chart, claims: &[String]) -> String {
    let unit = match chart.clock {
        Clock::Ticks => "const UNIT: u32 = 1;".to_owned(),
        Clock::Micros(micros) => format!("const UNIT: Duration = Duration::from_micros({micros});"),
    };
    let names: Vec<&str> = chart.ids().map(|state| chart.state_name(state)).collect();
    let lenders: BTreeSet<Id> = chart.states.iter().filter_map(|state| state.names.function).collect();
    let function = |lender| format!("fn {}<T>(value: T) -> T {{ value }}", code::data_name(chart, lender));
    let functions = join(lenders.into_iter().map(function), "\n");
    let variants = if chart.carriers.contains(&Carrier::Load) { "use Ammo::{None, Some};" } else { "" };
    let (parts, machine, hooks) = (parts(chart), machine(chart, claims), subject::hooks(chart));
    format!(
        "use super::*;
        {unit}
        const NAMES: &[&str] = &{names:?};
        {functions}
        pub use written::*;
        mod written {{
            use super::*;
            use program::payloads::aliases::*;
            {variants}
            {parts}fsm_runtime::state_machine! {{\n{machine}}}
        }}
        {hooks}\n"
    )
}

/// Puts what [`items`] wrote for a chart in a module of its own.
pub fn module(index: usize, items: &str) -> String {
    format!("mod chart{index} {{ {items} }}\n")
}

pub fn join(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    parts.into_iter().collect::<Vec<_>>().join(separator)
}
