//! A pattern as Rust, in the forms that generated code needs.
//!
//! No form drops a bare name, as that may be a constant or a variant whatever it looks like.

use std::collections::BTreeSet;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{Pat, PatIdent};

use crate::model::Bound;
use crate::syntax::plain_name;

pub struct WrittenPattern {
    /// As written, but each variant without a payload is a path, and cannot be taken for a binding.
    pub(crate) pat: Pat,
    pub(crate) input_path: TokenStream,
    /// Its names that the guard reads, and those that the rest of the rule does.
    pub(crate) of_guard: BTreeSet<String>,
    pub(crate) of_firing: BTreeSet<String>,
    /// Whether it has a bare name that looks like a binding, so that matching it may move a payload.
    pub may_move: bool,
    /// Whether it has a `&`, which Rust forbids in a pattern that is matched through a reference.
    pub has_reference: bool,
    /// Whether an input without a payload may be a constant, which Rust does not match through a reference.
    pub(crate) may_name_constants: bool,
}

/// The code that a copy of a pattern binds its names for.
#[derive(Clone, Copy)]
pub struct Usage {
    pub guard: bool,
    pub firing: bool,
}

/// The names in a pattern, and how they are written.
#[derive(Default)]
pub struct Names {
    /// Those that are marked as bindings, or look like them.
    pub bound: BTreeSet<String>,
    /// The bare ones that begin with a capital.
    pub others: BTreeSet<String>,
    pub has_bare_binding: bool,
    pub has_reference: bool,
    pub moves: bool,
    pub borrows: bool,
    pub mutates: bool,
    pub has_sides: bool,
}

impl Names {
    pub fn of(pat: &mut Pat) -> Self {
        let mut names = Self::default();
        names.add(pat, false);
        names
    }

    fn add(&mut self, pat: &mut Pat, in_a_side: bool) {
        match pat {
            Pat::Ident(name) if is_marked(name) || looks_bound(&name.ident) => {
                self.bound.insert(plain_name(&name.ident));
                self.has_bare_binding |= !is_marked(name);
                self.has_sides |= in_a_side;
                *match (name.by_ref, name.mutability) {
                    (None, _) => &mut self.moves,
                    (Some(_), None) => &mut self.borrows,
                    (Some(_), Some(_)) => &mut self.mutates,
                } = true;
            }
            Pat::Ident(name) => _ = self.others.insert(plain_name(&name.ident)),
            Pat::Reference(_) => self.has_reference = true,
            _ => {}
        }
        let in_a_side = in_a_side || matches!(pat, Pat::Or(_));
        parts(pat).into_iter().for_each(|part| self.add(part, in_a_side));
    }
}

/// The names that a pattern binds, going by their looks, each once.
pub fn bindings(pat: &Pat) -> Vec<Bound> {
    fn add(pat: &mut Pat, found: &mut Vec<Bound>) {
        if let Pat::Ident(name) = pat
            && (is_marked(name) || looks_bound(&name.ident))
            && found.iter().all(|other| other.name != name.ident)
        {
            found.push(Bound {
                name: name.ident.clone(),
                is_mutable: name.mutability.is_some() && name.by_ref.is_none(),
            });
        }
        parts(pat).into_iter().for_each(|part| add(part, found));
    }
    let mut found = Vec::new();
    add(&mut pat.clone(), &mut found);
    found
}

impl WrittenPattern {
    /// Binds as the user wrote it. Without the firing code, nothing is `mut`.
    pub fn binding(&self, usage: Usage) -> TokenStream {
        let mut pat = self.pat.clone();
        each_part(&mut pat, &|pat| {
            let Pat::Ident(binding) = pat else { return };
            let name = plain_name(&binding.ident);
            let of_guard = self.of_guard.contains(&name);
            // A name that nothing reads is shown to rustc once, so that it warns once.
            let is_shown = usage.guard && of_guard || usage.firing && (self.of_firing.contains(&name) || !of_guard);
            if !is_shown && (is_marked(binding) || self.may_bind(&binding.ident)) {
                hide(&mut binding.ident);
            }
            binding.mutability = binding.mutability.filter(|_| usage.firing);
        });
        self.qualified(&pat, false)
    }

