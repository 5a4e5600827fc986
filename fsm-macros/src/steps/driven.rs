//! The single steps of a machine that the runtime's loops drive: its `impl Steps`.

use fsm_compiler::lower::{Program, Round};
use fsm_compiler::model::{Amount, Options};
use proc_macro2::TokenStream;
use quote::quote;

use super::ask::asking;
use super::borrowed::names_inputs_itself;
use super::round::{Inputs, round, round_allows};
use super::split::input_round;
use super::timers::timer_arms;
use super::trace::tell;
use super::update::{advance_slice, polls_in_arms};
use crate::body::{Body, Helpers, evaluate};
use crate::storage::{Slot, Storage};
use crate::tokens::{Runtime, none, number, option_of, some};

/// Whether every step goes through the runtime: it may be followed by settling, or by a word to `trace`.
pub fn runtime_settles(program: &Program) -> bool {
    program.is_traced() || program.has_steps()
}

/// Whether the runtime's loops have anything to do.
pub fn is_driven(program: &Program) -> bool {
    !program.order(Round::Timer).is_empty() || program.is_traced() || program.settles()
}

/// The context as the runtime takes it, which is `()` if there is none.
pub fn lent_context(body: &mut Body) -> TokenStream {
    body.context_argument().unwrap_or_else(|| quote!(&mut (),))
}

/// Whether the method for a round takes the `run`.
fn needs_run(program: &Program, round: Round) -> bool {
    round == Round::Input || program.raises()
}

fn has_method(storage: &Storage, round: Round) -> bool {
    let program = storage.program;
    !program.order(round).is_empty()
        && match round {
            Round::Input => storage.runtime_takes_all_inputs(),
            Round::Update => is_driven(program) && !polls_in_arms(storage),
            Round::Always | Round::Timer => false,
        }
}

