//! Writes the nested `match` that runs some code for each state that exists.

use proc_macro2::TokenStream;
use quote::quote;

use super::emitter::Emitter;
use super::layout::Slot;
use super::some;
use crate::model::StateId;

/// A flattened parent's code is copied into its children's arms while that makes no more than this
/// many pieces. One jump on the state then does everything, and the copies stay in proportion.
const MAX_COPIES: usize = 24;

/// Which layers of a stack are visited.
#[derive(Clone, Copy, PartialEq)]
pub enum Layers {
    Active,
    Bottom,
    /// All, in the order of exiting.
    TopDown,
    /// All, each with a variable that says whether it is paused.
    BottomUp,
}

pub struct Visit<'v, 'p> {
    pub layers: Layers,
    pub last_region_first: bool,
    /// How many pieces of code a state has.
    pub weight: &'v dyn Fn(StateId) -> usize,
    /// Puts the code of a state, and of the ancestors that are copied into its arm, around the code
    /// for what it holds. The states come innermost first.
    pub around: &'v Around<'v, 'p>,
}

pub type Around<'v, 'p> = dyn Fn(&mut Emitter<'p>, &[StateId], TokenStream) -> TokenStream + 'v;

impl<'p> Emitter<'p> {
    pub fn visit(&mut self, state: StateId, visit: &Visit<'_, 'p>) -> TokenStream {
        let inside = self.visit_inside(state, visit);
        (visit.around)(self, &[state], inside)
    }

    pub fn visit_inside(&mut self, state: StateId, visit: &Visit<'_, 'p>) -> TokenStream {
        let (plan, this) = (self.plan, &self.plan.model[state]);
        if this.parallel {
            let mut regions: Vec<_> = this.children.iter().map(|region| self.visit(*region, visit)).collect();
            if visit.last_region_first {
                regions.reverse();
            }
            return regions.into_iter().collect();
        } else if this.children.is_empty() {
            return TokenStream::new();
        }
        let base = self.match_on(plan.layout.node_inside(state), plan.model.base_children(state), visit);
        if this.stack == 0 || visit.layers == Layers::Bottom {
            return base;
        }
        let (overlay, _) = self.scoped(|slot| slot == Slot::Top(state), |emitter| emitter.visit_top(state, visit));
        let (has_base, has_overlay) = (!base.is_empty(), !overlay.is_empty());
        if !has_overlay && (!has_base || visit.layers == Layers::TopDown) {
            return base;
        }
        let top = plan.names.slot(Slot::Top(state));
        let stack = self.path(Slot::Stack(state));
        let paused = &plan.names.locals.paused;
        match visit.layers {
            Layers::TopDown => quote!(for #top in #stack.top_down_mut() { #overlay } #base),
            Layers::BottomUp => {
                let base = has_base.then(|| quote!({ let #paused = #paused || #stack.top.is_some(); #base }));
                let overlay =
                    has_overlay.then(|| quote!(for (#top, #paused) in #stack.bottom_up(#paused) { #overlay }));
                quote!(#base #overlay)
            }
            _ if !has_overlay => quote!(if #stack.top.is_none() { #base }),
            _ => {
                let top = some(top);
                let borrow = self.borrow();
                let base = has_base.then(|| quote!(else { #base }));
                quote!(if let #top = #borrow #stack.top { #overlay } #base)
            }
        }
    }

    /// Visits the overlay that is bound as the state's [`Slot::Top`].
    pub fn visit_top(&mut self, state: StateId, visit: &Visit<'_, 'p>) -> TokenStream {
        self.match_on(Slot::Top(state), self.plan.model.overlays(state), visit)
    }

    fn match_on(&mut self, node: Slot, children: impl Iterator<Item = StateId>, visit: &Visit<'_, 'p>) -> TokenStream {
        let mut arms = Arms::default();
        children.for_each(|child| self.add_arms(child, &[], visit, &mut arms));
        if arms.code.is_empty() {
            return TokenStream::new();
        }
        let (Slot::Inside(owner) | Slot::Top(owner)) = node else { return TokenStream::new() };
        let is_whole = !arms.skipped && arms.parent == Some(owner);
        let scrutinee = self.scrutinee(node);
        let code = arms.code;
        let rest = (!is_whole).then(|| quote!(_ => {}));
        quote!(match #scrutinee { #(#code)* #rest })
    }

    fn add_arms(&mut self, state: StateId, outer: &[StateId], visit: &Visit<'_, 'p>, arms: &mut Arms) {
        let plan = self.plan;
        let chain = [&[state], outer].concat();
        arms.parent = arms.parent.or(plan.model[state].parent);
        if self.frame.window.as_ref().is_some_and(|window| plan.model[state].end <= window.start || window.end <= state)
        {
            arms.skipped = true;
            return;
        } else if plan.layout.is_flattened(state) {
            let weight = chain.iter().fold(0, |sum: usize, state| sum.saturating_add((visit.weight)(*state)));
            if weight == 0 || weight.saturating_mul(plan.layout.variants_of(state).len()) <= MAX_COPIES {
                return plan.model[state].children.iter().for_each(|child| self.add_arms(*child, &chain, visit, arms));
            }
        }
        let (pattern, code) = self.in_variant(state, |emitter| {
            let inside = emitter.visit_inside(state, visit);
            (visit.around)(emitter, &chain, inside)
        });
        if code.is_empty() {
            arms.skipped = true;
        } else {
            arms.code.push(quote!(#pattern => { #code }));
        }
    }
}

#[derive(Default)]
struct Arms {
    code: Vec<TokenStream>,
    skipped: bool,
    /// The state whose children they are.
    parent: Option<StateId>,
}