    /// For an input that has matched already. What only the guard reads stays where it is.
    pub fn binding_for_firing_alone(&self) -> TokenStream {
        let mut pat = self.pat.clone();
        each_part(&mut pat, &|pat| match pat {
            Pat::Ident(name)
                if [plain_name(&name.ident)]
                    .iter()
                    .all(|it| self.of_guard.contains(it) && !self.of_firing.contains(it)) =>
            {
                *pat = name.subpat.take().map_or_else(wild, |(_, matched)| *matched);
            }
            Pat::Struct(pat) => spell_out_labels(pat),
            _ => {}
        });
        self.qualified(&pat, false)
    }

    /// Only tests an input, unless it [`may_move`](Self::may_move).
    pub fn testing(&self) -> TokenStream {
        self.qualified(&self.for_testing(), false)
    }

    /// Only tests a reference to an input. It is no valid pattern if it [`has_reference`](Self::has_reference).
    pub fn testing_a_reference(&self) -> TokenStream {
        self.qualified(&self.for_testing(), self.may_name_constants)
    }

    fn for_testing(&self) -> Pat {
        without_marks(self.pat.clone(), &|name| self.may_bind(name))
    }

    /// A name that the rule's code reads may bind, whatever it looks like.
    fn may_bind(&self, name: &Ident) -> bool {
        looks_bound(name) || [&self.of_guard, &self.of_firing].iter().any(|read| read.contains(&plain_name(name)))
    }

    /// With the input enum's name before each variant.
    fn qualified(&self, pat: &Pat, units_are_borrowed: bool) -> TokenStream {
        let inputs = &self.input_path;
        match pat {
            Pat::Wild(_) => pat.to_token_stream(),
            Pat::Or(pat) => {
                let cases = pat.cases.iter().map(|case| self.qualified(case, units_are_borrowed));
                quote!(#(#cases)|*)
            }
            Pat::Paren(pat) => {
                let inner = self.qualified(&pat.pat, units_are_borrowed);
                quote!((#inner))
            }
            Pat::Ident(PatIdent { by_ref, mutability, ident, subpat: Some((_, matched)), .. }) => {
                let matched = self.qualified(matched, units_are_borrowed);
                quote!(#by_ref #mutability #ident @ #matched)
            }
            Pat::Path(_) if units_are_borrowed => quote!(&#inputs::#pat),
            _ => quote!(#inputs::#pat),
        }
    }
}

/// Whether `ref`, `mut` or `@` proves that a name binds.
pub(super) fn is_marked(pat: &PatIdent) -> bool {
    pat.by_ref.is_some() || pat.mutability.is_some() || pat.subpat.is_some()
}

pub(super) fn looks_bound(name: &Ident) -> bool {
    !plain_name(name).starts_with(char::is_uppercase)
}

/// Gives a binding the macro's own hygiene: the user's code does not see it, and rustc does not warn of it.
fn hide(name: &mut Ident) {
    name.set_span(Span::call_site());
}

/// The pattern without `ref`, `mut` and `@`, so that it binds nothing but its bare names. It hides those that `may_bind`.
pub(super) fn without_marks(mut pat: Pat, may_bind: &dyn Fn(&Ident) -> bool) -> Pat {
    each_part(&mut pat, &|pat| {
        match pat {
            Pat::Ident(binding) if is_marked(binding) => {
                *pat = binding.subpat.take().map_or_else(wild, |(_, matched)| *matched);
            }
            Pat::Ident(binding) if may_bind(&binding.ident) => return hide(&mut binding.ident),
            Pat::Struct(pat) => return spell_out_labels(pat),
            _ => return,
        }
        // Only the mark needed these, and rustc warns of needless ones on the user's own tokens.
        if let Pat::Paren(parenthesized) = pat {
            parenthesized.paren_token = Default::default();
        }
    });
    pat
}

fn wild() -> Pat {
    Pat::Wild(syn::PatWild { attrs: Vec::new(), underscore_token: Default::default() })
}

/// A field that has lost its name needs its label.
fn spell_out_labels(pat: &mut syn::PatStruct) {
    let nameless = pat.fields.iter_mut().filter(|field| !matches!(*field.pat, Pat::Ident(_)));
    nameless.for_each(|field| field.colon_token = Some(Default::default()));
}

/// Changes a pattern from the inside out.
fn each_part(pat: &mut Pat, change: &dyn Fn(&mut Pat)) {
    parts(pat).into_iter().for_each(|part| each_part(part, change));
    change(pat);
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
