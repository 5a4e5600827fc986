//! The tree flattened to its innermost states, with every chain of exits and entries laid out.

use super::{Counts, Id, Input, inputs};
use crate::variant::{HAND, Variant, replay};

pub const VARIANT: Variant = Variant { name: HAND, size: size_of::<Tree>(), prepare: |len| replay(inputs(len), run) };

#[derive(Clone, Copy)]
enum Tree {
    S11,
    S12,
    S211,
    S212,
    S22,
    Off,
}

impl Tree {
    #[inline]
    fn handle(&mut self, input: Input, counts: &mut Counts) {
        macro_rules! go {
            ([$($exited:ident),*], [$($entered:ident),*], $target:ident) => {{
                $(counts.exit(Id::$exited);)*
                $(counts.enter(Id::$entered);)*
                *self = Self::$target;
            }};
        }
        match *self {
            Self::S11 => match input {
                Input::A => go!([S11], [S12], S12),
                Input::C => go!([S11, S1], [S2, S21, S211], S211),
                Input::D => go!([S11, S1], [S2, S22], S22),
                Input::E => go!([S11, S1, S], [Off], Off),
                Input::F => go!([S11, S1], [S2, S21, S212], S212),
                Input::G => go!([S11, S1], [S2, S21, S211], S211),
                Input::H => counts.actions += 1,
                _ => {}
            },
            Self::S12 => match input {
                Input::A => go!([S12], [S11], S11),
                Input::B => go!([S12, S1], [S2, S21, S212], S212),
                Input::C => go!([S12, S1], [S2, S21, S211], S211),
                Input::D => go!([S12, S1], [S2, S22], S22),
                Input::E => go!([S12, S1, S], [Off], Off),
                Input::F => go!([S12, S1], [S2, S21, S212], S212),
                Input::H => counts.actions += 1,
                _ => {}
            },
            Self::S211 => match input {
                Input::A => go!([S211], [S212], S212),
                Input::B => go!([S211, S21], [S22], S22),
                Input::C => go!([S211, S21, S2], [S1, S11], S11),
                Input::D => go!([S211, S21], [S22], S22),
                Input::E => go!([S211, S21, S2, S], [Off], Off),
                Input::F => go!([S211, S21, S2], [S1, S12], S12),
                Input::G => go!([S211, S21, S2], [S1, S11], S11),
                Input::H => counts.actions += 1,
            },
            Self::S212 => match input {
                Input::A => go!([S212], [S211], S211),
                Input::B => go!([S212, S21], [S22], S22),
                Input::C => go!([S212, S21, S2], [S1, S11], S11),
                Input::E => go!([S212, S21, S2, S], [Off], Off),
                Input::F => go!([S212, S21, S2], [S1, S12], S12),
                Input::G => go!([S212, S21, S2], [S1, S11], S11),
                Input::H => go!([S212, S21, S2], [S1, S12], S12),
                _ => {}
            },
            Self::S22 => match input {
                Input::B => go!([S22], [S21, S211], S211),
                Input::C => go!([S22, S2], [S1, S11], S11),
                Input::E => go!([S22, S2, S], [Off], Off),
                Input::F => go!([S22, S2], [S1, S12], S12),
                Input::G => go!([S22, S2], [S1, S12], S12),
                Input::H => counts.actions += 1,
                _ => {}
            },
            Self::Off => match input {
                Input::A => go!([Off], [S, S2, S21, S211], S211),
                Input::E => go!([Off], [S, S1, S11], S11),
                _ => {}
            },
        }
    }
}

fn run(inputs: &[Input]) -> u64 {
    let mut counts = Counts::default();
    counts.enter(Id::S);
    counts.enter(Id::S1);
    counts.enter(Id::S11);
    let mut tree = Tree::S11;
    for &input in inputs {
        tree.handle(input, &mut counts);
    }
    counts.checksum()
}
