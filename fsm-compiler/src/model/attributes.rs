//! An item's attributes, sorted by where they must go.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;

use super::SerdeKey;
use crate::diagnostics::Place;
use crate::syntax::{Attr, is_word, split_at_commas};

/// All but `#[fsm]`.
#[derive(Default)]
pub struct Attributes {
    /// As they were written.
    pub all: TokenStream,
    pub docs: TokenStream,
    /// The text of each doc comment.
    pub doc_lines: Vec<String>,
    pub allows: TokenStream,
    pub derives: Vec<Derive>,
    /// `#[serde(…)]`, which only a derive of serde understands.
    pub serde: TokenStream,
    /// What stands in those.
    pub serde_keys: Vec<SerdeKey>,
    /// `#[serde(crate = "…")]`, which every such derive needs.
    pub serde_crate: TokenStream,
    /// What is no doc comment, no derive and not serde's.
    pub others: TokenStream,
    /// Whether one is `#[debug]`, which shows that its `Debug` is some library's derive.
    pub has_debug_helper: bool,
}

#[derive(Clone)]
pub struct Derive {
    /// The last segment of its path.
    pub name: String,
    pub path: TokenStream,
    pub place: Place,
}

impl Derive {
    /// The `path` is not empty.
    pub(super) fn new(path: Vec<TokenTree>) -> Self {
        let (first, last) = (&path[0], &path[path.len() - 1]);
        let (name, place) = (last.to_string(), Place::from(first.span()).to(last.span()));
        Self { name, path: path.into_iter().collect(), place }
    }
}

impl Attributes {
    pub(super) fn of(attrs: &[Attr]) -> Self {
        let mut sorted = Self::default();
        for attr in attrs.iter().filter(|attr| attr.name != "fsm") {
            attr.to_tokens(&mut sorted.all);
            if attr.is_doc() {
                attr.to_tokens(&mut sorted.docs);
                sorted.doc_lines.extend(attr.doc_text());
            } else {
                sorted.add(attr);
            }
        }
        sorted
    }

    fn add(&mut self, attr: &Attr) {
        let (name, whole, parts) =
            (attr.name.as_str(), attr.to_token_stream(), split_at_commas(attr.arguments.clone().unwrap_or_default()));
        match name {
            "derive" if !parts.is_empty() => self.derives.extend(parts.into_iter().map(Derive::new)),
            "serde" => {
                let (crates, keys): (Vec<_>, Vec<_>) = parts.into_iter().partition(|it| is_word(it.first(), "crate"));
                self.serde_keys.extend(keys.iter().map(|key| SerdeKey::new(key)));
                self.serde_crate.extend(attr.with_only(&crates).map(ToTokens::into_token_stream));
                self.serde.extend(attr.with_only(&keys).map(ToTokens::into_token_stream));
            }
            _ => {
                self.allows.extend((name == "allow").then(|| whole.clone()));
                self.has_debug_helper |= name == "debug";
                self.others.extend(whole);
            }
        }
    }

    pub fn derive(&self, name: &str) -> Option<&Derive> {
        self.derives.iter().find(|derive| derive.name == name)
    }
}
