//! `Serialize`: shows the runtime's sink all of a machine.

use fsm_compiler::model::{Further, ROOT, StateId};
use proc_macro2::TokenStream;
use quote::quote;

use super::labels;
use crate::body::{Body, Helpers, Layers, Visit};
use crate::steps::reading;
use crate::storage::Slot;
use crate::tokens::some;

pub fn impls<'p>(helpers: &'p Helpers<'p>, bounds: &[TokenStream]) -> TokenStream {
    let (storage, model, body) = (helpers.storage, helpers.storage.model, &mut helpers.method(false));
    let (hidden, machine, paused, sink) =
        (&storage.runtime.hidden, storage.machine_type(), &storage.names.locals.paused, &storage.names.locals.see);
    let around = |body: &mut Body, chain: &[StateId], inside| {
        chain.iter().rev().map(|it| record(body, *it)).chain([inside]).collect()
    };
    let states = Visit::new(Layers::BottomUp, &|_| 1, &around).state(body, ROOT);
    let histories = model.remembering().map(|state| {
        let (id, history, memory) =
            (storage.id(state), storage.names.field(Slot::History), storage.names.memory(state));
        quote!(#sink.history(#id, &self.#history.#memory);)
    });
    let kept = (!storage.program.keepers.is_empty()).then(|| {
        let (kept, labels) = (storage.names.field(Slot::Kept), labels::of_defers(storage.program));
        quote!(#sink.kept(&self.#kept, &Self::__DEFER_ITEMS, [#(#labels),*]);)
    });
    let save = quote!(#hidden::save);
    let [store, serialize] = [quote!(Store), quote!(serde::Serialize)]
        .map(|it| storage.header(&quote!(#save::#it for #machine), &Further::default(), bounds));
    quote! {
        #store {
            fn store(&self, #sink: &mut #save::Sink<'_, impl #save::Output, Self>) {
                let #paused = false;
                #states
                #(#histories)*
                #kept
            }
        }
        #serialize {
            fn serialize<__Sink: #save::serde::Serializer>(&self, sink: __Sink) -> ::core::result::Result<__Sink::Ok, __Sink::Error> {
                #save::serialize(self, sink)
            }
        }
    }
}

fn record(body: &mut Body, state: StateId) -> TokenStream {
    let (storage, paused, sink) = (body.storage, &body.storage.names.locals.paused, &body.storage.names.locals.see);
    let data = match storage.model[state].has_data() {
        true => some(&body.reference(Slot::Data(state), false)),
        false => quote!(::core::option::Option::<&()>::None),
    };
    let clocks = labels::of_clocks(storage.model, state).into_iter().map(|(clock, label)| {
        let reading = reading(body, clock);
        quote!((#label, #reading))
    });
    let id = storage.id(state);
    if state == ROOT {
        quote!(#sink.machine(#data, &[#(#clocks),*]);)
    } else {
        quote!(#sink.state(#id, #paused, #data, &[#(#clocks),*]);)
    }
}
