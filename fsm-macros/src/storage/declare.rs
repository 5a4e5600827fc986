//! The declarations of the machine's struct, its private enums and its data.

use fsm_compiler::model::{Attributes, FieldSource, ROOT, StateId};
use proc_macro2::TokenStream;
use quote::quote;

use super::derives;
use super::layout::Slot;
use super::types::Storage;
use crate::tokens::docs_or;

pub fn declarations(storage: &Storage, docs: TokenStream) -> TokenStream {
    let (model, layout, vis, machine) = (storage.model, &storage.layout, storage.vis(), storage.machine());
    let attributes = &model.source.states[ROOT].attributes;
    let (own, inner, fields) =
        (derives::for_machine(attributes), derives::for_storage(attributes), fields(storage, ROOT));
    let is_private = |node: &Slot| !matches!(node, Slot::Inside(state) if layout.is_stored_as_state_enum(*state));
    let nodes = layout.nodes().into_iter().filter(is_private).map(|node| {
        let variants = layout.variants(node).into_iter().map(|state| {
            let (ident, fields) = (storage.ident(state), self::fields(storage, state));
            quote!(#ident #fields)
        });
        let name = storage.names.node(node);
        quote!(#inner #[allow(dead_code)] enum #name { #(#variants),* })
    });
    let data = model.states.ids().filter(|state| model[*state].has_data()).map(|state| data_struct(storage, state));
    let checks = &storage.kept.checks;
    quote!(#docs #own #vis struct #machine #fields #(#nodes)* #(#data)* #checks)
}

fn fields(storage: &Storage, state: StateId) -> Option<TokenStream> {
    let slots = storage.layout.fields(state);
    let names = slots.iter().map(|slot| storage.names.field(*slot));
    let types = slots.iter().map(|slot| storage.slot_type(*slot));
    (!slots.is_empty() || state == ROOT).then(|| quote!({ #(#names: #types),* }))
}

fn data_struct(storage: &Storage, state: StateId) -> TokenStream {
    let (model, vis, name) = (storage.model, storage.vis(), storage.slot_type(Slot::Data(state)));
    let machine = &model.source.states[ROOT].attributes;
    let of_machine_data = Attributes { serde: machine.serde.clone(), ..Attributes::default() };
    let own = if state == ROOT { &of_machine_data } else { &model.source.states[state].attributes };
    let (docs, attributes) =
        (docs_or(own, &format!(" The data of `{}`.", model[state].name)), derives::for_data(machine, own));
    let fields = model[state].fields.map(|field| {
        let FieldSource { ident, ty, attributes: Attributes { all, .. } } = &model.source.fields[field];
        quote!(#all pub #ident: #ty)
    });
    quote!(#docs #[allow(dead_code, missing_docs)] #attributes #vis struct #name { #(#fields),* })
}
