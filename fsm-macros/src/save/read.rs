//! `Deserialize`: builds a machine from a save that the runtime has read.

use std::collections::BTreeSet;

use fsm_compiler::lower::{Clock, Program};
use fsm_compiler::model::{Depth, Further, Parameters, ROOT, StateId};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::labels;
use crate::steps::{ageings, matches};
use crate::storage::{Slot, Storage};
use crate::tokens::{none, number, some, units};

/// Room for a few states too many, so that the error can say which they are.
const SPARE_STATES: usize = 2;

/// The most states that can be active or paused at once inside a state.
fn most_states(program: &Program, state: StateId) -> usize {
    let (model, with_itself) = (&program.model, |child| most_states(program, child).saturating_add(1));
    if model[state].is_parallel {
        return model[state].children.iter().copied().map(with_itself).fold(0, usize::saturating_add);
    }
    let (base, overlay) =
        (model.base_children(state).map(with_itself).max(), model.overlays(state).map(with_itself).max());
    base.unwrap_or(0).saturating_add(overlay.unwrap_or(0).saturating_mul(program.stack_depths[state]))
}

/// The enum of the states' data, as it is read.
fn saved_data(storage: &Storage) -> Ident {
    format_ident!("__{}_SavedData", storage.model[ROOT].name)
}

