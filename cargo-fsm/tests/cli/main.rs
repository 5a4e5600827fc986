//! Runs `cargo fsm` on projects in temporary folders, and on a game that records.

mod commands;
mod covering;
mod finding;
mod formats;
mod game;
mod inspecting;
mod libraries;
#[allow(missing_docs, dead_code)]
#[path = "charts/ogre.rs"]
mod ogre;
mod pictures;
mod project;
mod recording;
