//! The `CHART` constant.

use fsm_compiler::lower::{Credit, Effect};
use fsm_compiler::model::{Depth, Id, Kind, Model, ROOT, RuleId, State, StateId, Target, Verb};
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
    let (name, initial) =
        (&model[ROOT].name, model[ROOT].initial.as_ref().and_then(|it| it.plain()).map(index).into_iter());
    let is_plain = |state: &State| state.kind == Kind::State && state.lock.is_none();
    let (names, rows) = (model.ids().map(|state| &model[state].name), model.ids().map(|state| state_row(model, state)));
    let states = if is_flat(model) && model.states.values().skip(1).all(is_plain) {
        quote!(State::plain([#(#names),*]))
    } else {
        quote!([#(#rows),*])
    };
    let rows: Vec<_> = model.rules.ids().map(|rule| rule_row(storage, rule)).collect();
    let rules = if !storage.is_small() && rows.iter().all(|row| row.is_go && row.more.is_empty()) {
        let rows = rows.iter().map(|row| &row.arguments);
        quote!(Rule::plain([#((#rows)),*]))
    } else {
        let rows = rows.iter().map(|Row { is_go, arguments, more }| match is_go {
            true => quote!(Rule::go(#arguments) #more),
            false => quote!(Rule::new(#arguments) #more),
        });
        quote!([#(#rows),*])
    };
    let in_doubt = storage.program.bindings_in_doubt();
    let mut value = quote! {{
        use #runtime::chart::*;
        let states = &#states;
        let rules = &#rules;
        &Chart::new(#name, states, rules) #(.starting_at(#initial))*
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

fn state_row(model: &Model, state: StateId) -> TokenStream {
    let this = &model[state];
    let kind = match this.kind {
        Kind::Region => Some(quote!(.of_kind(Kind::Region))),
        Kind::Overlay => Some(quote!(.of_kind(Kind::Overlay))),
        Kind::Final => Some(quote!(.of_kind(Kind::Final))),
        Kind::State | Kind::Machine => None,
    };
    let (name, parent) = (&this.name, this.parent.filter(|parent| *parent != ROOT).map(index).into_iter());
    let (initial, lock) = (
        this.initial.as_ref().and_then(|it| it.plain()).map(index).into_iter(),
        this.lock.iter().map(|time| &time.text),
    );
    quote!(State::new(#name) #kind #(.inside(#parent))* #(.starting_at(#initial))* #(.locked_for(#lock))*)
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

/// How one rule is written down.
struct Row {
    /// Whether the arguments are those of `Rule::go`, or else of `Rule::new`.
    is_go: bool,
    arguments: TokenStream,
    /// The calls that follow.
    more: TokenStream,
}

fn rule_row(storage: &Storage, id: RuleId) -> Row {
    let (program, rule, written) = (storage.program, &storage.model[id], &storage.model.source.rules[id]);
    let (first, branches) = (rule.only_branch(), &storage.model.source.branches);
    let (verb, targets) = first
        .and_then(|it| storage.model[it].transition.as_ref())
        .map_or((None, &[][..]), |it| (Some(it.verb), &it.targets));
    let indices: Vec<_> = targets
        .iter()
        .zip(first.iter().flat_map(|it| &branches[*it].target_names))
        .map(|(it, name)| target_index(storage, it.state, name))
        .collect();
    let source = if rule.source == ROOT { quote!(Rule::MACHINE) } else { index(rule.source).into_token_stream() };
    let (line, trigger) = (number(written.head.line()), &rule.text.trigger);
    let is_go = matches!((verb, targets), (Some(Verb::Go), [Target { history: None, .. }]));
    let arguments = if is_go {
        quote!(#line, #source, #trigger, #(#indices)*)
    } else {
        let effect = match (&program[id].effect, verb) {
            (Effect::Ignore, _) => quote!(Ignore),
            (Effect::Keep, _) => quote!(Defer),
            (_, None) => quote!(Stay),
            (_, Some(Verb::Go)) => quote!(Go),
            (_, Some(Verb::Reenter)) => quote!(Reenter),
            (_, Some(Verb::Push)) => quote!(Push),
            (_, Some(Verb::Pop)) => quote!(Pop),
        };
        let targets = targets.iter().zip(&indices).map(|(each, index)| target(each, index));
        quote!(#line, #source, #trigger, Effect::#effect, &[#(#targets),*])
    };
    let mut more = TokenStream::from_iter(rule.text.cond.as_ref().map(|text| quote!(.when_in(#text))));
    more.extend(rule.text.guard.as_ref().map(|text| quote!(.when(#text))));
    let elses = targets.iter().filter_map(|each| Some((target(each, &index(each.state)), index(each.otherwise?))));
    let (histories, elses): (Vec<_>, Vec<_>) = elses.unzip();
    more.extend((!elses.is_empty()).then(|| quote!(.or_else(&[#((#histories, #elses)),*]))));
    if program[id].changes() {
        let is_unnamed = |state: &StateId| targets.iter().all(|target| target.state != *state);
        let also =
            list(&|credit| rule.branches.flat_map(|it| program.brings_about(it, credit)).filter(is_unnamed).collect());
        more.extend(also.map(|also| quote!(.also_entering(#also))));
        more.extend(list(&|credit| program.mute_leaves(id, credit)).map(|mute| quote!(.mute_in(#mute))));
    }
    Row { is_go, arguments, more }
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
