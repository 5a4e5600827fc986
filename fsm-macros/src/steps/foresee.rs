//! Changes the answers for the code that runs on entry, which sees the states as the rule will leave them.
//!
//! What an `initial match` decides is filled in once it has. The compiler refuses code that asks sooner.

use std::collections::BTreeSet;

use fsm_compiler::model::{Below, Change, Depth, Entry, HookKind, Model, Query, ROOT, StateId};
use proc_macro2::TokenStream;
use quote::quote;

use super::ask::{answer, blank, look, look_at_cooldowns, no_time};
use super::route::{Route, by_memory, is_led, is_wanted};
use super::routine::memory;
use crate::body::Body;
use crate::storage::{Slot, Storage};

/// For a change whose exits have run. `source` is the state of its rule.
pub fn change(body: &mut Body, change: &Change, source: StateId) -> TokenStream {
    let (storage, model) = (body.storage, body.storage.model);
    body.path(Slot::Answers);
    if let Change::Pop(overlay) = change {
        return look(body, model.parent(*overlay), false);
    }
    let is_exited = |state: StateId| match change {
        Change::Replace(owner) => model.contains(model.child_towards(owner.state, source), state),
        _ => matches!(change, Change::Go(_)),
    };
    let asked = asked_on_entry(model, change, source);
    let mut code = look_at_cooldowns(body, &asked, false);
    for &query in asked.iter().filter(|query| model.leaves_behind(change, query.state())) {
        code.extend(match query {
            Query::Is(_) => answer(storage, query, &quote!(false)),
            Query::TimeIn(state) if is_exited(state) => answer(storage, query, &no_time(storage)),
            _ => None,
        });
    }
    code.extend(change.entries().iter().map(|scope| inside(body, scope.state, Route::Planned(&scope.below))));
    code
}

/// What the code of the entered states can ask, and the source's timers and `trace`.
fn asked_on_entry(model: &Model, change: &Change, source: StateId) -> BTreeSet<Query> {
    let mut states = BTreeSet::from([source]);
    states.extend(change.entries().iter().map(|scope| scope.state));
    model.visit_change(change, &mut |state, _| _ = states.insert(state));
    let trace = model[ROOT].hooks_of(HookKind::Trace).filter_map(|nth| model[ROOT].hooks[nth].body);
    let code = states.into_iter().flat_map(|state| model.entry_code(state)).chain(trace);
    code.flat_map(|code| &model.source.code[code].queries).map(|(query, _)| *query).collect()
}

/// For the push of an overlay that `start_in` was given.
pub fn placed_overlay(body: &mut Body, overlay: StateId) -> TokenStream {
    let (storage, model) = (body.storage, body.storage.model);
    body.path(Slot::Answers);
    let paused =
        model.inside(model.parent(overlay)).filter_map(|state| answer(storage, Query::Is(state), &quote!(false)));
    paused.chain([entered(storage, overlay), inside(body, overlay, Route::Placed)]).collect()
}

/// Declares the answers of a machine that is starting.
pub fn start(body: &mut Body, route: Route) -> TokenStream {
    [blank(body.storage), entered(body.storage, ROOT), inside(body, ROOT, route)].into_iter().collect()
}

/// For some children that are entered. If they `may_be_placed`, they are regions in which `start_in` may name a state.
pub fn entries<'e>(body: &mut Body, entries: impl IntoIterator<Item = &'e Entry>, may_be_placed: bool) -> TokenStream {
    let each = entries.into_iter().map(|&Entry { state, ref below }| {
        let (own, mut rest) = (entered(body.storage, state), inside(body, state, Route::Planned(below)));
        if may_be_placed && is_asked_inside(body.storage, state) {
            let (is_led, placed) = (is_led(body, state), inside(body, state, Route::Placed));
            rest = quote!(if #is_led { #placed } else { #rest });
        }
        quote!(#own #rest)
    });
    each.collect()
}

fn entered(storage: &Storage, state: StateId) -> TokenStream {
    let times =
        [Query::TimeIn(state), Query::CooldownLeft(state)].map(|query| answer(storage, query, &no_time(storage)));
    times.into_iter().chain([answer(storage, Query::Is(state), &quote!(true))]).flatten().collect()
}

pub fn is_asked_inside(storage: &Storage, state: StateId) -> bool {
    storage.model.queries.iter().any(|query| storage.model.strictly_contains(state, query.state()))
}

fn inside(body: &mut Body, state: StateId, route: Route) -> TokenStream {
    let (storage, model) = (body.storage, body.storage.model);
    let child =
        |body: &mut Body, child, route| [entered(storage, child), inside(body, child, route)].into_iter().collect();
    match route {
        _ if !is_asked_inside(storage, state) => TokenStream::new(),
        Route::Planned(below) | Route::Given(below) => planned(body, state, below, false),
        Route::Placed if model[state].is_parallel => planned(body, state, &Below::Usual, true),
        Route::Placed => {
            let each = model.base_children(state).map(|each| (is_wanted(body, each), child(body, each, Route::Placed)));
            let (tests, placed): (Vec<_>, Vec<TokenStream>) = each.unzip();
            let usual = planned(body, state, &Below::Usual, false);
            quote!(match () { #(() if #tests => { #placed })* () => { #usual } })
        }
        Route::Recalled(_, depth) if model.recalls_nothing(state, depth) => planned(body, state, &Below::Usual, false),
        Route::Recalled(owner, depth) => {
            let further = if depth == Depth::Deep { route } else { Route::Planned(&Below::Usual) };
            let each = Vec::from_iter(model.base_children(state).map(|each| (each, child(body, each, further))));
            match model[state].is_parallel {
                true => each.into_iter().map(|(_, code)| code).collect(),
                false => by_memory(body, state, owner, each),
            }
        }
    }
}

fn planned(body: &mut Body, state: StateId, below: &Below, may_be_placed: bool) -> TokenStream {
    let (storage, model) = (body.storage, body.storage.model);
    let mut code = entries(body, model.certain(state, below), may_be_placed);
    match model.spelt_out(state, below) {
        Below::History { depth, otherwise } => {
            let (fresh, recalled) =
                (planned(body, state, otherwise, false), inside(body, state, Route::Recalled(state, *depth)));
            let memory = memory(body, state);
            code.extend(quote!(if #memory.is_empty() { #fresh } else { #recalled }));
        }
        Below::Initial { arms, .. } => {
            for sure in model.decided_by(arms).0 {
                let (own, region) = (entered(storage, sure), model.child_towards(state, sure));
                code.extend(match may_be_placed.then(|| is_led(body, region)) {
                    None => own,
                    Some(is_led) if sure != region => quote!(if !#is_led { #own }),
                    Some(is_led) => {
                        let placed = inside(body, region, Route::Placed);
                        quote!(#own if #is_led { #placed })
                    }
                });
            }
        }
        Below::Usual | Below::These(_) => {}
    }
    code
}
