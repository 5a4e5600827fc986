//! A piece of the user's Rust, and all that the later stages need to know of it.

use proc_macro2::{Ident, TokenStream};

use super::StateId;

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
