//! A part's `const` fields. Each use has a Rust constant for each.

use proc_macro2::{Ident, Literal, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};

use super::scope::{Scope, with_heads};
use crate::syntax::time::{has_unit, nanoseconds};
use crate::syntax::{Field, Rust, plain_name};

pub struct Constant {
    pub name: Ident,
    pub item: Ident,
    value: Option<Rust>,
    /// Whether it depends on a generic parameter, and so belongs to the machine's `impl`.
    pub is_associated: bool,
}

/// What the parts' code needs beside the machine, and in its `impl`.
#[derive(Default)]
pub struct Items {
    pub free: TokenStream,
    pub associated: TokenStream,
}

impl Constant {
    /// What stands for its `name` where no `use` can. A literal stays one, so that proofs can read it.
    pub fn in_place_of(&self, name: &Ident, scope: &Scope) -> TokenStream {
        let mut item = self.item.clone();
        item.set_span(name.span());
        match self.value.as_ref().and_then(|value| Some((value, value.lone()?))) {
            Some((value, literal @ TokenTree::Literal(_))) if duration(value).is_none() => literal.into(),
            Some((value, parameter)) if scope.is_generic(value) => parameter.into(),
            _ if self.is_associated => quote!(Self::#item),
            _ => item.into_token_stream(),
        }
    }
}

impl Scope {
    pub(super) fn constant(&self, name: &Ident) -> Option<&Constant> {
        self.constants.iter().find(|constant| constant.name == *name)
    }

    /// Each comes with the value that the use gives it, if it does. That is written in the `outer` scope.
    pub(super) fn add_constants(&mut self, fields: Vec<(Field, Option<Rust>)>, outer: &Self, items: &mut Items) {
        for (Field { name, default, .. }, given) in &fields {
            let value = given.clone().or_else(|| default.as_ref().map(|default| self.with_associated(default)));
            let is_associated = value.as_ref().is_some_and(|value| self.is_generic(value) || value.mentions("Self"));
            let item =
                format_ident!("{}", format!("{}_{}", self.stem, plain_name(name)).to_uppercase(), span = name.span());
            self.constants.push(Constant { name: name.clone(), item, value, is_associated });
        }
        for (nth, (Field { attrs, ty, .. }, given)) in fields.into_iter().enumerate() {
            let (ty, Constant { item, value, is_associated, .. }) = (self.ty(&ty), &self.constants[nth]);
            let Some(value) = value else { continue };
            let prefix = if given.is_some() { outer } else { &*self }.prefix(value, &[], &mut |_| item.clone());
            let value = duration(value)
                .unwrap_or_else(|| if prefix.is_empty() { quote!(#value) } else { quote!({ #prefix #value }) });
            let constant = quote!(#(#attrs)* #[allow(dead_code)] const #item: #ty = #value;);
            if *is_associated { &mut items.associated } else { &mut items.free }.extend(constant);
        }
    }

    /// No `use` can name a constant of an `impl`, so code has those written out.
    pub(super) fn with_associated(&self, code: &Rust) -> Rust {
        if !self.constants.iter().any(|it| it.is_associated && code.mentions(&plain_name(&it.name))) {
            return code.clone();
        }
        let associated = |name: &Ident| self.constant(name).filter(|constant| constant.is_associated);
        Rust::new(with_heads(&code.tokens, &mut |name, _| Some(associated(name)?.in_place_of(name, self))), code.place)
    }

    /// If the code is just the name of a constant that is a literal: that literal.
    pub(super) fn literal_for(&self, code: &Rust) -> Option<&Rust> {
        let TokenTree::Ident(name) = code.lone()? else { return None };
        self.constant(&name)?.value.as_ref().filter(|value| matches!(value.lone(), Some(TokenTree::Literal(_))))
    }
}

/// `200ms` as Rust.
fn duration(value: &Rust) -> Option<TokenStream> {
    let TokenTree::Literal(literal) = value.lone()? else { return None };
    let (span, literal) = (literal.span(), Some(syn::Lit::new(literal)).filter(has_unit)?);
    let nanoseconds = Literal::u64_unsuffixed(nanoseconds(&literal).ok()?);
    Some(quote_spanned!(span=> ::core::time::Duration::from_nanos(#nanoseconds)))
}
