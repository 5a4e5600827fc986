//! `self.is`, `self.time_in` and `self.cooldown_left` become fields of one variable.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};

use super::Resolver;
use super::code::Site;
use crate::diagnostics::Place;
use crate::model::names::snake_case;
use crate::model::{Cond, Query, ROOT, StateId};
use crate::syntax::queries::{self, Asked, Stray};
use crate::syntax::{Rust, StatePath};

impl Resolver<'_, '_> {
    /// The code's tokens with each query replaced, and those queries.
    pub(super) fn answer_queries(&mut self, written: &Rust, site: Site) -> (TokenStream, Vec<(Query, Place)>) {
        let mut asked = Vec::new();
        if !written.mentions("self") {
            return (written.tokens.clone(), asked);
        }
        let mut answers = Vec::new();
        for (query, place) in queries::read(written, self.diagnostics) {
            let mut own = Vec::new();
            let answer = query.ok().and_then(|query| self.answer(query, place.start, site, &mut own));
            answers.push(answer.unwrap_or_else(|| self.diagnostics.last_error().into_token_stream()));
            asked.extend(own.into_iter().map(|query| (query, place.within(site.origin))));
        }
        let mut answers = answers.into_iter();
        (queries::replace(&written.tokens, &mut |_, _, _| answers.next().unwrap_or_default()), asked)
    }

    /// The error for a word of the language that Rust has no place for.
    pub(super) fn refuse_stray(&mut self, written: &Rust) -> Option<TokenStream> {
        let error = match queries::stray(written)? {
            Stray::Raise(place) => self.diagnostics.error(
                place,
                "`raise` cannot stand inside a block: the chart must show it",
                "write it after the block. To raise only sometimes, pick a branch:\n\
                 `=> match condition { true => stay raise Input, false => stay }`",
            ),
            Stray::Time(span) => self.diagnostics.error(
                span,
                "Rust code has no time literals",
                "write it like `Duration::from_millis(200)`",
            ),
            Stray::Machine(span) => self.diagnostics.error(
                span,
                "`self` answers only `is(…)`, `time_in(…)` and `cooldown_left(…)`",
                "data goes by the name of its state or of the machine, as in `hero.lives`",
            ),
        };
        self.model.is_whole = false;
        Some(quote!(#error))
    }

    fn answer(&mut self, asked: Asked, at: Span, site: Site, own: &mut Vec<Query>) -> Option<TokenStream> {
        let mentions = &mut Vec::new();
        let mut state = |resolver: &mut Self, mut path: StatePath| {
            path.place.origin = site.origin;
            resolver.mentioned(&path, site.state, mentions).map(|state| (state, path))
        };
        let answer = match asked {
            Asked::Is(mut cond) => {
                cond.names_mut().into_iter().for_each(|path| path.place.origin = site.origin);
                let cond = self.cond(&cond, site.state, mentions)?;
                self.test(&cond, at, own)
            }
            Asked::TimeIn(path) => {
                let state = if self.names_the_machine(&path, site) { ROOT } else { state(self, path)?.0 };
                self.model.states[state].is_timed = true;
                self.field_for(Query::TimeIn(state), at, own)
            }
            Asked::CooldownLeft(path) => {
                let (state, path) = state(self, path)?;
                self.check_cooldown(state, &path)?;
                self.field_for(Query::CooldownLeft(state), at, own)
            }
        };
        self.model.source.claimed.append(mentions);
        Some(answer)
    }

    /// Also by the name of the machine's own part.
    fn names_the_machine(&self, path: &StatePath, site: Site) -> bool {
        let own = site.origin.nth_use().map(|nth| &self.model.uses[nth]);
        let (user, name) = own.map_or((ROOT, &self.model[ROOT].name), |it| (it.user, &it.name));
        user == ROOT && path.to_string() == *name && !self.states.contains_key(name)
    }

    fn check_cooldown(&mut self, state: StateId, path: &StatePath) -> Option<()> {
        if self.declarations[state].cooldown.is_some() || self.is_stand_in || self.is_lost("cooldown") {
            return Some(());
        }
        self.broken(path.place, format!("`{path}` has no cooldown"), format!("write `cooldown 2s;` in `{path}`"))
    }

    fn test(&mut self, cond: &Cond, at: Span, own: &mut Vec<Query>) -> TokenStream {
        let mut each = |parts: &[Cond]| Vec::from_iter(parts.iter().map(|part| self.test(part, at, own)));
        match cond {
            Cond::All(parts) => [each(parts)].map(|parts| quote!((#(#parts)&&*))).into_iter().collect(),
            Cond::Any(parts) => [each(parts)].map(|parts| quote!((#(#parts)||*))).into_iter().collect(),
            Cond::Not(inner) => [self.test(inner, at, own)].map(|inner| quote!((!#inner))).into_iter().collect(),
            Cond::In(state) => self.field_for(Query::Is(*state), at, own),
        }
    }

    /// It stands `at` the user's token, where rustc then points if the type does not fit.
    fn field_for(&mut self, query: Query, at: Span, own: &mut Vec<Query>) -> TokenStream {
        let prefix = match query {
            Query::Is(_) => "is",
            Query::TimeIn(_) => "time_in",
            Query::CooldownLeft(_) => "cooldown_of",
        };
        let mut name = format!("{prefix}_{}", snake_case(&self.model[query.state()].name));
        let answers = &mut self.model.source.names.answers;
        if self.model.queries.insert(query) {
            while answers.values().any(|other| *other == name) {
                name.push('_');
            }
            answers.insert(query, Ident::new(&name, Span::call_site()));
        }
        own.push(query);
        let span = Span::call_site().located_at(at);
        let (variable, field) = (Ident::new(Query::VARIABLE, span), Ident::new(&answers[&query].to_string(), span));
        quote!(#variable.#field)
    }
}
