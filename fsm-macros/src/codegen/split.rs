//! Splits the `match` of a large machine among several methods.
//!
//! rustc and LLVM take more than linear time in the size of a function. With thousands of states,
//! one more jump at run time saves much of the build.

use std::ops::Range;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::emitter::{Emitter, Frame};
use super::{Plan, number};
use crate::model::{ROOT, Round, StateId};

/// A machine with more innermost states than this is split.
const LARGE: usize = 256;
/// The innermost states of one part.
const PART: usize = 64;

impl Plan<'_> {
    /// The states of each part; none if the machine is better left whole.
    fn parts(&self) -> Vec<Range<StateId>> {
        let model = self.model;
        let innermost = if self.layout.has_state_enum(ROOT) { self.innermost(ROOT) } else { Vec::new() };
        if innermost.len() <= LARGE || self.is_contested(Round::Input) {
            return Vec::new();
        }
        let parts: Vec<_> = innermost.chunks(PART).map(|part| part[0]..model[part[part.len() - 1]].end).collect();
        // Each part repeats the rules of the ancestors that it shares with the one before.
        let repeated: usize =
            parts.iter().flat_map(|part| model.lineage(part.start).skip(1)).map(|state| model[state].rules.len()).sum();
        if repeated <= model.rules.len() { parts } else { Vec::new() }
    }
}

impl Emitter<'_> {
    /// The body of the function that takes an input: the round itself, or a jump to one of its parts.
    pub fn input_round(&mut self) -> TokenStream {
        let (plan, parts) = (self.plan, self.plan.parts());
        if parts.is_empty() {
            return self.round(Round::Input);
        }
        let generics = plan.generics();
        let input = plan.input_parameter();
        let context = plan.context_parameter(true);
        let outcome = &plan.outcome;
        let run = plan.settles.then(|| plan.run_parameter());
        let run_argument = plan.settles.then(|| self.path(super::layout::Slot::Run));
        let input_argument = &plan.names.locals.input;
        let context_argument = plan.context_argument();
        let last = parts.len() - 1;
        let arms = parts.into_iter().enumerate().map(|(index, window)| {
            let name = format_ident!("handle_in_part_{index}");
            let (body, _) =
                self.function(Frame { window: Some(window), ..Frame::METHOD }, |emitter| emitter.round(Round::Input));
            self.add_method(quote!(fn #name #generics(&mut self, #input, #context #run) -> #outcome { #body }));
            let pattern = if index == last { quote!(_) } else { quote::ToTokens::into_token_stream(number(index)) };
            quote!(#pattern => self.#name(#input_argument, #context_argument #run_argument),)
        });
        let part = number(PART);
        quote!(match self.state() as usize / #part { #(#arms)* })
    }
}
