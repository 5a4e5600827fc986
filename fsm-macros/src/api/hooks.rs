//! The trait of the hooks that have no body.

use fsm_compiler::model::{Further, HookKind, ROOT};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use crate::body::{hook_argument_type, visible_data};
use crate::storage::Storage;
use crate::tokens::docs_or;

pub fn hooks_trait(storage: &Storage) -> Option<TokenStream> {
    let (model, mut methods) = (storage.model, Vec::new());
    for state in model.states.ids() {
        for (_, hook) in model[state].hooks.iter().zip(&model.source.states[state].hooks).filter(|(it, _)| it.is_bare) {
            let docs =
                docs_or(&hook.attributes, &format!(" The `{}` hook of `{}`.", hook.kind.word(), model[state].name));
            let mut name = model.source.names.hook_method(state, hook.kind);
            name.set_span(hook.keyword);
            let data = visible_data(model, state).into_iter().map(|slot| {
                let (name, ty) = (storage.names.slot(slot), storage.slot_type(slot));
                quote!(#name: &mut #ty)
            });
            let argument =
                if hook.kind == HookKind::Trace { quote!(event) } else { storage.names.locals.dt.to_token_stream() };
            let parameters = data.chain(hook_argument_type(storage, hook.kind).map(|ty| quote!(#argument: #ty)));
            methods.push(quote!(#docs fn #name(&mut self #(, #parameters)*);));
        }
    }
    let (vis, name) = (storage.vis(), model.type_name("Hooks"));
    let summary = format!(" The hooks of `{}` that its context implements.", model[ROOT].name);
    let (generics, used) = (&model.source.generics, storage.parameters_of_hooks);
    let (parameters, bounds) = (generics.declaration(used, &Further::default()), generics.where_clause(used, &[]));
    (!methods.is_empty())
        .then(|| quote!(#[doc = #summary] #[allow(dead_code)] #vis trait #name #parameters #bounds { #(#methods)* }))
}
