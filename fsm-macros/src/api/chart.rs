//! The `CHART` constant.

use std::collections::BTreeSet;

use fsm_compiler::lower::{Credit, Moment, Program};
use fsm_compiler::model::{
    BranchId, Depth, Id, Initial, Kind, Pick, ROOT, Raise, Response, RuleId, RuleText, StateId, Target, Verb,
};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote};

use super::ids::is_flat;
use crate::report::Questions;
use crate::storage::Storage;
use crate::tokens::number;

/// The chart leaves the machine itself out.
fn index(state: StateId) -> Literal {
    number(state.index() - 1)
}

pub fn chart(storage: &Storage) -> TokenStream {
    let (model, vis, runtime) = (storage.model, storage.vis(), &storage.runtime.root);
    let (names, calls): (Vec<_>, Vec<_>) =
        model.ids().map(|it| (&model[it].name, state_calls(storage.program, it))).unzip();
    let states = if is_flat(model) && calls.iter().all(TokenStream::is_empty) {
        quote!(State::plain([#(#names),*]))
    } else {
        quote!([#(State::new(#names) #calls),*])
    };
    let rows: Vec<_> = model.rules.ids().map(|rule| rule_row(storage, rule)).collect();
    let rules = if !storage.is_small() && rows.iter().all(|row| matches!(row.form, Form::Go) && row.calls.is_empty()) {
        let rows = rows.iter().map(|row| &row.arguments);
        quote!(Rule::plain([#((#rows)),*]))
    } else {
        quote!([#(Rule::#rows),*])
    };
    let (name, own_calls, in_doubt) =
        (&model[ROOT].name, state_calls(storage.program, ROOT), storage.program.bindings_in_doubt());
    let is_plain = model[ROOT].hooks.iter().all(|hook| hook.raises.is_empty())
        && model[ROOT].initial.as_ref().is_none_or(|initial| initial.plain().is_some());
    let chart = match is_plain {
        true => quote!(Chart::new(#name, states, rules) #own_calls),
        false => quote!(Chart::of(State::new(#name) #own_calls, states, rules)),
    };
    let mut value = quote! {{
        use #runtime::chart::*;
        let states = &#states;
        let rules = &#rules;
        &#chart
    }};
    if !in_doubt.is_empty() {
        let names_bind = Questions::new(model, storage.runtime).all_bind(&in_doubt);
        value = quote!({ const __NAMES_BIND: bool = #names_bind; #value });
    }
    quote! {
        /// The states and rules as data, for diagrams and tools.
        #vis const CHART: &'static #runtime::Chart = #value;
    }
}

/// What follows `State::new(name)`.
fn state_calls(program: &Program, state: StateId) -> TokenStream {
    let this = &program.model[state];
    let mut calls = match this.kind {
        Kind::Region => quote!(.of_kind(Kind::Region)),
        Kind::Overlay => quote!(.of_kind(Kind::Overlay)),
        Kind::Final => quote!(.of_kind(Kind::Final)),
        Kind::State | Kind::Machine => TokenStream::new(),
    };
    calls.extend(this.parent.filter(|parent| *parent != ROOT).map(index).map(|parent| quote!(.inside(#parent))));
    calls.extend(this.initial.as_ref().map(initial_call));
    let [lock, cooldown] = [&this.lock, &this.cooldown].map(|time| time.iter().map(|time| &time.text));
    calls.extend(quote!(#(.locked_for(#lock))* #(.cooling_for(#cooldown))*));
    let [on_enter, on_exit] =
        [Moment::Enter, Moment::Exit].map(|moment| Vec::from_iter(program.raised_at(state, moment).map(|it| &it.text)));
    if !on_enter.is_empty() || !on_exit.is_empty() {
        calls.extend(quote!(.raising(&[#(#on_enter),*], &[#(#on_exit),*])));
    }
    calls
}

fn initial_call(initial: &Initial) -> TokenStream {
    if initial.scrutinee.is_none() {
        let states = Vec::from_iter(initial.arms.iter().flat_map(|arm| &arm.targets).copied().map(index));
        return if let [only] = &states[..] {
            quote!(.starting_at(#only))
        } else {
            quote!(.starting_at_all(&[#(#states),*]))
        };
    }
    let arms = initial.arms.iter().map(|arm| {
        let targets = arm.targets.iter().map(|&state| Target { state, history: None, otherwise: None });
        let targets = Vec::from_iter(targets.map(|target| (target, index(target.state).into_token_stream())));
        Row::new(&arm.text, Some(Verb::Go), &targets, &[])
    });
    let expression = initial.scrutinee_text();
    quote!(.starting_by(#expression, &[#(Branch::#arms),*]))
}

/// A state that has no variant of its own is named here if nowhere else, so that an editor can go to it from the rule.
fn target_index(storage: &Storage, state: StateId, written: &Ident) -> TokenStream {
    if (storage.model[state].children.is_empty() && storage.layout.variant(&[state]).is_some())
        || storage.ident(state) != written
    {
        return index(state).into_token_stream();
    }
    let ids = storage.id_type();
    quote!(#ids::#written as u16)
}

fn target(target: &Target, index: &dyn ToTokens) -> TokenStream {
    match target.history {
        None => quote!(Target::State(#index)),
        Some(Depth::Shallow) => quote!(Target::History(#index)),
        Some(Depth::Deep) => quote!(Target::DeepHistory(#index)),
    }
}

/// How one rule or branch is written down: all that follows `Rule::` or `Branch::`.
struct Row {
    form: Form,
    arguments: TokenStream,
    calls: TokenStream,
}

/// The function that takes a row's arguments.
enum Form {
    New,
    Go,
    Picking,
}

impl Row {
    /// Each target comes with its index.
    fn new(text: &RuleText, verb: Option<Verb>, targets: &[(Target, TokenStream)], raises: &[Raise]) -> Self {
        let effect = match verb {
            None => quote!(Stay),
            Some(Verb::Go) => quote!(Go),
            Some(Verb::Reenter) => quote!(Reenter),
            Some(Verb::Push) => quote!(Push),
            Some(Verb::Pop) => quote!(Pop),
        };
        let written = targets.iter().map(|(each, index)| target(each, index));
        let mut row = match (verb, targets) {
            (Some(Verb::Go), [(Target { history: None, .. }, index)]) => Self::of(text, Form::Go, index),
            _ => Self::of(text, Form::New, &quote!(Effect::#effect, &[#(#written),*])),
        };
        let elses = targets.iter().filter_map(|(it, _)| Some((target(it, &index(it.state)), index(it.otherwise?))));
        let (histories, elses): (Vec<_>, Vec<_>) = elses.unzip();
        row.calls.extend((!elses.is_empty()).then(|| quote!(.or_else(&[#((#histories, #elses)),*]))));
        let inputs = raises.iter().map(|raise| &raise.text);
        row.calls.extend((!raises.is_empty()).then(|| quote!(.raising(&[#(#inputs),*]))));
        row
    }

    /// With the arguments that follow its trigger or label.
    fn of(text: &RuleText, form: Form, rest: &TokenStream) -> Self {
        let (label, cond, guard) = (&text.trigger, text.cond.iter(), text.guard.iter());
        Self { form, arguments: quote!(#label, #rest), calls: quote!(#(.when_in(#cond))* #(.when(#guard))*) }
    }
}

impl ToTokens for Row {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { form, arguments, calls } = self;
        tokens.extend(match form {
            Form::New => quote!(new(#arguments) #calls),
            Form::Go => quote!(go(#arguments) #calls),
            Form::Picking => quote!(picking(#arguments) #calls),
        });
    }
}

/// The `text` is the rule's if that is plain.
fn branch_row(storage: &Storage, id: BranchId, text: &RuleText) -> Row {
    let (branch, names) = (&storage.model[id], &storage.model.source.branches[id].target_names);
    let targets = branch.transition.iter().flat_map(|transition| &transition.targets).zip(names);
    let targets = Vec::from_iter(targets.map(|(target, name)| (*target, target_index(storage, target.state, name))));
    Row::new(text, branch.transition.as_ref().map(|transition| transition.verb), &targets, &branch.raises)
}

fn rule_row(storage: &Storage, id: RuleId) -> Row {
    let (program, model, rule) = (storage.program, storage.model, &storage.model[id]);
    let mut row = match (&rule.pick, rule.only_branch(), &rule.response) {
        (Some(pick), ..) => {
            let pick = pick_value(pick, rule.picking_text());
            let branches = rule.branches.map(|branch| branch_row(storage, branch, &model[branch].text));
            Row::of(&rule.text, Form::Picking, &quote!(#pick, &[#(Branch::#branches),*]))
        }
        (_, Some(branch), _) => branch_row(storage, branch, &rule.text),
        (.., Response::Defer(_)) => Row::of(&rule.text, Form::New, &quote!(Effect::Defer, &[])),
        _ => Row::of(&rule.text, Form::New, &quote!(Effect::Ignore, &[])),
    };
    let source = if rule.source == ROOT { quote!(Rule::MACHINE) } else { index(rule.source).into_token_stream() };
    let (line, rest) = (number(model.source.rules[id].head.line()), &row.arguments);
    row.arguments = quote!(#line, #source, #rest);
    if program[id].changes() {
        let targets = rule.branches.flat_map(|branch| &model[branch].transition).flat_map(|it| &it.targets);
        let named = BTreeSet::from_iter(targets.map(|target| target.state));
        let entered = |credit| BTreeSet::from_iter(rule.branches.flat_map(|it| program.brings_about(it, credit)));
        let also = list(&|credit| entered(credit).difference(&named).copied().collect());
        row.calls.extend(also.map(|also| quote!(.also_entering(#also))));
        row.calls.extend(list(&|credit| program.mute_leaves(id, credit)).map(|mute| quote!(.mute_in(#mute))));
    }
    row
}

fn pick_value(pick: &Pick, code: &str) -> TokenStream {
    match pick {
        Pick::Match(_) => quote!(Pick::Match(#code)),
        Pick::Random(_) => quote!(Pick::Random(#code)),
        Pick::Best => quote!(Pick::Best),
    }
}

/// Some states, which may depend on whether the names in patterns bind. `None` if there are none.
fn list(states: &dyn Fn(Credit) -> Vec<StateId>) -> Option<TokenStream> {
    let (presumed, proven) = (states(Credit::Bindings), states(Credit::Nothing));
    let (if_bound, otherwise) = (presumed.iter().copied().map(index), proven.iter().copied().map(index));
    if presumed != proven {
        return Some(quote!(const { if __NAMES_BIND { [#(#if_bound),*].as_slice() } else { &[#(#otherwise),*] } }));
    }
    (!proven.is_empty()).then(|| quote!(&[#(#otherwise),*]))
}
