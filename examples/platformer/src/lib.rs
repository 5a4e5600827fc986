//! The simulation of a small platformer. It knows no engine, window or wall clock.
//!
//! Three charts hold its behaviour: [`heroine`], [`guard`] and [`screens`]. A front end sends keys
//! to a [`Game`], steps it at a fixed rate, and draws what it finds there.

pub mod body;
pub mod controls;
pub mod game;
pub mod guard;
pub mod heroine;
pub mod level;
pub mod save;
pub mod screens;
pub mod world;

pub use controls::{Held, Key};
pub use game::{Game, STEP};
pub use level::Level;

/// How many events each character's log keeps.
pub const LOG_LINES: usize = 8;
