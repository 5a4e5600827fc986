//! The input enum.

use fsm_compiler::model::{Attributes, DeclaredVariant, Further, InputEnum, PayloadField, ROOT};
use proc_macro2::TokenStream;
use quote::quote;

use crate::storage::Storage;
use crate::tokens::in_brackets;

/// A machine that declares no inputs gets an enum with no variants.
pub fn input_enum(storage: &Storage) -> Option<TokenStream> {
    let model = storage.model;
    let (attributes, has_docs) = match &model.source.inputs {
        InputEnum::Existing => return None,
        InputEnum::Declared(attributes) => (attributes.all.clone(), !attributes.docs.is_empty()),
        InputEnum::Unwritten => (quote!(#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]), false),
    };
    let variants = model.variants.ids().map(|variant| {
        let ident = &model.source.variants[variant].ident;
        let Some(DeclaredVariant { attributes, fields, discriminant }) = &model.source.variants[variant].declared
        else {
            return quote!(#ident);
        };
        let fields = fields.iter().map(|PayloadField { attributes: Attributes { all, .. }, name, ty, .. }| {
            let name = name.iter();
            quote!(#all #(#name:)* #ty)
        });
        let (all, payload, discriminant) =
            (&attributes.all, in_brackets(model[variant].payload, fields.collect()), discriminant.iter());
        quote!(#all #ident #payload #(= #discriminant)*)
    });
    let summary = (!has_docs).then(|| format!(" The inputs of `{}`.", model[ROOT].name)).into_iter();
    let (vis, name, generics) = (storage.vis(), &model.source.names.input_path, &model.source.generics);
    let (used, own) = (
        generics.named_in(storage.input_type()),
        Further { lifetimes: model.source.input_lifetimes.clone(), types: Vec::new() },
    );
    let (parameters, bounds) = (generics.declaration(used, &own), generics.where_clause(used, &[]));
    Some(
        quote!(#(#[doc = #summary])* #[allow(dead_code, missing_docs)] #attributes #vis enum #name #parameters #bounds { #(#variants),* }),
    )
}
