//! The `CHART` constant.

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use super::{Plan, number};
use crate::model::{Change, Entry, ROOT, Response, Rule, State, StateId};
use crate::syntax::{Kind, Verb, plain_name};

/// The chart leaves the machine itself out.
fn index(state: StateId) -> proc_macro2::Literal {
    number(state - 1)
}

impl Plan<'_> {
    pub fn chart(&self) -> TokenStream {
        let (model, vis, rt) = (self.model, self.vis, &self.rt);
        let (name, initial) = (&model[ROOT].name, model[ROOT].initial.map(index).into_iter());
        let is_plain = |state: &State| state.kind == Kind::State && state.lock.is_none();
        let names = model.states[1..].iter().map(|state| &state.name);
        let rows = model.ids().map(|state| self.state_row(state));
        let states = if self.is_flat() && model.states[1..].iter().all(is_plain) {
            quote!(State::plain([#(#names),*]))
        } else {
            quote!([#(#rows),*])
        };
        let rules = model.rules.iter().map(|rule| self.rule_row(rule));
        quote! {
            /// The states and rules as data, for diagrams and tools.
            #vis const CHART: &'static #rt::Chart = {
                use #rt::chart::*;
                let states = &#states;
                let rules = &[#(#rules),*];
                &Chart::new(#name, states, rules) #(.starting_at(#initial))*
            };
        }
    }

    /// A parent is named here if nowhere else, so that an editor can go to it from the rule.
    fn target_index(&self, state: StateId, written: &Ident) -> TokenStream {
        if self.model[state].children.is_empty() || self.model[state].ident != *written {
            return index(state).into_token_stream();
        }
        let id = self.written_id(written);
        quote!(#id as u16)
    }

    fn state_row(&self, state: StateId) -> TokenStream {
        let this = &self.model[state];
        let kind = match this.kind {
            Kind::Region => Some(quote!(.of_kind(Kind::Region))),
            Kind::Overlay => Some(quote!(.of_kind(Kind::Overlay))),
            Kind::Final => Some(quote!(.of_kind(Kind::Final))),
            Kind::State | Kind::Machine => None,
        };
        let name = &this.name;
        let parent = this.parent.filter(|parent| *parent != ROOT).map(index).into_iter();
        let initial = this.initial.map(index).into_iter();
        let lock = this.lock.iter().map(|time| time.written.text());
        quote!(State::new(#name) #kind #(.inside(#parent))* #(.starting_at(#initial))* #(.locked_for(#lock))*)
    }

    fn rule_row(&self, rule: &Rule) -> TokenStream {
        let decl = rule.decl;
        let named = rule.transition.as_ref().map_or(&[][..], |transition| &transition.named);
        let source = if rule.source == ROOT { quote!(Rule::MACHINE) } else { index(rule.source).into_token_stream() };
        let (line, trigger) = (number(decl.head.line()), decl.trigger_text());
        let destinations = decl.target.as_ref().map_or(&[][..], |target| &target.destinations);
        let mut row = match (decl.target.as_ref().map(|target| target.verb), named) {
            (Some(Verb::Go), [only]) if destinations[0].history.is_none() => {
                let target = self.target_index(*only, &destinations[0].name);
                quote!(Rule::go(#line, #source, #trigger, #target))
            }
            (verb, _) => {
                let effect = match (verb, &rule.response) {
                    (_, Response::Ignore) => quote!(Ignore),
                    (_, Response::Defer(_)) => quote!(Defer),
                    (None, _) => quote!(Stay),
                    (Some(Verb::Go), _) => quote!(Go),
                    (Some(Verb::Reenter), _) => quote!(Reenter),
                    (Some(Verb::Push), _) => quote!(Push),
                    (Some(Verb::Pop), _) => quote!(Pop),
                };
                let kinds = destinations.iter().map(|place| match place.history.as_ref().map(|history| history.deep) {
                    None => quote!(State),
                    Some(false) => quote!(History),
                    Some(true) => quote!(DeepHistory),
                });
                let targets =
                    named.iter().zip(destinations).map(|(state, place)| self.target_index(*state, &place.name));
                quote!(Rule::new(#line, #source, #trigger, Effect::#effect, &[#(Target::#kinds(#targets)),*]))
            }
        };
        let elses = named.iter().zip(destinations).filter_map(|(&state, place)| {
            let history = place.history.as_ref()?;
            let name = plain_name(history.otherwise.as_ref()?);
            let otherwise = index(self.model.inside(state).find(|inner| self.model[*inner].name == name)?);
            let (kind, state) = (if history.deep { quote!(DeepHistory) } else { quote!(History) }, index(state));
            Some(quote!((Target::#kind(#state), #otherwise)))
        });
        let elses: Vec<_> = elses.collect();
        row.extend((!elses.is_empty()).then(|| quote!(.or_else(&[#(#elses),*]))));
        row.extend(decl.cond.as_ref().map(|cond| cond.text()).map(|text| quote!(.when_in(#text))));
        row.extend(rule.guard().map(|guard| guard.text()).map(|text| quote!(.when(#text))));
        let Some(change) = rule.change() else { return row };
        let also: Vec<_> =
            self.brings_about(change).into_iter().filter(|state| !named.contains(state)).map(index).collect();
        let mute = rule.mute_in.iter().copied().map(index);
        row.extend((!also.is_empty()).then(|| quote!(.also_entering(&[#(#also),*]))));
        row.extend((!rule.mute_in.is_empty()).then(|| quote!(.mute_in(&[#(#mute),*]))));
        row
    }

    /// The states that a change may enter or resume.
    fn brings_about(&self, change: &Change) -> BTreeSet<StateId> {
        let (model, mut states) = (self.model, BTreeSet::new());
        model.visit_change(change, &mut |state, _| _ = states.insert(state));
        let Change::Pop(overlay) = change else { return states };
        let owner = model.parent(*overlay);
        let rules = model.rules_within(owner);
        let is_replacement = rules
            .iter()
            .any(|rule| matches!(rule.change(), Some(Change::Replace(scope)) if model.pushed(scope) == *overlay));
        let may_lie_under = |scope: &Entry| scope.state == owner && (is_replacement || model.pushed(scope) == *overlay);
        for rule in rules {
            if matches!(rule.change(), Some(Change::Push(scope)) if may_lie_under(scope)) {
                let covered = model.inside(owner).filter(|state| model.are_orthogonal(*state, rule.source));
                states.extend(covered.chain(model.live_leaves(rule).flat_map(|leaf| model.between(leaf, owner))));
            }
        }
        states
    }
}
