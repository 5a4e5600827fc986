//! What only rustc can tell about a chart's patterns, as a macro sees no types and resolves no names.

use proc_macro2::{Ident, TokenStream};

use super::Place;

/// The question whether a bare name binds, or is a constant or a variant. Generated code can branch on the answer.
#[derive(Clone)]
pub struct Binding {
    /// The name.
    pub name: Ident,
    /// A pattern over a reference to an input, with the name in it and no other.
    pub pattern: TokenStream,
}

/// A statement about patterns over a reference to an input.
pub enum Fact {
    /// The name binds.
    Binds(Binding),
    /// Some input matches `wanted`, and none of `past`.
    Passes {
        /// The patterns that are tried first.
        past: Vec<TokenStream>,
        /// A pattern without `|`.
        wanted: TokenStream,
    },
    /// Every input that matches `pattern` matches one of `by`.
    Covered {
        /// The patterns that are tried first.
        by: Vec<TokenStream>,
        /// A pattern without `|`.
        pattern: TokenStream,
    },
}

/// A fact without which the build must fail.
pub struct Obligation {
    /// What must be so.
    pub fact: Fact,
    /// The claim or the rule that rests on it.
    pub place: Place,
    /// What to tell the user if it is not so.
    pub message: String,
}
