//! A part on its way from its declaration to its uses, which may be in another crate.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{Ident, Punct, Spacing, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use super::Declared;
use crate::syntax::{Chart, Conditions, count_tokens, is_symbol, is_word, refilled, rewrite, split_at_commas};

/// A part, and all those that it uses at any depth.
#[derive(Clone)]
pub struct Part {
    own: PartText,
    inner: Vec<PartText>,
}

/// One declaration of a part.
#[derive(Clone)]
pub struct PartText {
    /// No other part of the program has it.
    pub id: u64,
    /// Whether it has errors, which have been shown at the declaration.
    pub is_broken: bool,
    /// How many states it has, with those of the parts that it uses.
    pub states: usize,
    /// How many tokens, likewise.
    pub size: usize,
    /// The id of the part of each use in it.
    pub uses: Vec<u64>,
    /// As it was written, but each `cfg` predicate is `true` or `false`.
    pub tokens: TokenStream,
}

impl Part {
    /// `inner` must have every id that the `uses` lead to.
    pub fn new(own: PartText, inner: Vec<PartText>) -> Self {
        Self { own, inner }
    }

    /// The part itself.
    pub fn own(&self) -> &PartText {
        &self.own
    }

    /// The part itself, and then the others.
    pub fn texts(&self) -> impl Iterator<Item = &PartText> {
        std::iter::once(&self.own).chain(&self.inner)
    }

    pub(crate) fn mark_broken(&mut self) {
        self.own.is_broken = true;
    }
}

impl PartText {
    /// The tokens as the body of a `macro_rules!`, in which `crate` means the crate of that macro.
    /// `dollar` must give a `$`.
    pub fn as_macro_body(&self, dollar: &TokenStream) -> TokenStream {
        rewrite(&self.tokens, &mut |_, rest| match rest {
            [TokenTree::Ident(word), next, ..] if word == "crate" && is_symbol(Some(next), ':') => {
                let mut sign = Punct::new('$', Spacing::Alone);
                sign.set_span(word.span());
                Some((1, quote!(#sign #word)))
            }
            _ => is_symbol(rest.first(), '$').then(|| (1, dollar.clone())),
        })
    }
}

/// Puts the answer in place of each predicate, those in blocks of Rust too: a use may be in another crate.
pub(super) fn settle_conditions(tokens: &TokenStream, conditions: &mut Conditions) -> TokenStream {
    rewrite(tokens, &mut |before, rest| {
        let (TokenTree::Group(group), mut back) = (rest.first()?, before.iter().rev()) else { return None };
        let (last, earlier) = (back.next(), back.next());
        let inside = if is_symbol(last, '#') || (is_symbol(last, '!') && is_symbol(earlier, '#')) {
            settled_attribute(&crate::syntax::opened(&Vec::from_iter(group.stream())), conditions, 0)?
        } else if is_symbol(last, '!') && is_word(earlier, "cfg") {
            answer(split_at_commas(group.stream()).first()?, conditions)?
        } else {
            return None;
        };
        Some((1, refilled(group, inside)))
    })
}

fn answer(predicate: &[TokenTree], conditions: &mut Conditions) -> Option<TokenStream> {
    let word = if conditions.holds(predicate)? { "true" } else { "false" };
    Some(Ident::new(word, Span::call_site()).into_token_stream())
}

/// `None` for any other attribute, and for one that is malformed.
fn settled_attribute(meta: &[TokenTree], conditions: &mut Conditions, depth: usize) -> Option<TokenStream> {
    let [TokenTree::Ident(name), TokenTree::Group(list)] = meta else { return None };
    let parts = split_at_commas(list.stream());
    let is_conditional = name == "cfg_attr" || (name == "cfg" && parts.len() == 1);
    let (predicate, inner) = parts.split_first().filter(|_| is_conditional && depth < crate::syntax::MAX_DEPTH)?;
    let mut arguments = answer(predicate, conditions)?;
    for meta in inner {
        let settled = settled_attribute(meta, conditions, depth + 1).unwrap_or_else(|| quote!(#(#meta)*));
        arguments.extend(quote!(, #settled));
    }
    arguments.extend((name == "cfg_attr" && inner.is_empty()).then(|| quote!(,)));
    let list = refilled(list, arguments);
    Some(quote!(#name #list))
}

/// With no `parts`, it is past a limit, and its uses get an empty one that says no more.
pub(super) fn declare(chart: &Chart, tokens: TokenStream, parts: Option<Vec<&Part>>) -> Declared {
    let name = chart.root.name.clone();
    let (is_broken, states, tokens) =
        if parts.is_some() { (false, chart.states, tokens) } else { (true, 0, quote!(part #name {})) };
    let (parts, mut hasher, mut seen) = (parts.unwrap_or_default(), DefaultHasher::new(), HashSet::new());
    // A span's `Debug` tells apart two calls of a user's macro, which its line and column do not.
    (format!("{:?}{:?}", name.span(), Span::call_site()), tokens.to_string()).hash(&mut hasher);
    std::env::var_os("CARGO_CRATE_NAME").hash(&mut hasher);
    let uses = Vec::from_iter(parts.iter().map(|part| part.own.id));
    uses.hash(&mut hasher);
    let own = PartText {
        id: hasher.finish(),
        is_broken,
        states: states + parts.iter().map(|part| part.own.states).sum::<usize>(),
        size: count_tokens(tokens.clone()) + parts.iter().map(|part| part.own.size).sum::<usize>(),
        uses,
        tokens,
    };
    let inner = parts.iter().flat_map(|part| part.texts()).filter(|text| seen.insert(text.id)).cloned().collect();
    let docs = chart.root.attrs.iter().filter(|attr| attr.is_doc()).map(ToTokens::to_token_stream).collect();
    Declared { name, visibility: chart.vis.clone(), docs, part: Part { own, inner } }
}
