//! Choosing a rule: the `match` on the state, and in each state the `match` on the input.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::Pat;

use super::emitter::{Emitter, Frame, Helper};
use super::hooks::Loan;
use super::layout::Slot;
use super::visit::{Layers, Visit};
use super::{Plan, number};
use crate::model::{ROOT, Response, Round, Rule, RuleId, StateId, Trigger};
use crate::syntax::{Cond, plain_name};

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
                    let (chosen, label, before) =
                        (&plan.names.locals.chosen, plan.label(at), plan.names.around("before_", at, ""));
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
        let (mut arms, mut earlier, mut blockable) = (Vec::new(), Vec::<&Rule>::new(), Vec::<&Rule>::new());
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
            let (pattern, body) = (plan.qualified(&pattern.pat), self.chosen(id, 0, at, mode, blockable));
            return quote! {
                #erased if 'guard: { match #input { #pattern if #test && { break 'guard true } => false, _ => false } } => { #body }
            };
        }
        let ways = if mode == Mode::Note { plan.ways(rule) } else { vec![pattern.pat.clone()] };
        let arm = |(way, pattern): (usize, &Pat)| {
            let (pattern, body) = (plan.qualified(pattern), self.chosen(id, way, at, mode, blockable));
            quote!(#pattern if #test && { #body } => {})
        };
        ways.iter().enumerate().map(arm).collect()
    }

    /// Leaves the choosing, in every case but that of a rule that fires on the spot.
    fn chosen(&mut self, id: RuleId, way: usize, at: StateId, mode: Mode, blockable: &[&Rule]) -> TokenStream {
        let (plan, rule, locals) = (self.plan, &self.plan.model.rules[id], &self.plan.names.locals);
        let (chosen, input, label, fires) = (&locals.chosen, &locals.input, plan.label(at), rule.fires());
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
                let (block, star, rt) = (plan.block(mode), (mode == Mode::Note).then(|| quote!(*)), &plan.rt);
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
                let (rests, note) = (
                    operand(rests, rule.rests_in().len()),
                    flag.as_ref().filter(|_| rule.force).map(|flag| quote!(#flag = true;)),
                );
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
        parts.extend(rule.cond.as_ref().map(|cond| (plan.cond(cond), "Condition", matches!(cond, Cond::Any(_)))));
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
        let (count, run, rt) = (parts.len(), (explained && !parts.is_empty()).then(|| self.path(Slot::Run)), &plan.rt);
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

fn parenthesized(test: TokenStream) -> TokenStream {
    quote!((#test))
}

/// A conjunction of `count` parts, fit to follow a `!`.
fn operand(test: &TokenStream, count: usize) -> TokenStream {
    if count > 1 { quote!((#test)) } else { test.clone() }
}

impl Plan<'_> {
    pub fn cond(&self, cond: &Cond<StateId>) -> TokenStream {
        let operand = |inner: &Cond<StateId>| match inner {
            Cond::All(parts) | Cond::Any(parts) => operand(&self.cond(inner), parts.len()),
            _ => self.cond(inner),
        };
        let (parts, symbol) = match cond {
            Cond::In(state) => {
                let id = self.id(*state);
                return quote!(self.is(#id));
            }
            Cond::Not(inner) => return [quote!(!), operand(inner)].into_iter().collect(),
            Cond::All(parts) => (parts, quote!(&&)),
            Cond::Any(parts) => (parts, quote!(||)),
        };
        let mut joined = TokenStream::new();
        quote::TokenStreamExt::append_separated(&mut joined, parts.iter().map(operand), symbol);
        joined
    }

    pub fn guard_reads_bindings(&self, rule: &Rule) -> bool {
        let bindings = rule.pattern().map_or(&[][..], |pattern| &pattern.bindings);
        rule.guard().is_some_and(|guard| bindings.iter().any(|name| guard.mentions(&plain_name(name))))
    }

    /// A pattern with the input enum's name before each variant.
    pub fn qualified(&self, pat: &Pat) -> TokenStream {
        match pat {
            Pat::Wild(_) => pat.to_token_stream(),
            Pat::Or(pat) => {
                let cases = pat.cases.iter().map(|case| self.qualified(case));
                quote!(#(#cases)|*)
            }
            Pat::Paren(pat) => parenthesized(self.qualified(&pat.pat)),
            Pat::Ident(syn::PatIdent { by_ref, mutability, ident, subpat: Some((_, matched)), .. }) => {
                let matched = self.qualified(matched);
                quote!(#by_ref #mutability #ident @ #matched)
            }
            _ => {
                let inputs = &self.names.input_path;
                quote!(#inputs::#pat)
            }
        }
    }

    /// Matches what any of the rules does, and binds nothing.
    fn any_of(&self, rules: &[&Rule]) -> Option<TokenStream> {
        let mut patterns: Vec<_> = rules.iter().filter_map(|rule| rule.pattern()).collect();
        patterns.dedup_by(|later, earlier| later.cases == earlier.cases);
        let erased = patterns.iter().map(|pattern| self.qualified(&pattern.erased));
        (!patterns.is_empty()).then(|| quote!(#(#erased)|*))
    }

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
