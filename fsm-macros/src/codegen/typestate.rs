//! `#[fsm(typestate)]`: a borrow for each state, with a method for each input that it has a rule for.

use proc_macro2::{Group, Ident, TokenStream};
use quote::{format_ident, quote};

use super::{Plan, none, option_of, some};
use crate::model::{Case, ROOT, Round, StateId, VariantId};

impl Plan<'_> {
    pub fn typestate(&self) -> Option<TokenStream> {
        self.model.options.typestate?;
        let model = self.model;
        let vis = self.vis;
        let hidden = &self.hidden;
        let machine = &self.names.machine;
        let module = &self.names.module;
        let inner_vis = self.visibility_inside_module();
        let summary = format!(" Borrows of `{}` that are known to be in one state.", model[ROOT].name);
        let structs = model.ids().map(|state| {
            let name = &model[state].ident;
            let summary = format!(" A `{}` that is in `{}`.", model[ROOT].name, model[state].name);
            quote! {
                #[doc = #summary]
                #inner_vis struct #name<'a> { pub(super) machine: &'a mut <_Link as #hidden::Link>::Machine }
            }
        });
        let borrows = model.ids().map(|state| {
            let method = self.names.around("in_", state, "");
            let name = &model[state].ident;
            let id = self.id(state);
            let result = option_of(quote!(#module::#name<'_>));
            let borrow = some(quote!(#module::#name { machine: self }));
            let none = none();
            let summary = format!(" The machine as one that is in `{}`, if it is.", model[state].name);
            quote! {
                #[doc = #summary]
                #vis fn #method(&mut self) -> #result { if self.is(#id) { #borrow } else { #none } }
            }
        });
        let impls = model.ids().map(|state| {
            let has_rule = |variant: &VariantId| {
                let mut rules = model.lineage(state).flat_map(|state| model.rules_in(state, Round::Input));
                rules.any(|(_, rule)| {
                    rule.fires() && rule.pattern().is_some_and(|pattern| pattern.may_match(&Case::whole(*variant)))
                })
            };
            let name = &model[state].ident;
            let methods =
                (0..model.inputs.variants.len()).filter(has_rule).map(|variant| self.input_method(state, variant));
            quote!(#[allow(dead_code, clippy::ptr_arg)] impl<'a> #module::#name<'a> { #(#methods)* })
        });
        // A module inside a function cannot name that function's items, so it learns of the machine from outside.
        Some(quote! {
            #[doc = #summary]
            #[allow(dead_code, missing_debug_implementations, clippy::module_inception)]
            #vis mod #module { #[doc(hidden)] #inner_vis enum _Link {} #(#structs)* }
            impl #hidden::Link for #module::_Link { type Machine = #machine; }
            #[allow(dead_code)]
            impl #machine { #(#borrows)* }
            #(#impls)*
        })
    }

    /// The machine's visibility, as seen from one module further in.
    fn visibility_inside_module(&self) -> TokenStream {
        match syn::parse2(self.vis.clone()) {
            Ok(syn::Visibility::Restricted(syn::VisRestricted { path, .. })) => match path.segments.first() {
                Some(first) if first.ident == "super" => quote!(pub(in super::#path)),
                Some(first) if first.ident == "self" => {
                    let rest = path.segments.iter().skip(1);
                    quote!(pub(in super #(::#rest)*))
                }
                _ => self.vis.clone(),
            },
            Ok(syn::Visibility::Public(_)) => self.vis.clone(),
            _ => quote!(pub(super)),
        }
    }

    fn input_method(&self, state: StateId, id: VariantId) -> TokenStream {
        let (model, vis, variant) = (self.model, self.vis, &self.model.inputs.variants[id]);
        let payload = variant.decl.and_then(|decl| decl.payload.as_ref());
        let fields = payload.map_or(&[][..], |(_, fields)| fields);
        // With the macro's own hygiene, a field may have the context's name.
        let name = |(index, field): (usize, &crate::syntax::PayloadField)| {
            let mut name = field.name.clone().unwrap_or_else(|| format_ident!("payload{index}"));
            name.set_span(proc_macro2::Span::call_site());
            name
        };
        let (names, types): (Vec<Ident>, _) =
            (fields.iter().enumerate().map(name).collect(), fields.iter().map(|field| &field.ty));

        let payload = payload.map(|(written, _)| Group::new(*written, quote!(#(#names),*)));
        let inputs = &self.names.input_path;
        let ident = &variant.ident;
        let argument = self.context_argument();
        let handle = quote!(self.machine.handle(#inputs::#ident #payload, #argument));
        let (result, body) = match model.certain_successor(state, id) {
            Some(next) => {
                let (module, next) = (&self.names.module, &model[next].ident);
                (quote!(#module::#next<'a>), quote!(#handle; #module::#next { machine: self.machine }))
            }
            None => (self.outcome.clone(), handle),
        };
        let summary = format!(" Takes the input `{}`.", variant.name);
        let method = self.names.input_method(id);
        let generics = self.generics();
        let context = self.context_parameter(true);
        quote!(#[doc = #summary] #vis fn #method #generics(self, #(#names: #types,)* #context) -> #result { #body })
    }
}
