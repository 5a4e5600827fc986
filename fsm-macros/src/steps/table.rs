//! A lookup table for a machine that is nothing but states and inputs.
//!
//! On unpredictable inputs a load beats a jump. The table is computed from the `match` by `const`
//! evaluation, so the `match` stays the one place that says what the machine does.

use fsm_compiler::lower::{Moment, Round};
use fsm_compiler::model::{Payload, ROOT, RuleId, StateId};
use proc_macro2::TokenStream;
use quote::quote;

use super::round::round;
use crate::body::Helpers;
use crate::storage::{Slot, Storage};
use crate::tokens::number;

/// Below this the optimiser needs no jump anyway. Above it, evaluating the table slows the build,
/// and the table crowds the cache.
const CELLS: std::ops::RangeInclusive<usize> = 16..=2048;

pub struct Table {
    /// The function that has the transitions.
    pub transitions: TokenStream,
    /// The body of `handle`.
    pub look_up: TokenStream,
    /// The table, and the functions that compute it.
    pub items: TokenStream,
}

fn suits(storage: &Storage) -> bool {
    let (program, model, order) = (storage.program, storage.model, storage.program.order(Round::Input));
    let is_plain = |rule: RuleId| {
        model[rule].pattern().is_some_and(|pattern| pattern.is_plain)
            && program[rule].tests.is_empty()
            && model[rule].pick.is_none()
            && model[rule].branches.into_iter().all(|branch| model[branch].firing_code().next().is_none())
    };
    let is_idle =
        |state: StateId| [Moment::Enter, Moment::Exit].iter().all(|it| program.routine(state, *it).is_empty());
    !(program.is_traced() || program.settles())
        && storage.layout.fields(ROOT) == [Slot::Inside(ROOT)]
        && storage.layout.is_stored_as_state_enum(ROOT)
        && model.done(ROOT).is_none_or(|_| order.rules_in(ROOT).next().is_none())
        && model.states.ids().all(|state| !model[state].is_parallel && !model.picks_start(state) && is_idle(state))
        && order.rules().all(is_plain)
}

impl Table {
    /// `None` unless the machine suits a table.
    pub fn new<'p>(helpers: &'p Helpers<'p>) -> Option<Self> {
        let (storage, model) = (helpers.storage, helpers.storage.model);
        // Any other input goes through the `match`.
        let rows = model.variants.ids().filter(|variant| model[*variant].payload == Payload::Nothing);
        let rows: Vec<_> = rows.map(|variant| &model.source.variants[variant].ident).collect();
        let columns: Vec<_> =
            suits(storage).then(|| model.enum_states(ROOT))?.into_iter().map(|it| storage.ident(it)).collect();
        if !CELLS.contains(&(rows.len() * columns.len())) {
            return None;
        }
        let (outcome, code) = (&storage.runtime.outcome, round(&mut helpers.method(true), Round::Input));
        let (input, inputs, path) =
            (&storage.names.locals.input, storage.lent_input_type(), &model.source.names.input_path);
        let (states, field) = (&model.source.names.states[ROOT].state_enum, storage.names.field(Slot::Inside(ROOT)));
        let (height, width, numbers) = (number(rows.len()), number(columns.len()), (0..rows.len()).map(number));
        Some(Self {
            transitions: quote!(const fn __apply_transition(&mut self, #input: &#inputs) -> #outcome { #code }),
            // The input picks the row, so that only the last load waits for the state.
            look_up: quote! {
                let row = match #input { #(#path::#rows => #numbers,)* _ => return self.__apply_transition(&#input) };
                let outcome;
                (self.#field, outcome) = Self::__TRANSITION_TABLE[row][self.#field as usize];
                outcome
            },
            items: quote! {
                const __TRANSITION_TABLE: &'static [[(#states, #outcome); #width]; #height] =
                    &[#(Self::__transition_row(#path::#rows)),*];
                const fn __transition_row(#input: #inputs) -> [(#states, #outcome); #width] {
                    let row = [#(Self::__transition_cell(#states::#columns, &#input)),*];
                    // A `const fn` cannot run a destructor, which the user's types may have.
                    let _ = ::core::mem::ManuallyDrop::new(#input);
                    row
                }
                const fn __transition_cell(state: #states, #input: &#inputs) -> (#states, #outcome) {
                    let mut machine = Self { #field: state };
                    let (outcome, next) = (machine.__apply_transition(#input), machine.#field);
                    let _ = ::core::mem::ManuallyDrop::new(machine);
                    (next, outcome)
                }
            },
        })
    }
}
