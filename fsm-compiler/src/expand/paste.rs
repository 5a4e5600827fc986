//! Puts each part into the state that uses it.

use std::collections::{BTreeSet, HashMap};
use std::mem::take;

use proc_macro2::{Ident, Span};

use super::constants::Items;
use super::localize::Surroundings;
use super::scope::Scope;
use super::{Part, PartText, extend, localize, serde_attrs, stand_in, values};
use crate::diagnostics::{Diagnostics, Origin, Usage};
use crate::syntax::{
    self, Chart, Conditions, Field, Homes, Inputs, Kind, LOST_PART, MAX_DEPTH, MAX_STATES, PartPath, Rust, State, Use,
    plain_name,
};

/// Parts that use parts multiply, so a short chart could come to any size.
const MAX_TOKENS: usize = 1_000_000;

/// A machine with its parts in place.
pub struct Expanded {
    pub chart: Chart,
    /// By origin.
    pub texts: Vec<Text>,
    pub items: Items,
    /// Whether it only stands in for the users of a part.
    pub is_stand_in: bool,
}

/// What holds for all that has one origin.
#[derive(Default)]
pub struct Text {
    /// The part's name and id.
    pub part: Option<(Ident, u64)>,
    /// The name and the text of each value that the use gives.
    pub values: Vec<(String, String)>,
    /// The origin of the use.
    pub outer: Origin,
    /// What its code calls the context.
    pub context: Option<Ident>,
    /// Whether it gives the using state fields.
    pub has_data: bool,
    pub homes: Homes,
    pub scope: Scope,
}

/// The text whose states are being gone through.
struct Reading<'r> {
    origin: Origin,
    paths: &'r [PartPath],
    parts: &'r [&'r PartText],
    /// The use in the chart's own text that it has come by.
    used_at: Option<Span>,
}

pub(super) struct Pasting<'p> {
    parts: HashMap<u64, &'p PartText>,
    sink: &'p mut Diagnostics,
    texts: Vec<Text>,
    items: Items,
    /// The machine's name, generic parameters and lost names, and whether it has a context.
    machine: String,
    parameters: Vec<String>,
    lost: Option<BTreeSet<String>>,
    has_context: bool,
    /// `None` for a stand-in, whose clock is not known yet.
    counts_ticks: Option<bool>,
    /// Whether its inputs are an enum of the user's.
    has_open_inputs: bool,
}

/// Whether the chart stays within the limits, which can be told before anything is pasted.
pub(super) fn fits(chart: &Chart, parts: &[&PartText], sink: &mut Diagnostics) -> bool {
    let (mut states, mut size) = (chart.states, 0);
    for (path, part) in chart.uses.iter().zip(parts) {
        (states, size) = (states + part.states, size + part.size);
        let cause = match () {
            () if states > MAX_STATES => {
                format!("a machine may have 10,000 states, and with this part there are {states}")
            }
            () if size > MAX_TOKENS => {
                "the parts of a machine may come to a million tokens, and this is past that".to_owned()
            }
            () => continue,
        };
        sink.error(path.place, cause, "split it into several machines");
        return false;
    }
    true
}

impl<'p> Pasting<'p> {
    pub fn new(given: &'p [Part], sink: &'p mut Diagnostics) -> Self {
        let parts = given.iter().flat_map(Part::texts).map(|text| (text.id, text)).collect();
        let (texts, items, machine, parameters, lost, has_context, counts_ticks, has_open_inputs) = Default::default();
        Self { parts, sink, texts, items, machine, parameters, lost, has_context, counts_ticks, has_open_inputs }
    }

    /// `parts` has one for each use. `None` if the states then nest too deep.
    pub fn chart(mut self, mut chart: Chart, parts: &[&PartText]) -> Option<Expanded> {
        let is_stand_in = chart.root.kind != Kind::Machine;
        let generics = &chart.settings.generics;
        self.parameters.extend(generics.type_params().map(|it| plain_name(&it.ident)));
        self.parameters.extend(generics.const_params().map(|it| plain_name(&it.ident)));
        (self.machine, self.lost) = (plain_name(&chart.root.name), chart.lost.take());
        self.has_context = is_stand_in || chart.settings.context.is_some() || self.is_lost("context");
        self.counts_ticks = (!is_stand_in).then_some(chart.settings.ticks.is_some());
        self.has_open_inputs = matches!(chart.settings.inputs, Some(Inputs::Existing(_)));
        let context = chart.settings.context.as_ref().map(|context| context.name.clone());
        let scope = Scope::new(&self.machine, Origin::CHART, Vec::new(), &self.parameters);
        self.texts.push(Text { context, homes: take(&mut chart.homes), scope, ..Text::default() });
        if is_stand_in {
            let values = stand_in::constants(&mut chart.root);
            self.texts[0].scope = self.localize(&mut chart, Origin::CHART, Origin::CHART, values, None);
        }
        self.state(&mut chart.root, &Reading { origin: Origin::CHART, paths: &chart.uses, parts, used_at: None });
        if let Some(state) = too_deep(&chart.root, 0) {
            let cause = format!("states may nest {MAX_DEPTH} deep, and `{}` is deeper", state.name);
            self.sink.error(state.place(), cause, "split it into several machines");
            return None;
        } else if is_stand_in {
            stand_in::surround(&mut chart, self.sink);
        } else if chart.root.children.is_empty() {
            if self.lost.is_none() {
                self.sink.error(&chart.root.name, "a machine needs a state", "add one, such as `state Idle;`");
            }
            self.lost.get_or_insert_default();
            chart.root.children.push(State::empty(Kind::State, Ident::new("Missing", Span::call_site())));
        }
        serde_attrs::drop_unread(&mut chart.root);
        let Self { texts, items, lost, .. } = self;
        Some(Expanded { chart: Chart { lost, ..chart }, texts, items, is_stand_in })
    }

