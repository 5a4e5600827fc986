//! The context's type, in a form that can stand in a signature and in a trait's arguments.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::{format_ident, quote};

use super::names::Names;
use crate::model::Model;

/// Types nest this deep at most before they are passed on as they are.
const MAX_NESTING: usize = 32;

pub struct Context {
    /// With each `impl Trait` replaced by a parameter.
    pub ty: TokenStream,
    /// Those parameters, in angle brackets; empty if there are none.
    pub generics: TokenStream,
}

impl Context {
    pub fn new(model: &Model, names: &Names) -> Option<Self> {
        let written = &model.syntax.settings.context.as_ref()?.ty;
        let mut found = Parameters::default();
        let trees = opened(written.tokens.clone());
        let mut ty = found.replace(&trees, false, 0);
        if is_word(trees.first(), "impl")
            && model.states.iter().flat_map(|state| &state.hooks).any(|hook| hook.decl.is_bare())
        {
            let hooks = &names.hooks;
            found.types.last_mut()?.extend(quote!(+ #hooks));
        } else if is_word(trees.first(), "dyn") {
            // In a trait's arguments, a bare `dyn Trait` would mean `'static`.
            let is_bound = |pair: &[TokenTree]| {
                (is_symbol(pair.first(), '+') || is_word(pair.first(), "dyn")) && is_symbol(pair.get(1), '\'')
            };
            ty = if trees.windows(2).any(is_bound) { quote!((#ty)) } else { quote!((#ty + '_)) };
        }
        let all: Vec<_> = found.lifetimes.into_iter().chain(found.types).collect();
        Some(Self { ty, generics: if all.is_empty() { TokenStream::new() } else { quote!(<#(#all),*>) } })
    }
}

#[derive(Default)]
struct Parameters {
    lifetimes: Vec<TokenStream>,
    types: Vec<TokenStream>,
}

impl Parameters {
    /// `in_bound` says that `'_` must get a name, as Rust allows none in a parameter's bounds.
    fn replace(&mut self, mut trees: &[TokenTree], in_bound: bool, depth: usize) -> TokenStream {
        let (mut replaced, mut after_word) = (TokenStream::new(), false);
        while let [tree, rest @ ..] = trees {
            trees = rest;
            match tree {
                _ if depth > MAX_NESTING => replaced.extend([tree.clone()]),
                TokenTree::Ident(word) if word == "impl" => {
                    let (bounds, rest) = rest.split_at(length_of_bounds(rest));
                    let bounds = self.replace(bounds, true, depth + 1);
                    let name = format_ident!("_Context{}", "_".repeat(self.types.len()));
                    self.types.push(quote!(#name: #bounds));
                    replaced.extend(quote!(#name));
                    trees = rest;
                }
                _ if in_bound && is_symbol(Some(tree), '\'') && is_word(rest.first(), "_") => {
                    let name = syn::Lifetime::new(&format!("'context{}", self.lifetimes.len()), Span::call_site());
                    self.lifetimes.push(quote!(#name));
                    replaced.extend(quote!(#name));
                    trees = &rest[1..];
                }
                // The arguments of `Fn(…)` have lifetimes of their own.
                TokenTree::Group(group) if !(after_word && group.delimiter() == Delimiter::Parenthesis && in_bound) => {
                    let inner = self.replace(&Vec::from_iter(group.stream()), in_bound, depth + 1);
                    let mut copy = Group::new(group.delimiter(), inner);
                    copy.set_span(group.span());
                    replaced.extend([TokenTree::from(copy)]);
                }
                _ => replaced.extend([tree.clone()]),
            }
            after_word = matches!(tree, TokenTree::Ident(_));
        }
        replaced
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

/// The tokens of a type, also of one that a `macro_rules!` passed as `$ty`.
fn opened(tokens: TokenStream) -> Vec<TokenTree> {
    let trees = Vec::from_iter(tokens);
    match trees.as_slice() {
        [TokenTree::Group(group)] if group.delimiter() == Delimiter::None => opened(group.stream()),
        _ => trees,
    }
}

fn is_word(tree: Option<&TokenTree>, word: &str) -> bool {
    matches!(tree, Some(TokenTree::Ident(ident)) if ident == word)
}

fn is_symbol(tree: Option<&TokenTree>, symbol: char) -> bool {
    matches!(tree, Some(TokenTree::Punct(punct)) if punct.as_char() == symbol)
}
