//! What `fsm-bevy` needs of a machine with `#[fsm(bevy)]`.

use fsm_compiler::model::{ContextType, Further, ROOT, StateId};
use proc_macro2::TokenStream;
use quote::quote;

use super::drive::can_start_alone;
use crate::body::{Body, Helpers, Layers, Visit};
use crate::steps::Mapping;
use crate::storage::{Slot, Storage};
use crate::tokens::{none, option_of, some};

pub fn bevy_impls<'p>(helpers: &'p Helpers<'p>) -> Option<TokenStream> {
    let (storage, mapping) = (helpers.storage, Mapping::new(helpers.storage)?);
    Some([machine_impl(storage, &mapping), map_entities(helpers, &mapping.warning())].into_iter().collect())
}

/// What a component must be, said of a generic machine.
pub fn component_bounds(storage: &Storage) -> Vec<TokenStream> {
    let mut bounds = storage.derived_bounds(&quote!(::core::marker::Send + ::core::marker::Sync + 'static));
    bounds.extend((!storage.model.source.generics.is_empty()).then(|| quote!(Self: 'static)));
    bounds
}

/// Each method builds the context from the `loan`, and calls the machine's own.
fn machine_impl(storage: &Storage, mapping: &Mapping) -> TokenStream {
    let (model, bevy, machine) = (storage.model, &mapping.bevy, storage.machine_type());
    let (outcome, inputs, time) = (&storage.runtime.outcome, storage.input_type(), storage.time_type());
    let (context, has_data) = (model.source.context.as_ref(), model[ROOT].has_data());
    let (lasting, lent) =
        (context.map_or(quote!(()), ContextType::lasting), context.map(|_| quote!(&mut #bevy::lend!(__loan))));
    let (data, loan) = (
        if has_data { storage.slot_type(Slot::Data(ROOT)) } else { quote!(()) },
        quote!(__loan: #bevy::Loan<'_, '_, '_, Self>),
    );
    let can_start = can_start_alone(model);
    let mut start = if can_start { some(&quote!(Self::start(#lent))) } else { none() };
    if has_data {
        let (given, started) = (some(&quote!(__data)), some(&quote!(Self::start_with(__data, #lent))));
        start = quote!(if let #given = __data { #started } else { #start });
    }
    let of_data =
        mapping.function(&quote!(__map_data), &quote!(__data: &mut #data), &mapping.data(ROOT, &quote!(__data)));
    let header =
        storage.header(&quote!(#bevy::BevyMachine for #machine), &Further::default(), &component_bounds(storage));
    let is_clone = model.source.generics.is_empty() && model.source.states[ROOT].attributes.derive("Clone").is_some();
    let cloning = is_clone.then(|| {
        quote!(fn __clone_behavior() -> #bevy::ComponentCloneBehavior { #bevy::ComponentCloneBehavior::clone::<#bevy::Brain<Self>>() })
    });
    let (allows, given, started) = (storage.allows(), option_of(&data), option_of(&quote!(Self)));
    quote! {
        #allows
        #[allow(clippy::unnecessary_mut_passed)]
        #header {
            type Context = #lasting;
            type Data = #data;
            const __CAN_START: bool = #can_start;
            fn __start(__data: #given, #loan) -> #started { #start }
            #[inline] fn __handle(&mut self, __input: #inputs, #loan) -> #outcome { Self::handle(self, __input, #lent) }
            #[inline] fn __update(&mut self, __dt: #time, #loan) -> #outcome { Self::update(self, __dt, #lent) }
            fn __can(&self, __input: &#inputs, #loan) -> bool { Self::can(self, __input, #lent) }
            fn __restart(&mut self, #loan) { Self::restart(self, #lent); }
            fn __stop(self, #loan) { Self::stop(self, #lent); }
            #of_data
            #cloning
        }
    }
}

/// For the data of the active and the paused states, and for the kept inputs.
fn map_entities<'p>(helpers: &'p Helpers<'p>, mapping: &Mapping) -> TokenStream {
    let (storage, model, body) = (helpers.storage, helpers.storage.model, &mut helpers.method(true));
    let around = |body: &mut Body, chain: &[StateId], inside| {
        let with_data = chain.iter().filter(|state| model[**state].has_data());
        with_data.map(|state| mapping.data(*state, &body.path(Slot::Data(*state)))).chain([inside]).collect()
    };
    let mut code =
        Visit::new(Layers::TopDown, &|state| usize::from(model[state].has_data()), &around).state(body, ROOT);
    code.extend((!storage.program.keepers.is_empty()).then(|| mapping.kept(&body.path(Slot::Kept))));
    let (bevy, machine, allows) = (&mapping.bevy, storage.machine_type(), storage.allows());
    let header = storage.header(&quote!(#bevy::MapEntities for #machine), &Further::default(), &[]);
    let function = mapping.function(&quote!(map_entities), &quote!(&mut self), &code);
    quote!(#allows #header { #function })
}
