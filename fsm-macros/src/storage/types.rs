//! The type of each slot.

use std::collections::HashMap;

use fsm_compiler::lower::{Clock, Program};
use fsm_compiler::model::{Model, Parameters, ROOT, StateId, Time};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};

use super::copies::Copies;
use super::count::count_type;

use super::kept::KeptRoom;
use super::layout::{Layout, Slot};
use super::names::Names;
use crate::tokens::{Runtime, number, option_of};

/// A program, and how its machine is stored.
pub struct Storage<'p> {
    pub program: &'p Program,
    pub model: &'p Model,
    pub runtime: &'p Runtime,
    pub layout: Layout<'p>,
    pub names: Names<'p>,
    pub kept: KeptRoom,
    pub copies: Copies,
    pub parameters_of_hooks: Parameters,
    pub(super) parameters: HashMap<Slot, Parameters>,
}

impl<'p> Storage<'p> {
    pub fn new(program: &'p Program, runtime: &'p Runtime) -> Self {
        let (model, layout) = (&program.model, Layout::new(program));
        let mut storage = Self {
            program,
            model,
            runtime,
            names: Names::new(model, &layout),
            parameters_of_hooks: model.parameters_of_hooks(),
            parameters: super::generics::parameters(model, &layout),
            layout,
            kept: KeptRoom::new(program, runtime),
            copies: Copies::default(),
        };
        if storage.is_small() {
            storage.copies = Copies::new(program, &storage.layout);
        }
        storage
    }

    /// Whether `handle` leaves every input to the runtime, which calls back for each step.
    pub fn runtime_takes_all_inputs(&self) -> bool {
        (self.program.is_traced() || self.program.settles()) && !self.copies.offers_apart
    }

    /// Past this size, inlining eagerly costs more code and build time than it saves.
    pub fn is_small(&self) -> bool {
        self.model.states.ids().len() <= 64 && self.model.rules.ids().len() <= 256
    }

    /// For a step that the runtime calls from several places, of which one is hot.
    pub fn eager_inline(&self) -> TokenStream {
        if self.is_small() { quote!(#[inline(always)]) } else { quote!(#[inline]) }
    }

    pub fn machine(&self) -> &'p Ident {
        self.ident(ROOT)
    }

    pub fn vis(&self) -> &'p TokenStream {
        &self.model.source.visibility
    }

