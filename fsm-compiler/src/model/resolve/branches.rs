//! Resolves what a rule does: its one branch, or its arms or options.

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenTree};
use quote::ToTokens;

use super::Resolver;
use super::code::{Role, Site};
use super::guards::{bound_by_arm, passed_by_arm};
use crate::model::pattern::Names;
use crate::model::{Branch, BranchSource, Pick, RuleText, StateId, Weight};
use crate::syntax::{self, Rust, is_symbol};

/// The standard library's methods whose result holds a lock or a borrow until it is dropped.
const HOLDERS: [&str; 11] = [
    "lock",
    "try_lock",
    "read",
    "try_read",
    "write",
    "try_write",
    "borrow",
    "try_borrow",
    "borrow_mut",
    "try_borrow_mut",
    "drain",
];

impl Resolver<'_, '_> {
    pub(super) fn pick(&mut self, written: &syntax::Pick, arms: &[syntax::Branch], site: Site) -> Pick {
        match written {
            syntax::Pick::Match(scrutinee) => {
                // Other temporaries stay, as in Rust, so that an arm's names can borrow from them. So do all under a `ref`.
                let borrows = |arm: &syntax::Pattern| {
                    let names = Names::of(&mut arm.pat.clone());
                    names.borrows || names.mutates
                };
                let code = self.code(scrutinee, Role::Scrutinee, site);
                self.model.source.code[code].must_let_go =
                    scrutinee.calls(&HOLDERS) && !arms.iter().flat_map(|arm| &arm.pattern).any(borrows);
                Pick::Match(code)
            }
            syntax::Pick::Random(roll) => Pick::Random(self.code(roll, Role::Scrutinee, site)),
            syntax::Pick::Best => Pick::Best,
        }
    }

    /// A branch of the rule that is added next. The states in its condition are added to `cond_names`.
    pub(super) fn branch(
        &mut self,
        decl: &syntax::Branch,
        outer: Site,
        cond_names: &mut Vec<Ident>,
    ) -> Option<(Branch, BranchSource)> {
        let cond = decl.cond.as_ref().map(|cond| self.cond(cond, outer.state, cond_names).ok_or(())).transpose();
        let of_arm = self.bind_arm(decl, outer);
        let role = if decl.pattern.is_some() { Role::ArmGuard } else { Role::Guard };
        let reads = |name: &str| decl.firing_code().chain(&decl.weight).any(|code| code.mentions(name));
        let (guard, bound) = self.guard(decl.guard.as_ref(), role, Site { bound: &of_arm, ..outer }, &reads);
        let site = Site { bound: &bound, ..outer };
        let weight = decl.weight.as_ref().map(|weight| self.weight(weight, site));
        let transition = decl.target.as_ref().map(|target| self.transition(target, site).ok_or(())).transpose();
        let (raises, transition) = (self.raises(&decl.raises, site), transition.ok()?);
        let source = self.branch_source(decl, transition.iter().flat_map(|it| &it.targets).map(|target| target.state));
        let branch = Branch {
            rule: self.model.rules.next_id(),
            mark: decl.mark,
            weight,
            cond: cond.ok()?,
            guard,
            transition,
            action: decl.action.as_ref().map(|action| self.code(action, Role::Block, site)),
            raises,
            has_bindings: !bound.is_empty()
                || decl.pattern.as_ref().is_some_and(|_| decl.firing_code().next().is_some()),
            text: text_of(decl),
        };
        Some((branch, source))
    }

    /// The names that are bound once an arm has matched.
    pub(super) fn bind_arm(&mut self, decl: &syntax::Branch, outer: Site) -> BTreeSet<String> {
        let own = bound_by_arm(decl);
        self.scopes.bindings.extend(own.iter().cloned());
        outer.bound | &own
    }

    pub(super) fn branch_source(&self, decl: &syntax::Branch, targets: impl Iterator<Item = StateId>) -> BranchSource {
        let destinations = decl.target.iter().flat_map(|target| &target.destinations);
        BranchSource {
            head: decl.head,
            end: decl.end,
            passed: passed_by_arm(decl),
            pattern: decl.pattern.as_ref().map(|pattern| pattern.pat.to_token_stream()),
            target_names: targets
                .zip(destinations)
                .map(|(state, written)| self.mention(state, &written.name))
                .collect(),
        }
    }

    fn weight(&mut self, written: &Rust, site: Site) -> Weight {
        let trees = Vec::from_iter(written.tokens.clone());
        let (sign, literal) = match &trees[..] {
            [TokenTree::Literal(literal)] => (1.0, literal),
            [minus, TokenTree::Literal(literal)] if is_symbol(Some(minus), '-') => (-1.0, literal),
            _ => return Weight::Computed(self.code(written, Role::Guard, site)),
        };
        let is_number = |suffix: &str| suffix.is_empty() || suffix.starts_with(['f', 'i', 'u']) && suffix != "us";
        let number = match syn::Lit::new(literal.clone()) {
            syn::Lit::Int(number) if is_number(number.suffix()) => number.base10_digits().parse::<f32>().ok(),
            syn::Lit::Float(number) if is_number(number.suffix()) => number.base10_digits().parse().ok(),
            _ => None,
        };
        Weight::Fixed(number.filter(|number| number.is_finite()).map_or_else(
            || {
                self.diagnostics.error(written.place, "this is no weight", "write a number that fits an `f32`");
                1.0
            },
            |number| sign * number,
        ))
    }
}

pub(super) fn text_of(decl: &syntax::Branch) -> RuleText {
    RuleText {
        trigger: decl.label(),
        cond: decl.cond.as_ref().map(syntax::Cond::text),
        guard: decl.guard.as_ref().map(Rust::text),
        target: decl.target.as_ref().map(syntax::Target::text),
    }
}
