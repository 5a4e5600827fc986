//! Firing one rule: its exits, its action and its entries, laid out in a row.

use proc_macro2::{Delimiter, Group, TokenStream};
use quote::{ToTokens, quote};

use super::Plan;
use super::emitter::{Emitter, Frame};
use super::enter::{Entered, Way, value_name};
use super::hooks::{Loan, action, payloads};
use super::layout::Slot;
use crate::model::{Change, ROOT, Rule, RuleId, StateId, Trigger, Value};

impl Plan<'_> {
    /// The state at which a change stops exiting, seen from an active state `at`.
    fn scope_around(&self, change: &Change, at: StateId) -> StateId {
        self.model.scopes(change).into_iter().find(|scope| self.model.contains(*scope, at)).unwrap_or(at)
    }

    /// Whether the exits from `at` outwards are a plain row of hooks. They are not if they take in
    /// other regions or the layers of a stack, or if history must look at the whole of a state.
    pub fn exits_in_a_row(&self, rule: &Rule, at: StateId) -> bool {
        let (model, Some(change)) = (self.model, rule.change()) else { return true };
        let scope = self.scope_around(change, at);
        let is_only_top = |state| model.parent(state) == scope && matches!(change, Change::Replace(_) | Change::Pop(_));
        let is_plain = |state| {
            !model.is_region(state) && model[state].memory.is_none() && (!model.is_overlay(state) || is_only_top(state))
        };
        !matches!(change, Change::Push(_)) && model.between(at, scope).all(is_plain)
    }
}

impl Emitter<'_> {
    /// Fires a rule and returns the outcome. `at` is the innermost state that is known to be active.
    /// If it is `bound`, it and its ancestors are borrowed mutably already.
    pub fn fire(&mut self, id: RuleId, at: StateId, bound: bool) -> TokenStream {
        let (plan, rule) = (self.plan, &self.plan.model.rules[id]);
        let outer = std::mem::replace(&mut self.frame, Frame { rule: Some(id), ..Frame::METHOD });
        let (outcome, mut code) = (&plan.outcome, self.trace_rule(id));
        let in_a_row = plan.exits_in_a_row(rule, at);
        let steps = |emitter: &mut Self| {
            let mut code = if in_a_row { emitter.exits_from(rule, at) } else { TokenStream::new() };
            code.extend(emitter.act_and_enter(id));
            code
        };
        if bound {
            code.extend(steps(self));
        } else {
            let otherwise = &quote!(#outcome::Ignored);
            code.extend(rule.change().filter(|_| !in_a_row).map(|change| self.exits_of_scope(change, at, otherwise)));
            code.extend(self.in_state(at, otherwise, steps));
        }
        self.frame = outer;
        code.extend(if rule.change().is_some() {
            quote!(return #outcome::Changed;)
        } else {
            quote!(return #outcome::Handled;)
        });
        code
    }

    fn exits_from(&mut self, rule: &Rule, at: StateId) -> TokenStream {
        let (plan, Some(change)) = (self.plan, rule.change()) else { return TokenStream::new() };
        let scope = plan.scope_around(change, at);
        if scope == at {
            return plan.model.scopes(change).into_iter().rev().map(|scope| self.exit_inside(scope)).collect();
        }
        let mut code = self.exit_inside(at);
        code.extend(plan.model.between(at, scope).map(|state| self.exit(state)));
        code
    }

    /// Exits or pauses by looking at what is inside the scope, with borrows that end before the action's begin.
    fn exits_of_scope(&mut self, change: &Change, at: StateId, otherwise: &TokenStream) -> TokenStream {
        let scope = self.plan.scope_around(change, at);
        self.in_state(at, otherwise, |emitter| match change {
            Change::Go(_) => emitter.exit_inside(scope),
            Change::Push(_) => emitter.pause_inside(scope),
            Change::Replace(_) | Change::Pop(_) => emitter.exit_top(scope),
        })
    }

    fn act_and_enter(&mut self, id: RuleId) -> TokenStream {
        let (plan, rule) = (self.plan, &self.plan.model.rules[id]);
        let values = rule.transition.as_ref().map_or(&[][..], |transition| &transition.values);
        let mut code = self.act(rule, values);
        let rearms = rule.time().is_some() && plan.layout.survives(rule);
        let rearm = |emitter: &mut Self| match rule.trigger {
            _ if !rearms => TokenStream::new(),
            Trigger::After(_) => emitter.set_timer(id, quote!(Spent)),
            _ => emitter.restart_timer(id),
        };
        match rule.change() {
            None => code.extend(rearm(self)),
            Some(Change::Pop(overlay)) => {
                let owner = plan.model.parent(*overlay);
                let (stack, resume) = (self.path(Slot::Stack(owner)), self.resume_inside(owner));
                code.extend(quote!(#stack.pop(); #resume));
            }
            // The timer goes first: an overlay that covers itself shadows its own data.
            Some(Change::Push(owner)) => {
                code.extend(rearm(self));
                let Entered { code: entries, parts } =
                    self.enter_inside(owner.state, Way::Planned(&owner.below), values);
                let stack = self.path(Slot::Stack(owner.state));
                let overlay = parts.iter().map(|(_, overlay)| overlay);
                code.extend(quote!(#entries #stack.push(#(#overlay)*);));
            }
            Some(change) => {
                for scope in change.entries() {
                    let mut entered = self.enter_inside(scope.state, Way::Planned(&scope.below), values);
                    if plan.model[scope.state].parallel && scope.state != ROOT {
                        // The regions' new data and clocks have the names of the fields that they are stored in.
                        entered = self.unpack(
                            entered.slots(),
                            Group::new(Delimiter::Brace, entered.into_block()).into_token_stream(),
                        );
                    }
                    let Entered { code: entries, mut parts } = entered;
                    let is_source_inside = plan.model.strictly_contains(scope.state, rule.source);
                    let may_be_covered = !is_source_inside || plan.model.may_be_covered(scope.state, rule.source);
                    if matches!(change, Change::Go(_)) && plan.model[scope.state].stack > 0 && may_be_covered {
                        parts.push((Slot::Stack(scope.state), plan.empty_value(Slot::Stack(scope.state))));
                    }
                    code.extend([entries, self.store(parts)]);
                }
                code.extend(rearm(self));
            }
        }
        code
    }

    /// `do`, the values and `raise`.
    fn act(&mut self, rule: &Rule, values: &[Value]) -> TokenStream {
        let mut written = payloads(&rule.raises);
        written.extend(rule.decl.action.iter().chain(values.iter().map(|value| value.expr)));
        if written.is_empty() && rule.raises.is_empty() {
            return TokenStream::new();
        }
        let bindings = rule.pattern().map_or(&[][..], |pattern| &pattern.bindings);
        let mut code = self.lend(&written, Loan::mutable(rule.source, bindings));
        code.extend(rule.decl.action.as_ref().map(action));
        for (index, Value { field, expr, .. }) in values.iter().enumerate() {
            let (name, ty) = (value_name(values, index), &field.ty);
            code.extend(quote!(let #name: #ty = #expr;));
        }
        code.extend(self.raises(&rule.raises));
        code
    }
}
