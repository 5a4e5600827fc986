//! `#[fsm(typestate)]`: a borrow for each state, with a method for each input that it has a rule for.

use fsm_compiler::lower::Move;
use fsm_compiler::model::{Further, Parameters, PayloadField, ROOT, StateId};
use proc_macro2::{Ident, Punct, Spacing, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};

use crate::storage::{Slot, Storage};
use crate::tokens::{in_brackets, none, option_of, some};

/// The lifetime of a borrow, which is none of the user's.
fn lifetime(storage: &Storage) -> TokenStream {
    let (source, mut name) = (&storage.model.source, "a".to_owned());
    let is_taken =
        |name: &str| source.generics.has(name) || source.input_lifetimes.iter().any(|it| it.to_string() == name);
    while is_taken(&format!("'{name}")) {
        name.push('_');
    }
    let (quote, name) = (Punct::new('\'', Spacing::Joint), Ident::new(&name, Span::call_site()));
    quote!(#quote #name)
}

fn borrow_type(storage: &Storage, state: StateId, lifetime: TokenStream) -> TokenStream {
    let (module, name) = (storage.model.module_name(), storage.ident(state));
    let arguments = storage.model.source.generics.arguments(Parameters::ALL, &[lifetime]);
    quote!(#module::#name #arguments)
}

pub fn typestate(storage: &Storage) -> Option<TokenStream> {
    let (model, vis, hidden, generics) =
        (storage.model, storage.vis(), &storage.runtime.hidden, &storage.model.source.generics);
    let (module, inner_vis) = (model.options.typestate.then(|| model.module_name())?, &model.source.inner_visibility);
    let (own, arguments) = (lifetime(storage), generics.arguments(Parameters::ALL, &[]));
    let with_own = &Further { lifetimes: vec![own.clone()], types: Vec::new() };
    let (parameters, is_linked) =
        (generics.unbounded(with_own), (!generics.is_empty()).then(|| quote!(where __Link #arguments: #hidden::Link)));
    let structs = model.ids().map(|state| {
        let (name, summary) =
            (storage.ident(state), format!(" A `{}` that is in `{}`.", model[ROOT].name, model[state].name));
        quote! {
            #[doc = #summary]
            #inner_vis struct #name #parameters #is_linked { pub(super) __machine: &#own mut <__Link #arguments as #hidden::Link>::Machine }
        }
    });
    let borrows = model.ids().map(|state| {
        let (method, name, id) = (model.source.names.borrow_method(state), storage.ident(state), storage.id(state));
        let (result, borrow, none) = (
            option_of(&borrow_type(storage, state, quote!('_))),
            some(&quote!(#module::#name { __machine: self })),
            none(),
        );
        let summary = format!(" The machine as one that is in `{}`, if it is.", model[state].name);
        quote!(#[doc = #summary] #vis fn #method(&mut self) -> #result { if self.is(#id) { #borrow } else { #none } })
    });
    let impls = model.ids().map(|state| {
        let header = storage.header(&borrow_type(storage, state, own.clone()), with_own, &[]);
        let methods = storage.program.moves[state].iter().map(|each| input_method(storage, each));
        quote!(#[allow(dead_code, clippy::ptr_arg, clippy::return_self_not_must_use)] #header { #(#methods)* })
    });
    let summary = format!(" Borrows of `{}` that are known to be in one state.", model[ROOT].name);
    // A module inside a function cannot name that function's items, so it learns of the machine from outside.
    let (of_link, marker, machine) =
        (generics.unbounded(&Further::default()), generics.marker(), storage.machine_type());
    let link = if generics.is_empty() {
        quote!(
            enum __Link {}
        )
    } else {
        quote!(struct __Link #of_link(#marker);)
    };
    let linking = storage.header(&quote!(#hidden::Link for #module::__Link #arguments), &Further::default(), &[]);
    let aliases = generics.has_aliases().then(|| {
        quote!(
            #[allow(unused_imports)]
            use super::*;
        )
    });
    let own_impl = storage.own_impl();
    Some(quote! {
        #[doc = #summary]
        #[allow(dead_code, missing_debug_implementations, clippy::module_inception)]
        #vis mod #module { #aliases #[doc(hidden)] #inner_vis #link #(#structs)* }
        #linking { type Machine = #machine; }
        #[allow(dead_code)]
        #own_impl { #(#borrows)* }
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
            let (module, name) = (model.module_name(), storage.ident(next));
            (
                borrow_type(storage, next, lifetime(storage)),
                quote!(#handle; #module::#name { __machine: self.__machine }),
            )
        }
        None => (storage.runtime.outcome.clone(), handle),
    };
    let (summary, method) = (format!(" Takes the input `{}`.", model[input].name), &source.names.input_methods[input]);
    let mut parameters = source.context.as_ref().map(|context| context.parameters.clone()).unwrap_or_default();
    parameters.lifetimes.extend(source.input_lifetimes.iter().filter(|_| model[input].borrows).cloned());
    let (vis, generics, context) = (storage.vis(), parameters.declaration(), storage.context_parameter(true, true));
    quote!(#[doc = #summary] #vis fn #method #generics(self, #(#names: #types,)* #context) -> #result { #code })
}
