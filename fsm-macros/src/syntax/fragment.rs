//! Pieces of the user's Rust. They pass through as tokens, which keeps completion working in them.

use std::collections::BTreeSet;

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::ToTokens;

use super::{plain_name, text};
use crate::diagnostics::{Place, Reported};

/// A block, an expression or a type.
pub struct Rust {
    pub tokens: TokenStream,
    pub place: Place,
    /// How many tokens it has, at any depth.
    pub size: usize,
    /// Whether it did not parse, so that `tokens` is the error.
    pub broken: bool,
    names: BTreeSet<String>,
}

impl Rust {
    pub(super) fn new(tokens: TokenStream, place: Place) -> Self {
        let (names, size) = survey(tokens.clone());
        Self { tokens, place, size, broken: false, names }
    }

    pub(super) fn group(group: Group) -> Self {
        let place = group.span().into();
        Self::new(TokenTree::from(group).into(), place)
    }

    pub(super) fn broken(error: &Reported, place: Place) -> Self {
        Self { tokens: error.to_token_stream(), place, size: 1, broken: true, names: BTreeSet::new() }
    }

    /// Whether it may use `name` as a variable or keyword.
    pub fn mentions(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    /// Whether it is made of paths, fields and operators alone. As a `bool`, it then changes nothing.
    pub fn only_reads(&self) -> bool {
        !self.mentions("mut") && !self.tokens.clone().into_iter().any(|tree| matches!(tree, TokenTree::Group(_)))
    }

    /// Whether it may use `name` other than before a `.`.
    pub fn passes_on(&self, name: &str) -> bool {
        let mut streams = vec![self.tokens.clone()];
        while let Some(stream) = streams.pop() {
            let mut trees = stream.into_iter().peekable();
            while let Some(tree) = trees.next() {
                let is_before_dot = matches!(trees.peek(), Some(TokenTree::Punct(punct)) if punct.as_char() == '.');
                match tree {
                    TokenTree::Group(group) => streams.push(group.stream()),
                    TokenTree::Ident(ident) if !is_before_dot && plain_name(&ident) == name => return true,
                    _ => {}
                }
            }
        }
        false
    }

    /// Whether it means the same wherever it stands, as it names no variable or free function.
    pub fn is_closed(&self) -> bool {
        self.names.iter().all(|name| name.starts_with(char::is_uppercase) || name == "true" || name == "false")
    }

    /// As it was written, on one line.
    pub fn text(&self) -> String {
        if self.broken { "…".to_owned() } else { text::one_line(self.tokens.clone()) }
    }
}

impl ToTokens for Rust {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.tokens.to_tokens(tokens);
    }
}

pub(super) fn count_tokens(tokens: TokenStream) -> usize {
    survey(tokens).1
}

pub(super) fn names_in(tokens: TokenStream) -> BTreeSet<String> {
    survey(tokens).0
}

/// The names that are not a field, a method or the tail of a path, and the count of tokens.
/// Blocks nest without limit, so this does not recurse.
fn survey(tokens: TokenStream) -> (BTreeSet<String>, usize) {
    let (mut names, mut size, mut streams) = (BTreeSet::new(), 0, vec![tokens]);
    while let Some(stream) = streams.pop() {
        let mut symbol = String::new();
        for tree in stream {
            size += 1;
            match tree {
                TokenTree::Punct(punct) => {
                    symbol.push(punct.as_char());
                    continue;
                }
                TokenTree::Group(group) => streams.push(group.stream()),
                TokenTree::Ident(_) if symbol == "." || symbol == "::" => {}
                TokenTree::Ident(ident) => _ = names.insert(plain_name(&ident)),
                // A format string can name a variable.
                TokenTree::Literal(literal) => {
                    for braced in literal.to_string().split('{').skip(1) {
                        let words =
                            braced.split('}').take(1).flat_map(|spec| spec.split([':', '.', '$', '<', '>', '^']));
                        names.extend(words.map(|word| word.trim().to_owned()));
                    }
                }
            }
            symbol.clear();
        }
    }
    (names, size)
}
