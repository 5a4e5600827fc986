//! Firing one branch: its operations, laid out in a row.

use fsm_compiler::lower::{Landing, Operation, Sweep};
use fsm_compiler::model::{BranchId, CodeId, Entry, ROOT, StateId};
use proc_macro2::TokenStream;
use quote::quote;

use super::ask::noting_queries;
use super::enter::{Entered, Entering};
use super::store::Move;
use super::sweep::{around, sweep, sweep_known};
use super::{clocks, foresee, trace};
use crate::body::{Body, act, compute, evaluate, lend};
use crate::storage::{Slot, Storage, has_bindings};

/// A branch that fires.
#[derive(Clone, Copy)]
pub struct Firing {
    pub branch: BranchId,
    /// The innermost state that is known to be active. If that is in a flat enum, its variant is known too.
    pub at: StateId,
}

impl Firing {
    /// If `at` is `bound`, it and its ancestors are borrowed mutably already.
    pub fn write(self, body: &mut Body, operations: &[Operation], bound: bool) -> TokenStream {
        let (storage, outcome) = (body.storage, &body.storage.runtime.outcome);
        let otherwise = &quote!(#outcome::Ignored);
        body.binding(true, &mut |body| {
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
        })
    }

    /// Whether it can fire where `at` and its ancestors are borrowed mutably.
    pub fn can_be_bound(self, storage: &Storage) -> bool {
        !storage.program[self.branch].operations.iter().any(|operation| self.looks_around(storage, operation))
    }

    /// The outermost state, as far out as `scope`, inside which the variant of `at` tells all.
    fn known_up_to(self, storage: &Storage, scope: StateId) -> StateId {
        match storage.layout.is_in_flat(self.at).then(|| storage.layout.node_of(self.at)) {
            Some(Slot::Inside(owner)) if storage.model.strictly_contains(scope, self.at) => owner.max(scope),
            _ => self.at,
        }
    }

    /// Whether an operation leaves more than a plain row of states from what is known outwards. It does if it
    /// takes in other regions or the layers of a stack, or if history must look at the whole of a state.
    fn looks_around(self, storage: &Storage, operation: &Operation) -> bool {
        let (model, Operation::Sweep(sweep)) = (storage.model, operation) else { return false };
        let (scope, known) = (sweep.scope(), self.known_up_to(storage, sweep.scope()));
        let is_top = |state| matches!(sweep, Sweep::ExitTop(owner) if model.parent(state) == *owner);
        let is_plain = |state| {
            !model.is_region(state) && model[state].memory.is_none() && (!model.is_overlay(state) || is_top(state))
        };
        match sweep {
            Sweep::Pause(_) => known != scope || known == self.at,
            Sweep::Resume(_) => false,
            Sweep::Exit(_) | Sweep::ExitTop(_) => {
                model.contains(scope, known) && !model.between(known, scope).all(is_plain)
            }
        }
    }

    fn operations(self, body: &mut Body, operations: &[Operation]) -> TokenStream {
        let (storage, mut code, mut is_lent) = (body.storage, TokenStream::new(), false);
        let (branch, mut last) = (&storage.model[self.branch], TokenStream::new());
        let code_of = |operation: &Operation| match operation {
            Operation::Act(code) => Some(*code),
            Operation::Compute(value) => Some(value.code),
            Operation::Raise(raise) => Some(raise.code),
            _ => None,
        };
        for (nth, operation) in operations.iter().enumerate() {
            if let (Operation::Foresee, Some(change)) = (operation, branch.change()) {
                let (rest, asks) = noting_queries(body, &mut |body| self.operations(body, &operations[nth + 1..]));
                let foresee = asks.then(|| foresee::change(body, change, storage.model.source_of(self.branch)));
                return quote!(#code #foresee #rest);
            } else if code_of(operation).is_some() && !std::mem::replace(&mut is_lent, true) && !self.is_apart(storage)
            {
                code.extend(lend(body, &Vec::from_iter(operations.iter().filter_map(code_of)), false));
            }
            code.extend([self.operation(body, operation, &mut last)]);
        }
        quote!(#code #last)
    }

    /// Whether each piece of the branch's code is a function of its own, as it may be written down twice.
    fn is_apart(self, storage: &Storage) -> bool {
        let (model, branch, source) =
            (storage.model, &storage.model[self.branch], storage.model.source_of(self.branch));
        let is_copied = || {
            !model[source].children.is_empty()
                || storage.copies.include(storage.program, branch.rule)
                || model
                    .lineage(source)
                    .any(|it| model.is_overlay(it) && storage.layout.has_flat_stack(model.parent(it)))
        };
        !branch.firing_code().all(|code| model.source.code[code].is_repeatable)
            && !has_bindings(model, self.branch)
            && is_copied()
    }

    /// A value, a payload or, with no type, the action.
    fn code(self, body: &mut Body, id: CodeId, ty: Option<&TokenStream>) -> TokenStream {
        let (storage, code) = (body.storage, &body.storage.model.source.code[id]);
        if !self.is_apart(storage) {
            return ty.map_or_else(|| act(code), |ty| compute(code, ty));
        }
        let name = || {
            format!(
                "{}_of_{}",
                if ty.is_some() { "value" } else { "action" },
                storage.names.rule(storage.model[self.branch].rule)
            )
        };
        let (call, end) = (evaluate(body, id, ty, &name), ty.is_none().then(|| quote!(;)));
        quote!(#call #end)
    }

    /// What must come after all the other operations goes to `last`.
    fn operation(self, body: &mut Body, operation: &Operation, last: &mut TokenStream) -> TokenStream {
        let (storage, model) = (body.storage, body.storage.model);
        match operation {
            Operation::Report => trace::report_branch(body, self.branch),
            Operation::Sweep(all @ Sweep::Resume(_)) => sweep(body, *all),
            // The states from `at` outwards are known, so their routines need no `match`.
            Operation::Sweep(all)
                if model.strictly_contains(all.scope(), self.at) && !self.looks_around(storage, operation) =>
            {
                let known = self.known_up_to(storage, all.scope());
                let inside = match known {
                    _ if known == self.at => sweep(body, Sweep::Exit(known)),
                    _ => sweep_known(body, if known == all.scope() { *all } else { Sweep::Exit(known) }),
                };
                around(body, &Vec::from_iter(model.between(known, all.scope())), inside, all.moment())
            }
            Operation::Sweep(other) => sweep(body, *other),
            Operation::Act(code) => self.code(body, *code, None),
            Operation::Compute(value) => {
                let (entering, ty) = (Entering::new(storage, self.branch), &model.source.fields[value.field].ty);
                let name = entering.value_name(*value);
                let value = self.code(body, value.code, Some(ty));
                quote!(let #name: #ty = #value;)
            }
            Operation::Raise(raise) => {
                let (input, run) = (self.code(body, raise.code, Some(storage.input_type())), body.path(Slot::Run));
                quote!(#run.raise(#input);)
            }
            Operation::Enter(scope, landing) => self.enter(body, scope, *landing, last),
            Operation::Pop(owner) if storage.layout.has_flat_stack(*owner) => {
                Move { scope: *owner, at: self.at, top: None, parts: &[] }.write(body)
            }
            Operation::Pop(owner) => {
                let stack = body.path(Slot::Stack(*owner));
                quote!(#stack.pop();)
            }
            Operation::Foresee | Operation::Arm(_) | Operation::Spend(_) | Operation::Wait(_) => {
                clocks::operation(body, operation)
            }
        }
    }

    fn enter(self, body: &mut Body, scope: &Entry, landing: Landing, last: &mut TokenStream) -> TokenStream {
        let (storage, stack) = (body.storage, Slot::Stack(scope.state));
        let mut entered = Entering::new(storage, self.branch).inside(body, scope.state, &scope.below);
        if let Some(top) = entered.unbuilt {
            // A timer that stays is set again first, while its clock is still where it was bound.
            *last = Move { scope: scope.state, at: self.at, top: Some(top), parts: &entered.parts }.write(body);
            return entered.code;
        }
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
        entered
            .parts
            .extend((unwinds && storage.layout.has_stack(scope.state)).then(|| (stack, storage.empty_value(stack))));
        entered.store(body)
    }
}
