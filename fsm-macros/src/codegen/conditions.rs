//! What must hold for a rule to be chosen: its `in` condition, its guard, the locks and room on the stack.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, TokenStreamExt, quote};

use super::Plan;
use super::emitter::{Emitter, Frame, Helper};
use super::hooks::Loan;
use super::layout::Slot;
use super::visit::{Layers, Visit};
use crate::model::{Round, Rule, StateId, Trigger};
use crate::syntax::Cond;

impl Emitter<'_> {
    /// All that must hold for a rule besides its trigger; `None` if nothing must. Locks do not
    /// matter where it `rests`. If `explained`, the first part that fails is noted for `trace`.
    pub fn test(&mut self, rule: &Rule, explained: bool, rests: Option<TokenStream>) -> Option<TokenStream> {
        let plan = self.plan;
        // Each with whether it may hold a `||`.
        let mut parts: Vec<(TokenStream, &str, bool)> = Vec::new();
        if matches!(rule.trigger, Trigger::Done) {
            parts.push((
                plan.model.done(rule.source).map_or(quote!(false), |done| plan.cond(&done)),
                "Condition",
                true,
            ));
        }
        parts.extend(
            rule.decl.cond.as_ref().map(|cond| (plan.written_cond(cond), "Condition", matches!(cond, Cond::Any(_)))),
        );
        if let Some(guard) = rule.guard() {
            let loan = Loan::shared(rule.source, rule.pattern().map_or(&[], |pattern| &pattern.bindings));
            let aliases =
                self.lend(&[guard], Loan { cannot_change: rule.round() == Round::Input || guard.only_reads(), ..loan });
            // Without parentheses, a struct literal could not stand in an `if`.
            let is_open = rule.round() != Round::Input && guard.tokens.to_string().contains('{');
            parts.push(match (aliases.is_empty(), is_open) {
                (false, _) => (quote!({ #aliases #guard }), "Guard", false),
                (true, true) => (quote!((#guard)), "Guard", false),
                (true, false) => (guard.to_token_stream(), "Guard", true),
            });
        }
        parts.extend(self.unlocked(rule).map(|unlocked| match rests {
            Some(rests) => (quote!(#rests || #unlocked), "Lock", true),
            None => (unlocked, "Lock", false),
        }));
        if let Some(owner) = plan.layout.needs_room(rule) {
            let stack = self.path(Slot::Stack(owner));
            parts.push((quote!(#stack.has_room()), "FullStack", false));
        }
        let count = parts.len();
        let run = (explained && !parts.is_empty()).then(|| self.path(Slot::Run));
        let rt = &plan.rt;
        let parts = parts.into_iter().map(|(test, why, is_loose)| match &run {
            Some(run) => {
                let why = proc_macro2::Ident::new(why, Span::call_site());
                quote!(#run.require(#test, #rt::Why::#why))
            }
            None if is_loose && count > 1 => parenthesized(test),
            None => test,
        });
        (count > 0).then(|| quote!(#(#parts)&&*))
    }

    fn unlocked(&mut self, rule: &Rule) -> Option<TokenStream> {
        let plan = self.plan;
        let transition = rule.transition.as_ref().filter(|transition| transition.locks.any())?;
        let is_over = |emitter: &mut Self, state| emitter.ask_clock(Slot::Lock(state), quote!(is_over));
        if !transition.locks.elsewhere {
            let each = transition.locks.on_path.iter().map(|state| is_over(self, *state));
            return Some(quote!(#(#each)&&*));
        }
        let visit = Visit {
            layers: Layers::Active,
            last_region_first: false,
            weight: &|_| 0,
            around: &|emitter, chain, inside| {
                let is_over = plan.model[chain[0]].lock.as_ref().map(|_| is_over(emitter, chain[0])).into_iter();
                quote!(#(if !#is_over { return false; })* #inside)
            },
        };
        let each = plan.model.scopes(&transition.change).into_iter().filter_map(|scope| {
            self.call(
                &plan.names.around("no_lock_inside_", scope, ""),
                Frame { mutable: false, ..Frame::HELPER },
                None,
                |emitter| {
                    let tests = emitter.visit_inside(scope, &visit);
                    Helper {
                        body: if tests.is_empty() { tests } else { quote!(#tests true) },
                        result: Some(quote!(bool)),
                        ..Helper::default()
                    }
                },
            )
        });
        Some(quote!(#(#each)&&*))
    }
}

pub fn parenthesized(test: TokenStream) -> TokenStream {
    quote!((#test))
}

/// A conjunction of `count` parts, fit to follow a `!`.
pub fn operand(test: &TokenStream, count: usize) -> TokenStream {
    if count > 1 { quote!((#test)) } else { test.clone() }
}

impl Plan<'_> {
    pub fn cond(&self, cond: &Cond<StateId>) -> TokenStream {
        cond_with(cond, &|state| self.id(*state))
    }

    /// A condition in the user's own tokens, from which an editor can go to the states.
    fn written_cond(&self, cond: &Cond) -> TokenStream {
        cond_with(cond, &|name| self.written_id(name))
    }
}

fn cond_with<S>(cond: &Cond<S>, id: &dyn Fn(&S) -> TokenStream) -> TokenStream {
    let operand = |inner: &Cond<S>| match inner {
        Cond::All(parts) | Cond::Any(parts) => operand(&cond_with(inner, id), parts.len()),
        _ => cond_with(inner, id),
    };
    let (parts, symbol) = match cond {
        Cond::In(state) => {
            let id = id(state);
            return quote!(self.is(#id));
        }
        Cond::Not(inner) => return [quote!(!), operand(inner)].into_iter().collect(),
        Cond::All(parts) => (parts, quote!(&&)),
        Cond::Any(parts) => (parts, quote!(||)),
    };
    let mut joined = TokenStream::new();
    joined.append_separated(parts.iter().map(operand), symbol);
    joined
}
