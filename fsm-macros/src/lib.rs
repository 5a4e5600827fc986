//! The code generator behind `fsm_runtime::state_machine!`. Depend on `fsm-runtime`, not on this crate.
//!
//! It writes down the program that `fsm-compiler` has lowered and checked. It decides nothing about
//! what a machine means, and reports nothing of its own. Each folder imports only those before it:
//! `storage`, `body`, `steps`, `api`, `save`.

mod api;
mod body;
mod part;
mod relay;
mod report;
mod save;
mod steps;
mod storage;
#[cfg(test)]
mod tests;
mod tokens;

use body::Helpers;
use fsm_compiler::lower::Program;
use proc_macro2::TokenStream;
use quote::quote;
use relay::Call;
use storage::Storage;
use tokens::Runtime;

/// Takes the runtime crate's name, and then a chart. `fsm_runtime::state_machine!` passes both.
#[doc(hidden)]
#[proc_macro]
pub fn state_machine(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    run(input.into(), false).into()
}

/// The same for a runtime that records.
#[cfg(feature = "inspect")]
#[doc(hidden)]
#[proc_macro]
pub fn recorded_state_machine(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    run(input.into(), true).into()
}

fn run(input: TokenStream, is_recorded: bool) -> TokenStream {
    let mut tokens = input.into_iter();
    let (runtime, mut call) = (Runtime::new(tokens.next().into_iter().collect()), Call::read(tokens.collect()));
    call.given.is_recorded = is_recorded;
    expand(&runtime, call)
}

/// A machine with mistakes still gets its code, so that the rest of the user's crate resolves.
fn expand(runtime: &Runtime, call: Call) -> TokenStream {
    if let Some(question) = call.next_question(runtime) {
        return question;
    }
    let compiled = match fsm_compiler::compile(call.chart.clone(), &call.given) {
        Ok(compiled) => compiled,
        Err(needs) => return call.ask(needs, runtime),
    };
    let code = match &compiled.part {
        Some(declared) if !call.is_preview => Some(part::declaration(declared, &call, runtime)),
        _ => compiled.program.as_ref().map(|program| items(program, runtime)),
    };
    let (errors, remarks) = if call.is_preview { Default::default() } else { report::report(&compiled, runtime) };
    quote!(#errors #code #remarks)
}

/// In the order in which a reader wants them: the states, the transitions, and then the rest.
fn items(program: &Program, runtime: &Runtime) -> TokenStream {
    let storage = &Storage::new(program, runtime);
    let helpers = &Helpers::new(storage);
    body::declare_hooks_and_defaults(helpers);
    let (methods, steps) = (api::methods(helpers), steps::steps_impl(helpers));
    let (traits, save) = (api::trait_impls(helpers), save::impls(helpers));
    let (debug, bevy) = (api::debug_impl(helpers), api::bevy_impls(helpers));
    let (own, allows, constants) = (storage.own_impl(), storage.allows(), steps::constants(storage));
    let (state_enums, inputs, chart) = (api::state_enums(storage), api::input_enum(storage), api::chart(storage));
    let (types, rule_enum) =
        (storage::declarations(storage, api::machine_docs(&program.model)), steps::rule_enum(storage));
    let (hooks, ids, typestate) = (api::hooks_trait(storage), api::state_ids(storage), api::typestate(storage));
    let (start_enums, places) = (body::start_enums(storage), api::places(storage));
    let (helpers, of_rounds, of_parts) =
        (helpers.take(), steps::round_allows(storage), &program.model.source.part_items);
    let private = (!helpers.is_empty() || !constants.is_empty()).then(|| quote!(#allows #own { #constants #helpers }));
    quote! {
        #state_enums
        #inputs
        #allows
        #of_rounds
        #[allow(dead_code)]
        #own { #methods #chart }
        #private
        #steps
        #types
        #of_parts
        #rule_enum #start_enums #hooks #ids #traits #places
        #typestate
        #debug
        #bevy
        #save
    }
}
