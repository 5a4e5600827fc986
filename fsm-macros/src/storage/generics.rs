//! Which of a generic machine's parameters each type takes, and the headers of its `impl`s.

use std::collections::HashMap;

use fsm_compiler::model::{Further, Model, Parameters, ROOT};
use proc_macro2::TokenStream;
use quote::quote;

use super::layout::{Layout, Slot};
use super::types::Storage;

/// The parameters of each state's data and of each enum of the storage; nothing if the machine has none.
pub(super) fn parameters(model: &Model, layout: &Layout) -> HashMap<Slot, Parameters> {
    if model.source.generics.is_empty() {
        return HashMap::new();
    }
    let mut of_slots: HashMap<_, _> = model.states.ids().map(|it| (Slot::Data(it), model.parameters_of(it))).collect();
    // Backwards, an enum comes after those that it holds.
    for node in layout.nodes().into_iter().rev() {
        let fields = layout.variants(node).into_iter().flat_map(|variant| &variant.fields);
        let used = fields.filter_map(|slot| of_slots.get(slot).copied()).collect();
        of_slots.insert(node, used);
        if let Slot::Top(owner) = node {
            of_slots.insert(Slot::Stack(owner), used);
        }
    }
    of_slots
}

impl Storage<'_> {
    fn parameters_of(&self, slot: Slot) -> Parameters {
        self.parameters.get(&slot).copied().unwrap_or_default()
    }

    /// What follows the name of a state's data or of an enum, where it is used.
    pub fn arguments(&self, slot: Slot) -> TokenStream {
        if self.parameters.is_empty() {
            TokenStream::new()
        } else {
            self.model.source.generics.arguments(self.parameters_of(slot), &[])
        }
    }

    /// The same where it is declared, with the `where` clause.
    pub(super) fn declared_parameters(&self, slot: Slot) -> TokenStream {
        let (generics, used) = (&self.model.source.generics, self.parameters_of(slot));
        [generics.declaration(used, &Further::default()), generics.where_clause(used, &[])].into_iter().collect()
    }

    /// A slot's type as a field of a type with derives. Those must see each `T::Item` that is somewhere inside it.
    pub(super) fn field_type(&self, slot: Slot) -> TokenStream {
        let (hidden, ty, mut projections) = (&self.runtime.hidden, self.slot_type(slot), Vec::new());
        if !self.parameters.is_empty() {
            self.add_projections(slot, &mut projections);
        }
        if projections.is_empty() { ty } else { quote!(#hidden::Showing<#ty, (#(*const #projections,)*)>) }
    }

    fn add_projections(&self, slot: Slot, found: &mut Vec<TokenStream>) {
        let source = &self.model.source;
        let types = match slot {
            Slot::Data(state) => Vec::from_iter(self.model[state].fields.map(|field| &source.fields[field].ty)),
            Slot::Kept => source
                .variants
                .values()
                .flat_map(|it| &it.declared)
                .flat_map(|it| &it.fields)
                .map(|it| &it.ty)
                .collect(),
            Slot::Inside(owner) | Slot::Stack(owner) => {
                let variants = self.layout.variants(if slot == Slot::Stack(owner) { Slot::Top(owner) } else { slot });
                return variants.iter().flat_map(|it| &it.fields).for_each(|field| self.add_projections(*field, found));
            }
            _ => return,
        };
        for projection in types.into_iter().flat_map(|ty| source.generics.projections_in(ty)) {
            if found.iter().all(|other| other.to_string() != projection.to_string()) {
                found.push(projection);
            }
        }
    }

    /// The bounds that a derive of the machine would have: on each type parameter, and each `T::Item` that it stores.
    pub fn derived_bounds(&self, of_trait: &TokenStream) -> Vec<TokenStream> {
        let generics = &self.model.source.generics;
        let mut types = generics.type_parameters();
        for slot in self.layout.fields(ROOT).iter().filter(|_| !generics.is_empty()) {
            types.append(&mut generics.projections_in(&self.slot_type(*slot)));
            self.add_projections(*slot, &mut types);
        }
        types.iter().map(|ty| quote!(#ty: #of_trait)).collect()
    }

    /// The machine's name, with its arguments.
    pub fn machine_type(&self) -> TokenStream {
        let (name, arguments) = (self.machine(), self.model.source.generics.arguments(Parameters::ALL, &[]));
        quote!(#name #arguments)
    }

    /// `impl<…> #subject where …`, with all of the machine's parameters, `further` ones and `more` bounds.
    pub fn header(&self, subject: &TokenStream, further: &Further, more: &[TokenStream]) -> TokenStream {
        let generics = &self.model.source.generics;
        let (parameters, bounds) =
            (generics.declaration(Parameters::ALL, further), generics.where_clause(Parameters::ALL, more));
        quote!(impl #parameters #subject #bounds)
    }

    pub fn own_impl(&self) -> TokenStream {
        self.header(&self.machine_type(), &Further::default(), &[])
    }

    /// For a trait that has the context's type in it.
    pub fn impl_with_context(&self, of_trait: &TokenStream) -> TokenStream {
        let (machine, context) = (self.machine_type(), self.model.source.context.as_ref());
        self.header(&quote!(#of_trait for #machine), &context.map(|it| it.parameters.clone()).unwrap_or_default(), &[])
    }

    /// The parameters of a function that takes the context.
    pub fn generics(&self) -> Option<TokenStream> {
        self.model.source.context.as_ref().map(|context| context.parameters.declaration())
    }
}
