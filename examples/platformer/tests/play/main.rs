//! Plays the simulation by script, with no display.

mod boar;
mod boss;
mod guards;
mod heroine;
mod route;
mod saves;
mod screens;
mod script;
