//! Putting entered states in their place.
//!
//! In a flat enum, the next variant can depend on the last: it keeps the clocks of the parents that
//! stay, and all that an overlay covers. Those fields are *carried* over.

use fsm_compiler::lower::Clock;
use fsm_compiler::model::StateId;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::clocks;
use crate::body::Body;
use crate::storage::{Slot, Storage, Variant};

/// A change of the variant of a flat enum.
pub struct Move<'m> {
    /// The state inside which it happens.
    pub scope: StateId,
    /// The innermost state that is known to be active before.
    pub at: StateId,
    /// The innermost state that it enters in this enum. With none, it is a pop.
    pub top: Option<StateId>,
    /// The fields of the entered states.
    pub parts: &'m [(Slot, TokenStream)],
}

impl Move<'_> {
    pub fn write(&self, body: &mut Body) -> TokenStream {
        let (storage, layout) = (body.storage, &body.storage.layout);
        let (node, known) = (layout.node_inside(self.scope), body.known(layout.node_inside(self.scope)));
        let mut moves = Vec::new();
        for last in known.map_or_else(|| layout.variants(node), |known| vec![known]) {
            moves.extend(self.next(storage, last).map(|next| (last, next)));
        }
        let carried = |next: &Variant| -> Vec<Slot> {
            next.fields.iter().copied().filter(|slot| self.parts.iter().all(|(own, _)| own != slot)).collect()
        };
        let Some(&(_, first)) = moves.first() else { return TokenStream::new() };
        let moves_data = moves.iter().any(|(_, next)| carried(next).iter().any(|slot| !matches!(slot, Slot::Clock(_))));
        let is_same = moves.iter().all(|(_, next)| next.layers == first.layers) && carried(first).is_empty();
        if is_same || (known.is_some() && !moves_data) {
            let value = self.build(storage, first, &mut |slot| body.place(slot));
            return body.assign(node, &value);
        }
        let (mut patterns, mut values) = (Vec::new(), Vec::new());
        for (last, next) in moves {
            patterns.push(storage.pattern(last, &carried(next)));
            values.push(self.build(storage, next, &mut |slot| storage.names.slot(slot).to_token_stream()));
        }
        let place = body.place(node);
        if !moves_data {
            return quote!(match #place { #(#patterns => { #place = #values; })* _ => {} });
        }
        // A debug build gives each temporary room of its own. In a closure, those of all rules do not add up.
        let (last, other) = (take(body, node), storage.names.local("other", "states", 0));
        quote!((|| #place = match #last { #(#patterns => #values,)* #other => #other })();)
    }

    /// `None` if the rule cannot fire in the `last` variant.
    fn next<'s>(&self, storage: &'s Storage, last: &Variant) -> Option<&'s Variant> {
        let (model, layout) = (storage.model, &storage.layout);
        let is_active = |state| model.contains(state, last.top()) || model.contains(last.top(), state);
        let is_inside = |layer: &StateId| model.strictly_contains(self.scope, *layer);
        let is_over = |layer: &StateId| is_inside(layer) && model.is_overlay(model.child_towards(self.scope, *layer));
        if !is_active(self.scope) || !is_active(self.at) {
            return None;
        }
        let keeps_base = self.top.as_ref().is_none_or(is_over);
        let mut layers = last.layers.clone();
        layers.retain(|layer| !if keeps_base { is_over(layer) } else { is_inside(layer) });
        layers.extend(self.top);
        layout.variant(&layers)
    }

    fn build(&self, storage: &Storage, next: &Variant, carried: &mut dyn FnMut(Slot) -> TokenStream) -> TokenStream {
        let mut parts = Vec::new();
        for &slot in &next.fields {
            let own = self.parts.iter().find(|(own, _)| *own == slot);
            parts.push((slot, own.map_or_else(|| carried(slot), |(_, value)| value.clone())));
        }
        storage.value(next, storage.names.variant(next), &parts)
    }
}

/// Takes an enum's value, so that data can move out of it. A variant without data stands in for the moment.
fn take(body: &mut Body, node: Slot) -> TokenStream {
    let (storage, variants) = (body.storage, body.storage.layout.variants(node));
    let clocks_of = |variant: &Variant| -> Option<Vec<Clock>> {
        variant.fields.iter().map(|slot| if let Slot::Clock(clock) = slot { Some(*clock) } else { None }).collect()
    };
    let light = variants.into_iter().filter_map(|variant| Some((variant, clocks_of(variant)?)));
    let stand_in = light.min_by_key(|(_, clocks)| clocks.len()).map(|(variant, clocks)| {
        let parts = Vec::from_iter(clocks.into_iter().map(|clock| (Slot::Clock(clock), clocks::zero(storage, clock))));
        storage.value(variant, storage.names.variant(variant), &parts)
    });
    let node = body.reference(node, true);
    quote!(::core::mem::replace(#node, #stand_in))
}
