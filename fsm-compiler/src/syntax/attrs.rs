//! Attributes and doc comments.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::Parser as _;

use super::cursor::{Cursor, unwrapped};
use super::{Parser, Rust};
use crate::diagnostics::Place;

/// One `#[…]`.
pub struct Attr {
    /// Its first word: `doc`, `derive`, `fsm`.
    pub name: String,
    /// What stands in the parentheses after that word.
    pub arguments: Option<TokenStream>,
    pub place: Place,
    tokens: TokenStream,
}

impl Attr {
    pub fn is_doc(&self) -> bool {
        self.name == "doc"
    }

    /// The text of a doc comment.
    pub fn doc_text(&self) -> Option<String> {
        let TokenTree::Group(brackets) = self.tokens.clone().into_iter().last().filter(|_| self.is_doc())? else {
            return None;
        };
        let TokenTree::Literal(text) = opened(&unwrapped(brackets.stream())).pop()? else { return None };
        if let syn::Lit::Str(text) = syn::Lit::new(text) { Some(text.value()) } else { None }
    }
}

impl ToTokens for Attr {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.tokens.to_tokens(tokens);
    }
}

/// The parts of an attribute's list.
pub fn split_at_commas(tokens: TokenStream) -> Vec<Vec<TokenTree>> {
    let is_comma = |tree: &TokenTree| matches!(tree, TokenTree::Punct(punct) if punct.as_char() == ',');
    unwrapped(tokens).split(is_comma).filter(|part| !part.is_empty()).map(opened).collect()
}

/// Opens the invisible group around a `$attr:meta`, a `$derive:path` or a `$ty`.
pub fn opened(trees: &[TokenTree]) -> Vec<TokenTree> {
    match trees {
        [TokenTree::Group(group)] if group.delimiter() == Delimiter::None => opened(&unwrapped(group.stream())),
        _ => trees.to_vec(),
    }
}

/// What a `derive(…)` lists, also one in a `cfg_attr`. The macro takes these apart, so it must check them.
fn derives(meta: &[TokenTree]) -> Vec<Vec<TokenTree>> {
    let list = |meta: &[TokenTree], name: &str| match meta {
        [TokenTree::Ident(word), TokenTree::Group(list), ..] if word == name => split_at_commas(list.stream()),
        _ => Vec::new(),
    };
    let conditional = list(meta, "cfg_attr").into_iter().flat_map(|inner| list(&inner, "derive"));
    conditional.chain(list(meta, "derive")).collect()
}

fn is_path(trees: &[TokenTree]) -> bool {
    syn::Path::parse_mod_style.parse2(trees.iter().cloned().collect()).is_ok()
}

impl Parser<'_> {
    pub(super) fn attrs(&mut self, input: &mut Cursor) -> Vec<Attr> {
        const HELP: &str = "write it like `#[derive(Debug)]` or `/// …`, before the item that it is about";
        let mut attrs = Vec::new();
        loop {
            let start = input.position();
            if input.symbol("#").is_none() {
                return attrs;
            }
            let inner = input.symbol("!");
            let group = input.group(Delimiter::Bracket);
            let place = input.place_since(start);
            let Some(group) = group.filter(|_| inner.is_none()) else {
                self.diagnostics.error(place, "expected an outer attribute", HELP);
                continue;
            };
            if self.checked::<syn::Meta>(Rust::new(group.stream(), place), "an attribute", HELP).broken {
                continue;
            }
            let meta = opened(&unwrapped(group.stream()));
            if let Some(derive) = derives(&meta).into_iter().find(|derive| !is_path(derive)) {
                let place = Place::from(derive[0].span()).to(derive[derive.len() - 1].span());
                self.diagnostics.error(place, "expected a trait's name", "write it like `#[derive(Debug, Clone)]`");
                continue;
            }
            let arguments = match meta.get(1) {
                Some(TokenTree::Group(list)) => Some(list.stream()),
                _ => None,
            };
            let name = meta.first().map(TokenTree::to_string).unwrap_or_default();
            attrs.push(Attr { name, arguments, place, tokens: input.since(start) });
        }
    }
}
