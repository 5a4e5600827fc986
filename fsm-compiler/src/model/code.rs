//! A piece of the user's Rust, and all that the later stages need to know of it.

use proc_macro2::{Ident, TokenStream};

use super::StateId;
use crate::diagnostics::Place;

/// What code can ask of `self`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Query {
    Is(StateId),
    TimeIn(StateId),
    CooldownLeft(StateId),
}

impl Query {
    /// The variable whose fields have the answers.
    pub const VARIABLE: &str = "__self";

    pub fn state(self) -> StateId {
        let (Self::Is(state) | Self::TimeIn(state) | Self::CooldownLeft(state)) = self;
        state
    }
}

/// A name that an arm, or the `let` of a guard, binds for later code.
#[derive(Clone)]
pub struct Bound {
    pub name: Ident,
    pub is_mutable: bool,
}

/// What a chart gives its code by name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Variable {
    Data(StateId),
    Context,
}

/// A variable that a piece of code names.
#[derive(Clone)]
pub struct Loan {
    pub variable: Variable,
    /// What the code calls it, if that is not the variable's own name.
    pub alias: Option<Ident>,
    pub is_mutable: bool,
    /// Whether it stands only before a `.`, where `&` and `&mut` read alike.
    pub is_only_receiver: bool,
    /// Whether the name may be something else there: a field's label, or a variable of the code's own.
    pub may_go_unused: bool,
}

pub struct Code {
    /// An expression, or the statements of a block.
    pub tokens: TokenStream,
    /// How many tokens it has, at any depth.
    pub size: usize,
    pub loans: Vec<Loan>,
    /// Each with where it is asked. In the tokens it is a field of [`Query::VARIABLE`].
    pub queries: Vec<(Query, Place)>,
    /// Whether it is the expression of a `match` whose temporaries must be dropped before any hook runs.
    pub must_let_go: bool,
    /// Whether it is a guard with a `let`.
    pub has_let: bool,
    /// What such a guard passes on. With any, it gives an `Option` of their tuple in place of a `bool`.
    pub bound: Vec<Bound>,
    /// The `#[allow]`s of its rule or hook and of the states around that, but for the machine's.
    pub allows: TokenStream,
    /// Whether two copies are sure to act as one. They are not if it may declare a `static`, a type or an `impl`.
    pub is_repeatable: bool,
    /// Whether it may leave the function that it stands in: by `return`, by `?` or inside a macro.
    pub may_return: bool,
    /// Whether it needs brackets: statements that may declare a name, or an expression with braces in it.
    pub needs_brackets: bool,
    /// Whether it is made of paths, fields and operators alone. As a `bool`, it then changes nothing.
    pub only_reads: bool,
    /// Whether it means the same inside any rule, as it names no variable and no pattern's binding.
    pub is_closed: bool,
}
