//! Behaviour that several enemies have. Each is written once, and costs what it would if it were pasted.

mod attack;
mod daze;
mod patrol;

pub(super) use attack::{Attack, Move};
pub(super) use daze::Daze;
pub(super) use patrol::Patrol;
