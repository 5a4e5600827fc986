//! The parts of a running machine that generated code builds on. Users never name them.

pub mod age;
mod budget;
pub mod clock;
mod deadlines;
pub mod defer;
pub mod history;
pub mod kept;
pub mod offer;
pub mod questions;
pub mod run;
pub mod settle;
pub mod shelf;
pub mod stack;
pub mod steps;
pub mod ticket;
pub mod tried;
pub mod update;
pub mod wanted;
pub mod weights;
