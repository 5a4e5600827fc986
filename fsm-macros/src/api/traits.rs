//! The impls of the runtime's public traits.

use fsm_compiler::model::{Further, ROOT};
use proc_macro2::TokenStream;
use quote::quote;

use super::drive::can_start_alone;
use super::ids::enum_owners;
use crate::body::Helpers;
use crate::steps::show_clocks;
use crate::storage::{Slot, Storage};
use crate::tokens::{Runtime, number};

pub fn trait_impls<'p>(helpers: &'p Helpers<'p>) -> TokenStream {
    let (storage, model) = (helpers.storage, helpers.storage.model);
    let (Runtime { root, hidden, .. }, machine, inputs, ids) =
        (storage.runtime, storage.machine_type(), storage.input_type(), storage.id_type());
    let header = storage.header(&quote!(#root::Machine for #machine), &Further::default(), &[]);
    let (time, group, drive) = (storage.time_type(), group(storage), drive_impls(storage));
    let is_finished =
        model.done(ROOT).map(|_| quote! { #[inline] fn is_finished(&self) -> bool { Self::is_finished(self) } });
    let paused = model.states.ids().any(|state| model.has_stack(state)).then(|| {
        quote!(fn paused(&self) -> impl ::core::iter::Iterator<Item = #ids> + ::core::clone::Clone { Self::paused(self) })
    });
    let clocks =
        model.states.ids().any(|state| !model.clocks(state).is_empty() || model[state].cooldown.is_some()).then(|| {
            let (inline, see, code) =
                (storage.eager_inline(), &storage.names.locals.see, show_clocks(&mut helpers.method(false)));
            quote!(#inline fn visit_clocks(&self, #see: &mut impl #hidden::Watch<#ids>) { #code })
        });
    #[cfg(feature = "inspect")]
    let clocks = [clocks, for_recorder(helpers)].into_iter().flatten().collect::<TokenStream>();
    quote! {
        #header {
            type Input = #inputs;
            type StateId = #ids;
            type Time = #time;
            const CHART: &'static #root::Chart = Self::CHART;
            #[inline] fn is(&self, state: #ids) -> bool { Self::is(self, state) }
            #is_finished
            #paused
            #[inline] fn __group(&self) -> usize { #group }
            #clocks
        }
        #drive
    }
}

#[cfg(feature = "inspect")]
fn for_recorder<'p>(helpers: &'p Helpers<'p>) -> Option<TokenStream> {
    let (storage, hidden, see) = (helpers.storage, &helpers.storage.runtime.hidden, &helpers.storage.names.locals.see);
    let chart = storage.model.options.recorded.then(|| fsm_compiler::describe(storage.program, &|file| file))?;
    let (tag, stored) = (storage.names.field(Slot::Tag), super::debug::stored(&mut helpers.method(false), true));
    Some(quote! {
        fn __species() -> &'static #hidden::record::Species {
            static SPECIES: #hidden::record::Species = #hidden::record::Species::new(#chart);
            &SPECIES
        }
        fn __tag(&mut self) -> &mut #hidden::record::Tag { &mut self.#tag }
        fn __show(&self, #see: &mut #hidden::debug::Viewer<'_, Self>) {
            use #hidden::debug;
            #stored
        }
    })
}

/// Mixes the innermost states of the machine, or of its outermost regions.
fn group(storage: &Storage) -> TokenStream {
    let model = storage.model;
    let mixed = enum_owners(model).filter(|owner| model.is_always_active(*owner)).fold(
        None,
        |earlier: Option<TokenStream>, owner| {
            let (method, count) = (model.source.names.state_method(owner), number(model.enum_states(owner).len() | 1));
            Some(match earlier {
                None => quote!(self.#method() as usize),
                Some(earlier) => quote!(usize::wrapping_mul(#earlier, #count).wrapping_add(self.#method() as usize)),
            })
        },
    );
    mixed.unwrap_or_else(|| quote!(0))
}

/// Each method calls the machine's own of the same name.
fn drive_impls(storage: &Storage) -> TokenStream {
    let Runtime { root, outcome, .. } = storage.runtime;
    let (inputs, time, ty) = (storage.input_type(), storage.time_type(), storage.slot_type(Slot::Context));
    let (context, lent) = if storage.model.source.context.is_some() {
        (quote!(context), Some(quote!(context)))
    } else {
        (quote!(_), None)
    };
    let start = can_start_alone(storage.model).then(|| {
        let header = storage.impl_with_context(&quote!(#root::Start<#ty>));
        quote!(#header { #[inline] fn start(#context: &mut #ty) -> Self { Self::start(#lent) } })
    });
    let header = storage.impl_with_context(&quote!(#root::Drive<#ty>));
    quote! {
        #header {
            #[inline] fn handle(&mut self, input: #inputs, #context: &mut #ty) -> #outcome { Self::handle(self, input, #lent) }
            #[inline] fn update(&mut self, dt: #time, #context: &mut #ty) -> #outcome { Self::update(self, dt, #lent) }
            #[inline] fn can(&self, input: &#inputs, #context: &#ty) -> bool { Self::can(self, input, #lent) }
            #[inline] fn stop(self, #context: &mut #ty) { Self::stop(self, #lent); }
            #[inline] fn restart(&mut self, #context: &mut #ty) { Self::restart(self, #lent); }
        }
        #start
    }
}
