//! Exiting, pausing and resuming whichever states exist inside a scope.

use fsm_compiler::lower::{Moment, Sweep};
use fsm_compiler::model::{ROOT, StateId};
use proc_macro2::TokenStream;
use quote::quote;

use super::ask::asking;
use super::routine::{routine, weight};
use crate::body::{Body, Helper, HelperKey, Layers, Visit};

/// Calls the helper that does it. For [`Sweep::ExitTop`], the top overlay must be bound.
pub fn sweep(body: &mut Body, sweep: Sweep) -> TokenStream {
    let (storage, scope, moment) = (body.storage, sweep.scope(), sweep.moment());
    if storage.model[scope].children.is_empty() {
        return TokenStream::new();
    }
    let weigh = |state| weight(storage.program.routine(state, moment));
    let around = |body: &mut Body, chain: &[StateId], inside| around(body, chain, inside, moment);
    let layers = if moment == Moment::Exit { Layers::TopDown } else { Layers::Active };
    let visit = Visit { last_region_first: moment.runs_backwards(), ..Visit::new(layers, &weigh, &around) };
    let call = body.call(HelperKey::Sweep(sweep), true, None, &mut |body| {
        let (place, body) = match sweep {
            Sweep::ExitTop(_) if storage.layout.has_flat_stack(scope) => {
                ("top_of", Visit { layers: Layers::AboveBottom, ..visit }.inside(body, scope))
            }
            Sweep::ExitTop(_) => ("top_of", visit.top(body, scope)),
            _ => ("inside", visit.inside(body, scope)),
        };
        Helper {
            name: format!("{}_{place}_{}", moment.hook().word(), storage.names.snake(scope)),
            body,
            ..Helper::default()
        }
    });
    call.map(|call| quote!(#call;)).unwrap_or_default()
}

/// The same without a `match`, where the variant of the flat enum inside the scope is known.
pub fn sweep_known(body: &mut Body, all: Sweep) -> TokenStream {
    let (model, layout, scope) = (body.storage.model, &body.storage.layout, all.scope());
    let Some(variant) = body.known(layout.node_inside(scope)) else { return sweep(body, all) };
    let mut pieces = Vec::new();
    for &state in variant.states.iter().filter(|state| model.strictly_contains(scope, **state)) {
        let inside = match all {
            Sweep::Exit(_) => Sweep::Exit(state),
            Sweep::ExitTop(_) if model.is_overlay(model.child_towards(scope, state)) => Sweep::Exit(state),
            Sweep::Pause(_) if model.contains(state, variant.top()) => Sweep::Pause(state),
            _ => continue,
        };
        pieces.push(routine(body, state, all.moment()));
        pieces.extend((!layout.is_flattened(state)).then(|| sweep(body, inside)));
    }
    all.moment().arrange(pieces).into_iter().collect()
}

/// The routines of a state and of some ancestors, innermost first, in their places around the code for what it holds.
pub fn around(body: &mut Body, chain: &[StateId], inside: TokenStream, moment: Moment) -> TokenStream {
    let outside_in = chain.iter().rev().map(|state| routine(body, *state, moment)).chain([inside]);
    moment.arrange(outside_in.collect()).into_iter().collect()
}

/// Exits every state, and the machine.
pub fn exit_machine(body: &mut Body) -> TokenStream {
    asking(body, &mut |body| {
        let inside = sweep(body, Sweep::Exit(ROOT));
        around(body, &[ROOT], inside, Moment::Exit)
    })
}
