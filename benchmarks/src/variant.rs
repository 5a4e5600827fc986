//! One implementation of a workload, in the form in which it is measured.

use std::{hint::black_box, iter};

pub const HAND: &str = "Hand-written `match`";
pub const OURS: &str = "fsm-runtime";
pub const PASTED: &str = "fsm-runtime, parts written out";
pub const BATCH: &str = "fsm-runtime, batch";
pub const RAYON: &str = "fsm-runtime, batch under rayon";
pub const STATIG: &str = "statig";
pub const SMLANG: &str = "smlang";
pub const RUST_FSM: &str = "rust-fsm";
pub const BOXED: &str = "`Box<dyn State>`";
pub const BY_NAME: &str = "States in a map, by name";

/// One implementation of a workload.
pub struct Variant {
    pub name: &'static str,
    /// The bytes of one machine, without its context or anything that it points to.
    pub size: usize,
    /// Does all that is not measured, for so many inputs or, in a crowd, entities.
    pub prepare: fn(usize) -> Box<dyn Trial>,
}

/// A variant with its inputs, ready to be measured.
pub trait Trial {
    /// Does the work, and returns the number of inputs taken.
    fn run(&mut self) -> usize;

    /// The same for all variants of a workload that have run equally often.
    fn checksum(&self) -> u64;
}

/// Draws `len` inputs. The draws are the same in every call, whatever the type of the inputs.
pub(crate) fn random<I: Copy>(choices: &[I], len: usize) -> Vec<I> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..len).map(|_| choices[rng.usize(..choices.len())]).collect()
}

/// Draws `len` inputs, each as often as its weight says.
pub(crate) fn weighted<I: Copy>(weights: &[(I, usize)], len: usize) -> Vec<I> {
    let choices: Vec<_> = weights.iter().flat_map(|&(input, weight)| iter::repeat_n(input, weight)).collect();
    random(&choices, len)
}

/// A trial of a single machine: `run` starts it, gives it all the inputs and returns the checksum.
pub(crate) fn replay<I: 'static>(inputs: Vec<I>, run: fn(&[I]) -> u64) -> Box<dyn Trial> {
    Box::new(Replay { inputs, run, checksum: 0 })
}

struct Replay<I> {
    inputs: Vec<I>,
    run: fn(&[I]) -> u64,
    checksum: u64,
}

impl<I> Trial for Replay<I> {
    fn run(&mut self) -> usize {
        self.checksum = (self.run)(black_box(&self.inputs));
        self.inputs.len()
    }

    fn checksum(&self) -> u64 {
        self.checksum
    }
}

/// Folds values into a checksum that depends on their order.
pub(crate) fn fold(values: impl IntoIterator<Item = u32>) -> u64 {
    values.into_iter().fold(0, |sum: u64, value| sum.wrapping_mul(1_000_003).wrapping_add(value.into()))
}
