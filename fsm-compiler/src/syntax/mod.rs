//! Tokens to syntax tree. This stage knows no semantics.
//!
//! Half-typed input is the normal case in an editor, so the parser never gives up: it reports a
//! mistake, mends it if the fix is plain, and otherwise skips to the next item.

mod attrs;
mod branches;
mod conditions;
mod cursor;
mod fields;
mod fragment;
mod header;
mod homes;
mod hooks;
mod imports;
mod invisible;
mod items;
mod lets;
pub mod queries;
mod rewrite;
mod rules;
mod scan;
mod settings;
pub mod text;
pub mod time;
mod tree;

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, Ident, Span, TokenStream};
pub use {
    attrs::Attr, attrs::is_path, attrs::opened, attrs::split_at_commas, conditions::Conditions, homes::Homes,
    imports::Import,
};
pub use {fragment::Rust, fragment::count_tokens, invisible::parenthesize, lets::Link, rewrite::*, tree::*};

use crate::diagnostics::{Diagnostics, Reported};
use cursor::Cursor;

pub const MAX_STATES: usize = 10_000;
/// How deep states may nest, and conditions too.
pub const MAX_DEPTH: usize = 32;
/// Among the lost names, it stands for all the states of a part.
pub const LOST_PART: &str = "a part";

pub(crate) type Parsed<T> = Result<T, Reported>;

struct Parser<'a> {
    diagnostics: &'a mut Diagnostics,
    conditions: &'a mut Conditions,
    is_part: bool,
    settings: Settings,
    uses: Vec<PartPath>,
    homes: Homes,
    /// The path of the state whose items are being read.
    parent: String,
    lost: Option<BTreeSet<String>>,
    states: usize,
    marks: usize,
    too_large: bool,
}

/// Whether the tokens declare a part.
pub fn is_part(tokens: &TokenStream) -> bool {
    let input = &mut Cursor::new(tokens.clone(), Span::call_site());
    while input.symbol("#").and_then(|_| input.group(Delimiter::Bracket)).is_some() {}
    input.word("pub").and_then(|_| input.group(Delimiter::Parenthesis));
    input.peek_word(0) == Some("part")
}

/// `None` if there is no chart to speak of, a `cfg` removes it, or it is past the size limits.
pub fn parse(tokens: TokenStream, conditions: &mut Conditions, diagnostics: &mut Diagnostics) -> Option<Chart> {
    let is_part = is_part(&tokens);
    let mut parser = Parser { is_part, ..Parser::new(conditions, diagnostics) };
    let input = &mut Cursor::new(tokens, Span::call_site());
    let attrs = Some(parser.attrs(input)).filter(|attrs| !attrs::is_off(attrs))?;
    let vis = parser.visibility(input);
    let (word, kind) = if is_part { ("part", Kind::State) } else { ("machine", Kind::Machine) };
    if input.word(word).is_none() {
        parser.expected(input, "`machine` or `part`", "begin like `pub machine Door { … }`");
        input.peek(0)?;
        // One stray word is `struct`, `enum` or a typo.
        if input.peek_word(0).is_some() && input.peek_word(1).is_some() {
            input.bump();
        }
    }
    let name = parser.name(input, &format!("the {word}'s name")).ok()?;
    let root = parser.state_body(input, attrs, kind, name, 0);
    if let Some(extra) = input.peek_span().filter(|_| parser.lost.is_none()) {
        let cause = "one call of the macro holds one machine or one part";
        parser.diagnostics.error(extra, cause, "move this to a call of its own");
    }
    let Parser { settings, uses, homes, lost, states, too_large, .. } = parser;
    (!too_large).then_some(Chart { vis, root, settings, uses, homes, states, lost })
}

impl<'a> Parser<'a> {
    fn new(conditions: &'a mut Conditions, diagnostics: &'a mut Diagnostics) -> Self {
        let (is_part, settings, uses, homes, parent, lost, states, marks, too_large) = Default::default();
        Self { diagnostics, conditions, is_part, settings, uses, homes, parent, lost, states, marks, too_large }
    }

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

    fn lose_part(&mut self) {
        self.lost.get_or_insert_default().insert(LOST_PART.to_owned());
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

/// `r#move` for a keyword, and `super_` for one that cannot be raw.
pub fn identifier(name: &str, span: Span) -> Ident {
    match name {
        "self" | "super" | "crate" | "_" => Ident::new(&format!("{name}_"), span),
        _ if name.len() <= "continue".len() && is_keyword(name) => Ident::new_raw(name, span),
        _ => Ident::new(name, span),
    }
}
