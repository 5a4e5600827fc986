//! What stands inside `#[serde(…)]`. Serde's derive reports what is wrong with it.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;

use crate::diagnostics::Place;
use crate::syntax::{is_word, opened, split_at_commas};

/// `default`, `rename = "hp"`.
pub struct SerdeKey {
    pub name: String,
    pub place: Place,
    /// Whether anything follows the name.
    pub has_value: bool,
    /// Its string, or the one that it has for `deserialize`.
    string: Option<syn::LitStr>,
}

impl SerdeKey {
    /// The `tokens` are not empty.
    pub(super) fn new(tokens: &[TokenTree]) -> Self {
        let string = match &tokens[1..] {
            [TokenTree::Group(list)] => {
                let parts = split_at_commas(list.stream());
                parts.iter().find(|part| is_word(part.first(), "deserialize")).and_then(|part| string(&part[1..]))
            }
            rest => string(rest),
        };
        Self { name: tokens[0].to_string(), place: tokens[0].span().into(), has_value: tokens.len() > 1, string }
    }

    pub fn text(&self) -> Option<String> {
        self.string.as_ref().map(syn::LitStr::value)
    }

    /// Its string as a path, unless that means something else outside the data's own `impl`.
    pub fn path(&self) -> Option<TokenStream> {
        let string = self.string.as_ref().filter(|string| !string.value().contains("Self"))?;
        string.parse::<syn::ExprPath>().ok().map(ToTokens::into_token_stream)
    }
}

/// The string of `= "…"`.
pub(super) fn string(tokens: &[TokenTree]) -> Option<syn::LitStr> {
    let [TokenTree::Punct(equals), value @ ..] = tokens else { return None };
    let [TokenTree::Literal(literal)] = &opened(value)[..] else { return None };
    match syn::Lit::new(literal.clone()) {
        syn::Lit::Str(string) if equals.as_char() == '=' => Some(string),
        _ => None,
    }
}
