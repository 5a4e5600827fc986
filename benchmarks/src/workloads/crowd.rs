//! Many timed rings, each with its own context. A frame gives each one input, then one tick.

use super::ring::generated;
use crate::variant::{BATCH, BOXED, BY_NAME, HAND, OURS, RAYON, SMLANG, STATIG, Trial, Variant, fold, random};
use rayon::prelude::*;
use rings::common::{Input, Sum};

generated!(hand, "crowd_hand.rs");
generated!(ours, "crowd_ours.rs");
generated!(statig, "crowd_statig.rs");
generated!(smlang, "crowd_smlang.rs");
generated!(boxed, "crowd_boxed.rs");
generated!(by_name, "crowd_by_name.rs");

/// The frames for which there are inputs. All are played once beforehand, to spread the entities over the states.
const FRAMES: usize = 48;
const FRAMES_A_RUN: usize = 4;
const ENTITIES_A_TASK: usize = 8192;

macro_rules! plain_loop {
    ($name:ident, $module:ident) => {
        Variant {
            name: $name,
            size: size_of::<$module::Ring>(),
            prepare: |len| {
                crowd(len, $module::start, |rings, inputs, sums| {
                    for ((ring, &input), sum) in rings.iter_mut().zip(inputs).zip(sums) {
                        $module::step(ring, input, sum);
                    }
                })
            },
        }
    };
}

pub const VARIANTS: &[Variant] = &[
    plain_loop!(HAND, hand),
    plain_loop!(OURS, ours),
    Variant { name: BATCH, size: size_of::<ours::Ring>(), prepare: |len| crowd(len, ours::start, batch) },
    Variant { name: RAYON, size: size_of::<ours::Ring>(), prepare: |len| crowd(len, ours::start, parallel_batch) },
    plain_loop!(STATIG, statig),
    plain_loop!(SMLANG, smlang),
    plain_loop!(BOXED, boxed),
    plain_loop!(BY_NAME, by_name),
];

pub const WITHOUT_PEERS: &[Variant] = VARIANTS.split_at(4).0;

fn batch(rings: &mut [ours::Ring], inputs: &[Input], sums: &mut [Sum]) {
    fsm_runtime::batch::for_each(rings, |index, ring| ours::step(ring, inputs[index], &mut sums[index]));
}

fn parallel_batch(rings: &mut [ours::Ring], inputs: &[Input], sums: &mut [Sum]) {
    rings
        .par_chunks_mut(ENTITIES_A_TASK)
        .zip(inputs.par_chunks(ENTITIES_A_TASK))
        .zip(sums.par_chunks_mut(ENTITIES_A_TASK))
        .for_each(|((rings, inputs), sums)| batch(rings, inputs, sums));
}

type Frame<R> = fn(&mut [R], &[Input], &mut [Sum]);

struct Crowd<R> {
    rings: Vec<R>,
    sums: Vec<Sum>,
    inputs: Vec<Input>,
    frame: Frame<R>,
    frames_played: usize,
}

fn crowd<R: 'static>(len: usize, start: fn(&mut Sum) -> R, frame: Frame<R>) -> Box<dyn Trial> {
    let mut sums = vec![Sum::default(); len];
    let rings = sums.iter_mut().map(start).collect();
    let mut crowd = Crowd { rings, sums, inputs: random(&Input::ALL, len * FRAMES), frame, frames_played: 0 };
    crowd.play(FRAMES);
    Box::new(crowd)
}

impl<R> Crowd<R> {
    fn play(&mut self, frames: usize) {
        let len = self.rings.len();
        for _ in 0..frames {
            let inputs = &self.inputs[self.frames_played % FRAMES * len..][..len];
            (self.frame)(&mut self.rings, inputs, &mut self.sums);
            self.frames_played += 1;
        }
    }
}

impl<R> Trial for Crowd<R> {
    fn run(&mut self) -> usize {
        self.play(FRAMES_A_RUN);
        self.rings.len() * FRAMES_A_RUN
    }

    fn checksum(&self) -> u64 {
        fold(self.sums.iter().map(|sum| sum.0))
    }
}