    pub fn ident(&self, state: StateId) -> &'p Ident {
        &self.model.source.states[state].ident
    }

    pub fn id_type(&self) -> Ident {
        self.model.type_name("StateId")
    }

    /// A state's variant of that enum.
    pub fn id(&self, state: StateId) -> TokenStream {
        let (ids, variant) = (self.id_type(), self.ident(state));
        quote!(#ids::#variant)
    }

    /// As a function takes it, where it may borrow.
    pub fn lent_input_type(&self) -> &'p TokenStream {
        &self.model.source.names.lent_input_type
    }

    /// As it is kept or raised.
    pub fn input_type(&self) -> &'p TokenStream {
        &self.model.source.names.input_type
    }

    pub fn time_type(&self) -> TokenStream {
        count_type(self.model, self.runtime, None)
    }

    /// The attributes of an `impl` that holds the user's code. The user chooses the context's type, but not the `&mut`.
    pub fn allows(&self) -> TokenStream {
        let own = &self.model.source.states[ROOT].attributes.allows;
        let of_context = self.model.source.context.as_ref().map(|_| quote!(#[allow(clippy::ptr_arg)]));
        quote!(#of_context #own)
    }

    /// With its comma; nothing for a machine without a context. Unless it `is_used`, it has the macro's
    /// own hygiene, of which rustc does not warn.
    pub fn context_parameter(&self, is_mutable: bool, is_used: bool) -> Option<TokenStream> {
        let (ty, mutable) = (&self.model.source.context.as_ref()?.ty, is_mutable.then(|| quote!(mut)));
        let mut name = self.names.slot(Slot::Context).clone();
        if !is_used {
            name.set_span(Span::call_site());
        }
        Some(quote!(#name: &#mutable #ty,))
    }

    pub fn run_parameter(&self) -> TokenStream {
        let (name, ty) = (self.names.slot(Slot::Run), self.slot_type(Slot::Run));
        quote!(#name: &mut #ty)
    }

    /// It is `mut` if a pattern has a `ref mut`.
    pub fn input_parameter(&self) -> TokenStream {
        let is_changed = self.model.rules.values().any(|rule| rule.pattern().is_some_and(|pattern| pattern.mutates));
        let (mutable, name, ty) = (is_changed.then(|| quote!(mut)), &self.names.locals.input, self.lent_input_type());
        quote!(#mutable #name: #ty)
    }

    pub fn slot_type(&self, slot: Slot) -> TokenStream {
        let (model, hidden) = (self.model, &self.runtime.hidden);
        let with_arguments = |name: &Ident| [name.to_token_stream(), self.arguments(slot)].into_iter().collect();
        match slot {
            Slot::Inside(_) | Slot::Top(_) => with_arguments(self.names.node(slot)),
            Slot::Data(state) => with_arguments(&model.source.names.states[state].data_type),
            Slot::Marker => model.source.generics.marker(),
            Slot::Tag => quote!(#hidden::record::Tag),
            Slot::Kept => self.kept.ty.clone(),
            Slot::Context => model.source.context.as_ref().map_or(quote!(()), |context| context.ty.clone()),
            Slot::Clock(clock) => {
                let count = count_type(model, self.runtime, self.full_time(clock));
                if self.is_wrapped(clock) { quote!(#hidden::Timer<#count>) } else { count }
            }
            Slot::Stack(state) => {
                let (overlay, below) = (self.slot_type(Slot::Top(state)), number(self.program.stack_depths[state] - 1));
                quote!(#hidden::Stack<#overlay, #below>)
            }
            Slot::History => self.names.history_type.to_token_stream(),
            Slot::Cooldowns => self.names.private_type("Cooldowns").into_token_stream(),
            Slot::Answers => self.names.private_type("Answers").into_token_stream(),
            Slot::Places => {
                let (name, arguments) =
                    (self.names.private_type("Places"), model.source.generics.arguments(Parameters::ALL, &[]));
                quote!(#name #arguments)
            }
            Slot::Run => {
                let (inputs, queue) = (self.input_type(), self.program.raises().then(|| self.queue_type()).into_iter());
                quote!(#hidden::Run<#inputs #(, #queue)*>)
            }
        }
    }

    /// The room for raised inputs.
    pub fn queue_type(&self) -> TokenStream {
        let (place, length) = (option_of(self.input_type()), number(self.model.options.queue));
        if self.program.raises() { quote!([#place; #length]) } else { quote!(()) }
    }

    /// The constants that name and describe the `defer` items.
    pub fn kept_table(&self) -> TokenStream {
        let mut constants = TokenStream::new();
        for (place, keeper) in self.program.keepers.iter().enumerate() {
            let (name, place) = (self.names.constant(keeper.rule), number(place));
            constants.extend(quote!(const #name: usize = #place;));
        }
        constants.extend(self.kept.table.clone());
        constants
    }

    /// A clock's nanoseconds or ticks, if they are a literal.
    pub fn full_time(&self, clock: Clock) -> Option<u64> {
        self.model.clock(clock).1.and_then(Time::fixed)
    }

    /// Whether a clock is wrapped in the runtime's `Timer`.
    pub fn is_wrapped(&self, clock: Clock) -> bool {
        matches!(clock, Clock::Timer(rule) if self.program[rule].outlives_deadline())
    }

    /// What a stack, the history, the kept inputs, the marker or the tag start as.
    pub fn empty_value(&self, slot: Slot) -> TokenStream {
        let hidden = &self.runtime.hidden;
        match slot {
            Slot::Stack(_) => quote!(#hidden::Stack::EMPTY),
            Slot::Marker => quote!(::core::marker::PhantomData),
            Slot::Tag => quote!(#hidden::record::Tag::NEW),
            Slot::History => {
                let (ty, fields) = (&self.names.history_type, self.model.remembering().map(|it| self.names.memory(it)));
                quote!(#ty { #(#fields: #hidden::Memory::EMPTY),* })
            }
            _ => quote!(#hidden::Kept::empty(&Self::__DEFER_ITEMS)),
        }
    }
}
