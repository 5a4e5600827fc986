//! Showing the clocks to the runtime, and firing the timer that it names.

use fsm_compiler::lower::{Clock, Round};
use fsm_compiler::model::{ROOT, RuleId, StateId};
use proc_macro2::TokenStream;
use quote::quote;

use super::ask::asking;
use super::clocks::{self, reading};
use super::cooldowns;
use super::pick::Picking;
use super::round::Inputs;
use super::tests::Testing;
use crate::body::{Body, Layers, Visit};
use crate::storage::Storage;
use crate::tokens::{none, number, some};

/// The runtime knows a timer by its place in their round. These constants name the places.
pub fn timer_names(storage: &Storage) -> TokenStream {
    let mut names = TokenStream::new();
    for (place, timer) in storage.program.order(Round::Timer).rules().enumerate() {
        let (name, place) = (storage.names.constant(timer), number(place));
        names.extend(quote!(const #name: usize = #place;));
    }
    names
}

/// Shows every clock to `see`.
pub fn show_clocks(body: &mut Body) -> TokenStream {
    let (storage, locals) = (body.storage, &body.storage.names.locals);
    let (see, paused) = (&locals.see, &locals.paused);
    let each = |body: &mut Body, chain: &[StateId], inside: TokenStream| {
        let mut code = TokenStream::new();
        for &state in chain.iter().rev() {
            for clock in storage.model.clocks(state).into_iter().filter(|clock| *clock != Clock::Age(ROOT)) {
                let reading = reading(body, clock);
                code.extend(match clock {
                    Clock::Lock(_) | Clock::Cooldown(_) => quote!(#see.lock(#reading, #paused);),
                    Clock::Age(_) => {
                        let id = storage.id(state);
                        quote!(#see.age(#id, #reading);)
                    }
                    Clock::Timer(timer) => {
                        let (name, id) = (storage.names.constant(timer), some(&storage.id(state)));
                        let id = if state == ROOT { none() } else { id };
                        quote!(#see.timer(#id, Self::#name, #reading, #paused);)
                    }
                });
            }
        }
        quote!(#code #inside)
    };
    let code = Visit::new(Layers::BottomUp, &|_| 0, &each).state(body, ROOT);
    let (cooldowns, are_awaited): (Vec<_>, Vec<_>) = cooldowns::awaited(body).into_iter().unzip();
    let readings = cooldowns.into_iter().map(|clock| reading(body, clock));
    quote!(let #paused = false; #code #(if #are_awaited { #see.cooldown(#readings); })*)
}

/// The arms that fire each timer.
pub fn timer_arms(body: &mut Body) -> TokenStream {
    let (storage, mut arms) = (body.storage, TokenStream::new());
    for rule in storage.program.order(Round::Timer).rules() {
        let (allows, name) = (&storage.model.source.rules[rule].allows, storage.names.constant(rule));
        let code = asking(body, &mut |body| {
            body.where_active(storage.model[rule].source, &mut |body, at| try_timer(body, rule, at))
        });
        let locals = body.declare_locals();
        arms.extend(quote!(#allows Self::#name => { #locals #code }));
    }
    arms
}

fn try_timer(body: &mut Body, rule: RuleId, at: StateId) -> TokenStream {
    let (storage, outcome) = (body.storage, &body.storage.runtime.outcome);
    let (ignored, tests) = (&quote!(#outcome::Ignored), storage.program.tests_in(rule, at));
    let unless_held = (!tests.is_empty()).then(|| {
        let test = body.binding(false, &mut |body| {
            body.in_state(at, ignored, &mut |body| {
                let test = Testing::new(rule, at).write(body);
                quote!(let holds = #test;)
            })
        });
        let otherwise = body.in_state(at, ignored, &mut |body| {
            storage.program[rule].otherwise.iter().map(|it| clocks::operation(body, it)).collect()
        });
        quote!(#test if !holds { #otherwise return #ignored; })
    });
    let fire = Picking { rule, at }.write_and_return(body, false, Inputs::Lent);
    quote!(#unless_held #fire)
}
