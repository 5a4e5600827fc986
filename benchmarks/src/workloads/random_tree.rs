//! A hierarchy of 36 states in four levels, in which every state, parents too, has rules to random leaves.

use super::ring::{generated, inputs};
use crate::variant::{HAND, OURS, Variant, replay};

generated!(hand, "tree_hand.rs");
generated!(ours, "tree_ours.rs");

pub const VARIANTS: &[Variant] = &[
    Variant { name: HAND, size: size_of::<hand::Tree>(), prepare: |len| replay(inputs(len), hand::run) },
    Variant { name: OURS, size: size_of::<ours::Tree>(), prepare: |len| replay(inputs(len), ours::run) },
];
