//! The public names that a machine generates, and those by which its code knows the variables.
//!
//! The language fixes them, so a clash between two is the user's to resolve. After that error one
//! is changed, so that those here are always distinct.

use std::collections::BTreeMap;

use proc_macro2::{Ident, Span, TokenStream};

use super::{Query, ROOT, StateId, Table, Variable, VariantId};
use crate::syntax::HookKind;

#[derive(Default)]
pub struct Names {
    /// The input enum as a machine stores it, and as `handle` takes it. They differ if it borrows.
    pub input_type: TokenStream,
    pub lent_input_type: TokenStream,
    /// The same as the prefix of a variant.
    pub input_path: TokenStream,
    pub states: Table<StateId, StateNames>,
    /// The methods of the typestate borrows; none without `typestate`.
    pub input_methods: Table<VariantId, Ident>,
    pub variables: BTreeMap<Variable, VariableName>,
    /// The field that has the answer to each query.
    pub answers: BTreeMap<Query, Ident>,
    /// Every name that a pattern may bind, or that some code has for a variable.
    pub bindings: Vec<String>,
}

pub struct StateNames {
    /// Unique among the states.
    pub snake: String,
    pub data_type: Ident,
    /// Of the machine or a region, the enum of its innermost states.
    pub state_enum: Ident,
}

pub struct VariableName {
    /// With the span of the token that it is named after, which makes it visible to the user's code.
    pub ident: Ident,
    /// Whether the name means something else anywhere in the chart: a binding, say, or a function.
    pub is_ambiguous: bool,
}

impl Names {
    fn around(&self, prefix: &str, state: StateId, suffix: &str) -> Ident {
        Ident::new(&format!("{prefix}{}{suffix}", self.states[state].snake), Span::call_site())
    }

    /// `state` or `body_state`.
    pub fn state_method(&self, state: StateId) -> Ident {
        if state == ROOT { Ident::new("state", Span::call_site()) } else { self.around("", state, "_state") }
    }

    /// `data`, `as_jumping`, or one of their `_mut` twins.
    pub fn data_method(&self, state: StateId, mutable: bool) -> Ident {
        let suffix = if mutable { "_mut" } else { "" };
        if state == ROOT { quote::format_ident!("data{suffix}") } else { self.around("as_", state, suffix) }
    }

    /// `in_jumping`, which gives a typestate borrow.
    pub fn borrow_method(&self, state: StateId) -> Ident {
        self.around("in_", state, "")
    }

    /// The method of the `Hooks` trait.
    pub fn hook_method(&self, state: StateId, kind: HookKind) -> Ident {
        match kind {
            HookKind::Trace => Ident::new("trace", Span::call_site()),
            _ => self.around(&format!("{}_", kind.word()), state, ""),
        }
    }
}

/// `OnGround` is `on_ground`, `HTTPError` is `http_error`, and `Level2Boss` is `level2_boss`.
pub(super) fn snake_case(name: &str) -> String {
    let (letters, mut snake): (Vec<char>, _) = (name.chars().collect(), String::new());
    for (index, letter) in letters.iter().enumerate() {
        let before = index.checked_sub(1).map(|index| letters[index]);
        let after = letters.get(index + 1);
        let ends_word =
            |before: char| before != '_' && (!before.is_uppercase() || after.is_some_and(|c| c.is_lowercase()));
        if letter.is_uppercase() && before.is_some_and(ends_word) {
            snake.push('_');
        }
        snake.extend(letter.to_lowercase());
    }
    snake
}

#[cfg(test)]
mod tests {
    #[test]
    fn snake_case_splits_words() {
        let snakes = ["OnGround", "HTTPError", "Level2Boss", "S11", "AB", "Über_Boss"].map(super::snake_case);
        assert_eq!(snakes, ["on_ground", "http_error", "level2_boss", "s11", "ab", "über_boss"]);
    }
}
