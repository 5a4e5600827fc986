//! The answers to `self.is`, `self.time_in` and `self.cooldown_left`.
//!
//! Code runs while the states are borrowed or half changed, so it cannot look at them. A function looks once,
//! before it begins, and lends the answers like a state's data. `foresee` changes them for the code that runs on entry.

use std::collections::BTreeSet;

use fsm_compiler::lower::Clock;
use fsm_compiler::model::{Query, ROOT, StateId};
use proc_macro2::TokenStream;
use quote::quote;

use super::cooldowns;
use crate::body::{Body, Helper, HelperKey, Layers, Visit};
use crate::storage::{Slot, Storage};

pub type Write<'w, 'p> = &'w mut dyn FnMut(&mut Body<'p>) -> TokenStream;

/// Writes some code, and says whether it asks anything.
pub fn noting_queries<'p>(body: &mut Body<'p>, write: Write<'_, 'p>) -> (TokenStream, bool) {
    if body.storage.model.queries.is_empty() {
        return (write(body), false);
    }
    let mut code = TokenStream::new();
    let used = body.scoped(&|slot| slot == Slot::Answers, &mut |body| code = write(body));
    (code, !used.is_empty())
}

/// Writes code of a method after a look at the machine, if it needs one. No state may be borrowed before it.
pub fn asking<'p>(body: &mut Body<'p>, write: Write<'_, 'p>) -> TokenStream {
    after_look(body, false, write)
}

/// The same for the code of an update. It sees the times as they will be when all clocks have moved by `dt`.
pub fn asking_ahead<'p>(body: &mut Body<'p>, write: Write<'_, 'p>) -> TokenStream {
    after_look(body, true, write)
}

fn after_look<'p>(body: &mut Body<'p>, is_ahead: bool, write: Write<'_, 'p>) -> TokenStream {
    body.owned.insert(Slot::Answers);
    let (code, asks) = noting_queries(body, write);
    if !asks {
        return code;
    }
    let (blank, look) = (blank(body.storage), look(body, ROOT, is_ahead));
    quote!(#blank #look #code)
}

/// Declares the answers of a machine in which nothing is active.
pub fn blank(storage: &Storage) -> TokenStream {
    let (name, ty) = (storage.names.slot(Slot::Answers), storage.slot_type(Slot::Answers));
    quote!(let mut #name: #ty = ::core::default::Default::default();)
}

/// Sets an answer, if any code asks for it.
pub fn answer(storage: &Storage, query: Query, value: &TokenStream) -> Option<TokenStream> {
    let (answers, field) = (storage.names.slot(Slot::Answers), storage.model.source.names.answers.get(&query)?);
    Some(quote!(#answers.#field = #value;))
}

pub fn no_time(storage: &Storage) -> TokenStream {
    if storage.model.counts_ticks { quote!(0) } else { quote!(::core::time::Duration::ZERO) }
}

/// Brings the answers about all that is inside an active state up to date, and those about all cooldowns.
pub fn look(body: &mut Body, scope: StateId, is_ahead: bool) -> TokenStream {
    let (storage, locals) = (body.storage, &body.storage.names.locals);
    let (answers, dt, paused) = (storage.names.slot(Slot::Answers), &locals.dt, &locals.paused);
    let is_asked =
        |state: StateId| [Query::Is(state), Query::TimeIn(state)].iter().any(|it| storage.model.queries.contains(it));
    let around = |body: &mut Body, chain: &[StateId], inside: TokenStream| {
        let mut code = TokenStream::new();
        for &state in chain {
            code.extend(answer(storage, Query::Is(state), &quote!(!#paused)));
            if storage.model.queries.contains(&Query::TimeIn(state)) {
                let age = body.place(Slot::Clock(Clock::Age(state)));
                let age = if is_ahead { quote!(if #paused { #age } else { (#age).saturating_add(#dt) }) } else { age };
                code.extend(answer(storage, Query::TimeIn(state), &age));
            }
        }
        quote!(#code #inside)
    };
    let (ty, time) = (storage.slot_type(Slot::Answers), storage.time_type());
    let (argument, parameter) = is_ahead.then(|| (quote!(, #dt), quote!(, #dt: #time))).unzip();
    let call = body.call(HelperKey::Look(scope, is_ahead), false, Some(quote!(&mut #answers #argument)), &mut |body| {
        let (weigh, mut code) = (|state| usize::from(is_asked(state)), TokenStream::new());
        for state in storage.model.inside(scope).filter(|_| !is_ahead) {
            code.extend(answer(storage, Query::Is(state), &quote!(false)));
            code.extend(answer(storage, Query::TimeIn(state), &no_time(storage)));
        }
        let visit = Visit::new(Layers::BottomUp, &weigh, &around);
        let found = if scope == ROOT { visit.state(body, scope) } else { visit.inside(body, scope) };
        Helper {
            name: format!("look_{}_{}", if is_ahead { "ahead_in" } else { "inside" }, storage.names.snake(scope)),
            extra: Some(quote!(#answers: &mut #ty #parameter)),
            body: if found.is_empty() { found } else { quote!(let #paused = false; #code #found) },
            ..Helper::default()
        }
    });
    let (call, cooldowns) = (call.iter(), look_at_cooldowns(body, &storage.model.queries, is_ahead));
    quote!(#(#call;)* #cooldowns)
}

pub fn look_at_cooldowns(body: &mut Body, queries: &BTreeSet<Query>, is_ahead: bool) -> TokenStream {
    let (storage, mut code) = (body.storage, TokenStream::new());
    for &query in queries {
        let Query::CooldownLeft(state) = query else { continue };
        // A part's stand-in may lack the cooldown that its users give.
        if storage.model[state].cooldown.is_none() {
            continue;
        }
        let (left, dt) = (cooldowns::left(body, state), &storage.names.locals.dt);
        let value = match is_ahead.then(|| cooldowns::runs(body, state)) {
            None => left,
            Some(None) => quote!(#left.saturating_sub(#dt)),
            Some(Some(runs)) => quote!(if #runs { #left.saturating_sub(#dt) } else { #left }),
        };
        code.extend(answer(storage, query, &value));
    }
    code
}
