//! Builds the storage from a draft in which nothing is lacking.
//!
//! The node that these functions get is the machine's, or that of the overlay which is being built.

use fsm_compiler::lower::Clock;
use fsm_compiler::model::ROOT;
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::draft::Draft;
use crate::save::labels;
use crate::save::tables::numbered;
use crate::steps::ageings;
use crate::storage::{Slot, Storage, Variant};
use crate::tokens::{none, number, option_of, some};

/// `__build`. Adds the functions that it calls.
pub fn method(draft: &Draft, functions: &mut TokenStream) -> TokenStream {
    let (storage, save, ty, [name, plan, at]) = (draft.storage, &draft.save, &draft.ty, &draft.variables);
    let (lets, fields) = Building { draft, functions }.fields(storage.layout.fields(ROOT));
    let (strays, result, machine) = (forget_strays(storage), option_of(&quote!(Self)), some(&quote!(machine)));
    quote! {
        fn __build(#name: &mut #ty, #plan: &#save::Plan) -> #result {
            let #at = #save::At::MACHINE;
            #lets
            let mut machine = Self #fields;
            #strays
            #machine
        }
    }
}

/// Forgets a kept input that the loaded states could not be keeping, and so would not age.
fn forget_strays(storage: &Storage) -> TokenStream {
    let mut code = TokenStream::new();
    if !storage.program.keepers.is_empty() && storage.model.done(ROOT).is_some() {
        let (kept, empty) = (storage.names.field(Slot::Kept), storage.empty_value(Slot::Kept));
        code.extend(quote!(if machine.is_finished() { machine.#kept = #empty; }));
    }
    for state in storage.model.ids() {
        for (item, _) in ageings(storage, state).into_iter().filter(|(_, may_keep)| !may_keep) {
            let (id, kept, item) = (storage.id(state), storage.names.field(Slot::Kept), storage.names.constant(item));
            code.extend(quote!(if machine.is(#id) { machine.#kept.forget(&Self::__DEFER_ITEMS, Self::#item); }));
        }
    }
    code
}

fn is_light(variant: &Variant) -> bool {
    variant.fields.iter().all(|slot| matches!(slot, Slot::Clock(_)))
}

struct Building<'b, 'p> {
    draft: &'b Draft<'p>,
    functions: &'b mut TokenStream,
}

impl Building<'_, '_> {
    /// The `let`s that take data from the draft, and the fields in braces.
    fn fields(&mut self, slots: &[Slot]) -> (TokenStream, TokenStream) {
        let (draft, storage, [name, plan, at]) = (self.draft, self.draft.storage, &self.draft.variables);
        let (mut lets, none) = (TokenStream::new(), none());
        let value = |&slot: &Slot| {
            let value = match slot {
                Slot::Data(state) => {
                    let (lane, whole, data) = (draft.lane(state), draft.whole(state), storage.names.slot(slot));
                    let state = numbered(state);
                    lets.extend(
                        quote!(let #whole(#data) = #lane.take(#plan.copy_of(#at, #state))? else { return #none };),
                    );
                    quote!(#data)
                }
                Slot::Clock(clock) => self.clock(clock),
                Slot::Tag => storage.empty_value(slot),
                Slot::Inside(_) => {
                    let function = self.node(slot);
                    quote!(Self::#function(#name, #plan, #at)?)
                }
                Slot::Stack(owner) => {
                    let (function, owner) = (self.node(Slot::Top(owner)), numbered(owner));
                    quote!(#plan.stack(#plan.find(#at, #owner)?, #name, Self::#function)?)
                }
                Slot::Cooldowns => {
                    let (ty, fields) =
                        (storage.slot_type(slot), storage.model.cooling().map(|it| storage.names.memory(it)));
                    let values = storage.model.cooling().map(|state| self.clock(Clock::Cooldown(state)));
                    quote!(#ty { #(#fields: #values),* })
                }
                _ => {
                    let (field, empty) = (storage.names.field(slot), storage.empty_value(slot));
                    quote!(::core::mem::replace(&mut #name.#field, #empty))
                }
            };
            (slot, value)
        };
        let fields = storage.struct_fields(&Vec::from_iter(slots.iter().map(value)));
        (lets, fields)
    }

    fn clock(&self, clock: Clock) -> TokenStream {
        let (storage, [_, plan, at]) = (self.draft.storage, &self.draft.variables);
        let state = if let Clock::Cooldown(_) = clock { ROOT } else { storage.model.clock(clock).0 };
        let nth = labels::clocks(storage.model, state).into_iter().position(|other| other == clock).map(number);
        let (method, state) = (if storage.is_wrapped(clock) { quote!(timer) } else { quote!(count) }, numbered(state));
        quote!(#plan.#method(#at, #state, #nth))
    }

    /// Writes the function for an enum of the storage.
    fn node(&mut self, node: Slot) -> Ident {
        let (storage, [_, plan, at], none) = (self.draft.storage, &self.draft.variables, none());
        let variants = storage.layout.variants(node);
        // A debug build would have room on the stack for each arm's value, if each were wrapped by itself.
        let is_wrapped_once = variants.iter().any(|variant| is_light(variant));
        let leave = is_wrapped_once.then(|| quote!(return));
        let (mut layers, mut arms) = (Vec::new(), TokenStream::new());
        for (nth, variant) in variants.into_iter().enumerate() {
            let (states, nth, value) =
                (variant.layers.iter().copied().map(numbered), number(nth), self.variant(variant));
            layers.push(quote!(&[#(#states),*]));
            arms.extend(if is_light(variant) { quote!(#nth => #value,) } else { quote!(#nth => #leave #value,) });
        }
        let code = quote!(match #plan.variant(#at, &[#(#layers),*])? { #arms _ => #leave #none });
        self.function(&storage.names.slot(node).to_string(), node, &if is_wrapped_once { some(&code) } else { code })
    }

    /// A light variant's value, or else a call that gives an `Option` of it.
    fn variant(&mut self, variant: &Variant) -> TokenStream {
        let (storage, [name, plan, at]) = (self.draft.storage, &self.draft.variables);
        let ((lets, fields), node, ident) =
            (self.fields(&variant.fields), storage.names.node(variant.node), storage.names.variant(variant));
        let value = if variant.fields.is_empty() { quote!(#node::#ident) } else { quote!(#node::#ident #fields) };
        if is_light(variant) {
            return value;
        }
        let value = some(&value);
        let function = self.function(storage.names.snake(variant.top()), variant.node, &quote!(#lets #value));
        quote!(Self::#function(#name, #plan, #at))
    }

    fn function(&mut self, about: &str, node: Slot, code: &TokenStream) -> Ident {
        let Draft { storage, helpers, save, ty, variables: [name, plan, at], .. } = self.draft;
        let (function, result) = (helpers.name(&format!("build_{about}")), option_of(&storage.slot_type(node)));
        self.functions.extend(quote! {
            #[inline(never)]
            fn #function(#name: &mut #ty, #plan: &#save::Plan, #at: #save::At) -> #result { #code }
        });
        function
    }
}
