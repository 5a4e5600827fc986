//! Which of the machine's derives reach the types inside it.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};

use crate::diagnostics::Place;
use crate::syntax::{Attr, MAX_DEPTH, split_at_commas};

const STANDARD: [&str; 6] = ["Debug", "Clone", "Copy", "PartialEq", "Eq", "Hash"];
const SERDE: [&str; 2] = ["Serialize", "Deserialize"];

#[derive(Clone)]
pub struct Derive {
    /// The last segment of its path.
    name: String,
    pub path: TokenStream,
    pub place: Place,
    /// The predicate of the `cfg_attr` that it stands in.
    pub only_if: Option<TokenStream>,
}

/// An item's attributes, but for its docs and `#[fsm]`.
#[derive(Default)]
pub struct Derives {
    derives: Vec<Derive>,
    /// `#[serde(…)]`, which only a derive of serde understands.
    serde: Vec<TokenStream>,
    /// Of those, `#[serde(crate = "…")]`, which every such derive needs.
    serde_crate: Vec<TokenStream>,
    others: Vec<TokenStream>,
}

impl Derives {
    pub fn of(attrs: &[Attr]) -> Self {
        let mut all = Self::default();
        for attr in attrs.iter().filter(|attr| !matches!(attr.name.as_str(), "doc" | "fsm" | "cfg")) {
            all.add(&attr.name, attr.arguments.clone().unwrap_or_default(), attr.to_token_stream(), &[]);
        }
        all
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
                    self.add(
                        &meta[0].to_string(),
                        arguments,
                        quote!(#[cfg_attr(all(#(#predicates),*), #(#meta)*)]),
                        &predicates,
                    );
                }
            }
            "derive" if !parts.is_empty() => self.derives.extend(parts.into_iter().map(|path| {
                let (first, last) = (&path[0], &path[path.len() - 1]);
                let (name, place) = (last.to_string(), Place::from(first.span()).to(last.span()));
                Derive { name, path: path.into_iter().collect(), place, only_if: only_if.clone() }
            })),
            "serde" if parts.iter().all(|part| part[0].to_string() == "crate") => self.serde_crate.push(whole),
            "serde" => self.serde.push(whole),
            _ => self.others.push(whole),
        }
    }

    pub fn find(&self, name: &str) -> Option<&Derive> {
        self.derives.iter().find(|derive| derive.name == name)
    }

    fn named<'d>(&'d self, names: &'d [&str]) -> impl Iterator<Item = &'d Derive> {
        self.derives.iter().filter(|derive| names.contains(&derive.name.as_str()))
    }

    /// For the machine's struct. Its serde traits are implemented by hand, in the save format.
    pub fn for_machine(&self) -> TokenStream {
        let derives = attributes(self.derives.iter().filter(|derive| !SERDE.contains(&derive.name.as_str())));
        let others = &self.others;
        quote!(#derives #(#others)*)
    }

    /// For the private enums.
    pub fn for_storage(&self) -> TokenStream {
        attributes(self.named(&STANDARD))
    }

    /// For the machine's own data.
    pub fn for_machine_data(&self) -> TokenStream {
        self.for_data(&Self { serde: self.serde.clone(), ..Self::default() })
    }

    /// For a state's data, which has its `own` attributes too. What both derive is derived once.
    pub fn for_data(&self, own: &Self) -> TokenStream {
        let mut derives: Vec<Derive> = self.named(&STANDARD).chain(self.named(&SERDE)).cloned().collect();
        for derive in &own.derives {
            match derives.iter_mut().find(|other| other.name == derive.name) {
                Some(both) => {
                    both.only_if = both.only_if.take().zip(derive.only_if.as_ref()).map(|(a, b)| quote!(any(#a, #b)))
                }
                None => derives.push(derive.clone()),
            }
        }
        let serde_crate = if own.serde_crate.is_empty() { &self.serde_crate } else { &own.serde_crate };
        let derives = attributes(derives.iter());
        let rest = serde_crate.iter().chain(&own.serde).chain(&own.others);
        quote!(#derives #(#rest)*)
    }
}

fn attributes<'d>(derives: impl Iterator<Item = &'d Derive>) -> TokenStream {
    let (plain, conditional): (Vec<_>, Vec<_>) = derives.partition(|derive| derive.only_if.is_none());
    let paths = plain.iter().map(|derive| &derive.path);
    let mut tokens = if plain.is_empty() { TokenStream::new() } else { quote!(#[derive(#(#paths),*)]) };
    tokens.extend(
        conditional.into_iter().map(|Derive { path, only_if, .. }| quote!(#[cfg_attr(#only_if, derive(#path))])),
    );
    tokens
}