/// The private method for inputs or for `on update` rules, if the runtime shares it with `handle` or `update`.
pub fn round_method<'p>(helpers: &'p Helpers<'p>, of: Round) -> Option<TokenStream> {
    let (storage, body) = (helpers.storage, &mut helpers.method(true));
    let (name, input, code) = match of {
        _ if !has_method(storage, of) => return None,
        Round::Input => (quote!(__take_input), Some(storage.input_parameter()), input_round(body, Inputs::Lent)),
        _ => (quote!(__take_update), None, round(body, of)),
    };
    let (inline, generics, input) = (storage.eager_inline(), storage.generics(), input.iter());
    let (context, run) = (body.context_parameter(), needs_run(storage.program, of).then(|| storage.run_parameter()));
    let outcome = &storage.runtime.outcome;
    Some(quote!(#inline fn #name #generics(&mut self, #(#input,)* #context #run) -> #outcome { #code }))
}

pub fn steps_impl<'p>(helpers: &'p Helpers<'p>) -> Option<TokenStream> {
    let (storage, program, model) = (helpers.storage, helpers.storage.program, helpers.storage.model);
    if !is_driven(program) {
        return None;
    }
    let methods = [time_steps(helpers), rule_steps(helpers), kept_steps(helpers), trace_steps(helpers)];
    let (hidden, allows) = (&storage.runtime.hidden, storage.allows());
    let timers = number(program.order(Round::Timer).rules().count());
    let tried = if program.timers_may_stay_due() { quote!(#hidden::TriedTimers<#timers>) } else { quote!(()) };
    let (context, queue) = (storage.slot_type(Slot::Context), storage.queue_type());
    let (age, ticket) = (&storage.kept.age_type, &storage.kept.ticket_type);
    let max_steps =
        Some(model.options.max_steps).filter(|steps| *steps != Options::DEFAULT_MAX_STEPS).map(number).into_iter();
    let flags = [
        program.has_steps().then(|| quote!(SETTLES)),
        (program.has_steps() || !program.order(Round::Update).is_empty()).then(|| quote!(POLLS)),
        program.retries_kept_inputs().then(|| quote!(RETRIES_KEPT)),
        model.ids().any(|state| model.is_overlay(state)).then(|| quote!(HAS_STACK)),
        program.is_traced().then(|| quote!(TRACES)),
    ];
    let (flags, of_rounds) = (flags.into_iter().flatten(), round_allows(storage));
    let header = storage.impl_with_context(&quote!(#hidden::Steps<#context>));
    Some(quote! {
        #allows
        #of_rounds
        #header {
            #(#methods)*
            type Queue = #queue;
            type Tried = #tried;
            type Age = #age;
            type Ticket = #ticket;
            #(const MAX_STEPS: u32 = #max_steps;)*
            #(const #flags: bool = true;)*
        }
    })
}

/// A trait's method has a context even if the machine has none.
fn context(body: &Body) -> TokenStream {
    body.context_parameter().unwrap_or_else(|| quote!(_: &mut (),))
}

fn rule_steps<'p>(helpers: &'p Helpers<'p>) -> TokenStream {
    let (storage, program, mut methods) = (helpers.storage, helpers.storage.program, TokenStream::new());
    let (input, inputs) = (&storage.names.locals.input, storage.input_type());
    for each in Round::ALL {
        let body = &mut helpers.method(true);
        let (name, input, code) = if has_method(storage, each) {
            let (context, run) = (body.context_argument(), needs_run(program, each).then(|| body.path(Slot::Run)));
            match each {
                Round::Input => (
                    quote!(take_input),
                    Some(quote!(#input: #inputs,)),
                    quote!(self.__take_input(#input, #context #run)),
                ),
                _ => (quote!(take_update), None, quote!(self.__take_update(#context #run))),
            }
        } else if each == Round::Input && storage.copies.offers_apart {
            let parameter = storage.input_parameter();
            (quote!(take_input), Some(quote!(#parameter,)), input_round(body, Inputs::Kept))
        } else if each == Round::Update && polls_in_arms(storage) {
            (quote!(take_update), None, round(body, each))
        } else if each == Round::Always && !program.order(each).is_empty() {
            (quote!(take_always), None, round(body, each))
        } else {
            continue;
        };
        let (inline, context) = (storage.eager_inline(), context(body));
        let (run, outcome) = (storage.run_parameter(), &storage.runtime.outcome);
        methods.extend(quote!(#inline fn #name(&mut self, #input #context #run) -> #outcome { #code }));
    }
    methods
}

fn time_steps<'p>(helpers: &'p Helpers<'p>) -> TokenStream {
    let (storage, mut methods) = (helpers.storage, TokenStream::new());
    let body = &mut helpers.method(true);
    let (arms, context, run, outcome) =
        (timer_arms(body), context(body), storage.run_parameter(), &storage.runtime.outcome);
    if !arms.is_empty() {
        methods.extend(quote! {
            #[inline]
            fn fire_timer(&mut self, timer: usize, #context #run) -> #outcome { match timer { #arms _ => {} } #outcome::Ignored }
        });
    }
    let body = &mut helpers.method(true);
    let (code, context) = (advance_slice(body), self::context(body));
    if !code.is_empty() {
        let (dt, time) = (&storage.names.locals.dt, storage.time_type());
        methods.extend(quote!(#[inline] fn advance(&mut self, #dt: #time, #context) { #code }));
    }
    methods
}

fn kept_steps<'p>(helpers: &'p Helpers<'p>) -> TokenStream {
    let (storage, model, body) = (helpers.storage, helpers.storage.model, &mut helpers.method(true));
    if storage.program.keepers.is_empty() {
        return TokenStream::new();
    }
    let (hidden, none, time, kept) = (&storage.runtime.hidden, none(), storage.time_type(), body.path(Slot::Kept));
    let arms = storage.program.keepers.iter().filter_map(|keeper| {
        let Amount::Computed(code) = model[keeper.rule].time_to_keep()?.amount else { return None };
        let name = || format!("time_of_{}", storage.names.rule(keeper.rule));
        let limit = asking(body, &mut |body| {
            body.in_state(model[keeper.rule].source, &none, &mut |body| some(&evaluate(body, code, Some(&time), &name)))
        });
        let item = storage.names.constant(keeper.rule);
        Some(quote!(Self::#item => { #limit }))
    });
    let arms = Some(arms.collect::<TokenStream>()).filter(|arms| !arms.is_empty()).into_iter();
    let (shelf, ty) = (
        some(&quote!(#kept.shelf(&Self::__DEFER_ITEMS))),
        quote!(#hidden::Shelf<'_, Self::Input, Self::Age, Self::Ticket>),
    );
    let (context, ty, time) = (context(body), option_of(&ty), option_of(&time));
    quote! {
        #[inline(always)] fn keeps_inputs(&self) -> bool { #kept.any() }
        #[inline(always)] fn kept(&mut self) -> #ty { #shelf }
        #(fn time_to_keep(&mut self, item: usize, #context) -> #time { match item { #arms _ => #none } })*
    }
}

/// Those through which the runtime reports inputs that were not taken, and overruns.
fn trace_steps<'p>(helpers: &'p Helpers<'p>) -> TokenStream {
    let (Runtime { root, .. }, body) = (helpers.storage.runtime, &mut helpers.method(true));
    if !helpers.storage.program.is_traced() {
        return TokenStream::new();
    }
    let (code, context) = (asking(body, &mut |body| tell(body, quote!(event))), context(body));
    let input_name = match names_inputs_itself(helpers.storage) {
        true => quote!(
            fn input_name(input: &Self::Input) -> &'static str {
                Self::__input_name(input)
            }
        ),
        false => input_name(helpers.storage, &quote!(input_name), &quote!(Self::Input)),
    };
    quote!(#input_name fn trace(&mut self, event: #root::Trace<Self::StateId>, #context) { #code })
}

/// A function that gives the name of an input's variant.
pub fn input_name(storage: &Storage, name: &TokenStream, inputs: &TokenStream) -> TokenStream {
    let model = storage.model;
    let arms = model.variants.ids().map(|variant| {
        let (pattern, name) = (storage.variant_pattern(variant), &model[variant].name);
        quote!(#pattern => #name,)
    });
    // Two names of the user's enum may be one value.
    let (allow, others) =
        model.has_open_inputs.then(|| (quote!(#[allow(unreachable_patterns)]), quote!(_ => "an input",))).unzip();
    quote!(#allow fn #name(input: &#inputs) -> &'static str { match *input { #(#arms)* #others } })
}
