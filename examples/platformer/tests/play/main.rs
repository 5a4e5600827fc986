//! Plays the simulation by script, with no display.

mod guards;
mod heroine;
mod saves;
mod screens;
mod script;
