//! The patterns and values of the storage's enums.

use fsm_compiler::model::{Payload, ROOT, StateId, VariantId};
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::quote;

use super::layout::{Slot, Variant};
use super::types::Storage;
use crate::tokens::{none, some};

impl Storage<'_> {
    /// Matches every input of one variant.
    pub fn variant_pattern(&self, variant: VariantId) -> TokenStream {
        let (path, ident) = (&self.model.source.names.input_path, &self.model.source.variants[variant].ident);
        let rest = (self.model[variant].payload != Payload::Nothing).then(|| quote!({ .. }));
        quote!(#path::#ident #rest)
    }
    /// Matches a variant, and binds some of its fields.
    pub fn pattern(&self, variant: &Variant, bound: &[Slot]) -> TokenStream {
        let (node, name) = (self.names.node(variant.node), self.names.variant(variant));
        if variant.fields.is_empty() {
            return quote!(#node::#name);
        }
        let rest = (bound.len() < variant.fields.len()).then(|| quote!(..));
        let bound = bound.iter().map(|slot| self.names.slot(*slot));
        quote!(#node::#name { #(#bound,)* #rest })
    }

    /// Matches any of the variants.
    pub fn patterns(&self, variants: &[&Variant], bound: &[Slot]) -> TokenStream {
        let each = variants.iter().map(|variant| self.pattern(variant, bound));
        quote!(#(#each)|*)
    }

    /// A variant with all its fields, under a `name` that may be the user's own token.
    pub fn value(&self, variant: &Variant, name: &Ident, parts: &[(Slot, TokenStream)]) -> TokenStream {
        let (node, fields) = (self.names.node(variant.node), (!parts.is_empty()).then(|| self.struct_fields(parts)));
        quote!(#node::#name #fields)
    }

    pub fn struct_fields(&self, parts: &[(Slot, TokenStream)]) -> TokenStream {
        let fields = parts.iter().map(|(slot, value)| {
            let (field, mut trees) = (self.names.field(*slot), value.clone().into_iter());
            let is_same =
                matches!(trees.next(), Some(TokenTree::Ident(name)) if name == *field) && trees.next().is_none();
            if is_same { value.clone() } else { quote!(#field: #value) }
        });
        quote!({ #(#fields),* })
    }

    /// Whether a state is active, as one operand. It looks only at the fields of `self` in which the state lies.
    pub fn is_active(&self, state: StateId) -> TokenStream {
        let (hidden, layout, names) = (&self.runtime.hidden, &self.layout, &self.names);
        let mut state = layout.holder(state);
        if state == ROOT {
            return quote!(true);
        }
        let mut pattern = self.patterns(&layout.variants_of(state), &[]);
        loop {
            let node = layout.node_of(state);
            let (Slot::Inside(owner) | Slot::Top(owner)) = node else { return quote!(false) };
            let stack = |top| (names.field(Slot::Stack(owner)), quote!(#hidden::Stack { top: #top, .. }));
            let mut fields =
                vec![if node == Slot::Top(owner) { stack(some(&pattern)) } else { (names.field(node), pattern) }];
            fields.extend((node == Slot::Inside(owner) && layout.has_stack(owner)).then(|| stack(none())));
            let (fields, patterns): (Vec<_>, Vec<_>) = fields.into_iter().unzip();
            state = layout.holder(owner);
            if state == ROOT && fields.len() == 1 {
                return quote!(#(::core::matches!(self.#fields, #patterns))*);
            } else if state == ROOT {
                return quote!(::core::matches!((#(&self.#fields),*), (#(#patterns),*)));
            }
            let each = layout.variants_of(state).into_iter().map(|variant| {
                let (ty, variant) = (names.node(variant.node), names.variant(variant));
                quote!(#ty::#variant { #(#fields: #patterns,)* .. })
            });
            pattern = quote!(#(#each)|*);
        }
    }
}
