//! The declarations of the machine's struct, its private enums, its data and its inputs.

use proc_macro2::{Group, TokenStream};
use quote::{ToTokens, quote};

use super::derives::Derives;
use super::layout::Slot;
use super::names::is_usable;
use super::{Plan, docs, number};
use crate::model::{Depth, ROOT, StateId};
use crate::syntax::{self, Attr, Inputs};

impl Plan<'_> {
    pub fn slot_type(&self, slot: Slot) -> TokenStream {
        let (names, hidden) = (&self.names, &self.hidden);
        match slot {
            Slot::Inside(_) | Slot::Top(_) => names.node(slot).to_token_stream(),
            Slot::Data(state) => names.data_type(state).to_token_stream(),
            Slot::Lock(_) | Slot::Timer(_) => self.clock_type(slot),
            Slot::Kept => self.kept_type(),
            Slot::Context => self.context.as_ref().map_or(quote!(()), |context| context.elided.ty.clone()),
            Slot::Stack(state) => {
                let overlay = names.node(Slot::Top(state));
                let below = number(self.model[state].stack - 1);
                quote!(#hidden::Stack<#overlay, #below>)
            }
            Slot::Memory(state) => {
                let id = &names.state_id;
                let width =
                    number(if self.model[state].memory == Some(Depth::Deep) { self.model.width(state) } else { 1 });
                quote!(#hidden::Memory<#id, #width>)
            }
            Slot::Run => {
                let (inputs, queue) = (&names.input_type, number(self.queue));
                quote!(#hidden::Run<#inputs, #queue>)
            }
        }
    }

    /// What a stack, a memory or the kept inputs start as.
    pub fn empty_value(&self, slot: Slot) -> TokenStream {
        let hidden = &self.hidden;
        match slot {
            Slot::Stack(_) => quote!(#hidden::Stack::EMPTY),
            Slot::Memory(_) => quote!(#hidden::Memory::EMPTY),
            _ => quote!(#hidden::Kept::empty(Self::DEFER_ITEMS)),
        }
    }

    fn field_list(&self, state: StateId) -> Option<TokenStream> {
        let slots = self.layout.fields(state);
        let names = slots.iter().map(|slot| self.names.field(*slot));
        let types = slots.iter().map(|slot| self.slot_type(*slot));
        (!slots.is_empty() || state == ROOT).then(|| quote!({ #(#names: #types),* }))
    }

    pub fn storage(&self) -> TokenStream {
        let (vis, machine, model) = (self.vis, &self.names.machine, self.model);
        let docs = self.machine_docs();
        let attrs = self.derives.for_machine();
        let fields = self.field_list(ROOT);
        let derives = self.derives.for_storage();
        let is_private =
            |node: &Slot| !matches!(node, Slot::Inside(state) if self.layout.is_stored_as_state_enum(*state));
        let nodes = self.layout.nodes().filter(is_private).map(|node| {
            let (name, variants) = (self.names.node(node), self.layout.variants(node));
            let idents = variants.iter().map(|state| &model[*state].ident);
            let fields = variants.iter().map(|state| self.field_list(*state));
            quote!(#derives #[allow(dead_code)] enum #name { #(#idents #fields),* })
        });
        let data =
            model.subtree(ROOT).filter(|state| !model[*state].fields.is_empty()).map(|state| self.data_struct(state));
        quote!(#docs #attrs #vis struct #machine #fields #(#nodes)* #(#data)*)
    }

    fn data_struct(&self, state: StateId) -> TokenStream {
        let (this, vis, name) = (&self.model[state], self.vis, self.names.data_type(state));
        let summary = format!(" The data of `{}`.", this.name);
        let (docs, attrs) = match state {
            ROOT => (docs::or(&[], &summary), self.derives.for_machine_data()),
            _ => (docs::or(&this.decl.attrs, &summary), self.derives.for_data(&Derives::of(&this.decl.attrs))),
        };
        let fields = this.fields.iter().map(|syntax::Field { attrs, name, ty, .. }| {
            let attrs = passed_on(attrs);
            quote!(#attrs pub #name: #ty)
        });
        quote!(#docs #[allow(dead_code, missing_docs)] #attrs #vis struct #name { #(#fields),* })
    }

    /// The input enum. A machine that declares no inputs gets one with no variants.
    pub fn input_enum(&self) -> Option<TokenStream> {
        let attrs = match &self.model.syntax.settings.inputs {
            Some(Inputs::Existing(ty)) if is_usable(ty) => return None,
            Some(Inputs::Generated { attrs, .. }) => attrs.as_slice(),
            _ => &[],
        };
        let variants = self.model.inputs.variants.iter().map(|variant| {
            let (ident, Some(decl)) = (&variant.ident, variant.decl) else { return variant.ident.to_token_stream() };
            let payload = decl.payload.as_ref().map(|(brackets, fields)| {
                let fields = fields.iter().map(|syntax::PayloadField { attrs, name, ty }| {
                    let name = name.iter();
                    quote!(#(#attrs)* #(#name:)* #ty)
                });
                Group::new(*brackets, quote!(#(#fields),*))
            });
            let (attrs, discriminant) = (passed_on(&decl.attrs), decl.discriminant.iter());
            quote!(#attrs #ident #payload #(= #discriminant)*)
        });
        let summary = format!(" The inputs of `{}`.", self.model[ROOT].name);
        let summary = (!attrs.iter().any(Attr::is_doc)).then_some(summary).into_iter();
        let attrs = match self.model.syntax.settings.inputs {
            Some(_) => passed_on(attrs),
            None => quote!(#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]),
        };
        let (vis, name) = (self.vis, &self.names.input_type);
        Some(quote!(#(#[doc = #summary])* #[allow(dead_code, missing_docs)] #attrs #vis enum #name { #(#variants),* }))
    }
}

fn passed_on(attrs: &[Attr]) -> TokenStream {
    let attrs = attrs.iter().filter(|attr| !matches!(attr.name.as_str(), "fsm" | "cfg"));
    quote!(#(#attrs)*)
}
