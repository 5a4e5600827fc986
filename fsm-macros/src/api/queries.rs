//! The methods that only look at a machine.

use fsm_compiler::model::{ROOT, StateId};
use proc_macro2::TokenStream;
use quote::quote;

use super::ids::{enum_owners, is_flat};
use crate::body::{Body, Helpers, Layers, Visit};
use crate::steps::{cond, cooldown_left};
use crate::storage::{Slot, Storage};
use crate::tokens::{none, option_of, some};

pub fn methods<'p>(helpers: &'p Helpers<'p>) -> TokenStream {
    let (storage, model) = (helpers.storage, helpers.storage.model);
    let (vis, runtime, ids) = (storage.vis(), &storage.runtime.root, storage.id_type());
    let states = enum_owners(model).map(|owner| state_method(&mut helpers.method(false), owner));
    let with_data = model.states.ids().filter(|state| model[*state].has_data());
    let data =
        with_data.flat_map(|state| [false, true].map(|mutable| data_method(&mut helpers.method(mutable), state)));
    let (is, paused, time) = (is(storage), paused_method(&mut helpers.method(false)), option_of(&storage.time_type()));
    let is_finished = model.done(ROOT).map_or(quote!(false), |done| cond(storage, &done));
    let cooldown_left = cooldown_method(&mut helpers.method(false));
    let time_in = model.options.timed.then(|| quote! {
     /// How long a timed state has been active, without the time for which it was paused. `None` if it is
     /// neither active nor paused, or is not timed.
     #vis fn time_in(&self, state: impl ::core::convert::Into<#ids>) -> #time { #runtime::__private::time_in(self, state.into()) }
  });
    let inline = (!is_flat(model)).then(|| quote!(#[inline]));
    quote! {
    #(#states)*
    /// Whether a state is active. A paused one is not.
    #inline
    #vis fn is(&self, state: impl ::core::convert::Into<#ids>) -> bool { #is }
    /// The active states and regions, in written order.
    #vis fn active(&self) -> impl ::core::iter::Iterator<Item = #ids> + ::core::clone::Clone {
        #runtime::Machine::active(self)
    }
    #paused
    /// Whether the machine is done, so that inputs and updates do nothing.
    #vis fn is_finished(&self) -> bool { #is_finished }
    /// The time to the next timer of an active or paused state; zero if one is waiting.
    #vis fn time_left(&self, state: impl ::core::convert::Into<#ids>) -> #time {
        #runtime::Machine::time_left(self, state.into())
    }
    #time_in #cooldown_left #(#data)* }
}

fn cooldown_method(body: &mut Body) -> Option<TokenStream> {
    let (storage, states) =
        (body.storage, Some(body.storage.model.cooling()).filter(|all| all.clone().next().is_some())?);
    let (vis, ids, time, patterns) =
        (storage.vis(), storage.id_type(), storage.time_type(), states.clone().map(|it| storage.id(it)));
    let left = states.map(|state| cooldown_left(body, state));
    Some(quote! {
        /// The rest of a state's cooldown; zero if it is over, or the state has none.
        #vis fn cooldown_left(&self, state: impl ::core::convert::Into<#ids>) -> #time {
            match state.into() { #(#patterns => #left,)* _ => ::core::default::Default::default() }
        }
    })
}

