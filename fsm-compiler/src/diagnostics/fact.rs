//! What only rustc can tell about a chart's patterns, as a macro sees no types and resolves no names.

use proc_macro2::{Ident, Span, TokenStream};

use super::Place;

/// The question whether a bare name binds, or is a constant or a variant. Generated code can branch on the answer.
#[derive(Clone)]
pub struct Binding {
    /// The name.
    pub name: Ident,
    /// A pattern over a reference to an input, with the name in it and no other.
    pub pattern: TokenStream,
}

/// A statement about patterns over an input.
pub enum Fact {
    /// The name binds.
    Binds(Binding),
    /// In at least one of these, some input gets to the last pattern.
    Passes(Vec<Arms>),
    /// No input gets to the last pattern.
    Covered(Arms),
}

/// Patterns that are tried one after another.
pub struct Arms {
    /// Those that are tried first.
    pub earlier: Vec<TokenStream>,
    /// A pattern without `|`.
    pub last: TokenStream,
    /// A span at which rustc shows lints, as far as one is known.
    pub span: Span,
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
