//! The methods that drive a machine.

use fsm_compiler::lower::{Moment, Round};
use fsm_compiler::model::{Model, ROOT};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use crate::body::{Body, Helpers};
use crate::steps::record::{self, Method};
use crate::steps::{self, Entered, Inputs, Table, is_driven, lent_context, round_method, runtime_settles};
use crate::storage::{Slot, Storage};

pub fn methods<'p>(helpers: &'p Helpers<'p>) -> TokenStream {
    let (handle, inputs) = (handle(helpers), round_method(helpers, Round::Input));
    let (update, polls) = (update(helpers), round_method(helpers, Round::Update));
    let (start, stop, restart, can) = (start(helpers), stop(helpers), restart(helpers), can(helpers));
    quote!(#handle #inputs #update #polls #start #stop #restart #can)
}

/// Whether `start` exists: it needs a default for each of the machine's own fields.
pub fn can_start_alone(model: &Model) -> bool {
    model[ROOT].fields.into_iter().all(|field| model[field].default.is_some())
}

pub fn new_run(storage: &Storage) -> TokenStream {
    let (name, ty) = (storage.names.slot(Slot::Run), storage.slot_type(Slot::Run));
    quote!(let mut #name = <#ty>::NEW;)
}

fn handle<'p>(helpers: &'p Helpers<'p>) -> TokenStream {
    let (storage, body) = (helpers.storage, &mut helpers.method(true));
    let (hidden, input) = (&storage.runtime.hidden, &storage.names.locals.input);
    let (before, code, after) = match Table::new(helpers) {
        Some(Table { transitions, look_up, items }) => (Some(transitions), look_up, Some(items)),
        None if storage.runtime_takes_all_inputs() && storage.model.source.inputs_borrow => {
            (None, steps::handle_borrowed(body), None)
        }
        None if storage.runtime_takes_all_inputs() => {
            let context = lent_context(body);
            (None, quote!(#hidden::handle(self, #input, #context)), None)
        }

        None => (None, steps::input_round(body, Inputs::Own), None),
    };
    let (vis, generics, input, context) =
        (storage.vis(), storage.generics(), storage.input_parameter(), body.context_parameter());
    let (outcome, code) = (&storage.runtime.outcome, record::around(storage, &Method::Handle, code));
    quote! {
        #before
        /// Takes an input, and settles.
        #[inline]
        #vis fn handle #generics(&mut self, #input, #context) -> #outcome { #code }
        #after
    }
}

fn update<'p>(helpers: &'p Helpers<'p>) -> TokenStream {
    let (storage, program, body) = (helpers.storage, helpers.storage.program, &mut helpers.method(true));
    let (outcome, dt, code) = (&storage.runtime.outcome, &storage.names.locals.dt, steps::update(body));
    let has_work = is_driven(program)
        || !program.order(Round::Update).is_empty()
        || storage.model.states.ids().any(|state| !program.routine(state, Moment::Update).is_empty());
    let (inline, vis, generics) = (has_work.then(|| quote!(#[inline])), storage.vis(), storage.generics());
    let (time, context, code) =
        (storage.time_type(), body.context_parameter(), record::around(storage, &Method::Update, code));
    quote! {
        /// Moves time on by `dt`.
        #inline
        #vis fn update #generics(&mut self, #dt: #time, #context) -> #outcome { #code }
    }
}

/// Enters the first states. Also returns the statement that then settles the `machine`, if it needs one.
fn enter(body: &mut Body, machine: &TokenStream) -> (Entered, Option<TokenStream>) {
    let (storage, mut entered) = (body.storage, steps::enter_machine(body));
    if !runtime_settles(storage.program) {
        return (entered, None);
    }
    entered.code = [new_run(storage), entered.code].into_iter().collect();
    let (hidden, context, run) = (&storage.runtime.hidden, lent_context(body), storage.names.slot(Slot::Run));
    (entered, Some(quote!(#hidden::started(#machine, #context #run);)))
}

fn start<'p>(helpers: &'p Helpers<'p>) -> TokenStream {
    let (storage, data, body) = (helpers.storage, Slot::Data(ROOT), &mut helpers.function(true));
    let (vis, generics, has_data) = (storage.vis(), storage.generics(), storage.model[ROOT].has_data());
    body.owned.extend([data, Slot::Run]);
    let (Entered { code, mut parts, .. }, settle) = enter(body, &quote!(&mut machine));
    parts.extend(has_data.then(|| (data, storage.names.slot(data).to_token_stream())));
    let fields = storage.struct_fields(&parts);
    let code = match settle {
        Some(settle) => quote!(#code let mut machine = Self #fields; #settle machine),
        None => quote!(#code Self #fields),
    };
    let (code, unrecorded) = match record::creating(storage, &quote!(Start)) {
        None => (code, None),
        Some((begin, end)) if has_data => (quote!(#begin let mut machine = { #code }; #end machine), None),
        // `restart` needs it without a new instance.
        Some((begin, end)) => {
            let (argument, context) = (body.context_argument(), body.context_parameter());
            let unrecorded = quote!(fn __start #generics(#context) -> Self { #code });
            (quote!(#begin let mut machine = Self::__start(#argument); #end machine), Some(unrecorded))
        }
    };
    let start = |code: &TokenStream, body: &Body| {
        let context = body.context_parameter();
        quote! {
            /// Enters the first states, and settles.
            #vis fn start #generics(#context) -> Self { #code }
        }
    };
    if !has_data {
        return start(&code, body).into_iter().chain(unrecorded.into_iter().flatten()).collect();
    }
    let alone = can_start_alone(storage.model).then(|| {
        let body = &mut helpers.function(true);
        let (defaults, context) = (steps::machine_data(body), body.context_argument());
        start(&quote!(Self::start_with(#defaults, #context)), body)
    });
    let (mutable, name, ty) = (body.uses(data).then(|| quote!(mut)), storage.names.slot(data), storage.slot_type(data));
    let context = body.context_parameter();
    quote! {
        #alone
        /// Starts with the machine's own data given.
        #vis fn start_with #generics(#mutable #name: #ty, #context) -> Self { #code }
    }
}

/// Runs every exit hook of the `machine`.
fn exit(body: &mut Body, machine: &TokenStream) -> TokenStream {
    let storage = body.storage;
    body.owned.insert(Slot::Run);
    let exits = steps::exit_machine(body);
    // What the exit hooks raise has nowhere to go.
    let (run, hidden) = (body.uses(Slot::Run).then(|| new_run(storage)), &storage.runtime.hidden);
    let context =
        (storage.program.is_traced() && !storage.program.keepers.is_empty()).then(|| lent_context(body)).into_iter();
    quote!(#run #exits #(#hidden::stopped(#machine, #context);)*)
}

fn stop<'p>(helpers: &'p Helpers<'p>) -> TokenStream {
    let (storage, body) = (helpers.storage, &mut helpers.method(true));
    let (code, vis, generics, context) =
        (exit(body, &quote!(&mut self)), storage.vis(), storage.generics(), body.context_parameter());
    let code = record::around(storage, &Method::Stop, code);
    quote! {
        /// Runs the exit hook of every active and paused state. Dropping a machine runs none.
        #vis fn stop #generics(mut self, #context) { #code }
    }
}

fn restart<'p>(helpers: &'p Helpers<'p>) -> TokenStream {
    let (storage, body) = (helpers.storage, &mut helpers.method(true));
    let stop = exit(body, &quote!(self));
    let start = if storage.model[ROOT].has_data() {
        let (entered, settle) = enter(body, &quote!(self));
        let store = entered.store(body);
        quote!(#store #settle)
    } else {
        let (start, context) =
            (if storage.model.options.recorded { quote!(__start) } else { quote!(start) }, body.context_argument());
        quote!(*self = Self::#start(#context);)
    };
    let code = record::around(storage, &Method::Restart, quote!(#stop #start));
    let (vis, generics, context) = (storage.vis(), storage.generics(), body.context_parameter());
    quote! {
        /// Stops and starts in place. Only the machine's own data is kept.
        #vis fn restart #generics(&mut self, #context) { #code }
    }
}

fn can<'p>(helpers: &'p Helpers<'p>) -> TokenStream {
    let (storage, body) = (helpers.storage, &mut helpers.method(false));
    let (code, vis, generics, context) =
        (steps::answer(body), storage.vis(), storage.generics(), body.context_parameter());
    let (input, inputs) = (&storage.names.locals.input, storage.lent_input_type());
    quote! {
        /// Whether a rule would fire for this input. An `ignore` or a `defer` does not count.
        #vis fn can #generics(&self, #input: &#inputs, #context) -> bool { #code }
    }
}