/// Forgets a kept input that the loaded states could not be keeping, and so would not age.
fn forget_strays(storage: &Storage) -> TokenStream {
    let mut code = TokenStream::new();
    for state in storage.model.ids() {
        for (item, _) in ageings(storage, state).into_iter().filter(|(_, may_keep)| !may_keep) {
            let (id, kept, item) = (storage.id(state), storage.names.field(Slot::Kept), storage.names.constant(item));
            code.extend(quote!(if machine.is(#id) { machine.#kept.forget(&Self::__DEFER_ITEMS, Self::#item); }));
        }
    }
    code
}

pub fn impls(storage: &Storage, bounds: &[TokenStream]) -> TokenStream {
    let (model, hidden, machine, ids) =
        (storage.model, &storage.runtime.hidden, storage.machine_type(), storage.id_type());
    let (saved, save, result) = (saved_data(storage), quote!(#hidden::save), quote!(::core::result::Result));
    let with_data = model.ids().filter(|state| model[*state].has_data());
    let (variants, types): (Vec<_>, Vec<_>) =
        with_data.map(|it| (storage.ident(it), storage.slot_type(Slot::Data(it)))).unzip();
    let (defers, remembering) = (labels::of_defers(storage.program), Vec::from_iter(model.remembering()));
    let own_data = if model[ROOT].has_data() { storage.slot_type(Slot::Data(ROOT)) } else { quote!(#save::NoData) };
    let input = if defers.is_empty() { quote!(#save::NoData) } else { storage.input_type().clone() };
    let to_keep = match model.source.inputs_borrow && !defers.is_empty() {
        true => quote!(<#machine>::__to_keep),
        false => quote!(::core::option::Option::Some),
    };
    let clocks = model.states.ids().flat_map(|state| labels::of_clocks(model, state)).map(|(_, label)| label);
    let (clocks, histories) =
        (BTreeSet::from_iter(clocks).into_iter(), remembering.iter().map(|state| storage.id(*state)));
    let sizes = [
        most_states(storage.program, ROOT).saturating_add(SPARE_STATES),
        model.states.ids().map(|state| labels::of_clocks(model, state).len()).max().unwrap_or(0),
        remembering.len(),
        remembering.iter().map(|state| model.width(*state)).max().unwrap_or(0),
        defers.len(),
    ];
    let (sizes, fields, strays) = (sizes.map(number), fields(storage, ROOT), forget_strays(storage));
    let (names, values) =
        (fields.iter().map(|(slot, _)| storage.names.field(*slot)), fields.iter().map(|(_, value)| value));
    let (generics, none) = (&model.source.generics, &Further::default());
    let (parameters, own_bounds) =
        (generics.declaration(Parameters::ALL, none), generics.where_clause(Parameters::ALL, &[]));
    let (marker, arguments) =
        ((!generics.is_empty()).then(|| generics.marker()).into_iter(), generics.arguments(Parameters::ALL, &[]));
    let load = storage.header(&quote!(#save::Load for #saved #arguments), none, bounds);
    let of_source = &Further { lifetimes: vec![quote!('__de)], types: Vec::new() };
    let deserialize = storage.header(&quote!(#save::serde::Deserialize<'__de> for #machine), of_source, bounds);
    quote! {
        enum #saved #parameters #own_bounds { #(#variants(#types),)* #(#[allow(dead_code)] __Parameters(#marker))* }
        #load {
            type Machine = #machine;
            type OwnData = #own_data;
            type Input = #input;
            const CLOCKS: &'static [&'static str] = &[#(#clocks),*];
            const DEFERS: &'static [&'static str] = &[#(#defers),*];
            const HISTORIES: &'static [#ids] = &[#(#histories),*];
            fn record<'__de, __Map: #save::serde::de::MapAccess<'__de>, const __CLOCKS: usize>(
                state: #ids,
                map: &mut __Map,
            ) -> #result<#save::Record<Self, Self, __CLOCKS>, __Map::Error> {
                match state {
                    #(#ids::#variants => #save::Record::read(map, Self::#variants),)*
                    _ => #save::Record::read_without_data(map),
                }
            }
            fn input<'__de, __Source: #save::serde::Deserializer<'__de>>(
                source: __Source,
            ) -> #result<::core::option::Option<Self::Input>, __Source::Error> {
                #save::serde::Deserialize::deserialize(source).map(#to_keep)
            }
        }
        #deserialize {
            fn deserialize<__Source: #save::serde::Deserializer<'__de>>(source: __Source) -> #result<Self, __Source::Error> {
                #save::deserialize::<#saved #arguments, __Source, #(#sizes),*>(source, |save| {
                    let part = #save::Part::MACHINE;
                    let mut machine = Self { #(#names: #values),* };
                    #strays
                    #result::Ok(machine)
                })
            }
        }
    }
}

/// The value of each field of a state's variant, from `save` and the state's `part`.
fn fields(storage: &Storage, state: StateId) -> Vec<(Slot, TokenStream)> {
    let (model, this, saved, mut all) = (storage.model, &storage.model[state], saved_data(storage), Vec::new());
    if this.has_data() {
        let (variant, found, none) = (storage.ident(state), some(&quote!(data)), none());
        let of_state = quote!(save.data(part, |data| match data { #saved::#variant(data) => #found, _ => #none })?);
        all.push((Slot::Data(state), if state == ROOT { quote!(save.own_data()?) } else { of_state }));
    }
    let mut cooldowns = TokenStream::new();
    for (clock, label) in labels::of_clocks(model, state) {
        let method = match clock {
            Clock::Age(_) | Clock::Cooldown(_) => quote!(amount),
            _ if storage.is_wrapped(clock) => quote!(timer),
            _ => quote!(countdown),
        };
        let full = storage.full_time(clock).map(units).map_or(quote!(u128::MAX), |full| quote!(#full));
        let value = quote!(save.#method(part, #label, #full)?);
        if let Clock::Cooldown(of) = clock {
            let field = storage.names.memory(of);
            cooldowns.extend(quote!(#field: #value,));
        } else {
            all.push((Slot::Clock(clock), value));
        }
    }
    all.extend(
        (!cooldowns.is_empty())
            .then(|| storage.slot_type(Slot::Cooldowns))
            .map(|ty| (Slot::Cooldowns, quote!(#ty { #cooldowns }))),
    );
    if storage.layout.is_flat(Slot::Inside(state)) && !storage.layout.is_flattened(state) {
        all.push((Slot::Inside(state), flat(storage, state, &[], &|layers| flat_variant(storage, layers))));
    } else if !this.is_parallel
        && !this.children.is_empty()
        && !storage.layout.is_flat(storage.layout.node_inside(state))
    {
        let arms = arms(storage, model.base_children(state).collect());
        all.push((storage.layout.node_inside(state), quote!(match save.child(part)? { #arms })));
    }
    if storage.layout.has_stack(state) {
        let arms = arms(storage, model.overlays(state).collect());
        all.push((
            Slot::Stack(state),
            quote!(save.stack(part, |save, overlay| ::core::result::Result::Ok(match overlay { #arms }))?),
        ));
    }
    for &region in this.children.iter().filter(|_| this.is_parallel) {
        let (id, inner) = (storage.id(region), fields(storage, region));
        all.extend(
            inner.into_iter().map(|(slot, value)| (slot, quote!({ let part = save.region(part, #id)?; #value }))),
        );
    }
    if state == ROOT {
        let (ty, mut memories) = (&storage.names.history_type, TokenStream::new());
        for (index, state) in model.remembering().enumerate() {
            let (field, index, deep) =
                (storage.names.memory(state), number(index), model[state].memory == Some(Depth::Deep));
            memories.extend(quote!(#field: save.history(#index, #deep)?,));
        }
        all.extend((!memories.is_empty()).then(|| (Slot::History, quote!(#ty { #memories }))));
        all.extend((!storage.program.keepers.is_empty()).then(|| (Slot::Kept, kept(storage))));
        all.extend((!model.source.generics.is_empty()).then(|| (Slot::Marker, storage.empty_value(Slot::Marker))));
    }
    all
}

/// What goes on once the layers up to some state have been read.
type Next<'n> = &'n dyn Fn(&[StateId]) -> TokenStream;

/// Reads what a flat enum has inside a state, into a variable for each field, on top of the layers `below`.
fn flat(storage: &Storage, state: StateId, below: &[StateId], next: Next) -> TokenStream {
    let (model, layout) = (storage.model, &storage.layout);
    let arms = |children: Vec<StateId>, below: &[StateId], next: Next| {
        let arms = children.into_iter().map(|child| {
            let (id, fields) = (storage.id(child), fields(storage, child));
            let (names, values) =
                (fields.iter().map(|(slot, _)| storage.names.slot(*slot)), fields.iter().map(|it| &it.1));
            let rest = match layout.is_flattened(child) {
                true => flat(storage, child, below, next),
                false => next(&[below, &[child]].concat()),
            };
            quote!((#id, part) => { #(let #names = #values;)* #rest })
        });
        quote!(#(#arms)* (_, part) => return save.impossible(part),)
    };
    if !layout.has_flat_stack(state) {
        let arms = arms(model.base_children(state).collect(), below, next);
        return quote!(match save.child(part)? { #arms });
    }
    let (own, none, found) =
        (storage.names.local("part_of", storage.names.snake(state), 0), none(), some(&quote!(overlay)));
    let arms = arms(model.base_children(state).collect(), below, &|layers| {
        let (uncovered, covered) = (next(layers), arms(model.overlays(state).collect(), layers, next));
        quote!(match save.overlay(#own)? { #none => #uncovered, #found => match overlay { #covered } })
    });
    quote!({ let #own = part; match save.child(part)? { #arms } })
}

fn flat_variant(storage: &Storage, layers: &[StateId]) -> TokenStream {
    let Some(variant) = storage.layout.variant(layers) else { return TokenStream::new() };
    // With all fields named, a pattern is also the value.
    storage.pattern(variant, &variant.fields)
}

fn arms(storage: &Storage, states: Vec<StateId>) -> TokenStream {
    let arms = states.into_iter().map(|state| {
        let (id, node, variant) =
            (storage.id(state), storage.names.node(storage.layout.node_of(state)), storage.ident(state));
        let fields = fields(storage, state);
        let (names, values) =
            (fields.iter().map(|(slot, _)| storage.names.field(*slot)), fields.iter().map(|(_, value)| value));
        let value = match storage.layout.is_flattened(state) {
            true => quote!(#(#values)*),
            false => quote!(#node::#variant { #(#names: #values),* }),
        };
        quote!((#id, part) => #value,)
    });
    quote!(#(#arms)* (_, part) => return save.impossible(part),)
}

fn kept(storage: &Storage) -> TokenStream {
    let arms = storage.program.keepers.iter().map(|keeper| {
        let matches = storage.model.source.rules[keeper.rule].pattern.as_ref().map(|it| matches(it, &quote!(input)));
        let (item, allows) = (storage.names.constant(keeper.rule), &storage.model.source.rules[keeper.rule].allows);
        quote!(#allows #[allow(unreachable_code, unreachable_patterns, clippy::diverging_sub_expression)] Self::#item => #matches,)
    });
    quote!(save.kept(&Self::__DEFER_ITEMS, |item, input| match item { #(#arms)* _ => false })?)
}
