//! What stands between a name and its braces: generic parameters, the part that it uses, and `where`.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::parse::Parse;

use super::cursor::Cursor;
use super::scan::{MAX_PARSED_NESTING, nesting};
use super::{Parsed, Parser, PartPath, Use};
use crate::diagnostics::Place;

/// A set of them is the bits of a number.
pub const MAX_PARAMETERS: usize = 64;

/// Moves past `<…>`, or else up to the first block that stands in no angle brackets.
fn skip_angles(input: &mut Cursor, stops_after_them: bool) {
    let mut angles = 0_usize;
    while !input.is_empty() && (angles > 0 || !input.at_group(0, Delimiter::Brace)) && !input.at_symbol(";") {
        match input.peek_char(0) {
            _ if input.at_symbol("->") => input.bump(),
            Some('<') => angles += 1,
            Some('>') => angles = angles.saturating_sub(1),
            _ => {}
        }
        input.bump();
        if stops_after_them && angles == 0 {
            return;
        }
    }
}

impl Parser<'_> {
    fn parsed<T: Parse>(&mut self, tokens: TokenStream, place: Place, what: &str, help: &str) -> Option<T> {
        let parsed = (nesting(tokens.clone()) <= MAX_PARSED_NESTING).then(|| syn::parse2(tokens).ok()).flatten();
        if parsed.is_none() {
            self.diagnostics.error(place, format!("this does not parse as {what}"), help);
            self.lost.get_or_insert_default();
        }
        parsed
    }

    /// `<…>`, if that comes next.
    pub(super) fn generics(&mut self, input: &mut Cursor) -> Option<(syn::Generics, Place)> {
        const HELP: &str = "write them like `<'a, T: Target, const N: usize>`";
        let start = input.at_symbol("<").then(|| input.position())?;
        skip_angles(input, true);
        let place = input.place_since(start);
        let generics: syn::Generics = self.parsed(input.since(start), place, "generic parameters", HELP)?;
        if input.trees_since(start).any(|tree| super::is_symbol(Some(tree), '#')) {
            self.diagnostics.error(place, "a generic parameter takes no attribute", "remove it");
        } else if generics.params.len() > MAX_PARAMETERS {
            let cause = format!("a machine may have {MAX_PARAMETERS} generic parameters");
            self.diagnostics.error(place, cause, "gather them as associated types of one trait");
            return None;
        }
        Some((generics, place))
    }

    pub(super) fn where_clause(&mut self, input: &mut Cursor) -> Option<syn::WhereClause> {
        let start = (input.peek_word(0) == Some("where")).then(|| input.position())?;
        skip_angles(input, false);
        self.parsed(input.since(start), input.place_since(start), "a `where` clause", "write it like `where T: Clone`")
    }

    /// The lifetimes after `inputs`.
    pub(super) fn lifetimes(&mut self, input: &mut Cursor) -> Vec<syn::Lifetime> {
        let Some((generics, place)) = self.generics(input) else { return Vec::new() };
        if generics.lifetimes().filter(|it| it.bounds.is_empty()).count() < generics.params.len() {
            let help = "declare a type on the machine, as in `machine Turret<T>`; the inputs take it from there";
            self.diagnostics.error(place, "the inputs declare only lifetimes, with no bounds", help);
        }
        generics.lifetimes().map(|parameter| parameter.lifetime.clone()).collect()
    }

    /// What follows a state's `:`.
    pub(super) fn part_use(&mut self, input: &mut Cursor) -> Parsed<Use> {
        const HELP: &str = "name a part, as in `state Slam: Swing;`";
        let start = input.position();
        if input.group(Delimiter::None).is_none() {
            input.symbol("::");
            while input.ident().is_some() && input.symbol("::").is_some() {}
        }
        let (trees, place) =
            (super::opened(&Vec::from_iter(input.trees_since(start).cloned())), input.place_since(start));
        if trees.is_empty() {
            return Err(self.expected(input, "a part's name", HELP));
        } else if !matches!(trees.last(), Some(TokenTree::Ident(name)) if !super::is_keyword(&name.to_string()))
            || !super::attrs::is_path(&trees)
        {
            return Err(self.diagnostics.error(place, "this is no path to a part", HELP));
        } else if input.at_symbol("<") {
            return Err(self.expected(
                input,
                "`(` or `{`",
                "a part has no generic parameters; give it values in parentheses",
            ));
        }
        let errors = self.diagnostics.error_count();
        let values = input.group(Delimiter::Parenthesis).map(|group| self.values(&group)).unwrap_or_default();
        self.uses.push(PartPath { tokens: trees.into_iter().collect(), place });
        Ok(Use { nth: self.uses.len() - 1, values, intact: errors == self.diagnostics.error_count() })
    }
}
