//! Places the code of an `initial`. Many rules may come to it, so it is a function of its own.

use fsm_compiler::model::{StateId, Value};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::borrows::{Body, Helper, HelperKey};
use super::code::{compute, confined, evaluate, lend};
use crate::storage::Storage;
use crate::tokens::braced_at;

/// A value of an `initial` that is no `match`.
pub fn start_value(body: &mut Body, value: Value) -> TokenStream {
    let (storage, field) = (body.storage, &body.storage.model[value.field]);
    let name = || format!("initial_{}_{}", storage.names.snake(field.state), field.name);
    evaluate(body, value.code, Some(&storage.model.source.fields[value.field].ty), &name)
}

/// One arm of a state's `initial match` with its values, as a pattern or as an expression.
pub fn start_arm(storage: &Storage, state: StateId, nth: usize, values: &[TokenStream]) -> TokenStream {
    let (name, arm) = (arms_type(storage, state), format_ident!("Arm{nth}"));
    if values.is_empty() { quote!(#name::#arm) } else { quote!(#name::#arm(#(#values),*)) }
}

fn arms_type(storage: &Storage, state: StateId) -> proc_macro2::Ident {
    storage.names.private_type(&format!("StartOf{}", storage.model[state].name))
}

/// Runs a state's `initial match`, and gives its [`start_arm`]. `None` if it has none.
pub fn pick_start(body: &mut Body, state: StateId) -> Option<TokenStream> {
    let (storage, source) = (body.storage, &body.storage.model.source);
    let initial = storage.model[state].initial.as_ref()?;
    let scrutinee = initial.scrutinee?;
    body.call(HelperKey::Code(scrutinee), true, None, &mut |body| {
        let (lets, type_of) =
            (lend(body, &Vec::from_iter(initial.code()), false), |it: &Value| &source.fields[it.field].ty);
        let arms = initial.arms.iter().zip(&source.states[state].arms).enumerate().map(|(nth, (arm, written))| {
            let values =
                Vec::from_iter(arm.values.iter().map(|value| compute(&source.code[value.code], type_of(value))));
            let (pattern, guard) = (&written.pattern, arm.guard.iter().map(|guard| confined(&source.code[*guard])));
            let picked = braced_at(start_arm(storage, state, nth, &values), written.end);
            quote!(#pattern #(if #guard)* => #picked)
        });
        let (name, types) = (arms_type(storage, state), initial.arms.iter().flat_map(|arm| &arm.values).map(type_of));
        let (allows, scrutinee) = (&source.code[scrutinee].allows, confined(&source.code[scrutinee]));
        Helper {
            name: format!("initial_of_{}", storage.names.snake(state)),
            attributes: allows.clone(),
            result: Some(quote!(#name<#(#types),*>)),
            body: quote!(#lets match #scrutinee { #(#arms)* }),
            ..Helper::default()
        }
    })
}

pub(super) fn declare_initial(body: &mut Body, state: StateId) {
    if pick_start(body, state).is_none() {
        let arms = body.storage.model[state].initial.iter().flat_map(|initial| &initial.arms);
        arms.flat_map(|arm| &arm.values).for_each(|value| drop(start_value(body, *value)));
    }
}

/// The enums of the arms. Each value's type is a parameter, so that they need none of the machine's.
pub fn start_enums(storage: &Storage) -> TokenStream {
    let picking = storage.model.states.ids().filter(|state| storage.model.picks_start(*state));
    let each = picking.map(|state| {
        let (mut variants, mut parameters) = (Vec::new(), Vec::new());
        for (nth, arm) in storage.model[state].initial.iter().flat_map(|initial| &initial.arms).enumerate() {
            let own = Vec::from_iter((0..arm.values.len()).map(|at| format_ident!("Value{}", parameters.len() + at)));
            let (name, fields) = (format_ident!("Arm{nth}"), (!own.is_empty()).then(|| quote!((#(#own),*))));
            variants.push(quote!(#name #fields));
            parameters.extend(own);
        }
        let name = arms_type(storage, state);
        quote!(#[allow(dead_code)] enum #name<#(#parameters),*> { #(#variants),* })
    });
    each.collect()
}
