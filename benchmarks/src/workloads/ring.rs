//! Ring(200) with enter and exit hooks: the very source whose compile time is measured.

use crate::variant::{HAND, OURS, STATIG, Variant, random, replay};
use rings::common::Input;

/// Declares a module with a machine that the build script wrote.
macro_rules! generated {
    ($module:ident, $file:literal) => {
        mod $module {
            use rings::common::{Input, Sum};
            include!(concat!(env!("OUT_DIR"), "/", $file));
        }
    };
}
pub(super) use generated;

generated!(hand, "ring_hand.rs");
generated!(ours, "ring_ours.rs");
generated!(statig, "ring_statig.rs");

pub const VARIANTS: &[Variant] = &[
    Variant { name: HAND, size: size_of::<hand::Ring>(), prepare: |len| replay(inputs(len), hand::run) },
    Variant { name: OURS, size: size_of::<ours::Ring>(), prepare: |len| replay(inputs(len), ours::run) },
    Variant { name: STATIG, size: size_of::<statig::Ring>(), prepare: |len| replay(inputs(len), statig::run) },
];

pub fn inputs(len: usize) -> Vec<Input> {
    random(&Input::ALL, len)
}
