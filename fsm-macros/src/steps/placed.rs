//! Entering the states that `start_in` was given.

use std::collections::BTreeSet;

use fsm_compiler::model::{Below, Entry, StateId, Value};
use proc_macro2::TokenStream;
use quote::quote;

use super::enter::{Entered, Entering};
use super::route::{Route, is_led, is_wanted};
use crate::body::{Body, start_value};
use crate::tokens::{none, some};

/// Enters inside a state what `start_in` was given.
pub fn placed(body: &mut Body, state: StateId) -> Entered {
    let model = body.storage.model;
    if model[state].is_parallel {
        return placed_regions(body, state);
    }
    let (usual, mut branches) = (Entering::PLAINLY.inside(body, state, &Below::Usual), TokenStream::new());
    let arms = model
        .base_children(state)
        .map(|child| (is_wanted(body, child), Entering::PLAINLY.state(body, child, Route::Placed).into_block()));
    branches.extend(arms.map(|(is_wanted, block)| quote!(() if #is_wanted => { #block })));
    let (slots, usual) = (usual.slots(), usual.into_block());
    Entered::unpack(body.storage, slots, quote!(match () { #branches () => { #usual } }))
}

/// As under a rule, an `initial match` runs only if it has a region left to start.
fn placed_regions(body: &mut Body, state: StateId) -> Entered {
    let model = body.storage.model;
    let Some(initial) = model[state].initial.as_ref().filter(|initial| initial.scrutinee.is_some()) else {
        return placed_beside_values(body, state);
    };
    let named = initial.arms.iter().flat_map(|arm| &arm.targets).map(|target| model.child_towards(state, *target));
    let are_led = Vec::from_iter(BTreeSet::from_iter(named).into_iter().map(|region| is_led(body, region)));
    let regions = Vec::from_iter(model[state].children.iter().map(|&state| Entry { state, below: Below::Usual }));
    let (without, with) =
        (Entering::PLAINLY.entries(body, &regions, true), Entering::PLAINLY.planned(body, state, &Below::Usual, true));
    Entered::either(body.storage, &quote!(#(#are_led)&&*), without, with)
}

/// Likewise, a plain `initial` computes only the values for the regions that it starts.
fn placed_beside_values(body: &mut Body, state: StateId) -> Entered {
    let (storage, model, none) = (body.storage, body.storage.model, none());
    let Below::Initial { certain, arms } = model.spelt_out(state, &Below::Usual) else {
        return Entering::PLAINLY.planned(body, state, &Below::Usual, true);
    };
    let values = Vec::from_iter(arms.iter().flat_map(|arm| &arm.values).copied());
    let (entering, mut entered) = (Entering::PLAINLY.with(storage, &values), Entered::default());
    let region_of = |value: &Value| model.child_towards(state, model[value.field].state);
    for value in &values {
        let (name, ty) = (entering.value_name(*value), &model.source.fields[value.field].ty);
        let (is_led, code, given) = (is_led(body, region_of(value)), start_value(body, *value), some(&quote!(#name)));
        entered.code.extend(quote!(let #name = if #is_led { #none } else { let #name: #ty = #code; #given };));
    }
    for entry in certain {
        let names =
            Vec::from_iter(values.iter().filter(|it| region_of(it) == entry.state).map(|it| entering.value_name(*it)));
        if names.is_empty() {
            entered.append(entering.entries(body, [entry], true));
            continue;
        }
        let (usual, patterns) = (
            entering.state(body, entry.state, Route::Given(&entry.below)),
            names.iter().map(|name| some(&quote!(#name))),
        );
        let placed = Entering::PLAINLY.state(body, entry.state, Route::Placed);
        entered.append(Entered::either(storage, &quote!(let (#(#patterns,)*) = (#(#names,)*)), usual, placed));
    }
    entered
}
