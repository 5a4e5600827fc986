//! Machines in a Bevy world.

mod changes;
mod charts;
mod driving;
mod events;
mod game;
mod markers;
#[cfg(all(feature = "reflect", feature = "serde"))]
mod scenes;
mod stopping;
