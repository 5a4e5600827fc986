//! The public enums of states.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::{Plan, docs};
use crate::model::{ROOT, StateId};

impl Plan<'_> {
    pub fn id(&self, state: StateId) -> TokenStream {
        let (ids, variant) = (&self.names.state_id, &self.model[state].ident);
        quote!(#ids::#variant)
    }

    /// The same, with a token of the user's that names the state.
    pub fn written_id(&self, name: &Ident) -> TokenStream {
        let ids = &self.names.state_id;
        quote!(#ids::#name)
    }

    /// Claims generate no code. This mentions their states, so that an editor can go to them and rename them.
    fn claimed_states(&self) -> Option<TokenStream> {
        let claims = self.model.states.iter().flat_map(|state| &state.decl.claims).filter(|_| self.model.whole);
        let named: Vec<_> =
            claims.flat_map(|claim| claim.statement.names()).map(|name| self.written_id(name)).collect();
        let ids = &self.names.state_id;
        (!named.is_empty()).then(|| quote!(const _: &[#ids] = &[#(#named),*];))
    }

    /// The machine and the regions that have an enum of their innermost states.
    pub fn enum_owners(&self) -> impl Iterator<Item = StateId> {
        self.model.subtree(ROOT).filter(|state| self.layout.has_state_enum(*state))
    }

    /// The variants of that enum: a parallel state counts as one.
    pub fn innermost(&self, state: StateId) -> Vec<StateId> {
        let of_child = |&child: &StateId| match &self.model[child] {
            inner if inner.parallel || inner.children.is_empty() => vec![child],
            _ => self.innermost(child),
        };
        self.model[state].children.iter().flat_map(of_child).collect()
    }

    /// Whether the innermost states are all the states there are.
    pub fn is_flat(&self) -> bool {
        !self.model[ROOT].parallel && self.model[ROOT].children.len() == self.model.ids().len()
    }

    fn enum_of(&self, name: &Ident, summary: &str, states: impl Iterator<Item = StateId>) -> TokenStream {
        let variants = states.map(|state| {
            let docs = docs::written(&self.model[state].decl.attrs);
            let ident = &self.model[state].ident;
            quote!(#docs #ident)
        });
        let vis = self.vis;
        quote! {
            #[doc = #summary]
            #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
            #[allow(dead_code, missing_docs)]
            #vis enum #name { #(#variants),* }
        }
    }

    pub fn state_enums(&self) -> TokenStream {
        let each = self.enum_owners().map(|owner| {
            let summary = format!(" The innermost states of `{}`.", self.model[owner].name);
            self.enum_of(self.names.state_enum(owner), &summary, self.innermost(owner).into_iter())
        });
        each.collect()
    }

    pub fn state_ids(&self) -> TokenStream {
        let model = self.model;
        let vis = self.vis;
        let rt = &self.rt;
        let hidden = &self.hidden;
        let ids = &self.names.state_id;
        let declaration =
            self.enum_of(ids, &format!(" Every state and region of `{}`.", model[ROOT].name), model.ids());
        let idents = model.ids().map(|id| &model[id].ident);
        let names = model.ids().map(|id| &model[id].name);
        let claimed = self.claimed_states();
        let conversions = self.enum_owners().map(|owner| {
            let (name, variants) = (self.names.state_enum(owner), self.innermost(owner));
            let variants = variants.iter().map(|state| &model[*state].ident);
            let body = if self.is_flat() {
                quote!(Self::ALL[state as usize])
            } else {
                quote!([#(Self::#variants),*][state as usize])
            };
            quote!(impl ::core::convert::From<#name> for #ids { fn from(state: #name) -> Self { #body } })
        });
        quote! {
            #declaration
            impl #ids {
                /// Every state and region, in written order.
                #vis const ALL: &'static [Self] = &[#(Self::#idents),*];

                /// The name, as written.
                #vis const fn name(self) -> &'static str { <Self as #rt::StateId>::NAMES[self as usize] }
            }
            impl #rt::StateId for #ids {
                const ALL: &'static [Self] = Self::ALL;
                const NAMES: &'static [&'static str] = &[#(#names),*];
            }
            impl ::core::fmt::Display for #ids {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result { f.pad(self.name()) }
            }
            impl ::core::str::FromStr for #ids {
                type Err = #rt::UnknownState;
                fn from_str(name: &str) -> #hidden::Parsed<Self> { #hidden::parse(name) }
            }
            #(#conversions)*
            #claimed
        }
    }
}
