//! Splits the `match` of a large machine among several methods.
//!
//! rustc and LLVM take more than linear time in the size of a function. With thousands of states,
//! one more jump at run time saves much of the build.

use fsm_compiler::lower::Round;
use fsm_compiler::model::{Ids, ROOT, StateId};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::choose::{Choosing, Mode};
use super::round::{Inputs, binds_once, round_allows, round_in};
use crate::body::Body;
use crate::storage::{Slot, Storage, can_be_copied};
use crate::tokens::number;

/// A machine with more innermost states than this is split.
const LARGE: usize = 256;
/// The innermost states of one part.
const PART: usize = 64;

/// The states of each part; none if the machine is better left whole.
fn parts(storage: &Storage) -> Vec<Ids<StateId>> {
    let model = storage.model;
    let innermost = if model.has_state_enum(ROOT) { model.enum_states(ROOT) } else { Vec::new() };
    if innermost.len() <= LARGE || storage.program.is_round_contested(Round::Input) {
        return Vec::new();
    }
    let parts: Vec<_> =
        innermost.chunks(PART).map(|part| Ids { start: part[0], end: model[part[part.len() - 1]].end }).collect();
    // Each part repeats the rules of the ancestors that it shares with the one before.
    let ancestors = parts.iter().flat_map(|part| model.lineage(part.start).skip(1));
    let repeated: Vec<_> = ancestors.flat_map(|state| storage.program.order(Round::Input).rules_in(state)).collect();
    let pays = repeated.len() <= model.rules.ids().len() && repeated.into_iter().all(|rule| can_be_copied(model, rule));
    if pays { parts } else { Vec::new() }
}

/// The body of the function that takes an input: the round itself, or a jump to one of its parts.
pub fn input_round(body: &mut Body, inputs: Inputs) -> TokenStream {
    let (storage, helpers, parts) = (body.storage, body.helpers, parts(body.storage));
    let mut choosing =
        Choosing::new(storage, Round::Input, Mode::Fire { bound: binds_once(storage, Round::Input) }, inputs);
    if parts.is_empty() {
        return round_in(body, &choosing);
    }
    let (generics, outcome, input) = (storage.generics(), &storage.runtime.outcome, storage.input_parameter());
    let (run, run_argument) = (inputs != Inputs::Own).then(|| (storage.run_parameter(), body.path(Slot::Run))).unzip();
    let (input_argument, context_argument, last) =
        (&storage.names.locals.input, body.context_argument(), parts.len() - 1);
    let allows = round_allows(storage);
    let arms = parts.into_iter().enumerate().map(|(index, window)| {
        let (name, part) = (helpers.name(&format!("handle_in_part_{index}")), &mut helpers.method(true));
        choosing.window = Some(window);
        let (code, context) = (round_in(part, &choosing), part.context_parameter());
        helpers.add(quote!(#allows fn #name #generics(&mut self, #input, #context #run) -> #outcome { #code }));
        let pattern = if index == last { quote!(_) } else { number(index).into_token_stream() };
        quote!(#pattern => self.#name(#input_argument, #context_argument #run_argument),)
    });
    let part = number(PART);
    quote!(match self.state() as usize / #part { #(#arms)* })
}
