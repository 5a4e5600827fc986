//! One whole round: an input, the `on update` rules or the `always` rules.
//!
//! Where only one rule can be chosen at a time, it fires on the spot, as in a hand-written `match`.
//! Where several regions can choose at once, all choose first, and then their rules fire in turn.

use fsm_compiler::lower::{Round, Test};
use fsm_compiler::model::pattern::Usage;
use fsm_compiler::model::{Ids, ROOT, RuleId, StateId};
use proc_macro2::TokenStream;
use quote::quote;

use super::choose::{Choosing, Mode, count_step, side_counter};
use super::fire::Firing;
use crate::body::{Body, Helpers};
use crate::storage::{Slot, Storage};
use crate::tokens::{number, some};

/// The attributes of what holds a round. A rule's code may never return, and the rest of the rule is then
/// unreachable. Hooks are functions of their own, and get none of this.
pub fn round_allows(storage: &Storage) -> TokenStream {
    let leaves_from_guard =
        storage.model.rules.values().any(|rule| rule.pattern().is_some_and(|it| it.is_read_by_guard))
            || storage.model.source.rules.values().any(|rule| rule.pattern.as_ref().is_some_and(|it| it.has_reference));
    let diverging = leaves_from_guard.then(|| quote!(, clippy::diverging_sub_expression));
    quote!(#[allow(unreachable_code #diverging)])
}

/// The body of a function that takes one step and returns its outcome. Only states in the `window` can be active.
pub fn round(body: &mut Body, round: Round, window: Option<Ids<StateId>>) -> TokenStream {
    let (storage, outcome) = (body.storage, &body.storage.runtime.outcome);
    let unless_finished = unless_finished(storage, round, &quote!(#outcome::Ignored)).filter(|_| round == Round::Input);
    if storage.program.is_contested(round) {
        let rest = choose_then_fire(body, round);
        return quote!(#unless_finished #rest);
    }
    let mut choosing = Choosing::new(storage, round, Mode::Fire { bound: binds_once(storage, round) });
    choosing.window = window;
    let (passes, refusal, input) = (choosing.write(body), choosing.refusal(), &storage.names.locals.input);
    let run = (round == Round::Input && !storage.program.keepers.is_empty()).then(|| body.path(Slot::Run)).into_iter();
    quote!(#unless_finished #passes #(#run.hand_back(#input);)* #refusal)
}

/// Whether the `match` can borrow the states mutably, which it cannot if a test asks the whole machine.
fn binds_once(storage: &Storage, round: Round) -> bool {
    let (program, model) = (storage.program, storage.model);
    let is_local =
        |test: &Test| matches!(test, Test::Guard(_)) || matches!(test, Test::Unlocked(locks) if !locks.elsewhere);
    model.states.values().all(|state| state.memory.is_none())
        && program.order(round).rules().all(|rule| {
            program[rule].tests.iter().all(is_local)
                && program[rule].rests_in.is_empty()
                && Firing { rule, at: model[rule].source }.can_be_bound(storage)
        })
}

/// Leaves a finished machine alone, where it could otherwise still have a rule for the round.
fn unless_finished(storage: &Storage, round: Round, result: &TokenStream) -> Option<TokenStream> {
    let model = storage.model;
    let is_exposed = || storage.program.order(round).rules().any(|rule| model.is_always_active(model[rule].source));
    (model.done(ROOT).is_some() && is_exposed()).then(|| quote!(if self.is_finished() { return #result; }))
}

fn chosen_type(storage: &Storage) -> TokenStream {
    let (hidden, rules, width) = (&storage.runtime.hidden, &storage.names.rule_enum, number(storage.model.width(ROOT)));
    quote!(#hidden::Chosen<#rules, #width>)
}

/// Declares and fills `chosen`.
fn choose_in_every_region(body: &mut Body, round: Round) -> TokenStream {
    let (storage, chosen) = (body.storage, &body.storage.names.locals.chosen);
    let (hidden, ty, passes) =
        (&storage.runtime.hidden, chosen_type(storage), Choosing::new(storage, round, Mode::Note).write(body));
    quote!(let mut #chosen: #ty = #hidden::Chosen::NOTHING; #passes)
}

/// The method that chooses for an input, which `handle` and `can` share if regions contest inputs.
pub fn chooser<'p>(helpers: &'p Helpers<'p>) -> Option<TokenStream> {
    let (storage, body) = (helpers.storage, &mut helpers.method(false));
    let code = storage.program.is_contested(Round::Input).then(|| choose_in_every_region(body, Round::Input))?;
    let (input, chosen, inputs) = (&storage.names.locals.input, &storage.names.locals.chosen, storage.input_type());
    let (generics, context, ty) = (storage.generics(), body.context_parameter(), chosen_type(storage));
    let run = storage.program.is_traced().then(|| storage.run_parameter());
    Some(quote! {
        #[inline]
        fn __choose_in_each_region #generics(&self, #input: &#inputs, #context #run) -> #ty { #code #chosen }
    })
}

fn choose_then_fire(body: &mut Body, round: Round) -> TokenStream {
    let (storage, program, outcome) = (body.storage, body.storage.program, &body.storage.runtime.outcome);
    let (input, chosen) = (&storage.names.locals.input, &storage.names.locals.chosen);
    let (choosing, unchosen) = if round == Round::Input {
        let (context, run) = (body.context_argument(), program.is_traced().then(|| body.path(Slot::Run)));
        let keeps = (!program.keepers.is_empty()).then(|| body.path(Slot::Run));
        let unchosen = keeps.map_or_else(|| quote!(#chosen.refusal()), |run| quote!(#chosen.leave(#input, #run)));
        (quote!(let #chosen = self.__choose_in_each_region(&#input, #context #run);), unchosen)
    } else {
        (choose_in_every_region(body, round), quote!(#outcome::Ignored))
    };
    let rules = storage.model.rules.ids().filter(|rule| program[*rule].round == round && program[*rule].fires());
    let binds = rules.clone().any(|rule| storage.model[rule].pattern().is_some_and(|pattern| pattern.binds()));
    let hold = binds.then(|| some(input)).into_iter();
    let arms: TokenStream = rules.map(|rule| firing_arm(body, rule)).collect();
    let (count_step, unless_finished) =
        (count_step(body, round), unless_finished(storage, round, &quote!(#outcome::Ignored)));
    quote! {
        #choosing
        if !#chosen.has_rules() { return #unchosen; }
        #count_step
        #(let mut #input = #hold;)*
        #chosen.fire_each(|rule| { #unless_finished match rule { #arms _ => {} } #outcome::Ignored })
    }
}

fn firing_arm(body: &mut Body, rule: RuleId) -> TokenStream {
    let (storage, model, input) = (body.storage, body.storage.model, &body.storage.names.locals.input);
    let (rules, variant, source) =
        (&storage.names.rule_enum, storage.names.rule_variant(rule), &model.source.rules[rule]);
    let (allows, fire) = (&source.allows, Firing { rule, at: model[rule].source }.write(body, false));
    let Some((pattern, written)) = model[rule].pattern().filter(|it| it.binds()).zip(source.pattern.as_ref()) else {
        return quote!(#allows #rules::#variant => { #fire });
    };
    let held = match (storage.program.binds_in_place[rule], pattern.mutates) {
        (false, _) => quote!(#input.take()),
        (true, false) => quote!(*&#input),
        (true, true) => quote!(*&mut #input),
    };
    let pattern = some(&written.binding(Usage { guard: false, firing: true }));
    match side_counter(storage, rule, Mode::Note) {
        None => quote!(#allows #rules::#variant => if let #pattern = #held { #fire },),
        Some(side) => quote! {
            #allows #rules::#variant(mut #side) => match #held { #pattern if { #side -= 1; #side == 0 } => { #fire } _ => {} },
        },
    }
}

/// The body of `can`.
pub fn answer(body: &mut Body) -> TokenStream {
    let (storage, input) = (body.storage, &body.storage.names.locals.input);
    let unless_finished = unless_finished(storage, Round::Input, &quote!(false));
    if !storage.program.is_contested(Round::Input) {
        let passes = Choosing::new(storage, Round::Input, Mode::Answer).write(body);
        return quote!(#unless_finished #passes false);
    }
    let (context, hidden) = (body.context_argument(), &storage.runtime.hidden);
    let run = storage.program.is_traced().then(|| quote!(&mut #hidden::Run::default()));
    quote!(#unless_finished self.__choose_in_each_region(#input, #context #run).has_rules())
}

/// The enum of the rules that are chosen before they fire.
pub fn rule_enum(storage: &Storage) -> Option<TokenStream> {
    let (program, name) = (storage.program, &storage.names.rule_enum);
    let rounds: Vec<_> =
        Round::ALL.into_iter().filter(|round| *round != Round::Timer && program.is_contested(*round)).collect();
    let rules =
        storage.model.rules.ids().filter(|rule| rounds.contains(&program[*rule].round) && program[*rule].fires());
    let variants = rules.map(|rule| {
        let (variant, side) =
            (storage.names.rule_variant(rule), side_counter(storage, rule, Mode::Note).map(|_| quote!((usize))));
        quote!(#variant #side)
    });
    (!rounds.is_empty())
        .then(|| quote!(#[derive(::core::clone::Clone, ::core::marker::Copy)] enum #name { #(#variants),* }))
}
