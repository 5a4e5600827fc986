//! Moving time on, showing the clocks, and firing timers.

use fsm_compiler::lower::{Clock, Moment, Round};
use fsm_compiler::model::{ROOT, RuleId, StateId};
use proc_macro2::TokenStream;
use quote::quote;

use super::clocks::reading;
use super::fire::Firing;
use super::routine::weight;
use super::sweep::around;
use super::tests::Testing;
use crate::body::{Body, Layers, Visit};
use crate::storage::Storage;
use crate::tokens::number;

/// Whether `advance` can itself watch for deadlines, which saves an update a jump on the state.
/// It can if no clock or hook comes before a timer, and nothing else cuts an update into slices.
pub fn advance_watches(storage: &Storage) -> bool {
    let (program, model, timers) = (storage.program, storage.model, storage.program.order(Round::Timer));
    let is_idle = |state: StateId| program.routine(state, Moment::Update).is_empty() && !model[state].is_parallel;
    let comes_first = |timer: RuleId| model.lineage(model[timer].source).skip(1).all(is_idle);
    !timers.is_empty() && program.keepers.is_empty() && timers.rules().all(comes_first)
}

/// Runs the active states' routines for an update of `dt`. If `watchful`, it first returns `false` where a timer falls due.
pub fn advance(body: &mut Body, watchful: bool) -> TokenStream {
    let (program, dt) = (body.storage.program, &body.storage.names.locals.dt);
    let each = |body: &mut Body, chain: &[StateId], inside| {
        let timers = program.order(Round::Timer).rules_in(chain[0]).filter(|_| watchful);
        let readings: Vec<_> = timers.map(|timer| reading(body, Clock::Timer(timer))).collect();
        let routines = around(body, chain, inside, Moment::Update);
        quote!(#(if unless_due && #readings.is_due_within(#dt) { return false; })* #routines)
    };
    Visit::new(Layers::Active, &|state| weight(program.routine(state, Moment::Update)), &each).state(body, ROOT)
}

/// Shows every clock to `see`. The runtime knows a timer by its place in their round.
pub fn show_clocks(body: &mut Body) -> TokenStream {
    let (storage, hidden, locals) = (body.storage, &body.storage.runtime.hidden, &body.storage.names.locals);
    let (see, paused, mut places) = (&locals.see, &locals.paused, storage.model.rules.filled(0));
    storage.program.order(Round::Timer).rules().enumerate().for_each(|(place, timer)| places[timer] = place);
    let each = |body: &mut Body, chain: &[StateId], inside: TokenStream| {
        let sightings = storage.model.clocks(chain[0]).into_iter().map(|clock| {
            let reading = reading(body, clock);
            let Clock::Timer(timer) = clock else { return quote!(lock(#reading, #paused)) };
            let (place, id) = (number(places[timer]), storage.id(chain[0]));
            if chain[0] == ROOT {
                quote!(machine_timer(#place, #reading))
            } else {
                quote!(timer(#id, #place, #reading, #paused))
            }
        });
        quote!(#(#see(#hidden::Sighting::#sightings);)* #inside)
    };
    let code = Visit::new(Layers::BottomUp, &|_| 0, &each).state(body, ROOT);
    quote!(let #paused = false; #code)
}

/// The arms that fire each timer, by its place.
pub fn timer_arms(body: &mut Body) -> TokenStream {
    let (storage, outcome) = (body.storage, &body.storage.runtime.outcome);
    let ignored = &quote!(#outcome::Ignored);
    let arm = |(place, rule): (usize, RuleId)| {
        let (candidate, firing) = (&storage.program[rule], Firing { rule, at: storage.model[rule].source });
        let unless_held = (!candidate.tests.is_empty()).then(|| {
            let test = body.binding(false, &mut |body| {
                body.in_state(firing.at, ignored, &mut |body| {
                    let test = Testing::default().write(body, rule);
                    quote!(let holds = #test;)
                })
            });
            let otherwise =
                body.in_state(firing.at, ignored, &mut |body| firing.operations(body, &candidate.otherwise));
            quote!(#test if !holds { #otherwise return #ignored; })
        });
        let (allows, place, fire) =
            (&storage.model.source.rules[rule].allows, number(place), firing.write(body, false));
        quote!(#allows #place => { #unless_held #fire })
    };
    storage.program.order(Round::Timer).rules().enumerate().map(arm).collect()
}
