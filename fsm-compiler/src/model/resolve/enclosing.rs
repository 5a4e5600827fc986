//! Data that is named where it is not simply at hand: in a default, or outside its state.
//!
//! There the name may be a function's, or a variable of the code's own. So it is taken for the data
//! only before a `.` and one of the state's fields.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::ToTokens;

use super::Resolver;
use super::code::Site;
use crate::diagnostics::Place;
use crate::model::{Loan, StateId, Variable};
use crate::syntax::{Rust, is_keyword, is_symbol, is_tail, plain_name, rewrite};

/// How a name is used in some code.
#[derive(Default)]
pub(super) struct Mentions {
    /// The first that is followed by one of the fields.
    with_field: Option<Ident>,
    is_called: bool,
    /// Whether it also stands with neither a field nor a call.
    is_bare: bool,
}

impl Mentions {
    /// Whether a default reads the data. If it calls a function of that name and may bind the name too, nothing can be told.
    pub fn are_of_data(&self, written: &Rust) -> bool {
        self.with_field.is_some() && !(self.is_called && self.is_bare && written.has_patterns())
    }
}

impl Resolver<'_, '_> {
    /// Finds the mentions of a name. A `replacement` takes the place of those that a field of the state follows.
    fn go_through(
        &self,
        tokens: &TokenStream,
        name: &str,
        state: StateId,
        replacement: Option<&Ident>,
    ) -> (Mentions, TokenStream) {
        let is_call = |tree: Option<&TokenTree>| matches!(tree, Some(TokenTree::Group(it)) if it.delimiter() == Delimiter::Parenthesis);
        let is_field = |tree: Option<&TokenTree>| matches!(tree, Some(TokenTree::Ident(it)) if self.model[state].fields.clone().any(|field| self.model[field].name == plain_name(it)));
        let mut mentions = Mentions::default();
        let replaced = rewrite(tokens, &mut |before, rest| {
            let TokenTree::Ident(word) = rest.first().filter(|_| !is_tail(before))? else { return None };
            if plain_name(word) != name {
                return None;
            } else if is_symbol(rest.get(1), '.') && is_field(rest.get(2)) && !is_call(rest.get(3)) {
                mentions.with_field.get_or_insert_with(|| word.clone());
                return replacement.map(|replacement| (1, replacement.to_token_stream()));
            }
            *if is_call(rest.get(1)) { &mut mentions.is_called } else { &mut mentions.is_bare } = true;
            None
        });
        (mentions, replaced)
    }

    pub(super) fn mentions(&self, written: &Rust, name: &str, state: StateId) -> Mentions {
        self.go_through(&written.tokens, name, state, None).0
    }

    /// Where a default also uses the name of some data for something from outside, the data gets another.
    pub(super) fn set_data_apart(
        &mut self,
        written: &Rust,
        mut tokens: TokenStream,
        loans: &mut [Loan],
    ) -> TokenStream {
        for loan in loans {
            let Variable::Data(state) = loan.variable else { continue };
            let name =
                plain_name(loan.alias.as_ref().unwrap_or(&self.model.source.names.variables[&loan.variable].ident));
            let mentions = self.mentions(written, &name, state);
            if mentions.is_called || (mentions.is_bare && !written.has_patterns()) {
                let alias = quote::format_ident!("{name}_data");
                tokens = self.go_through(&tokens, &name, state, Some(&alias)).1;
                self.scopes.bindings.insert(alias.to_string());
                loan.alias = Some(alias);
            }
        }
        tokens
    }

    /// The error for code that reads a field of a state that is not around it. `lent` are the names that it is given.
    pub(super) fn refuse_foreign_data(&mut self, written: &Rust, lent: &[String], site: Site) -> Option<TokenStream> {
        // A macro may mean anything by its arguments.
        let outside_macros = || {
            rewrite(&written.tokens, &mut |before, rest| {
                let follows_name = matches!(before, [.., TokenTree::Ident(name), _] if !is_keyword(&name.to_string()));
                (matches!(rest.first(), Some(TokenTree::Group(_))) && is_symbol(before.last(), '!') && follows_name)
                    .then(|| (1, TokenStream::new()))
            })
        };
        let is_free = |name: &&String| !lent.contains(name) && !site.bound.contains(*name);
        let (state, name) = written.names.iter().filter(is_free).find_map(|name| {
            let states = self.scopes.states_with_data.get(name)?.iter().copied();
            let mut visible = states.filter(|state| self.model.is_within(self.model[*state].mark.origin, site.origin));
            let found = visible.find_map(|state| {
                let Mentions { with_field, is_called, is_bare } = self.mentions(written, name, state);
                let is_plain = with_field.is_some() && !is_called && !is_bare;
                is_plain
                    .then(|| self.go_through(&outside_macros(), name, state, None).0.with_field)?
                    .map(|name| (state, name))
            });
            found.filter(|_| !self.texts[site.origin.0].scope.may_import(name))
        })?;
        let (owner, here) = (&self.model[state].path, &self.model[site.state].path);
        let (cause, help) = if state == site.state {
            (
                format!("a default cannot read `{name}`, which is still being made"),
                "set the field in an `enter` hook".to_owned(),
            )
        } else {
            (
                format!("`{name}` is the data of `{owner}`, which does not enclose this code in `{here}`"),
                format!(
                    "move the field to a state around both, or pass it on as a value: `=> Next(speed: {name}.speed)`"
                ),
            )
        };
        Some(self.diagnostics.error(Place::from(&name), cause, help).into_token_stream())
    }
}
