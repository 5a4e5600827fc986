//! A sentry whose code picks every target: by `match`, `random`, `best` and `if let`.
//!
//! A frame is one real call, with one random input.

mod hand;
mod ours;

use super::character::hand_and_ours;
use crate::variant::{Variant, replay, weighted};
use rings::common::Sum;

pub const VARIANTS: &[Variant] =
    hand_and_ours!(Sentry, |variant, len| replay(inputs(len), |inputs| variant::play(inputs, 1)));

#[derive(Clone, Copy)]
pub enum Input {
    Look,
    Decide,
    Hit(u8),
}

fn inputs(len: usize) -> Vec<Input> {
    weighted(&[(Input::Look, 35), (Input::Decide, 35), (Input::Hit(2), 20), (Input::Hit(9), 10)], len)
}

/// The context. What it senses comes from the sum of all that has happened.
pub struct Post<'a>(&'a mut Sum);

impl<'a> Post<'a> {
    fn new(sum: &'a mut Sum) -> Self {
        Self(sum)
    }

    fn note(&mut self, value: u32) {
        self.0.mix(value);
    }

    fn foe(&self) -> Option<u8> {
        (self.0.0 & 3 != 0).then_some((self.0.0 >> 8) as u8)
    }

    fn fear(&self) -> f32 {
        f32::from((self.0.0 >> 4) as u8) / 256.0
    }

    fn roll(&mut self) -> f32 {
        self.note(0x9E37_79B9);
        f32::from(self.0.0 as u16) / 65_536.0
    }
}
