//! One machine as a picture.
//!
//! What a picture shows is decided by the runtime's `diagram`, for which `chart` builds what the macro would.
//! For SVG, `scene` gives those figures their words and sizes, `fold` hides some, `layout` gives the rest their places,
//! and `svg` their looks.

mod chart;
mod fold;
mod layout;
mod scene;
mod svg;
mod words;

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
pub use chart::chart;
pub use scene::Scene;
pub use svg::{Setting, styles};
pub use words::visible;

/// The layout's time grows faster than these, and a larger picture cannot be read.
const MAX_STATES: usize = 1000;
const MAX_BRANCHES: usize = 2500;
/// Hundreds of arrows that run all over a chart would take minutes.
const LAYOUT_TIME: Duration = Duration::from_secs(20);

pub fn svg(scene: &Scene, setting: Setting) -> Result<String> {
    ensure!(
        scene.shapes.iter().filter(|shape| shape.state.is_some()).count() <= MAX_STATES
            && scene.phrases().filter(|phrase| phrase.subject.is_some()).count() <= MAX_BRANCHES,
        "this chart is too large for SVG, which takes {MAX_STATES} states and {MAX_BRANCHES} rules and branches\nhelp: use another `--format`"
    );
    Ok(svg::Svg { layout: &layout::Layout::of(scene, Instant::now() + LAYOUT_TIME)?, scene, setting }.to_string())
}
