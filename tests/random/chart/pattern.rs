//! Patterns over inputs, each with the values that it truly matches.

use crate::program::payloads::{Ammo, Stride};
use crate::program::protocol::Input;

#[derive(Debug, Clone)]
pub enum Pattern {
    /// `_`
    Any,
    /// `A | Hit(2 | TWO)`
    OneOf(Vec<Alternative>),
    /// `Hit(payload @ (0 | 2..))`, or `Hit(payload)` if there are no spellings.
    Bind(Vec<Spelling>),
}

#[derive(Debug, Clone)]
pub enum Alternative {
    Plain(Input),
    /// The payload must match one of the spellings.
    Carrying(Carrier, Vec<Spelling>),
}

/// An input that has a payload.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Carrier {
    Hit,
    Load,
    Walk,
    Aim,
}

/// A pattern for a payload.
#[derive(Debug, Clone, Copy)]
pub struct Spelling {
    pub text: &'static str,
    pub looks: Looks,
    pub matches: fn(Input) -> bool,
}

/// What one would take a spelling for, by its letters alone.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Looks {
    /// What it is: literals, ranges, bindings, and variants written in one way.
    Honest,
    /// A variant that differs from those with other names, and equals those with the same.
    LikeVariant,
    LikeBinding,
    /// Its tokens do not tell what it matches, or what it leaves over.
    Opaque,
}

impl Pattern {
    pub fn matches(&self, input: Input) -> bool {
        let any = |spellings: &[Spelling]| spellings.iter().any(|spelling| (spelling.matches)(input));
        match self {
            Self::Any => true,
            Self::OneOf(alternatives) => alternatives.iter().any(|alternative| match alternative {
                Alternative::Plain(plain) => *plain == input,
                Alternative::Carrying(_, spellings) => any(spellings),
            }),
            Self::Bind(spellings) => matches!(input, Input::Hit(_)) && (spellings.is_empty() || any(spellings)),
        }
    }

    pub fn spellings(&self) -> Vec<Spelling> {
        match self {
            Self::Any => Vec::new(),
            Self::OneOf(alternatives) => alternatives.iter().flat_map(Alternative::spellings).copied().collect(),
            Self::Bind(spellings) => spellings.clone(),
        }
    }
}

impl Alternative {
    fn spellings(&self) -> &[Spelling] {
        match self {
            Self::Plain(_) => &[],
            Self::Carrying(_, spellings) => spellings,
        }
    }
}

impl Carrier {
    pub fn payload_type(self) -> &'static str {
        match self {
            Self::Hit => "u32",
            Self::Load => "Ammo",
            Self::Walk => "Stride",
            Self::Aim => "Option<bool>",
        }
    }

    /// The input with every payload that patterns can tell apart.
    pub fn inputs(self) -> Vec<Input> {
        let strides = [false, true].into_iter().flat_map(|x| [false, true].map(|y| Stride { x, y }));
        match self {
            Self::Hit => (0..Input::PAYLOADS).map(Input::Hit).collect(),
            Self::Load => [Ammo::None, Ammo::Some, Ammo::Full, Ammo::spare].map(Input::Load).into(),
            Self::Walk => strides.map(Input::Walk).collect(),
            Self::Aim => [None, Some(false), Some(true)].map(Input::Aim).into(),
        }
    }
}
