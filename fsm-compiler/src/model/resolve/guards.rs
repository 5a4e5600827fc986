//! Guards, and which code gets the names that a rule binds.
//!
//! A name goes from the input's pattern to the rule's guard, then to an arm or an option's guard, and then to
//! the branch's weight and code. Each of them can bind it anew.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::quote;

use super::Resolver;
use super::code::{Role, Site};
use crate::model::pattern::bindings;
use crate::model::{Bound, CodeId};
use crate::syntax::{self, Link, Rust, plain_name};

/// What the `let`s of a guard bind. Of two with one name, the later.
fn bound_by(guard: Option<&Rust>) -> Vec<Bound> {
    let mut all = Vec::<Bound>::new();
    for link in guard.and_then(|guard| guard.links().ok()).unwrap_or_default() {
        let own = link.pattern.as_ref().map(bindings).unwrap_or_default();
        all.retain(|earlier| own.iter().all(|it| it.name != earlier.name));
        all.extend(own);
    }
    all
}

fn names_of(bound: Vec<Bound>) -> BTreeSet<String> {
    bound.iter().map(|it| plain_name(&it.name)).collect()
}

/// What an arm's pattern binds.
pub(super) fn bound_by_arm(branch: &syntax::Branch) -> BTreeSet<String> {
    names_of(branch.pattern.as_ref().map(|pattern| bindings(&pattern.pat)).unwrap_or_default())
}

/// Those of them that the arm's code reads.
pub(super) fn passed_by_arm(branch: &syntax::Branch) -> Vec<Bound> {
    let (mut all, hidden) = (
        branch.pattern.as_ref().map(|pattern| bindings(&pattern.pat)).unwrap_or_default(),
        names_of(bound_by(branch.guard.as_ref())),
    );
    let is_read = |name: String| !hidden.contains(&name) && branch.firing_code().any(|code| code.mentions(&name));
    all.retain(|it| is_read(plain_name(&it.name)));
    all
}

/// Tells which code of a rule reads a name that is bound before it.
pub(super) struct Readers<'r> {
    rule: &'r syntax::Rule,
    of_guard: BTreeSet<String>,
}

impl<'r> Readers<'r> {
    pub fn of(rule: &'r syntax::Rule) -> Self {
        Self { rule, of_guard: names_of(bound_by(rule.guard.as_ref())) }
    }

    /// Whether a name of the input's pattern is read while the rule is tried.
    pub fn in_tests(&self, name: &str) -> bool {
        self.rule.guard.iter().any(|it| it.mentions(name)) || (!self.of_guard.contains(name) && self.in_options(name))
    }

    /// Whether it is read once the rule fires.
    pub fn in_firing(&self, name: &str) -> bool {
        !self.of_guard.contains(name) && self.in_branches(name)
    }

    /// Whether a name of the rule's guard is read after that.
    pub fn after_guard(&self, name: &str) -> bool {
        self.in_options(name) || self.in_branches(name)
    }

    fn in_options(&self, name: &str) -> bool {
        let reads = |option: &syntax::Branch| {
            let in_weight = option.weight.iter().any(|it| it.mentions(name))
                && !names_of(bound_by(option.guard.as_ref())).contains(name);
            in_weight || option.guard.iter().any(|guard| guard.mentions(name))
        };
        self.rule.branches.iter().filter(|branch| branch.weight.is_some()).any(reads)
    }

    fn in_branches(&self, name: &str) -> bool {
        let reads = |branch: &syntax::Branch| {
            let in_guard = branch.pattern.is_some() && branch.guard.iter().any(|guard| guard.mentions(name));
            let in_code = branch.firing_code().any(|code| code.mentions(name));
            (in_guard || (in_code && !names_of(bound_by(branch.guard.as_ref())).contains(name)))
                && !bound_by_arm(branch).contains(name)
        };
        self.rule.pick.iter().flat_map(syntax::Pick::code).any(|it| it.mentions(name))
            || self.rule.branches.iter().any(reads)
    }
}

impl Resolver<'_, '_> {
    /// Returns the guard, and the names that are bound after it. It passes on those that later code `reads`.
    pub(super) fn guard(
        &mut self,
        written: Option<&Rust>,
        role: Role,
        site: Site,
        reads: &dyn Fn(&str) -> bool,
    ) -> (Option<CodeId>, BTreeSet<String>) {
        let Some(written) = written else { return (None, site.bound.clone()) };
        let links = written.links().unwrap_or_default();
        if links.is_empty() {
            return (Some(self.code(written, role, site)), site.bound.clone());
        }
        let mut bound = bound_by(Some(written));
        bound.retain(|it| reads(&plain_name(&it.name)));
        let mut nested = written.replaced_by(nested(links, &bound));
        nested.parameters.clone_from(&written.parameters);
        let id = self.code(&nested, role, site);
        let (names, code) = (names_of(bound.clone()), &mut self.model.source.code[id]);
        (code.has_let, code.bound, code.is_repeatable) = (true, bound, code.is_repeatable && !written.expands);
        self.scopes.bindings.extend(names.iter().cloned());
        (Some(id), site.bound | &names)
    }
}

/// The links as `if`s inside each other, which every edition of Rust takes.
fn nested(links: Vec<Link>, bound: &[Bound]) -> TokenStream {
    let names = bound.iter().map(|it| &it.name);
    let (passed, failed) = match bound {
        [] => (quote!(true), quote!(false)),
        _ => (quote!(::core::option::Option::Some((#(#names,)*))), quote!(::core::option::Option::None)),
    };
    let all = links.into_iter().rev().fold(passed, |inner, Link { pattern, expression }| {
        let pattern = pattern.iter();
        quote!(if #(let #pattern =)* (#expression) { #inner } else { #failed })
    });
    // The `mut` is for the later code, which binds the name anew.
    if bound.iter().any(|it| it.is_mutable) {
        quote!({ #[allow(unused_mut)] let found = #all; found })
    } else {
        quote!({ #all })
    }
}
