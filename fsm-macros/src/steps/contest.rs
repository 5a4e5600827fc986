//! Rules that may be chosen in one step with those of other regions.
//!
//! Such a rule is only noted when it is chosen, in a variable of its *lane*: the innermost region around
//! it, where at most one is chosen. When all regions have chosen, the lanes fire in written order.

use std::cell::Cell;

use fsm_compiler::lower::{Effect, Extent, Round};
use fsm_compiler::model::pattern::Usage;
use fsm_compiler::model::{BranchId, Id, Model, ROOT, RuleId, StateId, Table};
use proc_macro2::{Ident, Punct, Spacing, TokenStream};
use quote::{format_ident, quote};

use super::ask::asking;
use super::findings;
use super::pick::{Picking, Then};
use super::round::{Inputs, count_step, unless_finished};
use crate::body::{Body, is_tested_inline};
use crate::storage::Storage;
use crate::tokens::{none, number, some};

pub fn lane(model: &Model, state: StateId) -> StateId {
    model.lineage(state).find(|state| model.is_region(*state)).unwrap_or(ROOT)
}

/// The label of the block in which the lane around a state chooses.
pub fn label(storage: &Storage, state: StateId) -> TokenStream {
    let (quote, name) =
        (Punct::new('\'', Spacing::Joint), format_ident!("in_{}", storage.names.snake(lane(storage.model, state))));
    quote!(#quote #name)
}

/// Puts a region's choosing behind a test of the input, if it has no rule for a good part of them.
pub fn only_if_heard(storage: &Storage, region: StateId, inputs: Inputs, code: TokenStream) -> TokenStream {
    let (model, mut heard) = (storage.model, Vec::new());
    for rule in model.rules_within(region).filter(|rule| inputs.may_reach(storage, *rule)) {
        let cases = model[rule].pattern().map_or(&[][..], |pattern| &pattern.cases);
        // A rule's own `allow` may be what lets it name a deprecated input.
        let is_free = model.source.rules[rule].allows.is_empty();
        heard.extend(cases.iter().map(|case| case.variant.filter(|_| is_free)));
    }
    heard.sort_unstable();
    heard.dedup();
    if model.has_open_inputs || heard.contains(&None) || 3 * heard.len() > 2 * model.variants.ids().len() {
        return code;
    }
    let (patterns, input) =
        (heard.into_iter().flatten().map(|it| storage.variant_pattern(it)), &storage.names.locals.input);
    quote!(if let #(#patterns)|* = #input { #code })
}

/// A guard may pass for only one side of `Pair(x, _) | Pair(_, x)`. Where the pattern is matched again,
/// for the guard or for an action that `is_noted` first, this variable counts the sides that have been tried.
pub fn side_counter(storage: &Storage, rule: RuleId, is_noted: bool) -> Option<Ident> {
    let pattern = storage.model[rule].pattern().filter(|pattern| pattern.has_sides && pattern.is_read_by_guard);
    let is_matched_again = !is_tested_inline(storage.model, rule) || is_noted;
    pattern.filter(|_| is_matched_again).map(|_| storage.names.local("side_of", &storage.names.rule(rule), 0))
}

/// The enum of the rules that are noted before they fire.
pub fn rule_enum(storage: &Storage) -> Option<TokenStream> {
    let (program, name, mut variants) = (storage.program, &storage.names.rule_enum, TokenStream::new());
    for rule in storage.model.rules.ids().filter(|rule| program.is_contested[*rule] && program[*rule].fires()) {
        let (variant, side) =
            (storage.names.rule_variant(rule), side_counter(storage, rule, true).map(|_| quote!((usize))));
        variants.extend(quote!(#variant #side,));
    }
    (!variants.is_empty()).then(|| quote!(#[allow(dead_code)] enum #name { #variants }))
}

/// The contested rules of one round.
pub struct Contest<'p> {
    storage: &'p Storage<'p>,
    round: Round,
    inputs: Inputs,
    /// Those that fire, by lanes.
    lanes: Vec<(StateId, Vec<RuleId>)>,
    has_defers: bool,
    /// Whether an `ignore` must say that it has used up what may be a kept input.
    has_ignores: bool,
    /// Whether any code notes the rule. None does if others hide it everywhere.
    is_ever_noted: Table<RuleId, Cell<bool>>,
}

impl<'p> Contest<'p> {
    pub fn new(storage: &'p Storage<'p>, round: Round, inputs: Inputs) -> Self {
        let (program, model) = (storage.program, storage.model);
        let is_ever_noted = model.rules.filled(Cell::new(false));
        let mut contest =
            Self { storage, round, inputs, lanes: Vec::new(), has_defers: false, has_ignores: false, is_ever_noted };
        for rule in
            program.order(round).rules().filter(|rule| program.is_contested[*rule] && inputs.may_reach(storage, *rule))
        {
            match program[rule].effect {
                Effect::Keep => contest.has_defers = true,
                Effect::Ignore => contest.has_ignores = inputs != Inputs::Own && !program.keepers.is_empty(),
                Effect::Fire => {
                    let own = lane(model, model[rule].source);
                    let place = contest.lanes.partition_point(|(lane, _)| *lane < own);
                    match contest.lanes.get_mut(place) {
                        Some((lane, rules)) if *lane == own => rules.push(rule),
                        _ => contest.lanes.insert(place, (own, vec![rule])),
                    }
                }
            }
        }
        contest
    }

    fn variable(&self, lane: StateId) -> Ident {
        self.storage.names.local("rule_in", self.storage.names.snake(lane), 0)
    }

    /// Whether a rule fires, which `defer` was the first, and whether there was an `ignore`.
    fn notes(&self) -> [Ident; 3] {
        [("any", "fires"), ("first", "defer"), ("any", "ignores")].map(|(a, b)| self.storage.names.local(a, b, 0))
    }

    pub fn declare(&self) -> TokenStream {
        let ([fires, defer, ignores], none, mut code) = (self.notes(), none(), TokenStream::new());
        for (lane, _) in &self.lanes {
            let variable = self.variable(*lane);
            code.extend(quote!(let mut #variable = #none;));
        }
        code.extend((!self.lanes.is_empty()).then(|| quote!(let mut #fires = false;)));
        code.extend(self.has_defers.then(|| quote!(let mut #defer = #none;)));
        code.extend(self.has_ignores.then(|| quote!(let mut #ignores = false;)));
        code
    }

    /// Notes that a rule, an `ignore` or a `defer` has been chosen.
    pub fn note(&self, rule: RuleId) -> TokenStream {
        let (storage, [fires, defer, ignores]) = (self.storage, self.notes());
        match storage.program[rule].effect {
            Effect::Fire => {
                self.is_ever_noted[rule].set(true);
                let (rules, variant) = (&storage.names.rule_enum, storage.names.rule_variant(rule));
                let side = side_counter(storage, rule, true).into_iter();
                let variable = self.variable(lane(storage.model, storage.model[rule].source));
                let chosen = some(&quote!(#rules::#variant #((#side))*));
                quote!(#variable = #chosen; #fires = true;)
            }
            Effect::Keep => {
                let item = storage.names.constant(rule);
                let item = some(&quote!(Self::#item));
                quote!(#defer = #defer.or(#item);)
            }
            Effect::Ignore if self.has_ignores => quote!(#ignores = true;),
            Effect::Ignore => TokenStream::new(),
        }
    }

    /// Acts on the notes: a rule that fires beats a `defer`, and that an `ignore`, which returns the `refusal`.
    pub fn conclude(&self, body: &mut Body, refusal: &TokenStream) -> TokenStream {
        let ([fires, defer, ignores], mut code) = (self.notes(), TokenStream::new());
        if !self.lanes.is_empty() {
            let fire = self.fire(body);
            code.extend(quote!(if #fires { #fire }));
        }
        if self.has_defers {
            let (keep, item) = (self.inputs.keep(body, &quote!(#defer), false), some(&defer));
            code.extend(quote!(if let #item = #defer { return #keep; }));
        }
        code.extend(self.has_ignores.then(|| quote!(if #ignores { return #refusal; })));
        code
    }

    fn fire(&self, body: &mut Body) -> TokenStream {
        let (storage, program, model) = (self.storage, self.storage.program, self.storage.model);
        let (outcome, input, local) =
            (&storage.runtime.outcome, &storage.names.locals.input, &storage.names.locals.outcome);
        let all = || self.lanes.iter().flat_map(|(_, rules)| rules).copied();
        let (always_changes, exited) =
            (all().all(|rule| program.always_changes(rule)), storage.names.local("last", "exited", 0));
        let mut code = TokenStream::from_iter(count_step(body, self.round));
        if all().any(|rule| model[rule].pattern().is_some_and(|pattern| pattern.binds())) {
            let held = some(input);
            code.extend(quote!(let mut #input = #held;));
        }
        code.extend((!always_changes).then(|| quote!(let mut #local = #outcome::Handled;)));
        let changed = self.inputs.changed(body, &Vec::from_iter(all()));
        let result = match always_changes {
            true => changed,
            false if self.inputs == Inputs::Own && all().any(|rule| program.wakes_kept_inputs(rule)) => {
                quote!(if #local == #outcome::Changed { #changed } else { #local })
            }
            false => quote!(#local),
        };

        let droppable = self.droppable();
        let first_droppable = droppable.iter().map(|rule| program[*rule].extent.first).min();
        let none = none();
        code.extend(first_droppable.map(|_| quote!(let mut #exited = #none;)));
        for (index, (lane, rules)) in self.lanes.iter().enumerate() {
            code.extend(unless_finished(storage, self.round, &result).filter(|_| index > 0));
            let mut arms = TokenStream::new();
            for &rule in rules {
                let may_drop = |extent: Extent| {
                    first_droppable.is_some_and(|first| first < extent.end) && index + 1 < self.lanes.len()
                };
                let note = |extent: Extent| {
                    may_drop(extent).then(|| {
                        let last = some(&storage.id(StateId::new(extent.end.index() - 1)));
                        quote!(#exited = ::core::cmp::Ord::max(#exited, #last);)
                    })
                };
                let options = open_options(body, rule);
                let of_options = options
                    .iter()
                    .filter_map(|(is_open, extent)| note(*extent).map(|note| quote!(if #is_open { #note })));
                let then = |_: &mut Body, branch: BranchId, changes: bool| {
                    let noted = (changes && options.is_empty()).then(|| note(program[branch].extent));
                    let changed = (changes && !always_changes).then(|| quote!(#local = #outcome::Changed;));
                    quote!(#noted #changed)
                };
                let unless_dropped = droppable.binary_search(&rule).is_ok().then(|| {
                    let stands = |first: StateId| {
                        let first = some(&storage.id(first));
                        quote!(#exited < #first)
                    };
                    let source =
                        stands(if options.is_empty() { program[rule].extent.first } else { model[rule].source });
                    let wider = options.iter().filter(|(_, extent)| extent.first < model[rule].source);
                    let (are_open, stand): (Vec<_>, Vec<_>) =
                        wider.map(|(is_open, extent)| (is_open, stands(extent.first))).unzip();
                    quote!(if #source #(&& (!#are_open || #stand))*)
                });
                // Names that no guard binds would have no type.
                let fire = (self.is_ever_noted[rule].get() || !findings::has_names(model, rule))
                    .then(|| firing(body, rule, &then));
                let (rules, variant, side) = (
                    &storage.names.rule_enum,
                    storage.names.rule_variant(rule),
                    side_counter(storage, rule, true).into_iter(),
                );
                let (allows, chosen) =
                    (&model.source.rules[rule].allows, some(&quote!(#rules::#variant #((mut #side))*)));
                arms.extend(quote!(#allows #chosen #unless_dropped => { #(#of_options)* #fire }));
            }
            let variable = self.variable(*lane);
            code.extend(quote!(match #variable { #arms _ => {} }));
        }
        quote!(#code return #result;)
    }

    /// The rules that one of an earlier lane may drop, in written order.
    fn droppable(&self) -> Vec<RuleId> {
        let (program, mut furthest, mut found) = (self.storage.program, None::<RuleId>, Vec::new());
        for (_, rules) in &self.lanes {
            found.extend(rules.iter().filter(|rule| furthest.is_some_and(|earlier| program.may_drop(earlier, **rule))));
            furthest = rules.iter().copied().chain(furthest).max_by_key(|rule| program[*rule].extent.end);
        }
        found.sort_unstable();
        found
    }
}

/// For each option of a rule, whether it is open, and what it would leave.
fn open_options(body: &mut Body, rule: RuleId) -> Vec<(TokenStream, Extent)> {
    if !body.storage.model[rule].is_weighed() {
        return Vec::new();
    }
    let (weights, courses) = (findings::weights(body, rule), body.storage.program.courses(rule));
    courses.zip((0..).map(number)).map(|(course, nth)| (quote!((#weights[#nth] > 0.0)), course.extent)).collect()
}

fn firing(body: &mut Body, rule: RuleId, then: Then) -> TokenStream {
    let (storage, model, input) = (body.storage, body.storage.model, &body.storage.names.locals.input);
    let (side, source) = (side_counter(storage, rule, true), &model.source.rules[rule]);
    let mut code = asking(body, &mut |body| {
        body.where_active(model[rule].source, &mut |body, at| Picking { rule, at }.write(body, false, then))
    });
    if let Some((pattern, written)) = model[rule].pattern().filter(|it| it.binds()).zip(source.pattern.as_ref()) {
        let held = match (storage.program.binds_in_place[rule], pattern.mutates) {
            (false, _) => quote!(#input.take()),
            (true, false) => quote!(*&#input),
            (true, true) => quote!(*&mut #input),
        };
        let pattern = some(&written.binding(Usage { guard: false, firing: true }));
        code = match &side {
            None => quote!(if let #pattern = #held { #code }),
            Some(side) => quote!(match #held { #pattern if { #side -= 1; #side == 0 } => { #code } _ => {} }),
        };
    }
    code
}
