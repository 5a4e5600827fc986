//! The declarations of the machine's struct, its private enums and its data.

use fsm_compiler::lower::{Clock, Moment};
use fsm_compiler::model::{Attributes, Depth, FieldSource, Parameters, Query, ROOT, StateId};
use proc_macro2::TokenStream;
use quote::quote;

use super::derives;
use super::layout::{Slot, Variant};
use super::types::Storage;
use crate::tokens::{docs_or, number};

pub fn declarations(storage: &Storage, docs: TokenStream) -> TokenStream {
    let (model, layout, vis, machine) = (storage.model, &storage.layout, storage.vis(), storage.machine());
    let attributes = &model.source.states[ROOT].attributes;
    let (own, inner) = (derives::for_machine(attributes), derives::for_storage(attributes));
    let is_private = |node: &Slot| !matches!(node, Slot::Inside(state) if layout.is_stored_as_state_enum(*state));
    let nodes = layout.nodes().into_iter().filter(is_private).map(|node| {
        let (variants, name) = (layout.variants(node), storage.names.node(node));
        let tag = has_own_tag(storage, &variants).then(|| quote!(#[repr(u8)]));
        let variants = variants.into_iter().map(|variant| {
            let fields = (!variant.fields.is_empty()).then(|| fields(storage, &variant.fields));
            let name = storage.names.variant(variant);
            quote!(#name #fields)
        });
        let parameters = storage.declared_parameters(node);
        quote!(#inner #[allow(dead_code)] #tag enum #name #parameters { #(#variants),* })
    });
    let data = model.states.ids().filter(|state| model[*state].has_data()).map(|state| data_struct(storage, state));
    let history = layout.fields(ROOT).contains(&Slot::History).then(|| history_struct(storage, &inner));
    let (cooldowns, answers) = (cooldowns_struct(storage, &inner), answers_struct(storage));
    let (checks, fields) = (&storage.kept.checks, fields(storage, layout.fields(ROOT)));
    let (parameters, bounds) =
        (model.source.generics.with_defaults(), model.source.generics.where_clause(Parameters::ALL, &[]));
    quote!(#docs #own #vis struct #machine #parameters #bounds #fields #(#nodes)* #history #cooldowns #answers #(#data)* #checks)
}

/// rustc would hide the tag in a spare value of a field, which takes four more instructions to read. That is
/// worth some padding in an enum that each frame jumps on, unless it holds others, whose padding would add up.
fn has_own_tag(storage: &Storage, variants: &[&Variant]) -> bool {
    let fields = || variants.iter().flat_map(|variant| &variant.fields);
    let mut states = variants.iter().flat_map(|variant| &variant.states);
    variants.len() > 2
        && storage.layout.is_flat(variants[0].node)
        && !fields().any(|slot| matches!(slot, Slot::Inside(_)))
        && states.any(|state| !storage.program.routine(*state, Moment::Update).is_empty())
}

fn fields(storage: &Storage, slots: &[Slot]) -> TokenStream {
    let names = slots.iter().map(|slot| storage.names.field(*slot));
    let types = slots.iter().map(|slot| storage.field_type(*slot));
    let attributes = slots.iter().map(|slot| (*slot == Slot::Tag).then(|| derives::for_tag(storage.model)));
    quote!({ #(#attributes #names: #types),* })
}

fn history_struct(storage: &Storage, derives: &TokenStream) -> TokenStream {
    let (model, hidden, name, id) =
        (storage.model, &storage.runtime.hidden, &storage.names.history_type, storage.id_type());
    let fields = model.remembering().map(|state| {
        let width = number(if model[state].memory == Some(Depth::Deep) { model.width(state) } else { 1 });
        let field = storage.names.memory(state);
        quote!(#field: #hidden::Memory<#id, #width>)
    });
    quote!(#derives struct #name { #(#fields),* })
}

fn cooldowns_struct(storage: &Storage, derives: &TokenStream) -> Option<TokenStream> {
    let (name, states) = (storage.slot_type(Slot::Cooldowns), Vec::from_iter(storage.model.cooling()));
    let fields = states.iter().map(|state| storage.names.memory(*state));
    let types = states.iter().map(|state| storage.slot_type(Slot::Clock(Clock::Cooldown(*state))));
    (!states.is_empty()).then(|| quote!(#derives struct #name { #(#fields: #types),* }))
}

fn answers_struct(storage: &Storage) -> Option<TokenStream> {
    let (name, answers) = (storage.slot_type(Slot::Answers), &storage.model.source.names.answers);
    let types = answers.keys().map(|query| if let Query::Is(_) = query { quote!(bool) } else { storage.time_type() });
    let fields = answers.values();
    (!answers.is_empty()).then(|| quote!(#[derive(::core::default::Default)] #[allow(dead_code, non_snake_case)] struct #name { #(#fields: #types),* }))
}

fn data_struct(storage: &Storage, state: StateId) -> TokenStream {
    let (model, vis, name) = (storage.model, storage.vis(), &storage.model.source.names.states[state].data_type);
    let parameters = storage.declared_parameters(Slot::Data(state));
    let machine = &model.source.states[ROOT].attributes;
    let of_machine_data = Attributes { serde: machine.serde.clone(), ..Attributes::default() };
    let own = if state == ROOT { &of_machine_data } else { &model.source.states[state].attributes };
    let (docs, attributes) =
        (docs_or(own, &format!(" The data of `{}`.", model[state].name)), derives::for_data(machine, own));
    let fields = model[state].fields.map(|field| {
        let FieldSource { ident, ty, attributes: Attributes { all, .. }, .. } = &model.source.fields[field];
        quote!(#all pub #ident: #ty)
    });
    quote!(#docs #[allow(dead_code, missing_docs)] #attributes #vis struct #name #parameters { #(#fields),* })
}
