//! Attributes and doc comments. No `cfg_attr` gets past this, and no `cfg` that holds.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::Parser as _;

use super::cursor::{Cursor, unwrapped};
use super::rewrite::refilled;
use super::{MAX_DEPTH, Parser, Rust};
use crate::diagnostics::Place;

/// One `#[…]`.
#[derive(Clone)]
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

    /// Whether it is an `#[fsm(…)]` with this word among its options.
    pub fn has_option(&self, word: &str) -> bool {
        let options = self.arguments.clone().filter(|_| self.name == "fsm").map(split_at_commas).unwrap_or_default();
        options.iter().any(|option| matches!(&option[..], [TokenTree::Ident(name)] if name == word))
    }

    /// The same attribute with other arguments.
    pub fn set_arguments(&mut self, arguments: TokenStream) {
        let (name, span) = (proc_macro2::Ident::new(&self.name, self.place.start), self.place.end);
        self.tokens = quote::quote_spanned!(span=> #[#name(#arguments)]);
        self.arguments = Some(arguments);
    }

    /// The same attribute with some of the parts of its list; `None` with none.
    pub fn with_only(&self, parts: &[Vec<TokenTree>]) -> Option<Self> {
        let mut attr = self.clone();
        if parts.len() != self.arguments.clone().map_or(0, |list| split_at_commas(list).len()) {
            attr.set_arguments(quote::quote!(#(#(#parts)*),*));
        }
        (!parts.is_empty()).then_some(attr)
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

/// Whether a `cfg` removes the item that has these attributes.
pub(super) fn is_off(attrs: &[Attr]) -> bool {
    attrs.iter().any(|attr| attr.name == "cfg")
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

pub fn is_path(trees: &[TokenTree]) -> bool {
    syn::Path::parse_mod_style.parse2(trees.iter().cloned().collect()).is_ok()
}

fn place_of(trees: &[TokenTree]) -> Place {
    Place::from(trees[0].span()).to(trees[trees.len() - 1].span())
}

const HELP: &str = "write it like `#[derive(Debug)]` or `/// …`, before the item that it is about";

impl Parser<'_> {
    pub(super) fn attrs(&mut self, input: &mut Cursor) -> Vec<Attr> {
        let mut attrs = Vec::new();
        loop {
            let (start, pound) = (input.position(), input.peek(0).cloned());
            let Some(pound) = input.symbol("#").and(pound) else { return attrs };
            let inner = input.symbol("!");
            let group = input.group(Delimiter::Bracket);
            let place = input.place_since(start);
            match group.filter(|_| inner.is_none()) {
                Some(brackets) => attrs.extend(self.attr(&pound, &brackets, brackets.stream(), place, 0)),
                None => _ = self.diagnostics.error(place, "expected an outer attribute", HELP),
            }
        }
    }

    /// What one attribute comes to. `depth` counts the `cfg_attr`s around it.
    fn attr(
        &mut self,
        pound: &TokenTree,
        brackets: &Group,
        written: TokenStream,
        place: Place,
        depth: usize,
    ) -> Vec<Attr> {
        if self.checked::<syn::Meta>(Rust::new(written.clone(), place), "an attribute", HELP).broken {
            return Vec::new();
        }
        let meta = opened(&unwrapped(written.clone()));
        let name = meta.first().map(TokenTree::to_string).unwrap_or_default();
        let arguments = if let Some(TokenTree::Group(list)) = meta.get(1) { Some(list.stream()) } else { None };
        let parts = || split_at_commas(arguments.clone().unwrap_or_default());
        match name.as_str() {
            "cfg" if self.holds(parts().first().filter(|_| parts().len() == 1), place) => return Vec::new(),
            "cfg_attr" if depth < MAX_DEPTH => {
                let (parts, mut attrs) = (parts(), Vec::new());
                let holds = self.holds(parts.first(), place);
                // Those inside are read either way, so that every reading finds the same predicates.
                for inner in parts.iter().skip(1) {
                    attrs.extend(self.attr(
                        pound,
                        brackets,
                        inner.iter().cloned().collect(),
                        place_of(inner),
                        depth + 1,
                    ));
                }
                return if holds { attrs } else { Vec::new() };
            }
            // The macro takes derives apart, so it must check them.
            "derive" => {
                if let Some(derive) = parts().into_iter().find(|derive| !is_path(derive)) {
                    let help = "write it like `#[derive(Debug, Clone)]`";
                    self.diagnostics.error(place_of(&derive), "expected a trait's name", help);
                    return Vec::new();
                }
            }
            _ => {}
        }
        let brackets = if depth == 0 { TokenTree::from(brackets.clone()).into() } else { refilled(brackets, written) };
        vec![Attr { name, arguments, place, tokens: quote::quote!(#pound #brackets) }]
    }

    fn holds(&mut self, predicate: Option<&Vec<TokenTree>>, attribute: Place) -> bool {
        predicate.and_then(|predicate| self.conditions.holds(predicate)).unwrap_or_else(|| {
            let help = "write one such as `test`, `feature = \"cheats\"` or `all(unix, not(test))`";
            self.diagnostics.error(attribute, "expected one `cfg` predicate", help);
            true
        })
    }
}
