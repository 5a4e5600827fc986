//! Patterns: what they match, how two compare, and how generated code writes them.
//!
//! A macro cannot tell a variant from a constant, or a constant from a binding. So the tokens alone
//! prove little: literals and ranges compare by value, and what is written alike is alike. For the
//! rest the judge may go by Rust's habits of naming, and then notes a proviso for rustc to confirm.

mod judge;
mod proviso;
mod shape;
mod split;
mod written;

pub(crate) use judge::{Judge, Trust};
pub(crate) use proviso::{Gap, Proviso};
pub(crate) use shape::{Atom, Atoms};
pub use shape::{Case, Shape};
pub(super) use written::{Names, bindings, parts};
pub use written::{Usage, WrittenPattern};

use super::VariantId;

pub struct Pattern {
    /// The sides of its outermost `|`.
    pub cases: Vec<Case>,
    pub text: String,
    /// How its names may bind: by value, by `ref` and by `ref mut`.
    pub moves: bool,
    pub borrows: bool,
    pub mutates: bool,
    /// Whether the rule's guard reads one of its names.
    pub is_read_by_guard: bool,
    /// Whether a `|` has names on its sides, so that a guard can pass for one side and not for another.
    pub has_sides: bool,
    /// The variant, if it is just one with no payload.
    pub unit: Option<VariantId>,
    /// Whether it is made of `_`, `|` and variants without a payload.
    pub is_plain: bool,
}

impl Pattern {
    pub fn binds(&self) -> bool {
        self.moves || self.borrows || self.mutates
    }

    /// Whether it names the variant, or has a `_`.
    pub fn mentions(&self, variant: VariantId) -> bool {
        self.cases.iter().any(|case| case.variant.is_none_or(|own| own == variant))
    }
}
