//! A game character with regions, data, a lock, an overlay, a timer and kept inputs.
//!
//! A frame is one random input and one update of 16 ms. When she dies, she starts afresh.
//! The frames are inlined into one loop, or each is a real call. An idle frame is only an update, while she stands.

mod hand;
mod ours;
mod world;

use super::character::{Idle, hand_and_ours};
use crate::variant::{Variant, replay, weighted};
use ours::HeroineInput as Input;
use std::{hint::black_box, time::Duration};

const FRAME: Duration = Duration::from_millis(16);

// A game does not know the length of its frames at compile time, hence `black_box`.
pub const INLINED: &[Variant] =
    hand_and_ours!(Heroine, |variant, len| replay(inputs(len), |inputs| variant::run(inputs, black_box(FRAME))));

pub const CALLED: &[Variant] =
    hand_and_ours!(Heroine, |variant, len| replay(inputs(len), |inputs| variant::play(inputs, black_box(FRAME))));

pub const IDLE: &[Variant] =
    hand_and_ours!(Heroine, |variant, len| Box::new(Idle { inputs: inputs(len), dt: FRAME, idle: variant::idle }));

/// One input in about a thousand is fatal. Jumps are rare, or she would hardly ever be on the ground.
fn inputs(len: usize) -> Vec<Input> {
    let weights = [
        (Input::Jump, 40),
        (Input::Down, 320),
        (Input::Up, 120),
        (Input::Fire, 120),
        (Input::Equip, 200),
        (Input::Hit(10), 199),
        (Input::Hit(world::HEALTH), 1),
    ];
    weighted(&weights, len)
}

/// The hand-written heroine must not owe its speed to knowing the frame's length.
#[test]
fn both_agree_whatever_the_frame() {
    let inputs = inputs(20_000);
    for dt in [0, 1, 7, 16, 25, 50, 75, 100, 150, 200, 333, 5_000].map(Duration::from_millis) {
        assert_eq!(ours::run(&inputs, dt), hand::run(&inputs, dt), "frames of {dt:?}");
    }
}
