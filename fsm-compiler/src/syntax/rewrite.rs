//! Replacing runs of tokens, at any depth.

use proc_macro2::{Group, Spacing, TokenStream, TokenTree};

/// Groups deeper than this are left as they are, so that no input overflows the stack.
const MAX_NESTING: usize = 128;

/// Gets the tokens before and from one position. May say how many to take out there, and what to put in.
pub type Edit<'e> = &'e mut dyn FnMut(&[TokenTree], &[TokenTree]) -> Option<(usize, TokenStream)>;

pub fn rewrite(tokens: &TokenStream, edit: Edit) -> TokenStream {
    rewritten(tokens.clone(), edit, 0).unwrap_or_else(|| tokens.clone())
}

/// `None` if nothing changes, so that untouched groups keep the spans of their brackets.
fn rewritten(tokens: TokenStream, edit: Edit, depth: usize) -> Option<TokenStream> {
    let (trees, mut result, mut at, mut changed) = (Vec::from_iter(tokens), Vec::new(), 0, false);
    while let Some(tree) = trees.get(at) {
        let mut replacement = edit(&trees[..at], &trees[at..]);
        if let (None, TokenTree::Group(group), true) = (&replacement, tree, depth < MAX_NESTING) {
            replacement = rewritten(group.stream(), edit, depth + 1).map(|inner| (1, refilled(group, inner)));
        }
        changed |= replacement.is_some();
        match replacement {
            Some((length, tokens)) => {
                result.extend(tokens);
                at += length;
            }
            None => {
                result.push(tree.clone());
                at += 1;
            }
        }
    }
    changed.then(|| result.into_iter().collect())
}

/// The same brackets around other tokens.
pub fn refilled(group: &Group, tokens: TokenStream) -> TokenStream {
    let mut copy = Group::new(group.delimiter(), tokens);
    copy.set_span(group.span());
    TokenTree::from(copy).into()
}

pub fn is_word(tree: Option<&TokenTree>, word: &str) -> bool {
    matches!(tree, Some(TokenTree::Ident(ident)) if ident == word)
}

pub fn is_symbol(tree: Option<&TokenTree>, symbol: char) -> bool {
    matches!(tree, Some(TokenTree::Punct(punct)) if punct.as_char() == symbol)
}

pub fn is_joint(tree: Option<&TokenTree>, symbol: char) -> bool {
    matches!(tree, Some(TokenTree::Punct(it)) if it.as_char() == symbol && it.spacing() == Spacing::Joint)
}

/// Whether a name after these tokens is a field, a method, a lifetime or the tail of a path.
pub fn is_tail(before: &[TokenTree]) -> bool {
    let (last, earlier) = (before.last(), before.iter().rev().nth(1));
    let is_field = is_symbol(last, '.') && !is_symbol(earlier, '.');
    is_field || is_symbol(last, '\'') || (is_symbol(last, ':') && is_joint(earlier, ':'))
}

/// Puts other tokens in place of an identifier, at any depth.
pub fn replace_word(tokens: &TokenStream, word: &str, with: &TokenStream) -> TokenStream {
    rewrite(tokens, &mut |_, rest| super::is_word(rest.first(), word).then(|| (1, with.clone())))
}
