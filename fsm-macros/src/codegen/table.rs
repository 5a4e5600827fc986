//! A lookup table for a machine that is nothing but states and inputs.
//!
//! On unpredictable inputs a load beats a jump. The table is computed from the `match` by `const`
//! evaluation, so the `match` stays the one place that says what the machine does.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::emitter::{Emitter, Frame};
use super::layout::Slot;
use super::{Plan, number};
use crate::model::{Pattern, ROOT, Round, Rule, State};
use crate::syntax::HookKind;

/// Below this the optimiser needs no jump anyway. Above it, evaluating the table slows the build,
/// and the table crowds the cache.
const CELLS: std::ops::RangeInclusive<usize> = 16..=2048;

impl Plan<'_> {
    /// The inputs that get a row, if the machine suits a table. Any others go through the `match`.
    fn table_inputs(&self) -> Option<Vec<&Ident>> {
        let model = self.model;
        let is_plain = |rule: &Rule| {
            let is_named = |pattern: &Pattern| pattern.bindings.is_empty() && !pattern.decl.text.contains(['(', '{']);
            rule.pattern()
                .is_none_or(|pattern| is_named(pattern) && rule.is_unconditional() && rule.decl.action.is_none())
        };
        let has_hooks = |state: &State| state.hook(HookKind::Enter).or(state.hook(HookKind::Exit)).is_some();
        let units =
            model.inputs.variants.iter().filter(|variant| variant.decl.is_none_or(|decl| decl.payload.is_none()));
        let units: Vec<_> = units.map(|variant| &variant.ident).collect();
        let suits = !self.settles
            && self.layout.fields(ROOT) == [Slot::Inside(ROOT)]
            && self.layout.is_stored_as_state_enum(ROOT)
            && model.done(ROOT).is_none_or(|_| model.rules_in(ROOT, Round::Input).next().is_none())
            && model.states.iter().all(|state| !state.parallel && !has_hooks(state))
            && model.rules.iter().all(is_plain)
            && CELLS.contains(&(self.innermost(ROOT).len() * units.len()));
        suits.then_some(units)
    }
}

impl Emitter<'_> {
    /// `handle` and what it needs, if the machine suits a table.
    pub fn table_handle(&mut self) -> Option<TokenStream> {
        let plan = self.plan;
        let names = &plan.names;
        let outcome = &plan.outcome;
        let rows = plan.table_inputs()?;
        let (transitions, _) = self.function(Frame::METHOD, |emitter| emitter.round(Round::Input));
        let (input, inputs, path) = (&names.locals.input, &names.input_type, &names.input_path);
        let states = names.state_enum(ROOT);
        let field = names.field(Slot::Inside(ROOT));
        let columns = plan.innermost(ROOT);
        let height = number(rows.len());
        let width = number(columns.len());
        let numbers = (0..rows.len()).map(number);
        let columns = columns.iter().map(|state| &plan.model[*state].ident);
        // The input picks the row, so that only the last load waits for the state.
        let handle = plan.handle_method(quote! {
            let row = match #input { #(#path::#rows => #numbers,)* _ => return self.apply_transition(&#input) };
            let outcome;
            (self.#field, outcome) = Self::TRANSITION_TABLE[row][self.#field as usize];
            outcome
        });
        Some(quote! {
            const fn apply_transition(&mut self, #input: &#inputs) -> #outcome { #transitions }
            #handle
            const TRANSITION_TABLE: &'static [[(#states, #outcome); #width]; #height] =
                &[#(Self::transition_row(#path::#rows)),*];
            const fn transition_row(#input: #inputs) -> [(#states, #outcome); #width] {
                let row = [#(Self::transition_cell(#states::#columns, &#input)),*];
                // A `const fn` cannot run a destructor, which the user's types may have.
                let _ = ::core::mem::ManuallyDrop::new(#input);
                row
            }
            const fn transition_cell(#field: #states, #input: &#inputs) -> (#states, #outcome) {
                let mut machine = Self { #field };
                let (outcome, next) = (machine.apply_transition(#input), machine.#field);
                let _ = ::core::mem::ManuallyDrop::new(machine);
                (next, outcome)
            }
        })
    }
}
