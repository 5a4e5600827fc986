//! One whole round: an input, the `on update` rules or the `always` rules.
//!
//! A rule fires on the spot, as in a hand-written `match`, unless another region may choose with it.

use fsm_compiler::lower::Round;
use fsm_compiler::model::{ROOT, RuleId, StateId};
use proc_macro2::TokenStream;
use quote::quote;

use super::ask::asking;
use super::borrowed::storing;
use super::choose::{Choosing, Mode};
use super::driven::lent_context;
use super::pick::Picking;
use super::tests::can_be_bound;
use crate::body::Body;
use crate::storage::{Slot, Storage};
use crate::tokens::Runtime;

/// The attributes of what holds a round. A rule's code may never return, and the rest of the rule is then
/// unreachable. Hooks are functions of their own, and get none of this.
pub fn round_allows(storage: &Storage) -> TokenStream {
    let leaves_from_guard =
        storage.model.rules.values().any(|rule| rule.pattern().is_some_and(|it| it.is_read_by_guard))
            || storage.model.source.rules.values().any(|rule| rule.pattern.as_ref().is_some_and(|it| it.has_reference));
    let diverging = leaves_from_guard.then(|| quote!(, clippy::diverging_sub_expression));
    quote!(#[allow(unreachable_code #diverging)])
}

/// Which inputs a round is written for.
#[derive(Clone, Copy, PartialEq)]
pub enum Inputs {
    /// Those of `handle`, which itself keeps them. It offers the kept ones after a change, as `update` does.
    Own,
    /// Any that the runtime lends. The round tells it what has become of each.
    Lent,
    /// The same, but only kept ones, so that the rules that cannot match them are left out.
    Kept,
}

impl Inputs {
    pub fn may_reach(self, storage: &Storage, rule: RuleId) -> bool {
        self != Self::Kept || storage.program.hears_kept[rule]
    }

    /// The outcome of a step whose input a `defer` item keeps. The item may be one of several.
    pub fn keep(self, body: &mut Body, item: &TokenStream, is_for_fixed_time: bool) -> TokenStream {
        let (hidden, input) = (&body.storage.runtime.hidden, &body.storage.names.locals.input);
        let keep = if self != Self::Own {
            let run = body.path(Slot::Run);
            quote!(#run.defer(#item, #input))
        } else if is_for_fixed_time {
            let kept = body.path(Slot::Kept);
            quote!(#kept.keep(&Self::__DEFER_ITEMS, #item, #input))
        } else {
            let context = lent_context(body);
            quote!(#hidden::keep(self, #item, #input, #context))
        };
        let outcome = &body.storage.runtime.outcome;
        storing(body.storage, keep, &quote!(#outcome::Ignored))
    }

    /// The outcome of a step in which one or more of these rules have changed a state.
    pub fn changed(self, body: &mut Body, rules: &[RuleId]) -> TokenStream {
        let (program, Runtime { hidden, outcome, .. }) = (body.storage.program, body.storage.runtime);
        if self == Self::Own
            && let Some(rule) = rules.iter().find(|rule| program.wakes_kept_inputs(**rule))
        {
            let go_on = if program[*rule].round == Round::Update { quote!(changed_in_update) } else { quote!(changed) };
            let context = lent_context(body);
            return quote!(#hidden::#go_on(self, #context));
        }
        quote!(#outcome::Changed)
    }
}

/// The body of a function that takes one step without an input, and returns its outcome.
pub fn round(body: &mut Body, round: Round) -> TokenStream {
    let bound = binds_once(body.storage, round);
    round_in(body, &Choosing::new(body.storage, round, Mode::Fire { bound }, Inputs::Lent))
}

/// The same for any choosing.
pub fn round_in<'p>(body: &mut Body<'p>, choosing: &Choosing<'p>) -> TokenStream {
    let (storage, outcome, round, inputs) =
        (body.storage, &body.storage.runtime.outcome, choosing.round, choosing.inputs);
    let unless_finished = unless_finished(storage, round, &quote!(#outcome::Ignored)).filter(|_| round == Round::Input);

    let (notes, passes, refusal) =
        (choosing.contest.declare(), asking(body, &mut |body| choosing.write(body)), choosing.refusal());
    let (conclusion, input) = (choosing.contest.conclude(body, &refusal), &storage.names.locals.input);
    let hands_back = round == Round::Input && inputs != Inputs::Own && !storage.program.keepers.is_empty();
    let run = hands_back.then(|| body.path(Slot::Run));
    let hand_back = run.map(|run| storing(storage, quote!(#run.hand_back(#input);), &TokenStream::new()));
    let locals = body.declare_locals();
    quote!(#unless_finished #locals #notes #passes #conclusion #hand_back #refusal)
}

/// Whether the `match` can borrow the states mutably, which it cannot if a rule looks at them afresh.
pub fn binds_once(storage: &Storage, round: Round) -> bool {
    let (program, model, layout) = (storage.program, storage.model, &storage.layout);
    let can_be_bound_in = |rule: RuleId, at: StateId| {
        can_be_bound(storage, rule, at) && (program.is_contested[rule] || Picking { rule, at }.can_be_bound(storage))
    };
    !layout.fields(ROOT).contains(&Slot::History)
        && program.order(round).rules().all(|rule| match model[rule].source {
            source if layout.is_flattened(source) && layout.is_in_flat(source) => {
                layout.variants_of(source).iter().all(|variant| can_be_bound_in(rule, variant.top()))
            }
            source => can_be_bound_in(rule, source),
        })
}

/// Leaves a finished machine alone, where it could otherwise still have a rule for the round.
pub fn unless_finished(storage: &Storage, round: Round, result: &TokenStream) -> Option<TokenStream> {
    let model = storage.model;
    let is_exposed = || storage.program.order(round).rules().any(|rule| model.is_always_active(model[rule].source));
    (model.done(ROOT).is_some() && is_exposed()).then(|| quote!(if self.is_finished() { return #result; }))
}

/// Each round of `always` rules that fires is a step of settling.
pub fn count_step(body: &mut Body, round: Round) -> Option<TokenStream> {
    let outcome = &body.storage.runtime.outcome;
    (round == Round::Always)
        .then(|| body.path(Slot::Run))
        .map(|run| quote!(if !#run.take_step() { return #outcome::Overrun; }))
}

/// The body of `can`.
pub fn answer(body: &mut Body) -> TokenStream {
    let unless_finished = unless_finished(body.storage, Round::Input, &quote!(false));
    let passes =
        asking(body, &mut |body| Choosing::new(body.storage, Round::Input, Mode::Answer, Inputs::Lent).write(body));
    let locals = body.declare_locals();
    quote!(#unless_finished #locals #passes false)
}
