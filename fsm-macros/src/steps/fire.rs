//! Firing one rule: its operations, laid out in a row.

use fsm_compiler::lower::{Landing, Operation, Sweep};
use fsm_compiler::model::{Entry, ROOT, RuleId, StateId};
use proc_macro2::TokenStream;
use quote::quote;

use super::enter::{Entered, Entering};
use super::sweep::{around, sweep};
use super::{clocks, trace};
use crate::body::{Body, act, compute, lend};
use crate::storage::{Slot, Storage};

/// A rule that fires.
#[derive(Clone, Copy)]
pub struct Firing {
    pub rule: RuleId,
    /// The innermost state that is known to be active.
    pub at: StateId,
}

impl Firing {
    /// Fires the rule and returns the outcome. If `at` is `bound`, it and its ancestors are borrowed mutably already.
    pub fn write(self, body: &mut Body, bound: bool) -> TokenStream {
        let (storage, outcome) = (body.storage, &body.storage.runtime.outcome);
        let (candidate, otherwise) = (&storage.program[self.rule], &quote!(#outcome::Ignored));
        let (operations, result) =
            (candidate.operations(), if candidate.changes() { quote!(Changed) } else { quote!(Handled) });
        let code = body.binding(true, &mut |body| {
            if bound {
                return self.operations(body, operations);
            }
            // A sweep that looks at the whole of its scope needs borrows that end before the action's begin.
            let own_borrows =
                operations.iter().position(|operation| self.looks_around(storage, operation)).map_or(0, |at| at + 1);
            let (first, rest) = operations.split_at(own_borrows);
            [first, rest]
                .map(|part| body.in_state(self.at, otherwise, &mut |body| self.operations(body, part)))
                .into_iter()
                .collect()
        });
        quote!(#code return #outcome::#result;)
    }

    /// Whether it can fire where `at` and its ancestors are borrowed mutably.
    pub fn can_be_bound(self, storage: &Storage) -> bool {
        !storage.program[self.rule].operations().iter().any(|operation| self.looks_around(storage, operation))
    }

    /// Whether an operation leaves more than a plain row of states from `at` outwards. It does if it takes
    /// in other regions or the layers of a stack, or if history must look at the whole of a state.
    fn looks_around(self, storage: &Storage, operation: &Operation) -> bool {
        let (model, Operation::Sweep(sweep)) = (storage.model, operation) else { return false };
        let is_top = |state| matches!(sweep, Sweep::ExitTop(owner) if model.parent(state) == *owner);
        let is_plain = |state| {
            !model.is_region(state) && model[state].memory.is_none() && (!model.is_overlay(state) || is_top(state))
        };
        match sweep {
            Sweep::Pause(_) => true,
            Sweep::Resume(_) => false,
            Sweep::Exit(scope) | Sweep::ExitTop(scope) => {
                model.contains(*scope, self.at) && !model.between(self.at, *scope).all(is_plain)
            }
        }
    }

    pub fn operations(self, body: &mut Body, operations: &[Operation]) -> TokenStream {
        let (mut code, mut is_lent) = (TokenStream::new(), false);
        for operation in operations {
            if matches!(operation, Operation::Act(_) | Operation::Compute(_) | Operation::Raise(_))
                && !std::mem::replace(&mut is_lent, true)
            {
                code.extend(lend(body, &Vec::from_iter(body.storage.model[self.rule].firing_code()), false));
            }
            code.extend(self.operation(body, operation));
        }
        code
    }

    fn operation(self, body: &mut Body, operation: &Operation) -> TokenStream {
        let (storage, model) = (body.storage, body.storage.model);
        let (source, hidden) = (&model.source, &storage.runtime.hidden);
        match operation {
            Operation::Report => trace::report_rule(body, self.rule),
            // The states from `at` outwards are known, so their routines need no `match`.
            Operation::Sweep(known @ (Sweep::Exit(scope) | Sweep::ExitTop(scope)))
                if model.strictly_contains(*scope, self.at) && !self.looks_around(storage, operation) =>
            {
                let inside = sweep(body, Sweep::Exit(self.at));
                around(body, &Vec::from_iter(model.between(self.at, *scope)), inside, known.moment())
            }
            Operation::Sweep(other) => sweep(body, *other),
            Operation::Act(code) => act(&source.code[*code]),
            Operation::Compute(value) => {
                let (name, ty) = (
                    Entering::new(storage, self.rule).value_name(storage, value.field),
                    &source.fields[value.field].ty,
                );
                let value = compute(&source.code[value.code], ty);
                quote!(let #name: #ty = #value;)
            }
            Operation::Raise(raise) => {
                let (run, input) = (body.path(Slot::Run), compute(&source.code[raise.code], storage.input_type()));
                quote!(#run.raise(#input);)
            }
            Operation::Enter(scope, landing) => self.enter(body, scope, *landing),
            Operation::Pop(owner) => {
                let stack = body.path(Slot::Stack(*owner));
                quote!(#stack.pop();)
            }
            Operation::Arm(clock) => {
                let full = clocks::full(body, *clock);
                body.assign(Slot::Clock(*clock), &full)
            }
            Operation::Spend(clock) => body.assign(Slot::Clock(*clock), &quote!(#hidden::Timer::Spent)),
            Operation::Wait(clock) => body.assign(Slot::Clock(*clock), &quote!(#hidden::Timer::Waiting)),
        }
    }

    fn enter(self, body: &mut Body, scope: &Entry, landing: Landing) -> TokenStream {
        let (storage, stack) = (body.storage, Slot::Stack(scope.state));
        let mut entered = Entering::new(storage, self.rule).inside(body, scope.state, &scope.below);
        let Landing::Instead { unwinds } = landing else {
            let (code, stack, overlay) =
                (entered.code, body.path(stack), entered.parts.iter().map(|(_, overlay)| overlay));
            return quote!(#code #stack.push(#(#overlay)*););
        };
        if storage.model[scope.state].is_parallel && scope.state != ROOT {
            // The regions' new data and clocks have the names of the fields that they are stored in.
            let (slots, block) = (entered.slots(), entered.into_block());
            entered = Entered::unpack(storage, slots, quote!({ #block }));
        }
        entered.parts.extend(unwinds.then(|| (stack, storage.empty_value(stack))));
        entered.store(body)
    }
}
