//! One machine as a picture, or as data.
//!
//! What a picture shows is decided by the runtime's `diagram`, for which `chart` builds what the macro would.
//! For SVG, `scene` gives those figures their words and sizes, `layout` their places, and `svg` their looks.

mod chart;
mod json;
mod layout;
mod scene;
mod svg;
mod words;

use std::time::{Duration, Instant};

use anyhow::Result;
pub use chart::chart;
use fsm_compiler::lower::Program;
use fsm_compiler::model::{Id, Model, ROOT, RuleId, StateId};
pub use json::json;

use crate::source::Files;

/// Hundreds of arrows that run all over a chart would take minutes.
const LAYOUT_TIME: Duration = Duration::from_secs(20);

pub fn svg(program: &Program, files: &Files) -> Result<String> {
    let scene = scene::Scene::new(program, files)?;
    Ok(svg::Svg { layout: &layout::Layout::of(&scene, Instant::now() + LAYOUT_TIME)?, scene: &scene }.to_string())
}

/// A state's place in `StateId::ALL`. The machine has none.
fn index(state: StateId) -> Option<usize> {
    (state != ROOT).then(|| state.index() - 1)
}

/// The name of the part that a state uses.
fn part_of(model: &Model, state: StateId) -> Option<&str> {
    model.uses.iter().find(|used| used.user == state).map(|used| used.name.as_str())
}

/// A rule's place among those that its state tries on the same occasion, from zero, and how many those are.
fn rank(program: &Program, rule: RuleId) -> (usize, usize) {
    let rivals = program.order(program[rule].round).rules_in(program.model[rule].source);
    (rivals.clone().take_while(|other| *other != rule).count(), rivals.count())
}
