//! The public enums of states.

use fsm_compiler::model::{Below, Model, ROOT, StateId};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use crate::storage::{Storage, derive_attribute};
use crate::tokens::Runtime;

/// What every enum of states has anyway, and what only the one of all states has.
const IMPLEMENTED: [&str; 8] = ["Debug", "Clone", "Copy", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash"];
const IMPLEMENTED_FOR_IDS: [&str; 3] = ["Display", "FromStr", "EnumString"];

/// The machine and the regions that have an enum of their innermost states.
pub fn enum_owners(model: &Model) -> impl Iterator<Item = StateId> {
    model.states.ids().filter(|state| model.has_state_enum(*state))
}

/// Whether the innermost states are all the states there are.
pub fn is_flat(model: &Model) -> bool {
    !model[ROOT].is_parallel && model[ROOT].children.len() == model.ids().len()
}

/// Its other traits follow much later, so that `cargo expand` comes to the transitions soon. Only a derived
/// `PartialEq` lets a constant stand in a pattern.
fn enum_of(storage: &Storage, name: &Ident, summary: &str, owner: StateId, states: &[StateId]) -> TokenStream {
    let (model, is_of_ids) = (storage.model, *name == storage.id_type());
    let mut derives = model.options.derive_states.clone().unwrap_or_default();
    derives.retain(|it| !(IMPLEMENTED.contains(&&*it.name) || is_of_ids && IMPLEMENTED_FOR_IDS.contains(&&*it.name)));
    let derived = |name: &str| derives.iter().any(|derive| derive.name == name);
    // The default is the state that the owner starts in.
    let mut default = None;
    if derived("Default") {
        model.visit_entered(owner, &Below::Usual, &mut |state, _| {
            default = default.or(states.iter().find(|it| **it == state))
        });
    }
    let variants = states.iter().map(|state| {
        let (docs, ident) = (&model.source.states[*state].attributes.docs, storage.ident(*state));
        let default = (default == Some(state)).then(|| quote!(#[default]));
        quote!(#docs #default #ident)
    });
    let serde_crate =
        (derived("Serialize") || derived("Deserialize")).then_some(&model.source.states[ROOT].attributes.serde_crate);
    let derives = derive_attribute(&derives);
    // The states of a part, and those that share a name, all begin with their parent's.
    let is_prefixed = states
        .iter()
        .any(|state| model[*state].name != model[*state].path)
        .then(|| quote!(, clippy::enum_variant_names));
    let vis = storage.vis();
    quote! {
        #[doc = #summary]
        #[derive(PartialEq)]
        #derives
        #serde_crate
        #[allow(dead_code, missing_docs #is_prefixed)] #vis enum #name { #(#variants),* }
    }
}

pub fn state_enums(storage: &Storage) -> TokenStream {
    let model = storage.model;
    let each = enum_owners(model).map(|owner| {
        let summary = format!(" The innermost states of `{}`.", model[owner].name);
        enum_of(storage, &model.source.names.states[owner].state_enum, &summary, owner, &model.enum_states(owner))
    });
    each.collect()
}

fn state_enum_impl(storage: &Storage, name: &Ident, states: &[StateId]) -> Option<TokenStream> {
    storage.model.options.derive_states.as_ref()?;
    let (root, ids, variants) = (&storage.runtime.root, storage.id_type(), states.iter().map(|it| storage.ident(*it)));
    Some(quote! {
        impl #root::StateEnum for #name {
            const ALL: &'static [Self] = &[#(Self::#variants),*];
            fn name(self) -> &'static str { #ids::name(::core::convert::From::from(self)) }
        }
    })
}

pub fn state_ids(storage: &Storage) -> TokenStream {
    let (model, vis, ids, Runtime { root, hidden, .. }) =
        (storage.model, storage.vis(), storage.id_type(), storage.runtime);
    let summary = format!(" Every state and region of `{}`.", model[ROOT].name);
    let declaration = enum_of(storage, &ids, &summary, ROOT, &Vec::from_iter(model.ids()));
    let (idents, names) = (model.ids().map(|id| storage.ident(id)), model.ids().map(|id| &model[id].name));
    let conversions = enum_owners(model).map(|owner| {
        let (name, variants) = (&model.source.names.states[owner].state_enum, model.enum_states(owner));
        let listed = state_enum_impl(storage, name, &variants);
        let variants = variants.into_iter().map(|state| storage.ident(state));
        let all = if is_flat(model) { quote!(Self::ALL) } else { quote!([#(Self::#variants),*]) };
        quote! {
            #hidden::state_enum!(#name, #ids);
            impl ::core::convert::From<#name> for #ids { #[inline] fn from(state: #name) -> Self { #all[state as usize] } }
            #listed
        }
    });
    // This mentions the states in claims and conditions, so that an editor can go to them and rename them.
    let mut claimed = if model.is_whole { Vec::from_iter(&model.source.claimed) } else { Vec::new() };
    model.source.rules.values().for_each(|rule| claimed.extend(&rule.cond_names));
    let claimed = Some(claimed).filter(|names| !names.is_empty());
    let listed = state_enum_impl(storage, &ids, &Vec::from_iter(model.ids()));
    let claimed = claimed.map(|names| quote!(const _: &[#ids] = &[#(#ids::#names),*];));
    quote! {
        #declaration
        #hidden::state_enum!(#ids, #ids);
        impl #ids {
            /// Every state and region, in written order.
            #vis const ALL: &'static [Self] = &[#(Self::#idents),*];

            /// The variant's name.
            #vis const fn name(self) -> &'static str { <Self as #root::StateId>::NAMES[self as usize] }
        }
        impl #root::StateId for #ids {
            const ALL: &'static [Self] = Self::ALL;
            const NAMES: &'static [&'static str] = &[#(#names),*];
        }
        impl ::core::fmt::Display for #ids {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result { f.pad(self.name()) }
        }
        impl ::core::str::FromStr for #ids {
            type Err = #root::UnknownState;
            fn from_str(name: &str) -> #hidden::Parsed<Self> { #hidden::parse(name) }
        }
        #listed
        #(#conversions)*
        #claimed
    }
}
