//! Where a machine's parts wait while it is loaded.
//!
//! Data lies in *lanes*. States that cannot exist together share one, so a draft is about as large as its machine.
//! A state's data is first *loose*, with an `Option` for each field, and then whole.

use std::collections::BTreeMap;

use fsm_compiler::model::{FieldId, Further, Parameters, ROOT, StateId, Table, replace_word};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use crate::body::Helpers;
use crate::save::labels;
use crate::save::tables::save_module;
use crate::save::write::variant;
use crate::storage::{Slot, Storage, derive_attribute};
use crate::tokens::{none, number, option_of, some};

/// How many copies of a state the stacks allow, and a place among the lanes that have room for so many.
type Lane = (usize, usize);

/// How many lanes are in use, for each number of copies.
type Used = BTreeMap<usize, usize>;

pub struct Draft<'p> {
    pub storage: &'p Storage<'p>,
    pub helpers: &'p Helpers<'p>,
    pub save: TokenStream,
    pub ty: TokenStream,
    /// The variables for the draft, the plan, and the node that is being worked on.
    pub variables: [Ident; 3],
    lanes: Table<StateId, Option<Lane>>,
    /// For each state with data, the function that lends its loose fields.
    looseners: Table<StateId, Option<Ident>>,
}

impl<'p> Draft<'p> {
    pub fn new(helpers: &'p Helpers<'p>) -> Self {
        let (storage, model) = (helpers.storage, helpers.storage.model);
        let (name, arguments) =
            (storage.names.private_type("Draft"), model.source.generics.arguments(Parameters::ALL, &[]));
        let loosener =
            |it: StateId| model[it].has_data().then(|| helpers.name(&format!("loose_{}", storage.names.snake(it))));
        let mut draft = Self {
            storage,
            helpers,
            save: save_module(storage),
            ty: quote!(#name #arguments),
            variables: ["draft", "plan", "node"].map(|name| storage.names.local("the", name, 0)),
            lanes: model.states.filled(None),
            looseners: model.states.ids().map(loosener).collect(),
        };
        draft.assign(ROOT, 1, Used::new());
        draft
    }

    fn assign(&mut self, state: StateId, copies: usize, mut used: Used) -> Used {
        let model = self.storage.model;
        if model[state].has_data() {
            let count = used.entry(copies).or_default();
            self.lanes[state] = Some((copies, std::mem::replace(count, *count + 1)));
        }
        if model[state].is_parallel {
            return model[state].children.iter().fold(used, |used, region| self.assign(*region, copies, used));
        }
        let stacked = copies.saturating_mul(self.storage.program.stack_depths[state]);
        for (are_overlays, copies) in [(false, copies), (true, stacked)] {
            let before = used.clone();
            for &child in model[state].children.iter().filter(|child| model.is_overlay(**child) == are_overlays) {
                for (copies, count) in self.assign(child, copies, before.clone()) {
                    used.entry(copies).and_modify(|most| *most = count.max(*most)).or_insert(count);
                }
            }
        }
        used
    }

    pub fn with_data(&self) -> impl Iterator<Item = StateId> {
        self.storage.model.states.ids().filter(|state| self.lanes[*state].is_some())
    }

    fn lane_of(&self, state: StateId) -> Lane {
        self.lanes[state].unwrap_or_default()
    }

    /// A lane's field in the draft, and its enum.
    fn names(&self, (copies, nth): Lane) -> (Ident, Ident) {
        (format_ident!("lane{nth}_of_{copies}"), self.storage.names.private_type(&format!("Lane{nth}Of{copies}")))
    }

    fn lane_type(&self, lane: Lane) -> TokenStream {
        let (save, name, copies) = (&self.save, self.names(lane).1, number(lane.0));
        let arguments = self.storage.model.source.generics.arguments(Parameters::ALL, &[]);
        quote!(#save::Lane<#name #arguments, #copies>)
    }

    /// A state's lane, as a place.
    pub fn lane(&self, state: StateId) -> TokenStream {
        let (draft, field) = (&self.variables[0], self.names(self.lane_of(state)).0);
        quote!(#draft.#field)
    }

    /// The variant that has a state's data whole.
    pub fn whole(&self, state: StateId) -> TokenStream {
        let (name, variant) = (self.names(self.lane_of(state)).1, variant(self.storage, state));
        quote!(#name::#variant)
    }

    /// The variant that has an `Option` for each of its fields.
    pub fn loose(&self, state: StateId) -> TokenStream {
        let (name, variant) = (self.names(self.lane_of(state)).1, loose_variant(self.storage, state));
        quote!(#name::#variant)
    }

    /// A field's type, as it is outside its struct.
    pub fn field_type(&self, field: FieldId) -> TokenStream {
        let (model, ty) = (self.storage.model, &self.storage.model.source.fields[field].ty);
        replace_word(ty, "Self", &self.storage.slot_type(Slot::Data(model[field].state)))
    }

    /// The variables that [`loosen`](Self::loosen) binds.
    pub fn loose_fields(&self, state: StateId) -> Vec<Ident> {
        let model = self.storage.model;
        model[state].fields.map(|field| self.storage.names.local("saved", &model[field].name, 0)).collect()
    }

    /// Binds the loose fields of one copy of a state, or else returns the `otherwise`, or `None`.
    pub fn loosen(&self, state: StateId, copy: &TokenStream, otherwise: Option<&TokenStream>) -> TokenStream {
        let (fields, function, lane) = (self.loose_fields(state), &self.looseners[state], self.lane(state));
        let (pattern, call) = (quote!((#(#fields,)*)), quote!(Self::#function(&mut #lane, #copy)));
        let Some(otherwise) = otherwise else { return quote!(let #pattern = #call?;) };
        let pattern = some(&pattern);
        quote!(let #pattern = #call else { return #otherwise };)
    }

    /// The functions behind that. They are not inlined, which keeps the build in step with the chart.
    pub fn looseners(&self) -> TokenStream {
        let (model, none) = (self.storage.model, none());
        let each = self.with_data().map(|state| {
            let (function, lane, fields) = (&self.looseners[state], self.lane_of(state), self.loose_fields(state));
            let (loose, ty) = (self.loose(state), self.lane_type(lane));
            let types = model[state].fields.map(|field| option_of(&self.field_type(field)));
            let (result, blanks) = (option_of(&quote!((#(&'__lane mut #types,)*))), fields.iter().map(|_| &none));
            let (pattern, found) = (some(&quote!(#loose(#(#fields),*))), some(&quote!((#(#fields,)*))));
            quote! {
                #[inline(never)]
                fn #function<'__lane>(lane: &'__lane mut #ty, copy: usize) -> #result {
                    match lane.open(copy, #loose(#(#blanks),*)) { #pattern => #found, _ => #none }
                }
            }
        });
        each.collect()
    }

    /// The types, and the draft as it starts.
    pub fn declare(&self) -> (TokenStream, TokenStream) {
        let (storage, model, save) = (self.storage, self.storage.model, &self.save);
        let (generics, mut variants) = (&model.source.generics, BTreeMap::<Lane, TokenStream>::new());
        for state in self.with_data() {
            let (whole, loose, ty) =
                (variant(storage, state), loose_variant(storage, state), storage.slot_type(Slot::Data(state)));
            let types = model[state].fields.map(|field| option_of(&self.field_type(field)));
            variants.entry(self.lane_of(state)).or_default().extend(quote!(#whole(#ty), #loose(#(#types),*),));
        }
        let (parameters, bounds, marker) = (
            generics.declaration(Parameters::ALL, &Further::default()),
            generics.where_clause(Parameters::ALL, &[]),
            generics.marker(),
        );
        // Bevy copies a component before it has run.
        let clone = model.source.states[ROOT].attributes.derive("Clone").filter(|_| model.options.bevy.is_some());
        let clone = derive_attribute(&Vec::from_iter(clone.cloned()));
        let (mut enums, mut fields, mut values) = (TokenStream::new(), TokenStream::new(), TokenStream::new());
        for (lane, variants) in variants {
            let ((field, name), ty) = (self.names(lane), self.lane_type(lane));
            enums.extend(quote!(#clone #[allow(dead_code, non_camel_case_types)] enum #name #parameters #bounds { #variants __Unused(#marker) }));
            fields.extend(quote!(#field: #ty,));
            values.extend(quote!(#field: #save::Lane::EMPTY,));
        }
        for &slot in
            storage.layout.fields(ROOT).iter().filter(|it| matches!(it, Slot::History | Slot::Kept | Slot::Marker))
        {
            let (field, ty, value) = (storage.names.field(slot), storage.slot_type(slot), storage.empty_value(slot));
            fields.extend(quote!(#field: #ty,));
            values.extend(quote!(#field: #value,));
        }
        let (vis, name) = (storage.vis(), storage.names.private_type("Draft"));
        let types = quote! {
            #enums
            #[doc(hidden)]
            #clone
            #[allow(dead_code, missing_debug_implementations, missing_copy_implementations, non_camel_case_types)]
            #vis struct #name #parameters #bounds { #fields }
        };
        (types, quote!(#name { #values }))
    }

    /// The room for the plan.
    pub fn room(&self) -> TokenStream {
        let (model, save) = (self.storage.model, &self.save);
        let cells = |state: StateId| labels::clocks(model, state).len() + model[state].fields.len().div_ceil(128);
        let [nodes, cells] = [self.most(ROOT, &|_| 1), self.most(ROOT, &cells)].map(number);
        quote!(#save::Arrays<#nodes, #cells>)
    }

    /// The most that a state, and all that is active or paused in it, can weigh.
    fn most(&self, state: StateId, weight: &dyn Fn(StateId) -> usize) -> usize {
        let (model, whole) = (self.storage.model, |child| self.most(child, weight));
        if model[state].is_parallel {
            return model[state].children.iter().copied().map(whole).fold(weight(state), usize::saturating_add);
        }
        let [base, overlay] = [model.base_children(state).map(whole).max(), model.overlays(state).map(whole).max()];
        let stack = overlay.unwrap_or(0).saturating_mul(self.storage.program.stack_depths[state]);
        weight(state).saturating_add(base.unwrap_or(0)).saturating_add(stack)
    }
}

fn loose_variant(storage: &Storage, state: StateId) -> Ident {
    format_ident!("__Loose{}", variant(storage, state))
}
