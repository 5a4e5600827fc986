//! Puts what the runtime reads into the draft: data, kept inputs and history.

use fsm_compiler::model::{InputEnum, Parameters, StateId};
use proc_macro2::TokenStream;
use quote::quote;

use super::draft::Draft;
use crate::save::fields::Reading;
use crate::save::tables::numbered;
use crate::steps::matches;
use crate::storage::Slot;
use crate::tokens::{none, number, option_of, some};

pub fn methods(draft: &Draft) -> TokenStream {
    [data(draft), input(draft), kept(draft), memory(draft)].into_iter().flatten().collect()
}

fn data(draft: &Draft) -> Option<TokenStream> {
    let (save, ty, name) = (&draft.save, &draft.ty, &draft.variables[0]);
    let (states, arms): (Vec<_>, Vec<_>) = draft.with_data().map(|it| (numbered(it), data_of(draft, it))).unzip();
    (!arms.is_empty()).then(|| {
        quote! {
            fn __read<'__de, __Source: #save::serde::Deserializer<'__de>>(
                #name: &mut #ty,
                (state, copy, field): (usize, usize, usize),
                source: ::core::option::Option<__Source>,
            ) -> ::core::result::Result<bool, __Source::Error> {
                match state { #(#states => { #arms })* _ => ::core::result::Result::Ok(false) }
            }
        }
    })
}

fn data_of(draft: &Draft, state: StateId) -> TokenStream {
    let (save, reading, nothing) =
        (&draft.save, Reading::new(draft.storage.model, state), quote!(::core::result::Result::Ok(false)));
    if reading.is_whole {
        let (lane, whole) = (draft.lane(state), draft.whole(state));
        return quote!(#lane.read(copy, source, #whole));
    }
    let saved = reading.fields.iter().zip(draft.loose_fields(state)).enumerate().filter(|(_, it)| !it.0.is_skipped);
    let arms = saved.map(|(nth, (field, place))| match (number(nth), &field.with) {
        (nth, Some(with)) => quote!(#nth => #save::field_with(#place, source, |source| #with(source)),),
        (nth, None) => quote!(#nth => #save::field(#place, source),),
    });
    let loosen = draft.loosen(state, &quote!(copy), Some(&nothing));
    quote!(#loosen match field { #(#arms)* _ => #nothing })
}

/// A machine that keeps none reads them too if it can: format 1 in postcard has no other way past one.
fn input(draft: &Draft) -> Option<TokenStream> {
    let (storage, source, save) = (draft.storage, &draft.storage.model.source, &draft.save);
    let is_readable = matches!(&source.inputs, InputEnum::Declared(it) if it.derive("Deserialize").is_some() && it.serde_keys.iter().all(|key| key.name != "bound"))
        && source.generics.named_in(storage.input_type()) == Parameters::NONE
        && source
            .variants
            .values()
            .flat_map(|it| &it.declared)
            .flat_map(|it| &it.fields)
            .all(|it| !it.type_text.contains('\''))
        && !source.inputs_borrow;
    let to_keep = if source.inputs_borrow { quote!(Self::__to_keep) } else { quote!(::core::option::Option::Some) };
    let result = option_of(storage.input_type());
    (is_readable || !storage.program.keepers.is_empty()).then(|| {
        quote! {
            fn __read_input<'__de, __Source: #save::serde::Deserializer<'__de>>(
                source: __Source,
            ) -> ::core::result::Result<#result, __Source::Error> {
                #save::serde::Deserialize::deserialize(source).map(#to_keep)
            }
        }
    })
}

fn kept(draft: &Draft) -> Option<TokenStream> {
    let (storage, save, ty, [name, plan, _]) = (draft.storage, &draft.save, &draft.ty, &draft.variables);
    storage.program.keepers.first()?;
    let (input, inputs, kept) = (&storage.names.locals.input, storage.input_type(), storage.names.field(Slot::Kept));
    let arms = storage.program.keepers.iter().map(|keeper| {
        let (rule, item) = (&storage.model.source.rules[keeper.rule], storage.names.constant(keeper.rule));
        let (matches, allows) = (rule.pattern.as_ref().map(|it| matches(it, &quote!(#input))), &rule.allows);
        quote!(#allows #[allow(unreachable_code, unreachable_patterns, clippy::diverging_sub_expression)] Self::#item => #matches,)
    });
    let shelf = quote!(#name.#kept.shelf(items));
    Some(quote! {
        fn __keep(#name: &mut #ty, item: usize, #input: #inputs, stamp: #save::Stamp) -> bool {
            let (items, accepts) = (&Self::__DEFER_ITEMS, { let #input = &#input; match item { #(#arms)* _ => false } });
            accepts && #save::keep(#shelf, item, #input, stamp)
        }
        fn __drop_strays(#name: &mut #ty, #plan: &mut #save::Plan) {
            let items = &Self::__DEFER_ITEMS;
            #save::drop_strays(#shelf, #plan);
        }
    })
}

fn memory(draft: &Draft) -> Option<TokenStream> {
    let (storage, ty, name, none) = (draft.storage, &draft.ty, &draft.variables[0], none());
    storage.model.remembering().next()?;
    let (history, place) = (storage.names.field(Slot::History), option_of(&storage.id_type()));
    let arms = storage.model.remembering().map(|state| {
        let (number, memory) = (numbered(state), storage.names.memory(state));
        let places = some(&quote!(#name.#history.#memory.places_mut()));
        quote!(#number => #places,)
    });
    let result = option_of(&quote!(&mut [#place]));
    Some(quote!(fn __memory(#name: &mut #ty, state: usize) -> #result { match state { #(#arms)* _ => #none } }))
}
