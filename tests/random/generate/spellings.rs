//! The ways to write a payload's pattern. What each one matches is left to rustc.
#![allow(non_upper_case_globals, reason = "a constant may look like a variant or a binding")]

use crate::chart::{Carrier, Looks, Spelling};
use crate::program::payloads::aliases::*;
use crate::program::payloads::{Ammo, Stride};
use crate::program::protocol::Input;

macro_rules! spellings {
    ($carrier:ident, $($looks:ident: [$($pattern:pat),*]),* $(,)?) => {
        vec![$($(Spelling {
            text: stringify!($pattern),
            looks: Looks::$looks,
            matches: |input| matches!(input, Input::$carrier($pattern)),
        }),*),*]
    };
}

/// The spellings that match only some payloads.
///
/// No macro can see that a type has no further values. So the honest ones never single out `Ammo::spare` or zero,
/// which stand for all other variants and all smaller numbers.
pub fn narrow(carrier: Carrier) -> Vec<Spelling> {
    match carrier {
        Carrier::Hit => spellings! {
            Hit,
            Honest: [1, 2, 3, 0x2, 1u32, 1..=2, 1..3, 1..=3, (..=2), ..2, 1.., 2..],
            LikeVariant: [Pair, Couple, Three, A, N, left::Key, right::Key, left::A, right::A, ..Three],
            LikeBinding: [two, nought],
            Opaque: [0, 0..=1, ONE, UNO, TWO, left::KEY, right::KEY, u32::MIN, ONE..=TWO, TWO.., 0..=left::KEY],
        },
        Carrier::Load => {
            use Ammo::{None, Some};
            spellings! {
                Load,
                Honest: [Ammo::None, Ammo::Some, Ammo::Full],
                LikeVariant: [
                    None, Some, Full, Loaded, Empty, E, Ammo::Usual, Rounds::Full, left::Best, right::Best, left::Full
                ],
                LikeBinding: [spare, full, few],
                Opaque: [EMPTY, Ammo::MAX, Ammo::spare],
            }
        }
        Carrier::Walk => spellings! {
            Walk,
            Honest: [
                Stride { x: true, .. },
                Stride { x: false, .. },
                Stride { y: false, .. },
                Stride { x: true, y: false },
                Stride { y: true, x: _ }
            ],
            LikeVariant: [Stride::X, Stride::East, Stride::North],
            LikeBinding: [east],
        },
        Carrier::Aim => spellings! {
            Aim,
            Honest: [None, Some(_), Some(true), Some(false)],
            LikeVariant: [Option::None, Nothing, Just(false), Just(_), Locked],
            Opaque: [Some(YES)],
        },
    }
}

/// The spellings that match every payload.
#[allow(unused_variables, reason = "the binding is there to be spelled")]
pub fn wide(carrier: Carrier) -> Vec<Spelling> {
    match carrier {
        Carrier::Hit => spellings!(Hit, Honest: [_, any]),
        Carrier::Load => spellings!(Load, Honest: [_, any]),
        Carrier::Walk => spellings!(Walk, Honest: [_, any]),
        Carrier::Aim => spellings!(Aim, Honest: [_, any]),
    }
}
