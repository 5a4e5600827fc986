//! The player without actions. Its checksum is the state in which it ends.

mod hand;
mod ours;

use super::player::{Input, inputs};
use crate::Variant;

pub const VARIANTS: &[Variant] = &[hand::VARIANT, ours::VARIANT];
