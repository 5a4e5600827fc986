//! Under `#[fsm(bevy)]`: showing Bevy's `mapper` each value that may hold an `Entity`.
//!
//! The macro sees no types, so each value goes through a probe, which does nothing unless it is `MapEntities`.

use std::collections::BTreeSet;

use fsm_compiler::model::{DeclaredVariant, Id, InputEnum, ROOT, StateId};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};

use crate::storage::Storage;
use crate::tokens::{in_brackets, none, some};

/// Bevy's names for an entity, and for its own collections of them.
const HOLDERS: [&str; 6] =
    ["Entity", "EntityHashMap", "EntityHashSet", "EntityIndexMap", "EntityIndexSet", "UniqueEntityVec"];

pub struct Mapping<'p> {
    storage: &'p Storage<'p>,
    /// The hidden module of `fsm-bevy`.
    pub bevy: TokenStream,
    mapper: Ident,
    warns: bool,
}

impl<'p> Mapping<'p> {
    pub fn new(storage: &'p Storage<'p>) -> Option<Self> {
        let bevy = storage.model.options.bevy.as_ref()?;
        let mapper = storage.names.local("entity", "mapper", 0);
        Some(Self { storage, bevy: quote!(#bevy::__private), mapper, warns: false })
    }

    /// One that warns of what it cannot map. Several functions map each value, and only one is to warn.
    pub fn warning(self) -> Self {
        Self { warns: true, ..self }
    }

    /// A function that takes the `subject`, and the mapper after it.
    pub fn function(&self, name: &TokenStream, subject: &TokenStream, code: &TokenStream) -> TokenStream {
        let Self { bevy, mapper, .. } = self;
        quote! {
            #[allow(unused_variables, unused_imports, unreachable_patterns, irrefutable_let_patterns, clippy::single_match)]
            fn #name<__Mapper: #bevy::EntityMapper>(#subject, #mapper: &mut __Mapper) { use #bevy::Unmapped as _; #code }
        }
    }

    /// Maps what a `&mut` points to.
    pub fn value(&self, reference: &dyn ToTokens) -> TokenStream {
        let Self { bevy, mapper, .. } = self;
        quote!(#bevy::Probe(#reference).map(#mapper);)
    }

    /// The same, with a warning at the type if that names `Entity` and cannot be mapped. Only a `Clone` gets into a scene.
    fn typed_value(&self, reference: &Ident, ty: &TokenStream, allows: &TokenStream) -> TokenStream {
        let text = ty.to_string();
        let names_entity =
            text.split(|it: char| !it.is_alphanumeric() && it != '_').any(|word| HOLDERS.contains(&word));
        if !self.warns || !names_entity || self.storage.model.source.states[ROOT].attributes.derive("Clone").is_none() {
            return self.value(reference);
        }
        let place = ty.clone().into_iter().next().map_or_else(Span::call_site, |first| first.span());
        let (Self { bevy, mapper, .. }, method) = (self, Ident::new("map_entity", place));
        quote!(#allows #bevy::Probe(#reference).#method(#mapper);)
    }

    /// Maps the fields of a state's `data`, which is a place.
    pub fn data(&self, state: StateId, data: &TokenStream) -> TokenStream {
        let (model, value) = (self.storage.model, self.storage.names.local("mapped", "value", 0));
        let each = model[state].fields.map(|field| {
            let (source, mut allows) = (&model.source.fields[field], model.allows_in(state));
            allows.extend(source.attributes.allows.clone());
            let (ident, mapping) = (&source.ident, self.typed_value(&value, &source.ty, &allows));
            quote!(#[allow(deprecated)] let #value = &mut #data.#ident; #mapping)
        });
        each.collect()
    }

    /// Maps the payloads in the `kept` inputs, which is a place.
    pub fn kept(&self, kept: &TokenStream) -> TokenStream {
        let (model, input) = (self.storage.model, &self.storage.names.locals.input);
        let patterns = self.storage.program.keepers.iter().flat_map(|keeper| model[keeper.rule].pattern());
        let named = BTreeSet::from_iter(patterns.flat_map(|pattern| &pattern.cases).map(|case| case.variant));
        let kept_ones = model.variants.ids().filter(|it| named.contains(&None) || named.contains(&Some(*it)));
        let of_enum = if let InputEnum::Declared(it) = &model.source.inputs { Some(&it.allows) } else { None };
        let arms = kept_ones.filter_map(|variant| {
            let (source, path) = (&model.source.variants[variant], &model.source.names.input_path);
            let DeclaredVariant { fields, attributes, .. } =
                source.declared.as_ref().filter(|it| !it.fields.is_empty())?;
            let values = Vec::from_iter((0..fields.len()).map(|nth| format_ident!("__field{}_{nth}", variant.index())));
            let pattern = fields.iter().zip(&values).map(|(field, value)| match &field.name {
                Some(name) => quote!(#name: #value),
                None => quote!(#value),
            });
            let (name, payload) = (&source.ident, in_brackets(model[variant].payload, pattern.collect()));
            let mappings = fields.iter().zip(&values).map(|(field, value)| {
                let (of_variant, own) = (&attributes.allows, &field.attributes.allows);
                self.typed_value(value, &field.ty, &quote!(#of_enum #of_variant #own))
            });
            let (kept, none) = (some(&quote!((#(#values,)*))), none());
            Some(quote! {
                #[allow(deprecated)]
                let __payload = if let #path::#name #payload = &mut *#input { #kept } else { #none };
                if let #kept = __payload { #(#mappings)* }
            })
        });
        let code = if model.has_open_inputs { self.value(input) } else { arms.collect() };
        quote!(for #input in #kept.inputs_mut(&Self::__DEFER_ITEMS) { #code })
    }
}
