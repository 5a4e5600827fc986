//! An item's attributes, sorted by where they must go.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};

use crate::diagnostics::Place;
use crate::syntax::{Attr, MAX_DEPTH, split_at_commas};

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
    /// `#[serde(crate = "…")]`, which every such derive needs.
    pub serde_crate: TokenStream,
    /// What is no doc comment, no derive and not serde's.
    pub others: TokenStream,
}

#[derive(Clone)]
pub struct Derive {
    /// The last segment of its path.
    pub name: String,
    pub path: TokenStream,
    pub place: Place,
    /// The predicate of the `cfg_attr` that it stands in.
    pub only_if: Option<TokenStream>,
}

impl Attributes {
    pub(super) fn of(attrs: &[Attr]) -> Self {
        let mut sorted = Self::default();
        for attr in attrs.iter().filter(|attr| !matches!(attr.name.as_str(), "fsm" | "cfg")) {
            attr.to_tokens(&mut sorted.all);
            if attr.is_doc() {
                attr.to_tokens(&mut sorted.docs);
                sorted.doc_lines.extend(attr.doc_text());
            } else {
                sorted.add(&attr.name, attr.arguments.clone().unwrap_or_default(), attr.to_token_stream(), &[]);
            }
        }
        sorted
    }

    /// `predicates` are those of the `cfg_attr`s around the attribute.
    fn add(&mut self, name: &str, arguments: TokenStream, whole: TokenStream, predicates: &[TokenStream]) {
        let parts = split_at_commas(arguments);
        let only_if = (!predicates.is_empty()).then(|| quote!(all(#(#predicates),*)));
        match name {
            "cfg_attr" if !parts.is_empty() && predicates.len() < MAX_DEPTH => {
                let predicates = [predicates, &[parts[0].iter().cloned().collect()]].concat();
                for meta in &parts[1..] {
                    let arguments =
                        if let Some(TokenTree::Group(list)) = meta.get(1) { list.stream() } else { TokenStream::new() };
                    let whole = quote!(#[cfg_attr(all(#(#predicates),*), #(#meta)*)]);
                    self.add(&meta[0].to_string(), arguments, whole, &predicates);
                }
            }
            "derive" if !parts.is_empty() => self.derives.extend(parts.into_iter().map(|path| {
                let (first, last) = (&path[0], &path[path.len() - 1]);
                let (name, place) = (last.to_string(), Place::from(first.span()).to(last.span()));
                Derive { name, path: path.into_iter().collect(), place, only_if: only_if.clone() }
            })),
            "serde" if parts.iter().all(|part| part[0].to_string() == "crate") => self.serde_crate.extend(whole),
            "serde" => self.serde.extend(whole),
            _ => {
                self.allows.extend((name == "allow").then(|| whole.clone()));
                self.others.extend(whole);
            }
        }
    }

    pub fn derive(&self, name: &str) -> Option<&Derive> {
        self.derives.iter().find(|derive| derive.name == name)
    }
}
