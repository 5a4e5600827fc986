//! `#[fsm(start_in)]`: the method, and what it can be given.

use fsm_compiler::model::{Below, FieldId, Further, Model, Parameters, ROOT, StateId};
use proc_macro2::TokenStream;
use quote::quote;

use super::drive::new_run;
use super::ids::enum_owners;
use crate::body::{Body, Helpers};
use crate::steps::{self, Entered, is_led, is_wanted, lent_context, record, runtime_settles};
use crate::storage::{Slot, Storage};
use crate::tokens::{Runtime, none, number, option_of};

pub fn method<'p>(helpers: &'p Helpers<'p>) -> Option<TokenStream> {
    let (storage, body) = (helpers.storage, &mut helpers.function(true));
    if !storage.model.options.start_in {
        return None;
    }
    let (Runtime { root, hidden, .. }, places, run) =
        (storage.runtime, storage.names.slot(Slot::Places), storage.names.slot(Slot::Run));
    body.owned.extend([Slot::Places, Slot::Run]);
    let (checks, Entered { code, parts, .. }) = (checks(body), steps::enter_places(body));
    let settles = runtime_settles(storage.program);
    let (new_run, push) = (settles.then(|| new_run(storage)), push_overlays(helpers, body));
    let settle =
        settles.then(|| lent_context(body)).map(|context| quote!(#hidden::started(&mut machine, #context #run);));
    let (plan, fields, none) =
        (storage.names.private_type("Places"), with_data(storage.model).map(|it| storage.names.memory(it)), none());
    let (vis, generics, context, machine) =
        (storage.vis(), storage.generics(), body.context_parameter(), storage.struct_fields(&parts));
    let (begin, end) = record::creating(storage, &quote!(Start)).unzip();
    Some(quote! {
        /// Starts in some states, with some of their data given, and settles. All else starts as usual.
        ///
        /// # Errors
        ///
        /// If the states cannot be active together, or a field has no value. No hook has run then.
        // Clippy does not read the doc comments that a macro writes.
        #[allow(clippy::missing_errors_doc)]
        #vis fn start_in #generics(#places: impl #root::Places<Self>, #context) -> ::core::result::Result<Self, #root::StartError> {
            let mut #places = {
                let mut plan = #plan { wanted: #hidden::Wanted::new(Self::CHART), #(#fields: #none,)* marker: ::core::marker::PhantomData };
                #root::Places::<Self>::add_to(#places, &mut plan);
                plan
            };
            #checks
            #places.wanted.check()?;
            #begin #new_run #code
            let mut machine = Self #machine;
            #push #settle #end
            ::core::result::Result::Ok(machine)
        }
    })
}

fn with_data(model: &Model) -> impl Iterator<Item = StateId> + Clone {
    model.states.ids().filter(|state| model[*state].has_data())
}

/// Notes each field that would be entered with no value.
fn checks(body: &mut Body) -> TokenStream {
    let (storage, model, places) = (body.storage, body.storage.model, body.storage.names.slot(Slot::Places));
    let mut code = TokenStream::new();
    let mut refuse = |test: TokenStream, field: FieldId| {
        let (state, field) = (&model[model[field].state].name, &model[field].name);
        code.extend(quote!(if #test { #places.wanted.lacks(#state, #field); }));
    };
    for state in model.states.ids() {
        let (is_wanted, is_led, data) = (is_wanted(body, state), is_led(body, state), storage.names.memory(state));
        // A region in which nothing is named is entered as its parent's `initial` says, values and all.
        let is_placed = if model.is_region(state) { is_led.clone() } else { is_wanted.clone() };
        if let Some(field) = model.required(state).next() {
            refuse(quote!(#is_placed && #places.#data.is_none()), field);
        }
        let gaps = model.gaps_inside(state, &Below::Usual, &[]);
        if !model[state].is_parallel {
            gaps.into_keys().take(1).for_each(|field| refuse(quote!(#is_placed && !#is_led), field));
            continue;
        }
        for &region in &model[state].children {
            let (is_led, data) = (self::is_led(body, region), storage.names.memory(region));
            if let Some(field) = gaps.keys().find(|field| model[**field].state == region) {
                refuse(quote!(#is_placed && #places.#data.is_none()), *field);
            }
            if let Some(field) = gaps.keys().find(|field| model.strictly_contains(region, model[**field].state)) {
                refuse(quote!(#is_placed && !#is_led), *field);
            }
        }
    }
    code
}

/// The statement that pushes the overlays onto the `machine`, if it has any.
fn push_overlays<'p>(helpers: &'p Helpers<'p>, outer: &mut Body) -> Option<TokenStream> {
    let (storage, body) = (helpers.storage, &mut helpers.method(true));
    let code = Some(steps::push_places(body)).filter(|code| !code.is_empty())?;
    let (name, places, plan) =
        (helpers.name("push_places"), storage.names.slot(Slot::Places), storage.slot_type(Slot::Places));
    let (run, lent_run) =
        body.uses(Slot::Run).then(|| (storage.run_parameter(), outer.reference(Slot::Run, true))).unzip();
    let (generics, context, lent) = (storage.generics(), body.context_parameter(), outer.context_argument());
    helpers.add(quote!(fn #name #generics(&mut self, #places: &mut #plan, #context #run) { #code }));
    Some(quote!(machine.#name(&mut #places, #lent #lent_run);))
}

/// The struct that collects the places, and the impls that add each kind to it.
pub fn items(storage: &Storage) -> Option<TokenStream> {
    let (model, Runtime { root, hidden, .. }, machine, ids) =
        (storage.model, storage.runtime, storage.machine_type(), storage.id_type());
    let (plan, generics, none) =
        (model.options.start_in.then(|| storage.slot_type(Slot::Places))?, &model.source.generics, &Further::default());
    let place = |ty: TokenStream, code: TokenStream| {
        let header = storage.header(&quote!(#root::Places<#machine> for #ty), none, &[]);
        quote!(#header { fn add_to(self, plan: &mut #plan) { #code } })
    };
    let enums = enum_owners(model).map(|owner| &model.source.names.states[owner].state_enum).chain([&ids]);
    let of_states = enums.map(|name| {
        place(quote!(#name), quote!(plan.wanted.add(<#ids as ::core::convert::From<Self>>::from(self) as usize);))
    });
    let of_data = with_data(model).map(|state| {
        let (name, field, id) =
            (&model[state].name, storage.names.memory(state), (state != ROOT).then(|| storage.id(state)).into_iter());
        place(
            storage.slot_type(Slot::Data(state)),
            quote!(#(plan.wanted.add(#id as usize);)* plan.wanted.give(#name, &mut plan.#field, self);),
        )
    });
    let fields = with_data(model).map(|state| storage.names.memory(state));
    let types = with_data(model).map(|state| option_of(&storage.slot_type(Slot::Data(state))));
    let (vis, name, count, marker) =
        (storage.vis(), storage.names.private_type("Places"), number(model.ids().len()), generics.marker());
    let (parameters, bounds) =
        (generics.declaration(Parameters::ALL, none), generics.where_clause(Parameters::ALL, &[]));
    let header = storage.header(&quote!(#hidden::StartsIn for #machine), none, &[]);
    Some(quote! {
        #[doc(hidden)]
        #[allow(dead_code, missing_debug_implementations, missing_copy_implementations, non_camel_case_types)]
        #vis struct #name #parameters #bounds { wanted: #hidden::Wanted<#count>, #(#fields: #types,)* marker: #marker }
        #header { type Plan = #plan; }
        #(#of_states)* #(#of_data)*
    })
}
