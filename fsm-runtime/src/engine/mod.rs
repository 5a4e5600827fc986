//! The parts of a running machine that generated code builds on. Users never name them.

mod budget;
pub mod chosen;
pub mod clock;
pub mod defer;
pub mod history;
pub mod inspect;
pub mod kept;
pub mod mark;
pub mod offer;
pub mod run;
pub mod settle;
pub mod shelf;
pub mod stack;
pub mod steps;
mod tried;
pub mod update;
