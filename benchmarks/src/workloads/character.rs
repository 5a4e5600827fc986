//! Drives a character as a game does, with one real call a frame.

use crate::variant::Trial;
use std::hint::black_box;

/// Defines two functions that start a machine, drive it and return the checksum. `play` plays a frame for each
/// input, and starts afresh whenever `restart if` holds. `idle` plays frames without an input first.
///
/// It is a macro because a trait's forwarding methods would be counted in a debug build.
macro_rules! define_play {
    ($machine:ident: $Machine:ty, $Input:ty, $Time:ty, $Context:ident $(, restart if $over:expr)?) => {
        pub fn play(inputs: &[$Input], dt: $Time) -> u64 {
            #[inline(never)]
            fn frame(machine: &mut $Machine, input: $Input, dt: $Time, context: &mut $Context) {
                machine.handle(input, context);
                machine.update(dt, context);
            }

            let mut sum = rings::common::Sum::default();
            let context = &mut $Context::new(&mut sum);
            let mut $machine = <$Machine>::start(context);
            for &input in inputs {
                frame(&mut $machine, input, dt, context);
                $(if $over {
                    $machine = <$Machine>::start(context);
                })?
            }
            sum.0.into()
        }

        pub fn idle(frames: usize, inputs: &[$Input], dt: $Time) -> u64 {
            #[inline(never)]
            fn update(machine: &mut $Machine, dt: $Time, context: &mut $Context) {
                machine.update(dt, context);
            }

            let mut sum = rings::common::Sum::default();
            let context = &mut $Context::new(&mut sum);
            let machine = &mut <$Machine>::start(context);
            for _ in 0..frames {
                update(machine, dt, context);
            }
            for &input in inputs {
                machine.handle(input, context);
                update(machine, dt, context);
            }
            sum.0.into()
        }
    };
}
pub(super) use define_play;

/// A trial of idle frames alone. Its checksum plays on with the inputs, to show what those frames left behind.
pub struct Idle<I, T> {
    /// There is an idle frame for each.
    pub inputs: Vec<I>,
    pub dt: T,
    pub idle: fn(usize, &[I], T) -> u64,
}

impl<I, T: Copy> Trial for Idle<I, T> {
    fn run(&mut self) -> usize {
        black_box((self.idle)(self.inputs.len(), &[], black_box(self.dt)));
        self.inputs.len()
    }

    fn checksum(&self) -> u64 {
        (self.idle)(self.inputs.len(), &self.inputs, self.dt)
    }
}

/// The two variants of a character, from the modules `hand` and `ours`. `$variant` names each in turn.
macro_rules! hand_and_ours {
    ($Machine:ident, |$variant:ident, $len:ident| $trial:expr) => {{
        use $crate::variant::{HAND, OURS, Variant};
        &[
            {
                use hand as $variant;
                Variant { name: HAND, size: size_of::<hand::$Machine>(), prepare: |$len| $trial }
            },
            {
                use ours as $variant;
                Variant { name: OURS, size: size_of::<ours::$Machine>(), prepare: |$len| $trial }
            },
        ]
    }};
}
pub(super) use hand_and_ours;
