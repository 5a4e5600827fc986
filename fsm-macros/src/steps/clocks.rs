//! Setting, moving and reading one clock.

use fsm_compiler::lower::{Clock, Operation};
use fsm_compiler::model::{Amount, CodeId};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use crate::body::{Body, evaluate};
use crate::storage::{Slot, Storage};
use crate::tokens::units;

/// Whether a clock counts in the runtime's `Nanos`, and so takes `dt` as a number.
pub fn counts_nanos(storage: &Storage, clock: Clock) -> bool {
    !storage.model.counts_ticks && storage.full_time(clock).is_some()
}

/// Whether a clock has one of the runtime's types, and is no bare `u32` or `Duration`.
fn has_methods(storage: &Storage, clock: Clock) -> bool {
    storage.is_wrapped(clock) || counts_nanos(storage, clock)
}

fn step<'s>(storage: &'s Storage, clock: Clock) -> &'s Ident {
    if counts_nanos(storage, clock) { &storage.names.locals.nanos } else { &storage.names.locals.dt }
}

/// A clock as the receiver of a method.
pub fn path(body: &mut Body, clock: Clock) -> TokenStream {
    let Clock::Cooldown(state) = clock else { return body.path(Slot::Clock(clock)) };
    let (cooldowns, field) = (body.path(Slot::Cooldowns), body.storage.names.memory(state));
    quote!(#cooldowns.#field)
}

pub fn place(body: &mut Body, clock: Clock) -> TokenStream {
    if let Clock::Cooldown(_) = clock { path(body, clock) } else { body.place(Slot::Clock(clock)) }
}

pub fn assign(body: &mut Body, clock: Clock, value: &TokenStream) -> TokenStream {
    let place = place(body, clock);
    quote!(#place = #value;)
}

/// An operation on a timer; nothing for any other.
pub fn operation(body: &mut Body, operation: &Operation) -> TokenStream {
    let hidden = &body.storage.runtime.hidden;
    let (clock, value) = match *operation {
        Operation::Arm(clock) => (clock, full(body, clock)),
        Operation::Spend(clock) => (clock, quote!(#hidden::Timer::Spent)),
        Operation::Wait(clock) => (clock, quote!(#hidden::Timer::Waiting)),
        _ => return TokenStream::new(),
    };
    assign(body, clock, &value)
}

/// A clock as it starts.
pub fn full(body: &mut Body, clock: Clock) -> TokenStream {
    let (storage, hidden) = (body.storage, &body.storage.runtime.hidden);
    let count = match storage.model.clock(clock).1.map(|time| time.amount) {
        Some(Amount::Fixed(time)) => {
            let time = units(time);
            if storage.model.counts_ticks { quote!(#time) } else { quote!(#hidden::Nanos(#time)) }
        }
        Some(Amount::Computed(code)) => computed(body, clock, code),
        None => zero(storage, clock),
    };
    if storage.is_wrapped(clock) { quote!(#hidden::Timer::Running(#count)) } else { count }
}

/// The full time of a clock, if that is an expression.
pub fn computed(body: &mut Body, clock: Clock, code: CodeId) -> TokenStream {
    let storage = body.storage;
    evaluate(body, code, Some(&storage.time_type()), &|| match clock {
        Clock::Cooldown(state) => format!("cooldown_of_{}", storage.names.snake(state)),
        _ => format!("time_of_{}", storage.names.slot(Slot::Clock(clock))),
    })
}

/// A clock that has run out.
pub fn zero(storage: &Storage, clock: Clock) -> TokenStream {
    let hidden = &storage.runtime.hidden;
    match clock {
        _ if storage.is_wrapped(clock) => quote!(#hidden::Timer::Spent),
        _ if storage.model.counts_ticks => quote!(0),
        _ if counts_nanos(storage, clock) => quote!(#hidden::Nanos(0)),
        _ => quote!(::core::time::Duration::ZERO),
    }
}

/// Moves a clock on by `dt`.
pub fn advance(body: &mut Body, clock: Clock) -> TokenStream {
    let (dt, path) = (step(body.storage, clock), path(body, clock));
    if has_methods(body.storage, clock) {
        return quote!(#path.advance(#dt););
    }
    let cannot_run_out = body.is_usual_frame && body.storage.model.counts_ticks && matches!(clock, Clock::Timer(_));
    let method = match clock {
        Clock::Age(_) => quote!(saturating_add),
        _ if cannot_run_out => quote!(wrapping_sub),
        _ => quote!(saturating_sub),
    };
    assign(body, clock, &quote!(#path.#method(#dt)))
}

pub fn is_due_within_dt(body: &mut Body, clock: Clock) -> TokenStream {
    let (dt, path, place) = (step(body.storage, clock), path(body, clock), place(body, clock));
    if has_methods(body.storage, clock) { quote!(#path.is_due_within(#dt)) } else { quote!(#place <= #dt) }
}

/// Whether a lock or a cooldown holds, and ends before `dt` does, or perhaps `with_it`.
pub fn lock_ends(body: &mut Body, lock: Clock, with_it: bool) -> TokenStream {
    let (dt, path, place) = (step(body.storage, lock), path(body, lock), place(body, lock));
    let holds = lock_test(body, lock, false);
    match (has_methods(body.storage, lock), with_it) {
        (true, true) => quote!(#path.ends_within(#dt)),
        (true, false) => quote!(#path.ends_before(#dt)),
        (false, true) => quote!(#place <= #dt && #holds),
        (false, false) => quote!(#place < #dt && #holds),
    }
}

pub fn reading(body: &mut Body, clock: Clock) -> TokenStream {
    let (storage, path, place) = (body.storage, path(body, clock), place(body, clock));
    match clock {
        _ if has_methods(storage, clock) => quote!(#path.reading()),
        _ if storage.model.counts_ticks => quote!(#place as u128),
        _ => quote!(#path.as_nanos()),
    }
}

/// Whether a lock or a cooldown `is_over`, or else whether it holds.
pub fn lock_test(body: &mut Body, lock: Clock, is_over: bool) -> TokenStream {
    let (path, place) = (path(body, lock), place(body, lock));
    match (body.storage.model.counts_ticks, is_over) {
        (true, true) => quote!(#place == 0),
        (true, false) => quote!(#place != 0),
        (false, true) => quote!(#path.is_zero()),
        (false, false) => quote!(!#path.is_zero()),
    }
}
