//! The simulation of a small platformer. It knows no engine, window or wall clock.
//!
//! Its behaviour is in the charts of the [`heroine`], the [`enemies`] and the [`screens`]. A front end sends
//! keys to a [`Game`], steps it at a fixed rate, and draws what it finds there.

pub mod body;
pub mod controls;
pub mod enemies;
pub mod game;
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
