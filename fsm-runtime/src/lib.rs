//! Statecharts for games, checked at compile time.
#![no_std]

pub mod chart;
mod state_id;

pub use chart::Chart;
pub use state_id::{StateId, UnknownState};
