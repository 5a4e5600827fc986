//! Setting, moving and reading one clock.

use fsm_compiler::lower::Clock;
use fsm_compiler::model::Amount;
use proc_macro2::TokenStream;
use quote::quote;

use crate::body::{Body, evaluate};
use crate::storage::{Slot, Storage};
use crate::tokens::units;

/// Whether a clock has one of the runtime's types, and is no bare `u32` or `Duration`.
fn has_methods(storage: &Storage, clock: Clock) -> bool {
    storage.is_wrapped(clock) || (!storage.model.counts_ticks && storage.full_time(clock).is_some())
}

/// A clock at its full time.
pub fn full(body: &mut Body, clock: Clock) -> TokenStream {
    let (storage, hidden) = (body.storage, &body.storage.runtime.hidden);
    let count = match storage.model.clock(clock).1.map(|time| time.amount) {
        Some(Amount::Fixed(time)) => {
            let time = units(time);
            if storage.model.counts_ticks { quote!(#time) } else { quote!(#hidden::Nanos(#time)) }
        }
        Some(Amount::Computed(code)) => evaluate(body, code, &storage.time_type(), &|| {
            format!("time_of_{}", storage.names.slot(Slot::Clock(clock)))
        }),
        None => TokenStream::new(),
    };
    if storage.is_wrapped(clock) { quote!(#hidden::Timer::Running(#count)) } else { count }
}

/// Moves a clock on by `dt`.
pub fn advance(body: &mut Body, clock: Clock) -> TokenStream {
    let (hidden, dt) = (&body.storage.runtime.hidden, &body.storage.names.locals.dt);
    if has_methods(body.storage, clock) {
        let clock = body.path(Slot::Clock(clock));
        return quote!(#clock.advance(#dt););
    }
    let clock = body.reference(Slot::Clock(clock), true);
    quote!(#hidden::Count::advance(#clock, #dt);)
}

fn ask(body: &mut Body, clock: Clock, method: TokenStream) -> TokenStream {
    if has_methods(body.storage, clock) {
        let clock = body.path(Slot::Clock(clock));
        return quote!(#clock.#method());
    }
    let (hidden, clock) = (&body.storage.runtime.hidden, body.place(Slot::Clock(clock)));
    quote!(#hidden::Count::#method(#clock))
}

pub fn reading(body: &mut Body, clock: Clock) -> TokenStream {
    ask(body, clock, quote!(reading))
}

pub fn is_over(body: &mut Body, clock: Clock) -> TokenStream {
    ask(body, clock, quote!(is_over))
}
