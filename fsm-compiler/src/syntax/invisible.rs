//! Keeps the precedence of an expression that a user's `macro_rules!` passes in.
//!
//! With `$sum` as `1 + 2`, `$sum * 2` is 6, as an invisible group holds the sum together. rustc
//! ignores that group in what a procedural macro returns, so it must become a visible one.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use syn::Expr;

use super::fragment::count_tokens;
use super::scan::MAX_CHECKED_TOKENS;

/// Groups deeper than this are left as they are, so that no input overflows the stack.
const MAX_NESTING: usize = 128;

pub fn parenthesize(tokens: TokenStream) -> TokenStream {
    rewritten(tokens.clone(), 0).unwrap_or(tokens)
}

/// `None` if nothing changes, so that untouched groups keep the spans of their brackets.
fn rewritten(tokens: TokenStream, depth: usize) -> Option<TokenStream> {
    let (mut trees, mut changed) = (Vec::from_iter(tokens), false);
    for tree in trees.iter_mut().filter(|_| depth < MAX_NESTING) {
        let TokenTree::Group(group) = tree else { continue };
        let inner = rewritten(group.stream(), depth + 1);
        if group.delimiter() == Delimiter::None && binds_loosely(group.stream()) {
            *group = Group::new(Delimiter::Parenthesis, inner.unwrap_or_else(|| group.stream()));
        } else if let Some(inner) = inner {
            let span = group.span();
            *group = Group::new(group.delimiter(), inner);
            group.set_span(span);
        } else {
            continue;
        }
        changed = true;
    }
    changed.then(|| trees.into_iter().collect())
}

/// Some types and patterns read as such expressions too, and parentheses do them no harm.
fn binds_loosely(tokens: TokenStream) -> bool {
    if count_tokens(tokens.clone()) > MAX_CHECKED_TOKENS {
        // Too long to parse safely. An item or a statement has none of these outside its brackets.
        let is_operator = |tree| matches!(tree, TokenTree::Punct(punct) if "+-*/%|&^".contains(punct.as_char()));
        let starts_item =
            |tree: TokenTree| ["let", "fn", "impl", "const", "static", "pub", "#"].contains(&tree.to_string().as_str());
        return tokens.clone().into_iter().any(is_operator) && !tokens.into_iter().next().is_some_and(starts_item);
    }
    matches!(
        syn::parse2(tokens),
        Ok(Expr::Binary(_)
            | Expr::Cast(_)
            | Expr::Closure(_)
            | Expr::Range(_)
            | Expr::Reference(_)
            | Expr::Unary(_)
            | Expr::If(_)
            | Expr::Match(_))
    )
}
