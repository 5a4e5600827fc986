//! Time literals become integers.

use proc_macro2::TokenTree;
use syn::Lit;

use super::Resolver;
use super::code::{Role, Site};
use crate::model::{Amount, Time};
use crate::syntax::Rust;
use crate::syntax::time::{has_unit, nanoseconds, ticks};

impl Resolver<'_, '_> {
    pub(super) fn time(&mut self, written: &Rust, site: Site) -> Time {
        let mut numbers = written.tokens.clone().into_iter().filter_map(|tree| match tree {
            TokenTree::Literal(literal) => Some(Lit::new(literal)),
            _ => None,
        });
        let fixed = if written.size == 1 {
            let read = if self.model.counts_ticks { ticks } else { nanoseconds };
            numbers.next().map(|literal| read(&literal)).transpose()
        } else if numbers.any(|literal| has_unit(&literal)) {
            let help = "write one literal, or an expression such as `Duration::from_millis(100) * 2`";
            Err(("a time literal cannot be part of an expression, or negative".to_owned(), help.to_owned()))
        } else {
            Ok(None)
        };
        let fixed = fixed.unwrap_or_else(|(cause, help)| {
            self.diagnostics.error(written.place, cause, help);
            Some(1)
        });
        let amount = fixed.map_or_else(|| Amount::Computed(self.code(written, Role::Time, site)), Amount::Fixed);
        Time { amount, text: written.text() }
    }
}