    fn is_lost(&self, name: &str) -> bool {
        self.lost.as_ref().is_some_and(|lost| lost.contains(name))
    }

    fn state(&mut self, state: &mut State, reading: &Reading) {
        self.written_inside(state, reading);
        if let Some(used) = state.part.take() {
            self.paste(state, used, reading);
        }
        let is_part_lost = self.is_lost(LOST_PART);
        if !extend::apply(state, reading.origin, is_part_lost, self.sink) {
            self.lost.get_or_insert_default().insert(LOST_PART.to_owned());
        }
    }

    /// The states in the braces, and in those of each `in`.
    fn written_inside(&mut self, state: &mut State, reading: &Reading) {
        state.children.iter_mut().for_each(|child| self.state(child, reading));
        state.extensions.iter_mut().for_each(|extension| self.written_inside(&mut extension.body, reading));
    }

    fn paste(&mut self, user: &mut State, used: Use, outer: &Reading) {
        let (text, place) = (outer.parts[used.nth], outer.paths[used.nth].place.within(outer.origin));
        // Its mistakes have been shown at its declaration.
        let mut muted = Diagnostics::default();
        let part = syntax::parse(text.tokens.clone(), &mut Conditions::default(), &mut muted);
        let parts = Vec::from_iter(text.uses.iter().filter_map(|id| self.parts.get(id).copied()));
        let part = part.filter(|part| part.uses.len() == parts.len());
        if text.is_broken || part.is_none() {
            self.lost.get_or_insert_default().insert(LOST_PART.to_owned());
        }
        let Some(mut part) = part else { return };
        let (name, user_name) = (part.root.name.clone(), plain_name(&user.name));
        let origin =
            self.sink.add_origin(Usage { part: plain_name(&name), user: user_name, place, is_broken: text.is_broken });
        let context = part.settings.context.take().map(|context| context.name);
        if context.is_some() && !self.has_context {
            let cause =
                format!("the part `{name}`, which `{}` uses, needs a context, and this machine has none", user.name);
            self.sink.error(place, cause, "add `context world: World;`");
            // Once is enough.
            self.has_context = true;
        }
        let values = used.values.iter().map(|(name, value)| (plain_name(name), value.text())).collect();
        let (constants, stored) = values::bind(&mut part.root, used, text.is_broken, place, self.sink);
        let used_at = outer.used_at.or(Some(place.end));
        let (has_data, scope) =
            (!stored.is_empty(), self.localize(&mut part, origin, outer.origin, constants, used_at));
        self.texts.push(Text {
            part: Some((name, text.id)),
            values,
            outer: outer.origin,
            context,
            has_data,
            homes: take(&mut part.homes),
            scope,
        });
        for (field, value) in part.root.fields.iter_mut().zip(stored) {
            field.default = value.or(field.default.take());
            // Its type is a placeholder, which no value would fit.
            field
                .default
                .iter_mut()
                .filter(|_| field.ty.broken)
                .for_each(|it| it.tokens = quote::quote!((|| loop {})()));
        }
        self.state(&mut part.root, &Reading { origin, paths: &part.uses, parts: &parts, used_at });
        if user.kind == Kind::Machine {
            let homes = take(&mut self.texts[origin.0].homes);
            self.texts[0].homes.join(homes);
        }
        user.brought = Some(origin);
        extend::around_part(user, part.root, outer.origin, self.sink);
    }

    /// Makes a part's text mean, in the machine, what it means in the part.
    fn localize(
        &mut self,
        part: &mut Chart,
        origin: Origin,
        outer: Origin,
        constants: Vec<(Field, Option<Rust>)>,
        used_at: Option<Span>,
    ) -> Scope {
        let mut scope = Scope::new(&self.machine, origin, take(&mut part.settings.imports), &self.parameters);
        scope.add_constants(constants, &self.texts[outer.0].scope, &mut self.items);
        let surroundings =
            Surroundings { counts_ticks: self.counts_ticks, inputs_at: used_at.filter(|_| self.has_open_inputs) };
        localize::part(&mut part.root, origin, &mut scope, surroundings, self.sink);
        self.items.free.extend(scope.take_items());
        scope
    }
}

fn too_deep(state: &State, depth: usize) -> Option<&State> {
    if depth > MAX_DEPTH { Some(state) } else { state.children.iter().find_map(|child| too_deep(child, depth + 1)) }
}
