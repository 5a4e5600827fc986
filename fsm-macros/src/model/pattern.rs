//! Reading and rewriting Rust patterns.
//!
//! Below the top of a pattern, a bare name is a binding if it does not begin with a capital.

use proc_macro2::Ident;
use syn::{Pat, PatIdent};

/// How many ways the `|`s of a pattern may combine, where each way must be told apart.
pub const MAX_WAYS: usize = 256;

pub fn is_binding(pat: &PatIdent) -> bool {
    let marked = pat.by_ref.is_some() || pat.mutability.is_some() || pat.subpat.is_some();
    marked || !pat.ident.to_string().starts_with(char::is_uppercase)
}

/// The patterns directly inside one.
pub fn parts(pat: &mut Pat) -> Vec<&mut Pat> {
    match pat {
        Pat::Ident(pat) => pat.subpat.iter_mut().map(|(_, pat)| &mut **pat).collect(),
        Pat::Or(pat) => pat.cases.iter_mut().collect(),
        Pat::Paren(pat) => vec![&mut pat.pat],
        Pat::Reference(pat) => vec![&mut pat.pat],
        Pat::Slice(pat) => pat.elems.iter_mut().collect(),
        Pat::Struct(pat) => pat.fields.iter_mut().map(|field| &mut *field.pat).collect(),
        Pat::Tuple(pat) => pat.elems.iter_mut().collect(),
        Pat::TupleStruct(pat) => pat.elems.iter_mut().collect(),
        _ => Vec::new(),
    }
}

/// Turns each binding into what it matches, and returns the names that were bound.
pub fn erase_bindings(pat: &mut Pat) -> Vec<Ident> {
    let mut names: Vec<_> = parts(pat).into_iter().flat_map(erase_bindings).collect();
    match pat {
        Pat::Ident(binding) if is_binding(binding) => {
            names.push(binding.ident.clone());
            let wild = || Pat::Wild(syn::PatWild { attrs: Vec::new(), underscore_token: Default::default() });
            *pat = binding.subpat.take().map_or_else(wild, |(_, matched)| *matched);
            // Only the `@` needed these, and rustc warns of needless ones on the user's own tokens.
            if let Pat::Paren(parenthesized) = pat {
                parenthesized.paren_token = Default::default();
            }
        }
        Pat::Struct(pat) => pat.fields.iter_mut().for_each(|field| field.colon_token = Some(Default::default())),
        _ => {}
    }
    names
}

/// Splits a pattern at each `|` whose sides bind names, in the order in which `match` tries them.
/// `None` if there are too many ways.
///
/// A guard may pass for only one side of `Pair(x, _) | Pair(_, x)`. Where choosing and firing are
/// apart, the action must bind by that same side.
pub fn ways(mut pat: Pat) -> Option<Vec<Pat>> {
    if erase_bindings(&mut pat.clone()).is_empty() {
        return Some(vec![pat]);
    }
    let is_or = matches!(pat, Pat::Or(_));
    let of_parts: Vec<Vec<Pat>> = parts(&mut pat).into_iter().map(|part| ways(part.clone())).collect::<Option<_>>()?;
    let mut all = vec![pat];
    if is_or {
        all = of_parts.concat();
    } else {
        for (index, choices) in of_parts.iter().enumerate().filter(|(_, choices)| choices.len() > 1) {
            if all.len() * choices.len() > MAX_WAYS {
                return None;
            }
            let with = |(whole, choice): (&Pat, &Pat)| {
                let mut whole = whole.clone();
                *parts(&mut whole).swap_remove(index) = choice.clone();
                whole
            };
            all = all.iter().flat_map(|whole| choices.iter().map(move |choice| (whole, choice))).map(with).collect();
        }
    }
    (all.len() <= MAX_WAYS).then_some(all)
}
