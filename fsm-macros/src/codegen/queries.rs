//! The methods that only look at a machine.

use proc_macro2::TokenStream;
use quote::quote;

use super::emitter::{Emitter, Frame};
use super::layout::Slot;
use super::visit::{Layers, Visit};
use super::{Plan, none, option_of, some};
use crate::model::{ROOT, StateId};

impl Emitter<'_> {
    pub fn queries(&mut self) -> TokenStream {
        let plan = self.plan;
        let model = plan.model;
        let vis = plan.vis;
        let rt = &plan.rt;
        let ids = &plan.names.state_id;
        let states: Vec<_> = plan.enum_owners().map(|owner| self.state_method(owner)).collect();
        let with_data = model.subtree(ROOT).filter(|state| !model[*state].fields.is_empty());
        let data: Vec<_> =
            with_data.flat_map(|state| [false, true].map(|mutable| self.data_method(state, mutable))).collect();
        let (is, paused, time) = (plan.is(), self.paused_method(), option_of(plan.time_type()));
        let is_finished = model.done(ROOT).map_or(quote!(false), |done| plan.cond(&done));
        let inline = (!plan.is_flat()).then(|| quote!(#[inline]));
        quote! {
            #(#states)*
            /// Whether a state is active. A paused one is not.
            #inline
            #vis fn is(&self, state: impl ::core::convert::Into<#ids>) -> bool { #is }
            /// The active states and regions, in written order.
            #vis fn active(&self) -> impl ::core::iter::Iterator<Item = #ids> + ::core::clone::Clone {
                #rt::Machine::active(self)
            }
            #paused
            /// Whether the machine is done, so that inputs and updates do nothing.
            #vis fn is_finished(&self) -> bool { #is_finished }
            /// The time to the next timer of an active or paused state; zero if one is waiting.
            #vis fn time_left(&self, state: impl ::core::convert::Into<#ids>) -> #time {
                #rt::Machine::time_left(self, state.into())
            }
            #(#data)*
        }
    }

    fn state_method(&mut self, owner: StateId) -> TokenStream {
        let plan = self.plan;
        let vis = plan.vis;
        let name = plan.names.state_method(owner);
        let ty = plan.names.state_enum(owner);
        if plan.model.is_always_active(owner) {
            let summary = format!(" The innermost active state of `{}`.", plan.model[owner].name);
            let (body, _) = self.function(Frame::QUERY, |emitter| emitter.innermost_active(owner, owner));
            return quote!(#[doc = #summary] #vis fn #name(&self) -> #ty { #body });
        }
        let summary = format!(" The innermost active state of `{}`, if that is active.", plan.model[owner].name);
        let id = plan.id(owner);
        let none = none();
        let (body, _) = self.function(Frame::QUERY, |emitter| {
            emitter.in_state(owner, &none, |emitter| some(emitter.innermost_active(owner, owner)))
        });
        let ty = option_of(ty);
        quote!(#[doc = #summary] #vis fn #name(&self) -> #ty { if !self.is(#id) { return #none; } #body })
    }

    /// The variant of the `owner`'s public enum for what is active in `state`.
    fn innermost_active(&mut self, owner: StateId, state: StateId) -> TokenStream {
        let (plan, this) = (self.plan, &self.plan.model[state]);
        if this.parallel || this.children.is_empty() {
            let (ty, variant) = (plan.names.state_enum(owner), &this.ident);
            return quote!(#ty::#variant);
        } else if plan.layout.is_stored_as_state_enum(state) {
            return self.place(Slot::Inside(state));
        }
        let mut of_node = |node| {
            let arms = plan.layout.variants(node).into_iter().map(|variant| {
                let (pattern, value) = self.in_variant(variant, |emitter| emitter.innermost_active(owner, variant));
                quote!(#pattern => #value,)
            });
            let (arms, scrutinee): (TokenStream, _) = (arms.collect(), self.scrutinee(node));
            quote!(match #scrutinee { #arms })
        };
        let base = of_node(Slot::Inside(state));
        if this.stack == 0 {
            return base;
        }
        let overlay = of_node(Slot::Top(state));
        let top = some(plan.names.slot(Slot::Top(state)));
        let stack = self.path(Slot::Stack(state));
        quote!(if let #top = &#stack.top { #overlay } else { #base })
    }

    /// `as_jumping`, `data` or their `_mut` twins.
    fn data_method(&mut self, state: StateId, mutable: bool) -> TokenStream {
        let (plan, vis, ty) = (self.plan, self.plan.vis, self.plan.names.data_type(state));
        let (suffix, borrow, layers) =
            if mutable { ("_mut", quote!(&mut), quote!(top_down_mut)) } else { ("", quote!(&), quote!(top_down)) };
        if state == ROOT {
            let name = quote::format_ident!("data{suffix}");
            return quote! {
                /// The machine's own data.
                #vis fn #name(#borrow self) -> #borrow #ty { #borrow self.data }
            };
        }
        let (body, _) = self.function(Frame { mutable, ..Frame::METHOD }, |emitter| {
            let mut found = some(emitter.reference(Slot::Data(state), mutable));
            let mut slot = Slot::Data(state);
            while let Some(holder) = plan.layout.home(slot).filter(|holder| *holder != ROOT) {
                let (pattern, none) = (plan.pattern(holder, &[slot]), none());
                slot = plan.layout.node_of(holder);
                let node = emitter.scrutinee(slot);
                found = quote!(match #node { #pattern => #found, _ => #none });
                if let Slot::Top(owner) = slot {
                    slot = Slot::Stack(owner);
                    let stack = emitter.path(slot);
                    found = quote!(#stack.#layers().find_map(|#node| #found));
                }
            }
            found
        });
        let summary = format!(" The data of `{}` if it is active, or else if it is paused.", plan.model[state].name);
        let name = plan.names.around("as_", state, suffix);
        let result = option_of(quote!(#borrow #ty));
        quote!(#[doc = #summary] #vis fn #name(#borrow self) -> #result { #body })
    }

    fn paused_method(&mut self) -> Option<TokenStream> {
        let (plan, model, locals) = (self.plan, self.plan.model, &self.plan.names.locals);
        model.states.iter().find(|state| state.stack > 0)?;
        let vis = plan.vis;
        let hidden = &plan.hidden;
        let ids = &plan.names.state_id;
        let see = &locals.see;
        let paused = &locals.paused;
        let can_pause = |state: &StateId| model.lineage(*state).skip(1).any(|outer| model[outer].stack > 0);
        let visit = Visit {
            layers: Layers::BottomUp,
            last_region_first: false,
            weight: &|state| usize::from(can_pause(&state)),
            around: &|_, chain, inside| {
                let ids = chain.iter().rev().copied().filter(can_pause).map(|state| plan.id(state));
                quote!(#(#see(#ids, #paused);)* #inside)
            },
        };
        let (body, _) = self.function(Frame::QUERY, |emitter| emitter.visit(ROOT, &visit));
        Some(quote! {
            /// The paused states, from the bottom of the stack up.
            #vis fn paused(&self) -> impl ::core::iter::Iterator<Item = #ids> + ::core::clone::Clone {
                #hidden::paused(move |#see| { let #paused = false; #body })
            }
        })
    }
}

impl Plan<'_> {
    fn is(&self) -> TokenStream {
        let ids = &self.names.state_id;
        if self.is_flat() {
            return quote!(state.into() == #ids::from(self.state()));
        }
        let arms = self.model.ids().map(|state| {
            let (id, test) = (self.id(state), self.is_active(self.layout.holder(state)));
            quote!(#id => #test,)
        });
        quote!(match state.into() { #(#arms)* })
    }

    /// One pattern, built from the state's variant outwards.
    fn is_active(&self, mut state: StateId) -> TokenStream {
        let (hidden, none) = (&self.hidden, none());
        if state == ROOT {
            return quote!(true);
        }
        let mut pattern = self.pattern(state, &[]);
        loop {
            let node = self.layout.node_of(state);
            let (Slot::Inside(owner) | Slot::Top(owner)) = node else { return quote!(false) };
            let stack = |top| (self.names.field(Slot::Stack(owner)), quote!(#hidden::Stack { top: #top, .. }));
            let mut fields = match node {
                Slot::Top(_) => vec![stack(some(pattern))],
                _ => vec![(self.names.field(node), pattern)],
            };
            fields.extend((node == Slot::Inside(owner) && self.model[owner].stack > 0).then(|| stack(none.clone())));
            let (names, patterns): (Vec<_>, Vec<_>) = fields.into_iter().unzip();
            state = self.layout.holder(owner);
            if state == ROOT {
                return quote!(#(::core::matches!(self.#names, #patterns))&&*);
            }
            let ty = self.names.node(self.layout.node_of(state));
            let variant = &self.model[state].ident;
            pattern = quote!(#ty::#variant { #(#names: #patterns,)* .. });
        }
    }
}
