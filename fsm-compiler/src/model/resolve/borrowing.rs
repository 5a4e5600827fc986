//! The type of the inputs, which may borrow.
//!
//! A machine has no lifetime for them, so what it keeps or raises has the type with `'static`.

use proc_macro2::{Ident, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Member, Pat};

use super::Resolver;
use crate::diagnostics::Place;
use crate::model::pattern::parts;
use crate::model::{Generics, KeptVariant, Parameters, VariantId};
use crate::syntax::{Rust, is_symbol, is_word, plain_name, rewrite};

const OWN_IT: &str = "give the variant a payload that it owns, or copy what is needed into a state's data";

impl Resolver<'_, '_> {
    /// The generated enum takes the lifetimes and the machine's parameters that its variants name.
    pub(super) fn type_declared_inputs(&mut self, lifetimes: &[syn::Lifetime]) {
        let mut own = syn::Generics::default();
        for lifetime in lifetimes {
            if self.model.source.generics.has(&lifetime.to_string())
                || own.lifetimes().any(|it| it.lifetime == *lifetime)
            {
                self.diagnostics.error(
                    &lifetime.ident,
                    format!("the lifetime `{lifetime}` is declared twice"),
                    "rename one",
                );
            } else {
                own.params.push(syn::GenericParam::Lifetime(syn::LifetimeParam::new(lifetime.clone())));
            }
        }
        let (source, own) = (&mut self.model.source, Generics::new(&own));
        let (mut used_lifetimes, mut used, mut borrowed) = (Parameters::NONE, Parameters::NONE, Parameters::NONE);
        for variant in source.variants.ids() {
            for field in source.variants[variant].declared.iter().flat_map(|declared| &declared.fields) {
                let (lifetimes, parameters) = (own.named_in(&field.ty), source.generics.named_in(&field.ty));
                (used_lifetimes, used) = (used_lifetimes.and(lifetimes), used.and(parameters));
                if lifetimes != Parameters::NONE {
                    (self.model.variants[variant].borrows, borrowed) = (true, borrowed.and(parameters));
                }
            }
        }
        source.generics.make_static(borrowed);
        source.input_lifetimes = own.each_argument(used_lifetimes);
        source.inputs_borrow = !source.input_lifetimes.is_empty();
        let [stored, lent] = [quote!('static), quote!('_)].map(|lifetime| {
            let (name, lifetimes) = (&source.names.input_path, vec![lifetime; source.input_lifetimes.len()]);
            let arguments = source.generics.arguments(used, &lifetimes);
            quote!(#name #arguments)
        });
        (source.names.input_type, source.names.lent_input_type) = (stored, lent);
    }

    /// Returns whether the type can be used.
    pub(super) fn type_existing_inputs(&mut self, ty: &Rust) -> bool {
        let (source, mut borrows) = (&mut self.model.source, false);
        let stored = rewrite(&ty.tokens, &mut |before, rest| {
            let is_elided = is_symbol(before.last(), '\'') && is_word(rest.first(), "_");
            borrows |= is_elided;
            is_elided.then(|| (1, TokenTree::from(Ident::new("static", rest[0].span())).into()))
        });
        if Rust::new(stored.clone(), ty.place).mentions("_") {
            self.diagnostics.error(ty.place, "the type of the inputs cannot have `_` in it", "write the type out");
            return false;
        } else if borrows {
            source.generics.make_static(source.generics.named_in(&stored));
        }
        (source.names.input_type, source.names.lent_input_type) = (stored, ty.tokens.to_token_stream());
        source.inputs_borrow = borrows;
        true
    }

    pub(super) fn check_raised(&mut self, variant: VariantId, name: &Ident) -> Option<()> {
        if self.model[variant].borrows {
            return self.broken(name, format!("`{name}` borrows its payload, so it cannot be raised"), OWN_IT);
        }
        Some(())
    }

    /// If a raised payload of the user's enum borrows, this has rustc say so at the `raise`.
    pub(super) fn own_raised(&self, input: &mut Rust, name: &Ident) {
        if self.model.source.inputs_borrow && self.model.has_open_inputs {
            let ty = &self.model.source.names.input_type;
            input.tokens = quote_spanned!(name.span()=> ::core::convert::identity::<#ty>(#input));
        }
    }

    /// Notes how to build each input that a `defer` keeps anew. If one of the user's enum borrows, rustc says so there.
    pub(super) fn check_kept(&mut self, pat: &mut Pat, place: Place) -> Option<()> {
        let named = |member: &Member| if let Member::Named(name) = member { Some(name.clone()) } else { None };
        let (path, written) = match pat {
            _ if !self.model.source.inputs_borrow => return Some(()),
            Pat::Wild(_) => {
                return self.broken(
                    place,
                    "`_` would keep the inputs that borrow, too",
                    "name the inputs that are to be kept",
                );
            }
            Pat::Path(pat) => (&pat.path, Some(Vec::new())),
            Pat::TupleStruct(pat) => {
                (&pat.path, pat.elems.iter().map(|field| (!matches!(field, Pat::Rest(_))).then_some(None)).collect())
            }
            Pat::Struct(pat) => {
                (&pat.path, pat.rest.is_none().then(|| pat.fields.iter().map(|it| named(&it.member)).collect()))
            }
            _ => return parts(pat).into_iter().try_for_each(|part| self.check_kept(part, place)),
        };
        let name = path.get_ident()?;
        let variant = *self.variants.get(&plain_name(name))?;
        let declared = self.model.source.variants[variant].declared.as_ref();
        let Some(fields) = declared.map(|it| it.fields.iter().map(|field| field.name.clone()).collect()).or(written)
        else {
            let cause = format!("to keep `{name}` from inputs that borrow, the pattern must show each of its fields");
            return self.broken(name, cause, "write a `_` for each, in place of `..`");
        };
        if self.model[variant].borrows {
            return self.broken(name, format!("`{name}` borrows its payload, so it cannot be kept"), OWN_IT);
        }
        self.model.source.variants[variant].kept = Some(KeptVariant { span: name.span(), fields });
        Some(())
    }
}
