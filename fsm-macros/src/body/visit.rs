//! Writes the nested `match` that runs some code for each state that exists.

use fsm_compiler::model::{Ids, StateId};
use proc_macro2::TokenStream;
use quote::quote;

use super::borrows::Body;
use crate::storage::{Slot, Variant};
use crate::tokens::some;

/// A flattened parent's code is copied into its children's arms while that makes no more than this
/// many pieces. One jump on the state then does everything, and the copies stay in proportion.
const MAX_COPIES: usize = 24;

/// Which layers of a stack are visited.
#[derive(Clone, Copy, PartialEq)]
pub enum Layers {
    Active,
    Bottom,
    /// All but the bottom of the outermost stack, which must be flat, from the top down.
    AboveBottom,
    /// All, from the top down.
    TopDown,
    /// All, each with a variable that says whether it is paused.
    BottomUp,
}

#[derive(Clone, Copy)]
pub struct Visit<'v, 'p> {
    pub layers: Layers,
    pub last_region_first: bool,
    /// The only states that can be active, in a part of a split `match`.
    pub window: Option<Ids<StateId>>,
    /// How many pieces of code a state has. That of one with `usize::MAX` is never copied.
    pub weight: &'v dyn Fn(StateId) -> usize,
    /// Puts the code of a state, and of the ancestors that are copied into its arm, around the code
    /// for what it holds. The states come innermost first.
    pub around: &'v Around<'v, 'p>,
}

