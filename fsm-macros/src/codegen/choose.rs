//! Choosing a rule: the `match` on the state, and in each state the `match` on the input.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::Pat;

use super::conditions::{operand, parenthesized};
use super::emitter::Emitter;
use super::layout::Slot;
use super::visit::{Layers, Visit};
use super::{Plan, number};
use crate::model::{ROOT, Response, Round, Rule, RuleId, StateId};
use crate::syntax::Cond;

/// What happens once a rule is chosen.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// It fires on the spot. If `bound`, the `match` has borrowed the states mutably.
    Fire { bound: bool },
    /// `can` returns.
    Answer,
    /// It is noted, and the next region chooses.
    Note,
}

impl<'p> Emitter<'p> {
    /// Tries the `force` rules from the outside in, or the others from the inside out.
    pub fn choose(&mut self, round: Round, force: bool, mode: Mode) -> TokenStream {
        let (plan, model) = (self.plan, self.plan.model);
        let own = |state| model.rules_in(state, round).filter(move |(_, rule)| rule.force == force);
        if !model.rules.iter().any(|rule| rule.round() == round && rule.force == force) {
            return TokenStream::new();
        }
        // Each copy of an action would have a `static` of its own.
        let weight =
            |rule: &Rule| if rule.decl.action.as_ref().is_some_and(|code| code.mentions("static")) { 1000 } else { 1 };
        let visit = Visit {
            layers: Layers::Active,
            last_region_first: false,
            weight: &|state| own(state).map(|(_, rule)| weight(rule)).sum(),
            around: &|emitter, chain, mut inside| {
                let (at, mut chain) = (chain[0], chain.to_vec());
                if force {
                    chain.reverse();
                }
                let rules = |state: &StateId| own(*state).map(|(id, _)| id).collect::<Vec<_>>();
                let own = match round {
                    Round::Input => emitter.match_input(&chain.iter().flat_map(rules).collect::<Vec<_>>(), at, mode),
                    _ => chain.iter().map(|state| emitter.try_in_order(&rules(state), at, mode)).collect(),
                };
                let has_outer =
                    || model.lineage(at).any(|state| model.rules_in(state, round).any(|(_, rule)| !rule.force));
                if mode == Mode::Note && model[at].parallel && !force && !inside.is_empty() && has_outer() {
                    let chosen = &plan.names.locals.chosen;
                    let label = plan.label(at);
                    let before = plan.names.around("before_", at, "");
                    inside =
                        quote!(let #before = #chosen.count(); #inside if #chosen.count() > #before { break #label; });
                }
                let code = if force { quote!(#own #inside) } else { quote!(#inside #own) };
                if mode == Mode::Note && (at == ROOT || model.is_region(at)) && !code.is_empty() {
                    let label = plan.label(at);
                    return quote!(#label: { #code });
                }
                code
            },
        };
        self.visit(ROOT, &visit)
    }

    fn match_input(&mut self, ids: &[RuleId], at: StateId, mode: Mode) -> TokenStream {
        let (plan, input) = (self.plan, &self.plan.names.locals.input);
        let mut arms = Vec::new();
        let mut earlier = Vec::<&Rule>::new();
        let mut blockable = Vec::<&Rule>::new();
        // In `can`, a run of plain rules is one arm.
        let mut plain: Vec<TokenStream> = Vec::new();
        let end_run = |plain: &mut Vec<_>| {
            (!plain.is_empty()).then(|| std::mem::take(plain)).map(|run| quote!(#(#run)|* => return true,))
        };
        for &id in ids {
            let rule = &plan.model.rules[id];
            let Some(pattern) = rule.pattern() else { continue };
            let is_taken = |case| {
                earlier
                    .iter()
                    .any(|other| other.source != rule.source && other.pattern().is_some_and(|other| other.covers(case)))
            };
            if pattern.cases.iter().all(is_taken) {
                continue;
            }
            let is_conditional = plan.layout.is_conditional(rule);
            if mode == Mode::Answer && rule.fires() && !is_conditional {
                plain.push(plan.qualified(&pattern.erased));
            } else {
                arms.extend(end_run(&mut plain));
                arms.push(self.input_arms(id, at, mode, &blockable));
            }
            if !is_conditional {
                earlier.push(rule);
            } else if rule.fires() && mode != Mode::Answer {
                blockable.push(rule);
            }
        }
        arms.extend(end_run(&mut plain));
        if arms.is_empty() {
            return TokenStream::new();
        }
        blockable.retain(|rule| {
            !rule.pattern().is_some_and(|pattern| {
                pattern
                    .cases
                    .iter()
                    .all(|case| earlier.iter().filter_map(|other| other.pattern()).any(|other| other.covers(case)))
            })
        });
        let blocked = plan.any_of(&blockable).map(|patterns| {
            let block = plan.block(mode);
            quote!(#patterns => #block,)
        });
        let scrutinee = if matches!(mode, Mode::Fire { .. }) { quote!(#input) } else { quote!(*#input) };
        quote!(match #scrutinee { #(#arms)* #blocked _ => {} })
    }

    /// The arms of one rule, `ignore` or `defer`, which come after those of the `blockable` rules.
    fn input_arms(&mut self, id: RuleId, at: StateId, mode: Mode, blockable: &[&Rule]) -> TokenStream {
        let (plan, rule) = (self.plan, &self.plan.model.rules[id]);
        let Some(pattern) = rule.pattern() else { return TokenStream::new() };
        let test = self.test(rule, mode != Mode::Answer && rule.fires() && plan.traced, None);
        let guard = test.as_ref().map(|test| quote!(if #test));
        if let (Mode::Fire { bound }, true) = (mode, rule.fires()) {
            let (pattern, fire) = (plan.qualified(&pattern.pat), self.fire(id, at, bound));
            return quote!(#pattern #guard => { #fire });
        }
        let (input, erased) = (&plan.names.locals.input, plan.qualified(&pattern.erased));
        if !plan.guard_reads_bindings(rule) {
            let body = self.chosen(id, 0, at, mode, blockable);
            return quote!(#erased #guard => { #body });
        }
        // A pattern that binds by value would move the input, if its arm were ever reached. So
        // the guard itself leaves, once it holds.
        let test = parenthesized(test.unwrap_or_default());
        if rule.defers() && matches!(mode, Mode::Fire { .. }) {
            let pattern = plan.qualified(&pattern.pat);
            let body = self.chosen(id, 0, at, mode, blockable);
            return quote! {
                #erased if 'guard: {
                    match #input { #pattern if #test && { break 'guard true } => false, _ => false }
                } => { #body }
            };
        }
        let ways = if mode == Mode::Note { plan.ways(rule) } else { vec![pattern.pat.clone()] };
        let arm = |(way, pattern): (usize, &Pat)| {
            let pattern = plan.qualified(pattern);
            let body = self.chosen(id, way, at, mode, blockable);
            quote!(#pattern if #test && { #body } => {})
        };
        ways.iter().enumerate().map(arm).collect()
    }

    /// Leaves the choosing, in every case but that of a rule that fires on the spot.
    fn chosen(&mut self, id: RuleId, way: usize, at: StateId, mode: Mode, blockable: &[&Rule]) -> TokenStream {
        let plan = self.plan;
        let rule = &plan.model.rules[id];
        let locals = &plan.names.locals;
        let chosen = &locals.chosen;
        let input = &locals.input;
        let label = plan.label(at);
        let fires = rule.fires();
        match (&rule.response, mode) {
            (_, Mode::Answer) => quote!(return #fires),
            (Response::Fire, _) => {
                let (name, (first, end)) = (self.rule_name(id, way), plan.model.reach(rule.source, rule.change()));
                let (first, end) = (number(first), number(end));
                quote!(#chosen.rule(#name, (#first, #end)); break #label)
            }
            (Response::Defer(_), _) => {
                let item = number(plan.defer_number(id));
                if mode == Mode::Note {
                    return quote!(#chosen.defer(#item); break #label);
                }
                let run = self.path(Slot::Run);
                quote!(return #run.defer(#item, #input))
            }
            (Response::Ignore, _) => {
                let overlaps = |other: &&Rule| other.pattern().zip(rule.pattern()).is_some_and(|(a, b)| a.overlaps(b));
                let stopped: Vec<_> = blockable.iter().copied().filter(overlaps).collect();
                let block = plan.block(mode);
                let star = (mode == Mode::Note).then(|| quote!(*));
                let rt = &plan.rt;
                let block = plan.any_of(&stopped).map(|patterns| quote!(if let #patterns = #star #input { #block; }));
                let note = plan.traced.then(|| self.path(Slot::Run)).map(|run| quote!(#run.note(#rt::Why::Ignored);));
                let refusal = plan.refusal();
                let leave =
                    if mode == Mode::Note { quote!(#chosen.ignore(); break #label) } else { quote!(return #refusal) };
                quote!(#block #note #leave)
            }
        }
    }

    /// One state's `on update` or `always` rules, of which the first that holds decides.
    fn try_in_order(&mut self, ids: &[RuleId], at: StateId, mode: Mode) -> TokenStream {
        let (plan, mut branches) = (self.plan, Vec::new());
        let Some(first) = ids.first().map(|id| &plan.model.rules[*id]) else { return TokenStream::new() };
        let flag = plan
            .rests_in_force_round(first.source, first.round())
            .then(|| plan.names.around("", first.source, "_rests"));
        for &id in ids {
            let rule = &plan.model.rules[id];
            let mut body = match mode {
                Mode::Fire { bound } => [self.count_step(rule.round()), self.fire(id, at, bound)].into_iter().collect(),
                _ => self.chosen(id, 0, at, mode, &[]),
            };
            let rests = (!rule.rests_in().is_empty())
                .then(|| plan.cond(&Cond::All(rule.rests_in().iter().copied().map(Cond::In).collect())));
            if let Some(rests) = &rests {
                let rests = operand(rests, rule.rests_in().len());
                let note = flag.as_ref().filter(|_| rule.force).map(|flag| quote!(#flag = true;));
                body = quote!(if !#rests { #body } #note);
            }
            match self.test(rule, false, rests) {
                Some(test) => branches.push(quote!(if #test { #body })),
                None => {
                    branches.push(quote!({ #body }));
                    break;
                }
            }
        }
        match flag.filter(|_| !first.force) {
            Some(flag) => quote!(if !#flag { #(#branches)else* }),
            None => quote!(#(#branches)else*),
        }
    }
}

impl Plan<'_> {
    /// Notes that a rule's pattern matched in vain.
    fn block(&self, mode: Mode) -> TokenStream {
        let (locals, outcome) = (&self.names.locals, &self.outcome);
        let (chosen, local) = (&locals.chosen, &locals.outcome);
        if mode == Mode::Note { quote!(#chosen.block()) } else { quote!(#local = #outcome::Blocked) }
    }

    /// The label of the block in which the region around a state chooses.
    fn label(&self, state: StateId) -> syn::Lifetime {
        let region = self.model.lineage(state).find(|state| self.model.is_region(*state)).unwrap_or(ROOT);
        syn::Lifetime::new(&format!("'{}", self.names.around("in_", region, "")), Span::call_site())
    }
}
