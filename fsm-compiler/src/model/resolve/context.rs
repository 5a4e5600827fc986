//! The context's type, in a form that can stand in a signature and in a trait's arguments.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::{format_ident, quote};

use crate::diagnostics::{Diagnostics, Origin};
use crate::model::{ContextType, Further, Model};
use crate::syntax::{Rust, is_symbol, is_word, opened, replace_word};

/// Types nest this deep at most before they are passed on as they are.
const MAX_NESTING: usize = 32;

pub(super) fn context_type(written: &Rust, model: &Model) -> ContextType {
    let mut trees = opened(&Vec::from_iter(written.tokens.clone()));
    if is_word(trees.first(), "impl") && model.has_bare_hooks() {
        let (hooks, plus) = (model.hooks_trait(), (!is_symbol(trees.last(), '+')).then(|| quote!(+)));
        trees.extend(quote!(#plus #hooks));
    } else if is_word(trees.first(), "dyn") {
        // In a trait's arguments, a bare `dyn Trait` would mean `'static`.
        let is_bound = |pair: &[TokenTree]| {
            (is_symbol(pair.first(), '+') || is_word(pair.first(), "dyn")) && is_symbol(pair.get(1), '\'')
        };
        let bound = (!trees.windows(2).any(is_bound))
            .then(|| if is_symbol(trees.last(), '+') { quote!('_) } else { quote!(+ '_) });
        trees = Vec::from_iter(quote!((#(#trees)* #bound)));
    }
    let mut parameters = Further::default();
    ContextType { ty: parameters.replace(&trees, false, 0), parameters }
}

/// `fsm-bevy` builds the context itself, so it must know its type.
pub(super) fn check_for_bevy(written: &Rust, model: &mut Model, diagnostics: &mut Diagnostics) {
    let is_open = model.source.context.as_ref().is_some_and(|context| !context.parameters.types.is_empty());
    if is_open && model.options.bevy.take().is_some() {
        diagnostics.reading = Origin::default();
        let help = "name one type, such as `fsm_bevy::Me<'_, Body>`";
        diagnostics.error(written.place, "under `#[fsm(bevy)]`, the context cannot be an `impl Trait`", help);
    }
}

impl ContextType {
    /// With `'static` for each `'_`, which is the only `_` that it can have.
    pub fn lasting(&self) -> TokenStream {
        replace_word(&self.ty, "_", &quote!(static))
    }
}

impl Further {
    /// Lifetimes are always named in a parameter's bounds, where Rust allows no `'_`.
    fn replace(&mut self, mut trees: &[TokenTree], name_lifetimes: bool, depth: usize) -> TokenStream {
        // The arguments and the result of `Fn(…) -> …` have lifetimes of their own.
        let (mut replaced, mut after_fn, mut in_signature) = (TokenStream::new(), false, false);
        while let [tree, rest @ ..] = trees {
            trees = rest;
            in_signature = (in_signature || after_fn) && !is_symbol(Some(tree), ',') && !is_symbol(Some(tree), '+');
            let is_naming = name_lifetimes && !in_signature;
            match tree {
                _ if depth > MAX_NESTING => replaced.extend([tree.clone()]),
                TokenTree::Ident(word) if word == "impl" => {
                    let (bounds, rest) = rest.split_at(length_of_bounds(rest));
                    let bounds = self.replace(bounds, true, depth + 1);
                    let name = format_ident!("__Context{}", "_".repeat(self.types.len()));
                    self.types.push(quote!(#name: #bounds));
                    replaced.extend(quote!(#name));
                    trees = rest;
                }
                _ if is_naming && is_symbol(Some(tree), '\'') && is_word(rest.first(), "_") => {
                    replaced.extend(self.new_lifetime());
                    trees = &rest[1..];
                }
                _ if is_naming && is_symbol(Some(tree), '&') && !is_symbol(rest.first(), '\'') => {
                    replaced.extend([quote!(&), self.new_lifetime()]);
                }
                TokenTree::Group(group) if group.delimiter() != Delimiter::Brace => {
                    let inner = self.replace(&Vec::from_iter(group.stream()), is_naming, depth + 1);
                    let mut copy = Group::new(group.delimiter(), inner);
                    copy.set_span(group.span());
                    replaced.extend([TokenTree::from(copy)]);
                }
                _ => replaced.extend([tree.clone()]),
            }
            after_fn = ["fn", "Fn", "FnMut", "FnOnce"].iter().any(|word| is_word(Some(tree), word));
        }
        replaced
    }

    fn new_lifetime(&mut self) -> TokenStream {
        let name = syn::Lifetime::new(&format!("'c{}", self.lifetimes.len()), Span::call_site());
        self.lifetimes.push(quote!(#name));
        quote!(#name)
    }
}

/// Bounds end at a `,`, a `;` or a `>` that is not their own.
fn length_of_bounds(trees: &[TokenTree]) -> usize {
    let mut angles = 0_usize;
    for (index, tree) in trees.iter().enumerate() {
        let TokenTree::Punct(punct) = tree else { continue };
        match punct.as_char() {
            '>' if index > 0 && is_symbol(trees.get(index - 1), '-') => {}
            '>' | ',' | ';' if angles == 0 => return index,
            '>' => angles -= 1,
            '<' => angles += 1,
            _ => {}
        }
    }
    trees.len()
}