pub type Around<'v, 'p> = dyn Fn(&mut Body<'p>, &[StateId], TokenStream) -> TokenStream + 'v;

impl<'v, 'p> Visit<'v, 'p> {
    pub fn new(layers: Layers, weight: &'v dyn Fn(StateId) -> usize, around: &'v Around<'v, 'p>) -> Self {
        Self { layers, last_region_first: false, window: None, weight, around }
    }

    /// Visits a state and what it holds.
    pub fn state(&self, body: &mut Body<'p>, state: StateId) -> TokenStream {
        let inside = self.inside(body, state);
        (self.around)(body, &[state], inside)
    }

    pub fn inside(&self, body: &mut Body<'p>, state: StateId) -> TokenStream {
        let (storage, this) = (body.storage, &body.storage.model[state]);
        if this.is_parallel {
            let mut regions: Vec<_> = this.children.iter().map(|region| self.state(body, *region)).collect();
            if self.last_region_first {
                regions.reverse();
            }
            return regions.into_iter().collect();
        } else if this.children.is_empty() {
            return TokenStream::new();
        }
        let node = storage.layout.node_inside(state);
        let base = if storage.layout.is_flat(node) {
            self.match_flat(body, state, node)
        } else {
            self.match_on(body, state, node, storage.model.base_children(state).collect())
        };
        if !storage.layout.has_stack(state) || self.layers == Layers::Bottom {
            return base;
        }
        let mut overlay = TokenStream::new();
        body.scoped(&|slot| slot == Slot::Top(state), &mut |body| overlay = self.top(body, state));
        let (has_base, has_overlay) = (!base.is_empty(), !overlay.is_empty());
        if !has_overlay && (!has_base || self.layers == Layers::TopDown) {
            return base;
        }
        let (top, stack, paused) =
            (storage.names.slot(Slot::Top(state)), body.path(Slot::Stack(state)), &storage.names.locals.paused);
        match self.layers {
            Layers::TopDown => quote!(for #top in #stack.top_down_mut() { #overlay } #base),
            Layers::BottomUp => {
                let base = has_base.then(|| quote!({ let #paused = #paused || #stack.top.is_some(); #base }));
                let overlay =
                    has_overlay.then(|| quote!(for (#top, #paused) in #stack.bottom_up(#paused) { #overlay }));
                quote!(#base #overlay)
            }
            _ if !has_overlay => quote!(if #stack.top.is_none() { #base }),
            _ => {
                let (top, borrow, base) = (some(top), body.borrow(), has_base.then(|| quote!(else { #base })));
                quote!(if let #top = #borrow #stack.top { #overlay } #base)
            }
        }
    }

    /// Visits the overlay that is bound as the state's [`Slot::Top`].
    pub fn top(&self, body: &mut Body<'p>, state: StateId) -> TokenStream {
        self.match_on(body, state, Slot::Top(state), body.storage.model.overlays(state).collect())
    }

    /// In a flat enum each variant has an arm, with all of its states' code.
    fn match_flat(&self, body: &mut Body<'p>, parent: StateId, node: Slot) -> TokenStream {
        let (model, layout) = (body.storage.model, &body.storage.layout);
        if let Some(known) = body.known(node) {
            return self.in_flat(body, known, parent, &[]);
        }
        let (mut arms, mut is_whole) = (TokenStream::new(), true);
        for variant in layout.variants(node) {
            let is_wanted = node == Slot::Inside(parent) || variant.states.contains(&parent);
            let is_in_window =
                self.window.is_none_or(|it| it.start < model[variant.top()].end && variant.top() < it.end);
            let (pattern, code) = match is_wanted && is_in_window {
                true => body.in_variant(variant, &mut |body| self.in_flat(body, variant, parent, &[])),
                false => Default::default(),
            };
            is_whole &= !code.is_empty();
            arms.extend((!code.is_empty()).then(|| quote!(#pattern => { #code })));
        }
        if arms.is_empty() {
            return arms;
        }
        let (scrutinee, rest) = (body.scrutinee(node), (!is_whole).then(|| quote!(_ => {})));
        quote!(match #scrutinee { #arms #rest })
    }

    /// Visits what a variant has inside `parent`, and the `chain` of states that ends in that.
    fn in_flat(&self, body: &mut Body<'p>, variant: &Variant, parent: StateId, chain: &[StateId]) -> TokenStream {
        let (storage, model) = (body.storage, body.storage.model);
        let mut children = variant.states.iter().copied().filter(|state| model.parent(*state) == parent);
        let Some(base) = children.next() else { return TokenStream::new() };
        let inner = if self.layers == Layers::AboveBottom { &Self { layers: Layers::TopDown, ..*self } } else { self };
        let mut child = |child: StateId, chain: &[StateId]| {
            let chain = [&[child], chain].concat();
            if storage.layout.is_flattened(child) {
                return inner.in_flat(body, variant, child, &chain);
            }
            let inside = inner.inside(body, child);
            (self.around)(body, &chain, inside)
        };
        let inside = match (children.next(), self.layers) {
            (None, Layers::AboveBottom) => return TokenStream::new(),
            (None, _) | (_, Layers::Bottom) => return child(base, chain),
            (Some(overlay), Layers::Active | Layers::AboveBottom) => return child(overlay, chain),
            (Some(overlay), Layers::TopDown) => [child(overlay, &[]), child(base, &[])].into_iter().collect(),
            (Some(overlay), Layers::BottomUp) => {
                let (base, overlay, paused) = (child(base, &[]), child(overlay, &[]), &storage.names.locals.paused);
                if base.is_empty() { overlay } else { quote!({ let #paused = true; #base } #overlay) }
            }
        };
        if chain.is_empty() { inside } else { (self.around)(body, chain, inside) }
    }

    fn match_on(&self, body: &mut Body<'p>, parent: StateId, node: Slot, children: Vec<StateId>) -> TokenStream {
        let mut arms = Vec::new();
        let mut is_whole = node == Slot::Inside(parent) || node == Slot::Top(parent);
        children.into_iter().for_each(|child| is_whole &= self.add_arms(body, child, &[], &mut arms));
        if arms.is_empty() {
            return TokenStream::new();
        }
        let (scrutinee, rest) = (body.scrutinee(node), (!is_whole).then(|| quote!(_ => {})));
        quote!(match #scrutinee { #(#arms)* #rest })
    }

    /// Returns whether each of the state's variants got an arm.
    fn add_arms(&self, body: &mut Body<'p>, state: StateId, outer: &[StateId], arms: &mut Vec<TokenStream>) -> bool {
        let (model, layout, chain) = (body.storage.model, &body.storage.layout, [&[state], outer].concat());
        if self.window.is_some_and(|window| model[state].end <= window.start || window.end <= state) {
            return false;
        } else if layout.is_flattened(state) {
            let weight = chain.iter().fold(0, |sum: usize, state| sum.saturating_add((self.weight)(*state)));
            if weight == 0 || weight.saturating_mul(layout.variants_of(state).len()) <= MAX_COPIES {
                return model[state]
                    .children
                    .iter()
                    .filter(|child| !self.add_arms(body, **child, &chain, arms))
                    .count()
                    == 0;
            }
        }
        let mut write = |body: &mut Body<'p>| {
            let inside = self.inside(body, state);
            (self.around)(body, &chain, inside)
        };
        let (pattern, code) = match layout.variant(&[state]) {
            Some(variant) => body.in_variant(variant, &mut write),
            None => (body.storage.patterns(&layout.variants_of(state), &[]), write(body)),
        };
        arms.extend((!code.is_empty()).then(|| quote!(#pattern => { #code })));
        !code.is_empty()
    }
}
