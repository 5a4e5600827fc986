//! The sections of the report, and what they share.

pub mod bevy;
pub mod compile;
pub mod draw;
pub mod inspect;
pub mod instructions;
mod options;
mod process;
mod results;
pub mod size;
pub mod targets;
pub mod time;

pub use options::{Options, USAGE};
pub use results::{Metric, Results};

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
