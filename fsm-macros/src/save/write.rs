//! `Serialize`: shows the runtime all of a machine.

use fsm_compiler::model::{Further, Parameters, ROOT, StateId};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::fields::Reading;
use super::labels;
use super::tables::{numbered, save_module};
use crate::body::{Body, Helpers, Layers, Visit};
use crate::steps::reading;
use crate::storage::{Slot, Storage};
use crate::tokens::{none, option_of, some};

pub fn impls<'p>(helpers: &'p Helpers<'p>, bounds: &[TokenStream]) -> TokenStream {
    let (storage, model, body) = (helpers.storage, helpers.storage.model, &mut helpers.method(false));
    let (save, machine, paused, see) =
        (save_module(storage), storage.machine_type(), &storage.names.locals.paused, &storage.names.locals.see);
    let around = |body: &mut Body, chain: &[StateId], inside| {
        chain.iter().rev().map(|it| record(body, *it)).chain([inside]).collect()
    };
    let states = Visit::new(Layers::BottomUp, &|_| 1, &around).state(body, ROOT);
    let histories = model.remembering().next().map(|_| {
        let (history, place) = (storage.names.field(Slot::History), option_of(&storage.id_type()));
        let (states, memories) =
            (model.remembering().map(numbered), model.remembering().map(|it| storage.names.memory(it)));
        quote! {
            fn histories(&self, #see: &mut dyn ::core::ops::FnMut(usize, &[#place])) {
                #(#see(#states, self.#history.#memories.places());)*
            }
        }
    });
    let kept = if storage.program.keepers.is_empty() {
        quote!(
            type Kept = ();
        )
    } else {
        let (inputs, kept) = (storage.input_type(), storage.names.field(Slot::Kept));
        quote! {
            type Kept = #inputs;
            fn kept(&self, #see: &mut dyn ::core::ops::FnMut(usize, &#inputs, #save::Stamp)) {
                self.#kept.visit(&Self::__DEFER_ITEMS, #see);
            }
        }
    };
    let [store, serialize] = [quote!(Store), quote!(serde::Serialize)]
        .map(|it| storage.header(&quote!(#save::#it for #machine), &Further::default(), bounds));
    let (any_data, declaration) = any_data(storage, bounds);
    let write = serialize_method(storage, &quote!(#save::serialize(self, sink)));
    quote! {
        #declaration
        #store {
            type Data<'__machine> = #any_data where Self: '__machine;
            fn states<'__machine>(&'__machine self, #see: #save::Sink<'_, #any_data>) {
                let #paused = false;
                #states
            }
            #histories
            #kept
        }
        #serialize { #write }
    }
}

fn serialize_method(storage: &Storage, code: &TokenStream) -> TokenStream {
    let save = save_module(storage);
    quote! {
        fn serialize<__Sink: #save::serde::Serializer>(&self, sink: __Sink) -> ::core::result::Result<__Sink::Ok, __Sink::Error> {
            #code
        }
    }
}

fn any_data_name(storage: &Storage) -> Ident {
    storage.names.private_type("AnyData")
}

/// The enum that lends the data of any one state, and its declaration.
fn any_data(storage: &Storage, bounds: &[TokenStream]) -> (TokenStream, TokenStream) {
    let (model, save, name, vis) = (storage.model, save_module(storage), any_data_name(storage), storage.vis());
    let (generics, lent) =
        (&model.source.generics, &Further { lifetimes: vec![quote!('__machine)], types: Vec::new() });
    let with_data = Vec::from_iter(model.states.ids().filter(|state| model[*state].has_data()));
    let variants = Vec::from_iter(with_data.iter().map(|state| variant(storage, *state)));
    let (types, arguments) = (
        with_data.iter().map(|state| storage.slot_type(Slot::Data(*state))),
        generics.arguments(Parameters::ALL, &lent.lifetimes),
    );
    let (parameters, own_bounds, marker) =
        (generics.declaration(Parameters::ALL, lent), generics.where_clause(Parameters::ALL, &[]), generics.marker());
    let header = storage.header(&quote!(#save::serde::Serialize for #name #arguments), lent, bounds);
    let writers =
        with_data.iter().map(|it| if Reading::new(model, *it).is_whole { quote!(data) } else { quote!(fields) });
    let write = serialize_method(
        storage,
        &quote!(match *self { #(Self::#variants(data) => #save::#writers(data, sink),)* Self::__Unused(..) => #save::data(&(), sink) }),
    );
    let declaration = quote! {
        #[doc(hidden)]
        #[allow(dead_code, missing_debug_implementations, missing_copy_implementations, non_camel_case_types)]
        #vis enum #name #parameters #own_bounds { #(#variants(&'__machine #types),)* __Unused(&'__machine (), #marker) }
        #header { #write }
    };
    (quote!(#name #arguments), declaration)
}

/// A state may have the machine's name.
pub fn variant(storage: &Storage, state: StateId) -> Ident {
    match state {
        ROOT => quote::format_ident!("__Machine"),
        _ => fsm_compiler::model::identifier(&storage.model[state].name, proc_macro2::Span::call_site()),
    }
}

fn record(body: &mut Body, state: StateId) -> TokenStream {
    let (storage, paused, see) = (body.storage, &body.storage.names.locals.paused, &body.storage.names.locals.see);
    let data = storage.model[state].has_data().then(|| body.reference(Slot::Data(state), false));
    let (name, variant, number) = (any_data_name(storage), variant(storage, state), numbered(state));
    let data = data.map_or_else(none, |data| some(&quote!(#name::#variant(#data))));
    let clocks = labels::clocks(storage.model, state).into_iter().map(|clock| reading(body, clock));
    quote!(#see(#number, #paused, #data, &[#(#clocks),*]);)
}
