//! Moving the cooldowns on, and cutting an update where one ends.

use fsm_compiler::lower::Clock;
use fsm_compiler::model::{ROOT, StateId};
use proc_macro2::TokenStream;
use quote::quote;

use super::clocks;
use crate::body::{Body, Helper, HelperKey, Layers, Visit};
use crate::storage::{Slot, Storage};

/// The cooldowns of a machine that starts.
pub fn all_over(storage: &Storage) -> TokenStream {
    let (ty, fields) = (storage.slot_type(Slot::Cooldowns), storage.model.cooling().map(|it| storage.names.memory(it)));
    let zeros = storage.model.cooling().map(|state| clocks::zero(storage, Clock::Cooldown(state)));
    quote!(#ty { #(#fields: #zeros),* })
}

/// The rest of a state's cooldown, in the machine's type of time.
pub fn left(body: &mut Body, state: StateId) -> TokenStream {
    let (storage, clock) = (body.storage, Clock::Cooldown(state));
    if !clocks::counts_nanos(storage, clock) {
        return clocks::place(body, clock);
    }
    let path = clocks::path(body, clock);
    quote!(::core::time::Duration::from_nanos(#path.0 as u64))
}

/// Whether a cooldown does not stand still. `None` if it never does. No state may be borrowed mutably.
pub fn runs(body: &mut Body, state: StateId) -> Option<TokenStream> {
    let tests = Vec::from_iter(body.storage.model.pausing_cooldown(state).filter_map(|outer| is_paused(body, outer)));
    (!tests.is_empty()).then(|| quote!(#(!#tests)&&*))
}

/// Whether a state's topmost instance is paused.
fn is_paused(body: &mut Body, state: StateId) -> Option<TokenStream> {
    let (storage, paused) = (body.storage, &body.storage.names.locals.paused);
    let found = storage.names.local("is", "paused", 0);
    let around = |_: &mut Body, chain: &[StateId], inside| {
        if chain.contains(&state) { quote!(#found = #paused;) } else { inside }
    };
    body.call(HelperKey::IsPaused(state), false, None, &mut |body| {
        let visit =
            Visit::new(Layers::BottomUp, &|it| if it == state { usize::MAX } else { 0 }, &around).state(body, ROOT);
        Helper {
            name: format!("is_{}_paused", storage.names.snake(state)),
            result: Some(quote!(bool)),
            body: quote!(let (#paused, mut #found) = (false, false); #visit #found),
            ..Helper::default()
        }
    })
}

pub fn advance(body: &mut Body, state: StateId) -> TokenStream {
    let advance = clocks::advance(body, Clock::Cooldown(state));
    runs(body, state).map_or_else(|| advance.clone(), |runs| quote!(if #runs { #advance }))
}

/// Each cooldown whose end may cut an update, with the condition on which it does.
pub fn awaited(body: &mut Body) -> Vec<(Clock, TokenStream)> {
    let (storage, mut all) = (body.storage, Vec::new());
    for state in storage.model.cooling() {
        let kept = (!storage.program.keepers.is_empty()).then(|| body.path(Slot::Kept)).map(|kept| quote!(#kept.any()));
        let waiting = Vec::from_iter(
            kept.into_iter().chain(storage.program.awaited_in[state].iter().map(|it| storage.is_active(*it))),
        );
        if !waiting.is_empty() {
            let runs = runs(body, state).into_iter();
            all.push((Clock::Cooldown(state), quote!((#(#waiting)||*) #(&& #runs)*)));
        }
    }
    all
}
