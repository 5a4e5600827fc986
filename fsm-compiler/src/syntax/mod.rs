//! Tokens to syntax tree. This stage knows no semantics.
//!
//! Half-typed input is the normal case in an editor, so the parser never gives up: it reports a
//! mistake, mends it if the fix is plain, and otherwise skips to the next item.

mod attrs;
mod cursor;
mod fields;
mod fragment;
mod invisible;
mod items;
mod rules;
mod scan;
pub mod text;
mod tree;

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, Ident, Span, TokenStream};
pub use {attrs::Attr, attrs::opened, attrs::split_at_commas, fragment::Rust, tree::*};

use crate::diagnostics::{Diagnostics, Reported};
use cursor::Cursor;

pub const MAX_STATES: usize = 10_000;
/// How deep states may nest, and conditions too.
pub const MAX_DEPTH: usize = 32;

type Parsed<T> = Result<T, Reported>;

struct Parser<'a> {
    diagnostics: &'a mut Diagnostics,
    settings: Settings,
    lost: Option<BTreeSet<String>>,
    states: usize,
    too_large: bool,
}

/// `None` if there is no machine to speak of, or it is past the size limits.
pub fn parse(tokens: TokenStream, diagnostics: &mut Diagnostics) -> Option<Machine> {
    let mut parser = Parser { diagnostics, settings: Settings::default(), lost: None, states: 0, too_large: false };
    let input = &mut Cursor::new(invisible::parenthesize(tokens), Span::call_site());
    let attrs = parser.attrs(input);
    let vis = parser.visibility(input);
    if input.word("machine").is_none() {
        parser.expected(input, "`machine`", "begin like `pub machine Door { … }`");
        input.peek(0)?;
        // One stray word is `struct`, `enum` or a typo.
        if input.peek_word(0).is_some() && input.peek_word(1).is_some() {
            input.bump();
        }
    }
    let name = parser.name(input, "the machine's name").ok()?;
    let mut root = parser.state_body(input, attrs, Kind::Machine, name, 0);
    if let Some(extra) = input.peek_span().filter(|_| parser.lost.is_none()) {
        parser.diagnostics.error(extra, "one call of the macro holds one machine", "move this to a call of its own");
    }
    if root.children.is_empty() {
        if parser.lost.is_none() {
            parser.diagnostics.error(&root.name, "a machine needs a state", "add one, such as `state Idle;`");
        }
        parser.lost.get_or_insert_default();
        root.children.push(State::empty(Kind::State, Ident::new("Missing", Span::call_site())));
    }
    let Parser { settings, lost, too_large, .. } = parser;
    (!too_large).then_some(Machine { vis, root, settings, lost })
}

impl Parser<'_> {
    fn visibility(&mut self, input: &mut Cursor) -> TokenStream {
        let start = input.position();
        if input.word("pub").is_some() {
            input.group(Delimiter::Parenthesis);
        }
        let vis = input.since(start);
        match syn::parse2::<syn::Visibility>(vis.clone()) {
            Ok(_) => vis,
            Err(_) => {
                self.diagnostics.error(
                    input.place_since(start),
                    "this is no visibility",
                    "write `pub` or `pub(crate)`",
                );
                TokenStream::new()
            }
        }
    }

    /// Reports the next token, or the last one if the input has run out.
    fn expected(&mut self, input: &Cursor, what: &str, help: &str) -> Reported {
        match input.describe_next() {
            Some((span, found)) => self.diagnostics.error(span, format!("expected {what}, found {found}"), help),
            None => self.diagnostics.error(input.last_span(), format!("expected {what} after this"), help),
        }
    }

    fn name(&mut self, input: &mut Cursor, what: &str) -> Parsed<Ident> {
        match input.peek_word(0).map(is_keyword) {
            Some(false) => input.ident().ok_or_else(|| self.expected(input, what, "write a name")),
            Some(true) => Err(self.expected(input, what, "a Rust keyword cannot be a name")),
            None => Err(self.expected(input, what, "write a name")),
        }
    }

    /// Skips what is left of a broken item, and notes its names: a use of one is no further mistake.
    fn lose(&mut self, tokens: TokenStream) {
        self.lost.get_or_insert_default().append(&mut fragment::names_in(tokens));
    }
}

/// Whether Rust reserves the word, in any edition.
pub fn is_keyword(word: &str) -> bool {
    match word {
        "Self" | "gen" => true,
        _ if word.starts_with(char::is_uppercase) || word.starts_with("r#") => false,
        _ => syn::parse2::<Ident>(proc_macro2::TokenTree::from(Ident::new(word, Span::call_site())).into()).is_err(),
    }
}

/// A name without its `r#`.
pub fn plain_name(ident: &Ident) -> String {
    let name = ident.to_string();
    name.strip_prefix("r#").map(str::to_owned).unwrap_or(name)
}
