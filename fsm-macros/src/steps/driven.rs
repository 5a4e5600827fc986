//! The single steps of a machine that the runtime's loops drive: its `impl Steps`.

use fsm_compiler::lower::{Program, Round};
use fsm_compiler::model::{Amount, Options, Payload, Time};
use proc_macro2::TokenStream;
use quote::quote;

use super::round::{round, round_allows};
use super::split::input_round;
use super::time::{advance, advance_watches, timer_arms};
use super::trace::tell;
use crate::body::{Body, Helpers, evaluate};
use crate::storage::Slot;
use crate::tokens::{Runtime, none, number, option_of, some};

/// Whether the runtime drives `start` and `handle`: something can follow a step, if only a word to `trace`.
pub fn takes_inputs_by_runtime(program: &Program) -> bool {
    program.is_traced() || program.settles()
}

/// Whether the runtime drives `update`.
pub fn is_driven(program: &Program) -> bool {
    !program.order(Round::Timer).is_empty() || takes_inputs_by_runtime(program)
}

pub fn steps_impl<'p>(helpers: &'p Helpers<'p>) -> Option<TokenStream> {
    let (storage, program, model) = (helpers.storage, helpers.storage.program, helpers.storage.model);
    if !is_driven(program) {
        return None;
    }
    let methods = [rule_steps(helpers), time_steps(helpers), kept_steps(helpers), trace_steps(helpers)];
    let (hidden, machine, allows, generics) =
        (&storage.runtime.hidden, storage.machine(), storage.allows(), storage.generics());
    let (context, queue, timers) =
        (storage.slot_type(Slot::Context), number(storage.queue), program.order(Round::Timer).rules());
    let may_stay_due = |timer| {
        program[timer].outlives_deadline() || model[timer].time().and_then(Time::fixed).is_none_or(|it| it == 0)
    };
    let waits = number(if timers.clone().any(may_stay_due) { timers.count() } else { 0 });
    let (age, mark) = (&storage.kept.age_type, &storage.kept.mark_type);
    let max_steps =
        Some(model.options.max_steps).filter(|steps| *steps != Options::DEFAULT_MAX_STEPS).map(number).into_iter();
    let flags = [
        program.retries_kept_inputs().then(|| quote!(RETRIES_KEPT)),
        advance_watches(storage).then(|| quote!(ADVANCE_WATCHES)),
        program.is_traced().then(|| quote!(TRACES)),
    ];
    let (flags, of_rounds) = (flags.into_iter().flatten(), round_allows(storage));
    Some(quote! {
        #allows
        #of_rounds
        impl #generics #hidden::Steps<#context, #queue, #waits> for #machine {
            #(#methods)*
            type Age = #age;
            type Mark = #mark;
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
    for each in Round::ALL.into_iter().filter(|round| !program.order(*round).is_empty()) {
        let body = &mut helpers.method(true);
        let (name, input, code) = match each {
            Round::Input if !takes_inputs_by_runtime(program) => continue,
            Round::Input => (quote!(take_input), Some(storage.input_parameter()), input_round(body, true)),
            Round::Update => (quote!(take_update), None, round(body, each, None)),
            Round::Always => (quote!(take_always), None, round(body, each, None)),
            Round::Timer => continue,
        };
        let (inline, input, context) = (storage.eager_inline(), input.iter(), context(body));
        let (run, outcome) = (storage.run_parameter(), &storage.runtime.outcome);
        methods.extend(quote!(#inline fn #name(&mut self, #(#input,)* #context #run) -> #outcome { #code }));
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
            fn fire_timer(&mut self, timer: usize, #context #run) -> #outcome { match timer { #arms _ => #outcome::Ignored } }
        });
    }
    let body = &mut helpers.method(true);
    let (code, context) = (advance(body, advance_watches(storage)), self::context(body));
    if !code.is_empty() {
        let (inline, dt, time) = (storage.eager_inline(), &storage.names.locals.dt, storage.time_type());
        methods.extend(
            quote!(#inline fn advance(&mut self, #dt: #time, unless_due: bool, #context) -> bool { #code true }),
        );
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
        let limit =
            body.in_state(model[keeper.rule].source, &none, &mut |body| some(&evaluate(body, code, &time, &name)));
        let item = storage.kept.item(keeper.rule);
        Some(quote!(#item => { #limit }))
    });
    let arms = Some(arms.collect::<TokenStream>()).filter(|arms| !arms.is_empty()).into_iter();
    let (shelf, ty) = (
        some(&quote!(#kept.shelf(Self::__DEFER_ITEMS))),
        quote!(#hidden::Shelf<'_, Self::Input, Self::Age, Self::Mark>),
    );
    let (context, ty, time) = (context(body), option_of(&ty), option_of(&time));
    quote! {
        #[inline] fn kept(&mut self) -> #ty { #shelf }
        #(fn time_to_keep(&mut self, item: usize, #context) -> #time { match item { #arms _ => #none } })*
    }
}

/// Those through which the runtime reports inputs that were not taken, and overruns.
fn trace_steps<'p>(helpers: &'p Helpers<'p>) -> TokenStream {
    let (model, Runtime { root, .. }, body) =
        (helpers.storage.model, helpers.storage.runtime, &mut helpers.method(true));
    if !helpers.storage.program.is_traced() {
        return TokenStream::new();
    }
    let (code, context, path) = (tell(body, quote!(event)), context(body), &model.source.names.input_path);
    let arms = model.variants.ids().map(|variant| {
        let (ident, name) = (&model.source.variants[variant].ident, &model[variant].name);
        let rest = (model[variant].payload != Payload::Nothing).then(|| quote!({ .. }));
        quote!(#path::#ident #rest => #name,)
    });
    // Two names of the user's enum may be one value.
    let (allow, others) =
        model.has_open_inputs.then(|| (quote!(#[allow(unreachable_patterns)]), quote!(_ => "an input",))).unzip();
    quote! {
        #allow
        fn input_name(input: &Self::Input) -> &'static str { match *input { #(#arms)* #others } }
        fn trace(&mut self, event: #root::Trace<Self::StateId>, #context) { #code }
    }
}
