//! `#[fsm(typestate)]`: a borrow for each state, with a method for each input that it has a rule for.

use fsm_compiler::lower::Move;
use fsm_compiler::model::{PayloadField, ROOT};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::inputs::in_brackets;
use crate::storage::{Slot, Storage};
use crate::tokens::{none, option_of, some};

pub fn typestate(storage: &Storage) -> Option<TokenStream> {
    let (model, vis, hidden, machine) = (storage.model, storage.vis(), &storage.runtime.hidden, storage.machine());
    let (module, inner_vis) = (model.options.typestate.then(|| model.module_name())?, &model.source.inner_visibility);
    let structs = model.ids().map(|state| {
        let (name, summary) =
            (storage.ident(state), format!(" A `{}` that is in `{}`.", model[ROOT].name, model[state].name));
        quote! {
            #[doc = #summary]
            #inner_vis struct #name<'a> { pub(super) __machine: &'a mut <__Link as #hidden::Link>::Machine }
        }
    });
    let borrows = model.ids().map(|state| {
        let (method, name, id) = (model.source.names.borrow_method(state), storage.ident(state), storage.id(state));
        let (result, borrow, none) =
            (option_of(&quote!(#module::#name<'_>)), some(&quote!(#module::#name { __machine: self })), none());
        let summary = format!(" The machine as one that is in `{}`, if it is.", model[state].name);
        quote!(#[doc = #summary] #vis fn #method(&mut self) -> #result { if self.is(#id) { #borrow } else { #none } })
    });
    let impls = model.ids().map(|state| {
        let (name, methods) =
            (storage.ident(state), storage.program.moves[state].iter().map(|each| input_method(storage, each)));
        quote!(#[allow(dead_code, clippy::ptr_arg)] impl<'a> #module::#name<'a> { #(#methods)* })
    });
    let summary = format!(" Borrows of `{}` that are known to be in one state.", model[ROOT].name);
    // A module inside a function cannot name that function's items, so it learns of the machine from outside.
    Some(quote! {
        #[doc = #summary]
        #[allow(dead_code, missing_debug_implementations, clippy::module_inception)]
        #vis mod #module { #[doc(hidden)] #inner_vis enum __Link {} #(#structs)* }
        impl #hidden::Link for #module::__Link { type Machine = #machine; }
        #[allow(dead_code)]
        impl #machine { #(#borrows)* }
        #(#impls)*
    })
}

fn input_method(storage: &Storage, &Move { input, leads_to }: &Move) -> TokenStream {
    let (model, source) = (storage.model, &storage.model.source);
    let fields = source.variants[input].declared.as_ref().map_or(&[][..], |declared| &declared.fields);
    // With the macro's own hygiene, a field may have the context's name.
    let name = |(index, field): (usize, &PayloadField)| {
        let mut name = field.name.clone().unwrap_or_else(|| format_ident!("payload{index}"));
        name.set_span(Span::call_site());
        name.into_token_stream()
    };
    let (names, types): (Vec<_>, _) =
        (fields.iter().enumerate().map(name).collect(), fields.iter().map(|field| &field.ty));
    let (path, ident, payload) =
        (&source.names.input_path, &source.variants[input].ident, in_brackets(model[input].payload, names.clone()));
    let argument = source.context.as_ref().map(|_| storage.names.slot(Slot::Context));
    let handle = quote!(self.__machine.handle(#path::#ident #payload, #argument));
    let (result, code) = match leads_to {
        Some(next) => {
            let (module, next) = (model.module_name(), storage.ident(next));
            (quote!(#module::#next<'a>), quote!(#handle; #module::#next { __machine: self.__machine }))
        }
        None => (storage.runtime.outcome.clone(), handle),
    };
    let (summary, method) = (format!(" Takes the input `{}`.", model[input].name), &source.names.input_methods[input]);
    let (vis, generics, context) = (storage.vis(), storage.generics(), storage.context_parameter(true, true));
    quote!(#[doc = #summary] #vis fn #method #generics(self, #(#names: #types,)* #context) -> #result { #code })
}