fn state_method(body: &mut Body, owner: StateId) -> TokenStream {
    let (storage, model) = (body.storage, body.storage.model);
    let (vis, name, ty) =
        (storage.vis(), model.source.names.state_method(owner), &model.source.names.states[owner].state_enum);
    if model.is_always_active(owner) {
        let (summary, code) =
            (format!(" The innermost active state of `{}`.", model[owner].name), innermost_active(body, owner, owner));
        return quote!(#[doc = #summary] #vis fn #name(&self) -> #ty { #code });
    }
    let summary = format!(" The innermost active state of `{}`, if that is active.", model[owner].name);
    let (id, none, ty) = (storage.id(owner), none(), option_of(ty));
    let code = body.in_state(owner, &none, &mut |body| some(&innermost_active(body, owner, owner)));
    quote!(#[doc = #summary] #vis fn #name(&self) -> #ty { if !self.is(#id) { return #none; } #code })
}

/// The variant of the `owner`'s public enum for what is active in `state`.
fn innermost_active(body: &mut Body, owner: StateId, state: StateId) -> TokenStream {
    let (storage, this) = (body.storage, &body.storage.model[state]);
    if this.is_parallel || this.children.is_empty() {
        let (ty, variant) = (&storage.model.source.names.states[owner].state_enum, storage.ident(state));
        return quote!(#ty::#variant);
    } else if storage.layout.is_stored_as_state_enum(state) {
        return body.place(Slot::Inside(state));
    }
    let mut of_node = |node| {
        let arms = storage.layout.variants(node).into_iter().map(|variant| {
            let (pattern, value) = body.in_variant(variant, &mut |body| innermost_active(body, owner, variant.top()));
            quote!(#pattern => #value,)
        });
        let (arms, scrutinee): (TokenStream, _) = (arms.collect(), body.scrutinee(node));
        quote!(match #scrutinee { #arms })
    };
    let base = of_node(Slot::Inside(state));
    if !storage.layout.has_stack(state) {
        return base;
    }
    let (overlay, top, stack) =
        (of_node(Slot::Top(state)), some(storage.names.slot(Slot::Top(state))), body.path(Slot::Stack(state)));
    quote!(if let #top = &#stack.top { #overlay } else { #base })
}

/// `as_jumping`, `data` or their `_mut` twins.
fn data_method(body: &mut Body, state: StateId) -> TokenStream {
    let (storage, mutable, mut slot) = (body.storage, body.binds_mutably, Slot::Data(state));
    let (vis, name, ty) =
        (storage.vis(), storage.model.source.names.data_method(state, mutable), storage.slot_type(slot));
    let (borrow, data, none) = (body.borrow(), body.reference(slot, mutable), none());
    if state == ROOT {
        return quote! {
            /// The machine's own data.
            #vis fn #name(#borrow self) -> #borrow #ty { #data }
        };
    }
    let mut found = some(&data);
    while let Some(holder) = storage.layout.home(slot).filter(|holder| *holder != ROOT) {
        let mut variants = storage.layout.variants_of(holder);
        if storage.layout.is_in_flat(holder) {
            // It may be paused.
            variants = storage.layout.variants(storage.layout.node_of(holder));
            variants.retain(|variant| variant.fields.contains(&slot));
        }
        let pattern = storage.patterns(&variants, &[slot]);
        slot = storage.layout.node_of(holder);
        let node = body.scrutinee(slot);
        found = quote!(match #node { #pattern => #found, _ => #none });
        if let Slot::Top(owner) = slot {
            slot = Slot::Stack(owner);
            let (stack, layers) = (body.path(slot), if mutable { quote!(top_down_mut) } else { quote!(top_down) });
            found = quote!(#stack.#layers().find_map(|#node| #found));
        }
    }
    let summary = format!(" The data of `{}` if it is active, or else if it is paused.", storage.model[state].name);
    let result = option_of(&quote!(#borrow #ty));
    quote!(#[doc = #summary] #vis fn #name(#borrow self) -> #result { #found })
}

fn paused_method(body: &mut Body) -> Option<TokenStream> {
    let (storage, model) = (body.storage, body.storage.model);
    model.states.ids().find(|state| model.has_stack(*state))?;
    let (vis, hidden, ids) = (storage.vis(), &storage.runtime.hidden, storage.id_type());
    let (see, paused) = (&storage.names.locals.see, &storage.names.locals.paused);
    let can_pause =
        |state: &StateId| model.lineage(*state).skip(1).any(|outer| storage.program.stack_depths[outer] > 0);
    let around = |_: &mut Body, chain: &[StateId], inside: TokenStream| {
        let ids = chain.iter().rev().copied().filter(can_pause).map(|state| storage.id(state));
        quote!(#(#see(#ids, #paused);)* #inside)
    };
    let code = Visit::new(Layers::BottomUp, &|state| usize::from(can_pause(&state)), &around).state(body, ROOT);
    Some(quote! {
        /// The paused states, from the bottom of the stack up.
        #vis fn paused(&self) -> impl ::core::iter::Iterator<Item = #ids> + ::core::clone::Clone {
            #hidden::paused(move |#see| { let #paused = false; #code })
        }
    })
}

fn is(storage: &Storage) -> TokenStream {
    let ids = storage.id_type();
    if is_flat(storage.model) {
        return quote!(state.into() == #ids::from(self.state()));
    }
    let arms = storage.model.ids().map(|state| {
        let (id, test) = (storage.id(state), storage.is_active(state));
        quote!(#id => #test,)
    });
    quote!(match state.into() { #(#arms)* })
}
