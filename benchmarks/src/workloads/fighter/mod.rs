//! A game character on ticks: two regions that hear the same input, a lock, an overlay, timers and a kept input.
//!
//! A frame is one real call, with one random input and one tick. An idle frame is only a tick, while he is ready.

mod arena;
mod hand;
mod ours;

use super::character::{Idle, hand_and_ours};
use crate::variant::{Variant, replay, weighted};
use ours::FighterInput as Input;
use std::hint::black_box;

pub const CALLED: &[Variant] =
    hand_and_ours!(Fighter, |variant, len| replay(inputs(len), |inputs| variant::play(inputs, black_box(1))));

pub const IDLE: &[Variant] =
    hand_and_ours!(Fighter, |variant, len| Box::new(Idle { inputs: inputs(len), dt: 1, idle: variant::idle }));

/// Blows are rare, or he would do nothing but reel.
fn inputs(len: usize) -> Vec<Input> {
    weighted(&[(Input::Wait, 78), (Input::Punch, 20), (Input::Hurt, 2)], len)
}

/// The hand-written fighter must not owe his speed to knowing the frame's length.
#[test]
fn both_agree_whatever_the_frame() {
    let inputs = inputs(50_000);
    for dt in (0..=45).chain([256, 1_000, 65_536, u32::MAX]) {
        assert_eq!(ours::play(&inputs, dt), hand::play(&inputs, dt), "frames of {dt} ticks");
    }
}
