//! Runs `cargo fsm` on projects in temporary folders.

mod commands;
mod finding;
mod formats;
#[allow(missing_docs, dead_code)]
#[path = "charts/ogre.rs"]
mod ogre;
mod pictures;
mod project;
