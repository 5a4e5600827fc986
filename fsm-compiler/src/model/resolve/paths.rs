//! What each state is called, and which state a path means.

use proc_macro2::Ident;
use quote::format_ident;

use super::Resolver;
use crate::diagnostics::{Origin, Place, list};
use crate::model::{Id, ROOT, StateId};
use crate::syntax::{self, LOST_PART, StatePath, plain_name};

/// How many paths a message shows.
const LISTED: usize = 8;

impl Resolver<'_, '_> {
    /// Gives a new state its Rust name, and its path.
    pub(super) fn name_state(&mut self, id: StateId, decl: &syntax::State, parent: StateId) -> (Ident, String) {
        let (model, name, origin) = (&self.model, plain_name(&decl.name), decl.mark.origin);
        let user = origin.nth_use().map_or(ROOT, |nth| model.uses[nth].user);
        let is_shared = self.texts[if user == ROOT { 0 } else { origin.0 }].homes.is_shared(&name);
        let (mut ident, path) = match if is_shared { parent } else { user } {
            ROOT => (decl.name.clone(), name.clone()),
            outer => (
                format_ident!("{}{name}", model[outer].name, span = decl.name.span()),
                format!("{}::{name}", model[outer].path),
            ),
        };
        let namesakes = self.states.entry(name.clone()).or_default();
        let is_around = |outer: &StateId| model[*outer].mark.origin == origin && namesakes.binary_search(outer).is_ok();
        // An earlier sibling of that name is the last of its namesakes that is not inside another.
        let has_sibling = namesakes.iter().rev().take_while(|it| **it > parent).any(|it| model.parent(*it) == parent);
        let refusal = if has_sibling {
            let help = match model[parent]
                .children
                .iter()
                .find(|it| model[**it].mark.origin != origin && namesakes.contains(it))
            {
                Some(_) => format!("rename this one, or add to the part's with `in {name} {{ … }}`"),
                None => "rename one: the children of a state differ in name".to_owned(),
            };
            Some((format!("the state `{name}` is declared twice"), help))
        } else if model.lineage(parent).any(|outer| is_around(&outer)) {
            Some((format!("the state `{name}` is declared twice, one inside the other"), "rename one".to_owned()))
        } else if let Some(other) = self.rust_names.get(&plain_name(&ident)) {
            Some((format!("`{path}` and `{}` are both `{ident}` in Rust", model[*other].path), "rename one".to_owned()))
        } else if ident == "ALL" {
            Some((
                format!("`{}StateId::ALL` is the list of all states", model[ROOT].name),
                "rename this state".to_owned(),
            ))
        } else {
            None
        };
        // Of two with one path, the first goes by it.
        namesakes.extend((!has_sibling && !model.lineage(parent).any(|outer| is_around(&outer))).then_some(id));
        if let Some((cause, help)) = refusal {
            self.broken::<()>(decl.place(), cause, help);
            ident = format_ident!("{ident}Again{}", id.index());
        }
        self.rust_names.insert(plain_name(&ident), id);
        (ident, path)
    }

    /// The state that a path means where it is written, which is in `site`.
    pub(super) fn state_named(&mut self, path: &StatePath, site: StateId) -> Option<StateId> {
        let (origin, first) = (path.place.origin, &path.segments[0]);
        let mut state = self.nearest(first, site, origin, path.segments.len() > 1)?;
        for segment in &path.segments[1..] {
            let named = self.namesakes(segment);
            let found = self.inside(state, named, &|it| self.model.is_within(self.model[it].mark.origin, origin));
            if found.is_empty() {
                let known =
                    self.model.inside(state).map(|it| plain_name(&self.declarations[it].name)).collect::<Vec<_>>();
                let help = self.diagnostics.suggest(&plain_name(segment), "states", known.iter().map(String::as_str));
                return self.unknown(
                    segment,
                    origin,
                    format!("there is no state `{segment}` in `{}`", self.model[state].path),
                    help,
                );
            }
            state = self.only(&found, segment, origin)?;
        }
        Some(state)
    }

