//! One whole round: an input, the `on update` rules or the `always` rules.
//!
//! Where only one rule can be chosen at a time, it fires on the spot, as in a hand-written `match`.
//! Where several regions can choose at once, all choose first, and then their rules fire in turn.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Pat;

use super::choose::Mode;
use super::emitter::{Emitter, Frame};
use super::layout::Slot;
use super::{Plan, number, some};
use crate::model::{Pattern, ROOT, Round, Rule, RuleId, Shape, StateId, Trigger, VariantId};

impl Plan<'_> {
    fn rules_of_round(&self, round: Round) -> impl Iterator<Item = &Rule<'_>> + Clone {
        self.model.rules.iter().filter(move |rule| rule.round() == round)
    }

    pub fn has_rules(&self, round: Round) -> bool {
        self.rules_of_round(round).next().is_some()
    }

    /// Whether two regions can choose in the same step.
    pub fn is_contested(&self, round: Round) -> bool {
        let heard = |region| {
            let rules = self.model.rules_within(region).iter().filter(|rule| rule.round() == round);
            let variants = |rule: &Rule| {
                rule.pattern().map_or(vec![None], |pattern| pattern.cases.iter().map(|case| case.variant).collect())
            };
            rules
                .flat_map(|rule| variants(rule).into_iter().map(|variant| (rule.force, variant)))
                .collect::<BTreeSet<(bool, Option<VariantId>)>>()
        };
        self.model.states.iter().filter(|state| state.parallel).any(|state| {
            let mut earlier = BTreeSet::new();
            state.children.iter().map(|region| heard(*region)).any(|mut own| {
                let clashes = own.iter().any(|&(force, variant)| match variant {
                    Some(_) => earlier.contains(&(force, variant)) || earlier.contains(&(force, None)),
                    None => earlier.iter().any(|(other, _)| *other == force),
                });
                earlier.append(&mut own);
                clashes
            })
        })
    }

    /// Whether a state can choose nothing in the `force` round, and so must skip its other rules.
    pub fn rests_in_force_round(&self, state: StateId, round: Round) -> bool {
        let rules = self.model.rules_in(state, round).map(|(_, rule)| rule);
        rules.clone().any(|rule| rule.force && !rule.rests_in().is_empty()) && rules.clone().any(|rule| !rule.force)
    }

    /// Whether the `match` can borrow the states mutably, which it cannot if a test asks the whole machine.
    fn binds_once(&self, round: Round) -> bool {
        self.model.states.iter().all(|state| state.memory.is_none())
            && self.rules_of_round(round).all(|rule| {
                let looks_around = rule.transition.as_ref().is_some_and(|transition| transition.locks.elsewhere);
                let asks = rule.cond.is_some() || matches!(rule.trigger, Trigger::Done) || !rule.rests_in().is_empty();
                !asks
                    && !looks_around
                    && self.layout.needs_room(rule).is_none()
                    && self.exits_in_a_row(rule, rule.source)
            })
    }

    fn can_block(&self) -> bool {
        self.rules_of_round(Round::Input).any(|rule| rule.fires() && self.layout.is_conditional(rule))
    }

    /// The outcome of an input that fired nothing.
    pub fn refusal(&self) -> TokenStream {
        let (outcome, local) = (&self.outcome, &self.names.locals.outcome);
        if self.can_block() { quote!(#local) } else { quote!(#outcome::Ignored) }
    }

    /// Leaves a finished machine alone, where it could otherwise still have a rule for the round.
    fn unless_finished(&self, round: Round, result: TokenStream) -> Option<TokenStream> {
        let is_exposed = self.rules_of_round(round).any(|rule| self.model.is_always_active(rule.source));
        (is_exposed && self.model.done(ROOT).is_some()).then(|| quote!(if self.is_finished() { return #result; }))
    }

    /// Whether a rule of another region can fire for the same input, and bind some of it too.
    fn shares_input(&self, rule: &Rule) -> bool {
        let model = self.model;
        self.rules_of_round(Round::Input).any(|other| {
            let both_bind =
                rule.pattern().zip(other.pattern()).is_some_and(|(a, b)| !b.bindings.is_empty() && a.overlaps(b));
            let (first, second) = if rule.source < other.source { (rule, other) } else { (other, rule) };
            both_bind
                && other.fires()
                && other.force == rule.force
                && model.are_orthogonal(rule.source, other.source)
                && model.reach(first.source, first.change()).1 <= model.reach(second.source, second.change()).0
        })
    }

    fn chosen_type(&self) -> TokenStream {
        let hidden = &self.hidden;
        let rules = &self.names.rule_enum;
        let width = number(self.model.width(ROOT));
        quote!(#hidden::Chosen<#rules, #width>)
    }

    fn rest_flags(&self, round: Round) -> TokenStream {
        let states = self.model.subtree(ROOT).filter(|state| self.rests_in_force_round(*state, round));
        let flags = states.map(|state| self.names.around("", state, "_rests"));
        quote!(#(let mut #flags = false;)*)
    }
}

impl Emitter<'_> {
    /// The body of a function that takes one step and returns its outcome.
    pub fn round(&mut self, round: Round) -> TokenStream {
        let (plan, outcome) = (self.plan, &self.plan.outcome);
        let unless_finished = plan.unless_finished(round, quote!(#outcome::Ignored)).filter(|_| round == Round::Input);
        let body = if plan.is_contested(round) { self.choose_then_fire(round) } else { self.fire_on_the_spot(round) };
        quote!(#unless_finished #body)
    }

    fn fire_on_the_spot(&mut self, round: Round) -> TokenStream {
        let plan = self.plan;
        let outcome = &plan.outcome;
        let bound = plan.binds_once(round);
        let outer = std::mem::replace(&mut self.frame.mutable, bound);
        let rounds = [true, false].map(|force| self.choose(round, force, Mode::Fire { bound }));
        self.frame.mutable = outer;
        if round != Round::Input {
            let flags = plan.rest_flags(round);
            return quote!(#flags #(#rounds)* #outcome::Ignored);
        }
        let input = &plan.names.locals.input;
        let local = &plan.names.locals.outcome;
        let refusal = plan.refusal();
        let declare = plan.can_block().then(|| quote!(let mut #local = #outcome::Ignored;));
        let hand_back =
            (!plan.defers.is_empty()).then(|| self.path(Slot::Run)).map(|run| quote!(#run.hand_back(#input);));
        quote!(#declare #(#rounds)* #hand_back #refusal)
    }

    /// Declares and fills `chosen`.
    fn choose_in_every_region(&mut self, round: Round) -> TokenStream {
        let plan = self.plan;
        let hidden = &plan.hidden;
        let chosen = &plan.names.locals.chosen;
        let outer = std::mem::replace(&mut self.frame.mutable, false);
        let [forced, mut others] = [true, false].map(|force| self.choose(round, force, Mode::Note));
        self.frame.mutable = outer;
        if !forced.is_empty() && !others.is_empty() {
            others = quote!(if #chosen.count() == 0 { #others });
        }
        let (ty, flags) = (plan.chosen_type(), plan.rest_flags(round));
        quote!(let mut #chosen: #ty = #hidden::Chosen::NOTHING; #flags #forced #others)
    }

    /// The method that chooses for an input, which `handle` and `can` share if regions contest inputs.
    pub fn chooser(&mut self) -> Option<TokenStream> {
        let (plan, locals) = (self.plan, &self.plan.names.locals);
        let (body, _) = plan
            .is_contested(Round::Input)
            .then(|| self.function(Frame::QUERY, |emitter| emitter.choose_in_every_region(Round::Input)))?;
        let input = &locals.input;
        let chosen = &locals.chosen;
        let ty = plan.chosen_type();
        let inputs = &plan.names.input_type;
        let generics = plan.generics();
        let context = plan.context_parameter(false);
        let run = plan.traced.then(|| plan.run_parameter());
        Some(quote! {
            #[inline]
            fn choose_in_each_region #generics(&self, #input: &#inputs, #context #run) -> #ty { #body #chosen }
        })
    }

    fn choose_then_fire(&mut self, round: Round) -> TokenStream {
        let (plan, locals, outcome) = (self.plan, &self.plan.names.locals, &self.plan.outcome);
        let (input, chosen) = (&locals.input, &locals.chosen);
        let (choosing, unchosen) = if round == Round::Input {
            let context = plan.context_argument();
            let run = plan.traced.then(|| self.path(Slot::Run));
            let unchosen = match plan.defers.is_empty() {
                true => quote!(#chosen.refusal()),
                false => {
                    let run = self.path(Slot::Run);
                    quote!(#chosen.leave(#input, #run))
                }
            };
            (quote!(let #chosen = self.choose_in_each_region(&#input, #context #run);), unchosen)
        } else {
            (self.choose_in_every_region(round), quote!(#outcome::Ignored))
        };
        let rules = plan.model.rules.iter().enumerate().filter(|(_, rule)| rule.round() == round && rule.fires());
        let binds = rules.clone().any(|(_, rule)| rule.pattern().is_some_and(|pattern| !pattern.bindings.is_empty()));
        let hold = binds.then(|| some(input)).map(|held| quote!(let mut #input = #held;));
        let arms: TokenStream = rules.map(|(id, _)| self.fire_arms(id)).collect();
        let count_step = self.count_step(round);
        let unless_finished = plan.unless_finished(round, quote!(#outcome::Ignored));
        quote! {
            #choosing
            if !#chosen.has_rules() { return #unchosen; }
            #count_step
            #hold
            #chosen.fire_each(|rule| { #unless_finished match rule { #arms _ => {} } #outcome::Ignored })
        }
    }

    fn fire_arms(&mut self, id: RuleId) -> TokenStream {
        let plan = self.plan;
        let rule = &plan.model.rules[id];
        let input = &plan.names.locals.input;
        let fire = self.fire(id, rule.source, false);
        if rule.pattern().is_none_or(|pattern| pattern.bindings.is_empty()) {
            let name = self.rule_name(id, 0);
            return quote!(#name => { #fire });
        }
        let held = if plan.shares_input(rule) { quote!(*&#input) } else { quote!(#input.take()) };
        let ways = plan.ways(rule);
        let arm = |(way, pattern): (usize, &Pat)| {
            let (name, pattern) = (self.rule_name(id, way), some(plan.qualified(pattern)));
            quote!(#name => if let #pattern = #held { #fire },)
        };
        ways.iter().enumerate().map(arm).collect()
    }

    /// Each round of `always` rules that fires is a step of settling.
    pub fn count_step(&mut self, round: Round) -> TokenStream {
        let outcome = &self.plan.outcome;
        let run = (round == Round::Always).then(|| self.path(Slot::Run));
        run.map(|run| quote!(if !#run.take_step() { return #outcome::Overrun; })).unwrap_or_default()
    }

    /// The body of `can`.
    pub fn answer(&mut self) -> TokenStream {
        let (plan, input) = (self.plan, &self.plan.names.locals.input);
        let unless_finished = plan.unless_finished(Round::Input, quote!(false));
        if plan.is_contested(Round::Input) {
            let (context, hidden) = (plan.context_argument(), &plan.hidden);
            let run = plan.traced.then(|| quote!(&mut #hidden::Run::default()));
            return quote!(#unless_finished self.choose_in_each_region(#input, #context #run).has_rules());
        }
        if let Some(answer) = self.answer_in_one_match() {
            return answer;
        }
        let rounds = [true, false].map(|force| self.choose(Round::Input, force, Mode::Answer));
        quote!(#unless_finished #(#rounds)* false)
    }

    /// A small flat machine without data answers in a line a rule.
    fn answer_in_one_match(&mut self) -> Option<TokenStream> {
        let (plan, input) = (self.plan, &self.plan.names.locals.input);
        let is_simple = |rule: &Rule| {
            let is_whole = |pattern: &Pattern| pattern.cases.iter().all(|case| case.payload == Shape::Any);
            rule.source != ROOT
                && !rule.force
                && rule.pattern().is_some_and(is_whole)
                && !plan.guard_reads_bindings(rule)
        };
        let is_flat = plan.is_small() && plan.is_flat() && plan.layout.is_stored_as_state_enum(ROOT);
        if !is_flat || !plan.has_rules(Round::Input) || !plan.rules_of_round(Round::Input).all(is_simple) {
            return None;
        }
        let rules: Vec<_> = plan.rules_of_round(Round::Input).collect();
        let is_alike = |a: &&Rule, b: &&Rule| {
            a.source == b.source && a.fires() == b.fires() && a.is_unconditional() && b.is_unconditional()
        };
        let arms = rules.chunk_by(is_alike).map(|run| {
            let patterns = run.iter().filter_map(|rule| rule.pattern()).map(|pattern| plan.qualified(&pattern.erased));
            let state = plan.pattern(run[0].source, &[]);
            let test = self.test(run[0], false, None).into_iter();
            let fires = run[0].fires();
            quote!((#state, #(#patterns)|*) #(if #test)* => #fires,)
        });
        let (arms, state): (TokenStream, _) = (arms.collect(), self.place(Slot::Inside(ROOT)));
        Some(quote!(match (#state, #input) { #arms _ => false }))
    }

    /// A variant of the enum of rules: `StandingRule2`.
    pub fn rule_name(&mut self, id: RuleId, way: usize) -> TokenStream {
        let (plan, source) = (self.plan, self.plan.model.rules[id].source);
        let state = if source == ROOT { "" } else { &plan.model[source].name };
        let position = id - plan.model[source].rules.start + 1;
        let name = if way == 0 {
            format_ident!("{state}Rule{position}")
        } else {
            format_ident!("{state}Rule{position}Way{}", way + 1)
        };
        let rules = &plan.names.rule_enum;
        let path = quote!(#rules::#name);
        self.rule_names.insert((id, way), name);
        path
    }

    pub fn rule_enum(&self) -> Option<TokenStream> {
        let (name, variants) = (&self.plan.names.rule_enum, self.rule_names.values());
        let is_needed =
            [Round::Input, Round::Update, Round::Always].into_iter().any(|round| self.plan.is_contested(round));
        is_needed.then(|| quote!(#[derive(::core::clone::Clone, ::core::marker::Copy)] enum #name { #(#variants),* }))
    }
}
