//! A hierarchy four deep, in which every state counts on enter and exit.

mod boxed;
mod by_name;
mod hand;
mod ours;
mod statig;

use crate::variant::{Variant, fold, random};

pub const VARIANTS: &[Variant] = &[hand::VARIANT, ours::VARIANT, statig::VARIANT, boxed::VARIANT, by_name::VARIANT];

#[rustfmt::skip]
#[derive(Clone, Copy)]
enum Input { A, B, C, D, E, F, G, H }

fn inputs(len: usize) -> Vec<Input> {
    use Input::*;
    random(&[A, B, C, D, E, F, G, H], len)
}

#[rustfmt::skip]
#[derive(Clone, Copy, PartialEq)]
enum Id { S, S1, S11, S12, S2, S21, S211, S212, S22, Off }

/// How often each hook, and the one action, has run.
#[derive(Default)]
struct Counts {
    entered: [u32; 10],
    exited: [u32; 10],
    actions: u32,
}

impl Counts {
    #[inline]
    fn enter(&mut self, state: Id) {
        self.entered[state as usize] += 1;
    }

    #[inline]
    fn exit(&mut self, state: Id) {
        self.exited[state as usize] += 1;
    }

    fn checksum(&self) -> u64 {
        fold(self.entered.into_iter().chain(self.exited).chain([self.actions]))
    }
}