    /// The state's Rust name, at the place where a path names it. An editor can go to the state from there.
    pub(super) fn mention(&self, state: StateId, path: &StatePath) -> Ident {
        let mut ident = self.model.source.states[state].ident.clone();
        ident.set_span(path.last().span());
        ident
    }

    fn namesakes(&self, name: &Ident) -> &[StateId] {
        self.states.get(&plain_name(name)).map_or(&[], Vec::as_slice)
    }

    /// Those of the `named` that lie inside a state and can be seen. A child wins over deeper ones.
    fn inside(&self, state: StateId, named: &[StateId], can_see: &dyn Fn(StateId) -> bool) -> Vec<StateId> {
        let range = named.partition_point(|it| *it <= state)..named.partition_point(|it| *it < self.model[state].end);
        let found = Vec::from_iter(named[range].iter().copied().filter(|it| can_see(*it)));
        found.iter().find(|it| self.model.parent(**it) == state).map_or(found.clone(), |child| vec![*child])
    }

    /// The first name of a path. Those of the text's own states come first, and then those of the parts around the site.
    fn nearest(&mut self, name: &Ident, site: StateId, origin: Origin, goes_on: bool) -> Option<StateId> {
        let (model, named, text) = (&self.model, self.namesakes(name), plain_name(name));
        let (itself, own_name) =
            origin.nth_use().map_or((ROOT, &model[ROOT].name), |nth| (model.uses[nth].user, &model.uses[nth].name));
        let search = |wanted: Origin| {
            let mut levels =
                model.lineage(site).map(|outer| self.inside(outer, named, &|it| model[it].mark.origin == wanted));
            levels.find(|found| !found.is_empty())
        };
        let mut found = search(origin);
        if found.is_none() && *own_name == text && (itself != ROOT || goes_on) {
            return Some(itself);
        } else if found.is_none() && *own_name == text && origin != Origin::CHART {
            let cause = format!("`{text}` stands for the whole machine here, and a rule can name only a state");
            return self.unknown(name, origin, cause, format!("use the part in a state, as in `state Main: {text};`"));
        } else if found.is_none() {
            let mut brought = Vec::from_iter(model.lineage(site).filter_map(|outer| self.declarations[outer].brought));
            brought.retain(|inner| model.is_within(*inner, origin));
            found = brought.into_iter().rev().find_map(search);
        }
        if let Some(found) = found {
            return self.only(&found, name, origin);
        }
        let can_see = |state: &StateId| {
            model.is_within(model[*state].mark.origin, origin) && !model[*state].name.starts_with("__")
        };
        let help = match Vec::from_iter(named.iter().copied().filter(can_see))[..] {
            [] if *own_name == text => "that is the machine; name one of its states".to_owned(),
            [] if text == "stay" => {
                "a rule that only acts has no `=>`; `stay` is for one branch among others".to_owned()
            }
            [] if goes_on && text.starts_with(&model[ROOT].name) && text.contains("State") => {
                format!("a state is written without its enum: remove `{text}::`")
            }
            [] => self.diagnostics.suggest(
                &text,
                "states",
                model.ids().filter(can_see).map(|state| model[state].path.as_str()),
            ),
            ref elsewhere => {
                format!("outside the state that uses a part, its states go by path: {}", self.paths(elsewhere))
            }
        };
        self.unknown(name, origin, format!("there is no state `{text}`"), help)
    }

    fn only(&mut self, found: &[StateId], name: &Ident, origin: Origin) -> Option<StateId> {
        if let [only] = found {
            return Some(*only);
        }
        let cause = format!("`{name}` could be any of {}", self.paths(found));
        self.broken(Place::from(name).within(origin), cause, "write one of these paths")
    }

    fn paths(&self, states: &[StateId]) -> String {
        let more = states.len().checked_sub(LISTED).filter(|more| *more > 0).map(|more| format!(", and {more} more"));
        list(states.iter().take(LISTED).map(|state| &self.model[*state].path)) + &more.unwrap_or_default()
    }

    fn unknown(&mut self, name: &Ident, origin: Origin, cause: String, help: String) -> Option<StateId> {
        if self.is_lost(&plain_name(name)) || self.is_lost(LOST_PART) {
            return None;
        }
        self.broken(Place::from(name).within(origin), cause, help)
    }
}
