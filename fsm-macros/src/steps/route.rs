//! How the states inside a state are picked, when it is entered.

use fsm_compiler::model::{Below, Depth, Id, ROOT, StateId};
use proc_macro2::TokenStream;
use quote::quote;

use super::routine::memory;
use crate::body::Body;
use crate::storage::Slot;
use crate::tokens::{none, number, some};

#[derive(Clone, Copy)]
pub enum Route<'r> {
    Planned(&'r Below),
    /// By the history of this state, which is the one that is entered or an ancestor.
    Recalled(StateId, Depth),
    /// By what `start_in` was given, which may also be the state's data.
    Placed,
    /// As planned, but `start_in` may have been given the state's data.
    Given(&'r Below),
}

/// Runs the code of the child of `state` that `owner` remembers.
pub fn by_memory(
    body: &mut Body,
    state: StateId,
    owner: StateId,
    mut children: Vec<(StateId, TokenStream)>,
) -> TokenStream {
    let (storage, model) = (body.storage, body.storage.model);
    // The usual child is the last arm: a save from an older chart may remember nothing here.
    let usual = model
        .certain(state, &Below::Usual)
        .first()
        .and_then(|start| children.iter().position(|it| it.0 == start.state));
    let (_, last) = children.remove(usual.unwrap_or(0));
    if children.is_empty() {
        return last;
    }
    let arms = children.into_iter().map(|(child, code)| {
        let ids = model.subtree(child).map(|id| storage.id(id));
        let pattern = some(&quote!(#(#ids)|*));
        quote!(#pattern => { #code })
    });
    let (memory, inside) = (memory(body, owner), model.inside(state));
    let [first, end] = [inside.clone().next(), inside.clone().next_back()].map(|id| id.map(|id| storage.id(id)));
    quote!(match #memory.find(#first..=#end) { #(#arms)* _ => { #last } })
}

/// Whether `start_in` was given a state, or one inside it.
pub fn is_wanted(body: &mut Body, state: StateId) -> TokenStream {
    if state == ROOT {
        return quote!(true);
    }
    let (places, id) = (body.path(Slot::Places), body.storage.id(state));
    quote!(#places.wanted.has(#id as usize))
}

/// Whether what it was given keeps a state from starting as usual.
pub fn is_led(body: &mut Body, state: StateId) -> TokenStream {
    let (places, index) =
        (body.path(Slot::Places), state.index().checked_sub(1).map_or_else(none, |it| some(&number(it))));
    quote!(#places.wanted.leads(#index))
}
