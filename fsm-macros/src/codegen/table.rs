//! A lookup table for a machine that is nothing but states and inputs.
//!
//! On unpredictable inputs a load beats a jump. The table is computed from the `match` by `const`
//! evaluation, so the `match` stays the one place that says what the machine does.

use proc_macro2::TokenStream;
use quote::quote;

use super::emitter::{Emitter, Frame};
use super::layout::Slot;
use super::{Plan, number};
use crate::model::{ROOT, Round, Rule};
use crate::syntax::HookKind;

/// Below this the optimiser needs no jump anyway. Above it, evaluating the table slows the build,
/// and the table crowds the cache.
const CELLS: std::ops::RangeInclusive<usize> = 16..=2048;

impl Plan<'_> {
    fn suits_a_table(&self) -> bool {
        let (model, variants) = (self.model, &self.model.inputs.variants);
        let is_plain = |rule: &Rule| rule.cond.is_none() && rule.guard().is_none() && rule.decl.action.is_none();
        !self.settles
            && self.layout.fields(ROOT) == [Slot::Inside(ROOT)]
            && self.layout.is_stored_as_state_enum(ROOT)
            && model.done(ROOT).is_none_or(|_| model.rules_in(ROOT, Round::Input).next().is_none())
            && model
                .states
                .iter()
                .all(|state| !state.parallel && state.hook(HookKind::Enter).or(state.hook(HookKind::Exit)).is_none())
            && model.rules.iter().filter(|rule| rule.round() == Round::Input).all(is_plain)
            && variants
                .iter()
                .all(|variant| variant.decl.is_some_and(|decl| decl.payload.is_none() && decl.discriminant.is_none()))
            && CELLS.contains(&(self.innermost(ROOT).len() * variants.len()))
    }
}

impl Emitter<'_> {
    /// `handle` and what it needs, if the machine suits a table.
    pub fn table_handle(&mut self) -> Option<TokenStream> {
        let (plan, names, outcome) = (self.plan, &self.plan.names, &self.plan.outcome);
        let (transitions, _) =
            plan.suits_a_table().then(|| self.function(Frame::METHOD, |emitter| emitter.round(Round::Input)))?;
        let (input, inputs, states, field) =
            (&names.locals.input, &names.input_type, names.state_enum(ROOT), names.field(Slot::Inside(ROOT)));
        let (rows, columns) = (plan.innermost(ROOT), &plan.model.inputs.variants);
        let (height, width) = (number(rows.len()), number(columns.len()));
        let (rows, columns) =
            (rows.iter().map(|state| &plan.model[*state].ident), columns.iter().map(|variant| &variant.ident));
        let handle = plan.handle_method(quote! {
            let outcome;
            (self.#field, outcome) = Self::TRANSITION_TABLE[self.#field as usize][#input as usize];
            outcome
        });
        Some(quote! {
            const fn apply_transition(&mut self, #input: #inputs) -> #outcome { #transitions }
            #handle
            const TRANSITION_TABLE: &'static [[(#states, #outcome); #width]; #height] = &[#(Self::transition_row(#states::#rows)),*];
            const fn transition_row(#field: #states) -> [(#states, #outcome); #width] {
                [#(Self { #field }.transition_cell(#inputs::#columns)),*]
            }
            const fn transition_cell(mut self, #input: #inputs) -> (#states, #outcome) {
                let (outcome, #field) = (self.apply_transition(#input), self.#field);
                // The user may have implemented `Drop`, which a `const fn` cannot run.
                ::core::mem::forget(self);
                (#field, outcome)
            }
        })
    }
}
