//! Entering the machine itself: as usual, or at the places that `start_in` was given.

use fsm_compiler::lower::Sweep;
use fsm_compiler::model::{Below, ROOT, StateId};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::ask::{Write, asking, noting_queries};
use super::enter::{Entered, Entering};
use super::route::{Route, is_wanted};
use super::sweep::sweep;
use super::{cooldowns, foresee};
use crate::body::Body;
use crate::storage::Slot;

/// Enters the machine, whose own data is there. The parts are all its other fields.
pub fn enter_machine(body: &mut Body) -> Entered {
    enter_by(body, Route::Planned(&Below::Usual), &mut |_| TokenStream::new())
}

/// Makes the machine's own data, and enters all of the places but the overlays.
pub fn enter_places(body: &mut Body) -> Entered {
    let (storage, data) = (body.storage, Slot::Data(ROOT));
    let name = storage.model[ROOT].has_data().then(|| storage.names.slot(data));
    body.owned.insert(data);
    let mut entered = enter_by(body, Route::Placed, &mut |body| {
        let value = name.map(|_| Entering::PLAINLY.given_data(body, ROOT));
        value.map(|value| quote!(let mut #name = #value;)).unwrap_or_default()
    });
    entered.parts.extend(name.map(|name| (data, name.to_token_stream())));
    entered
}

fn enter_by<'p>(body: &mut Body<'p>, route: Route, first: Write<'_, 'p>) -> Entered {
    let (storage, mut parts) = (body.storage, Vec::new());
    body.owned.extend([Slot::Answers, Slot::Cooldowns]);
    let (code, asks) = noting_queries(body, &mut |body| {
        let (first, entered) = (first(body), Entering::PLAINLY.after_data(body, ROOT, route));
        parts = entered.parts;
        [first, entered.code].into_iter().collect()
    });
    let mut before = if asks { foresee::start(body, route) } else { TokenStream::new() };
    body.owned.remove(&Slot::Cooldowns);
    for &slot in storage.layout.fields(ROOT) {
        if slot == Slot::Cooldowns {
            let (name, value) = (storage.names.slot(slot), cooldowns::all_over(storage));
            before.extend(quote!(let mut #name = #value;));
            parts.push((slot, quote!(#name)));
        } else if matches!(slot, Slot::History | Slot::Kept | Slot::Marker | Slot::Tag) {
            parts.push((slot, storage.empty_value(slot)));
        }
    }
    Entered { code: quote!(#before #code), parts, unbuilt: None }
}

/// The machine's own data, from its defaults.
pub fn machine_data(body: &mut Body) -> TokenStream {
    body.owned.insert(Slot::Answers);
    let (data, asks) = noting_queries(body, &mut |body| Entering::PLAINLY.data(body, ROOT));
    let answers = asks.then(|| foresee::start(body, Route::Planned(&Below::Usual)));
    answers.map_or_else(|| data.clone(), |answers| quote!({ #answers #data }))
}

/// Pushes the overlays among the places, outermost first.
pub fn push_places(body: &mut Body) -> TokenStream {
    let model = body.storage.model;
    let each = model.ids().filter(|state| model.is_overlay(*state)).map(|overlay| {
        let push = asking(body, &mut |body| {
            body.in_state(model.parent(overlay), &TokenStream::new(), &mut |body| push(body, overlay))
        });
        let is_wanted = is_wanted(body, overlay);
        quote!(if #is_wanted { #push })
    });
    each.collect()
}

fn push(body: &mut Body, overlay: StateId) -> TokenStream {
    let owner = body.storage.model.parent(overlay);
    let pause = sweep(body, Sweep::Pause(owner));
    let (enter, asks) = noting_queries(body, &mut |body| {
        let Entered { code, parts, .. } = Entering::PLAINLY.state(body, overlay, Route::Placed);
        let (stack, value) = (body.path(Slot::Stack(owner)), parts.iter().map(|(_, value)| value));
        quote!(#code #stack.push(#(#value)*);)
    });
    let foresee = asks.then(|| foresee::placed_overlay(body, overlay));
    quote!(#pause #foresee #enter)
}
