//! A boss built from parts, beside the same boss with every part written out. They must cost the same.
//!
//! A frame is one real call, with one random input and one tick.

mod parts;
mod pasted;

use crate::variant::{OURS, PASTED, Variant, replay, weighted};
use rings::common::Sum;
use std::hint::black_box;

pub const VARIANTS: &[Variant] = &[
    Variant {
        name: PASTED,
        size: size_of::<pasted::Boss>(),
        prepare: |len| replay(inputs(len), |inputs| pasted::play(inputs, black_box(1))),
    },
    Variant {
        name: OURS,
        size: size_of::<parts::Boss>(),
        prepare: |len| replay(inputs(len), |inputs| parts::play(inputs, black_box(1))),
    },
];

#[derive(Clone, Copy)]
pub enum Input {
    Wait,
    Spot,
    Lose,
    Hit,
}

fn inputs(len: usize) -> Vec<Input> {
    weighted(&[(Input::Wait, 80), (Input::Spot, 10), (Input::Lose, 3), (Input::Hit, 7)], len)
}

/// The context, which sums up what the boss does.
pub struct Lair<'a>(&'a mut Sum);

impl<'a> Lair<'a> {
    fn new(sum: &'a mut Sum) -> Self {
        Self(sum)
    }

    fn note(&mut self, value: u32) {
        self.0.mix(value);
    }
}
