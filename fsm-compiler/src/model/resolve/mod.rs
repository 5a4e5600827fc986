//! Builds the model from the syntax tree.

mod borrowing;
mod branches;
mod code;
mod context;
mod enclosing;
mod former;
mod guards;
mod initial;
mod inputs;
mod names;
mod options;
mod paths;
mod queries;
mod rules;
mod states;
mod targets;
mod time;
mod values;
mod variables;

use std::collections::HashMap;

pub use states::MAX_STACK;
use variables::Scopes;

use super::pattern::Atoms;
use super::{Generics, Model, PartUse, ROOT, StateId, Table, VariantId};
use crate::diagnostics::{Diagnostics, Origin, Place};
use crate::expand::{Expanded, Text};
use crate::syntax::{self, plain_name};

struct Resolver<'a, 'd> {
    syntax: &'a syntax::Chart,
    /// By origin.
    texts: &'a [Text],
    model: Model,
    diagnostics: &'d mut Diagnostics,
    declarations: Table<StateId, &'a syntax::State>,
    /// The states of each written name, in written order.
    states: HashMap<String, Vec<StateId>>,
    /// The state of each Rust name.
    rust_names: HashMap<String, StateId>,
    variants: HashMap<String, VariantId>,
    atoms: Atoms,
    scopes: Scopes,
    defers: usize,
    /// Whether the machine only stands in for the users of a part, who may add to it.
    is_stand_in: bool,
}

pub fn resolve(expanded: &Expanded, diagnostics: &mut Diagnostics) -> Model {
    let (syntax, texts) = (&expanded.chart, &expanded.texts[..]);
    let (is_whole, counts_ticks) = (syntax.lost.is_none(), syntax.settings.ticks.is_some());
    let part_use = |text: &Text| {
        let (name, id) = text.part.as_ref()?;
        Some(PartUse { name: plain_name(name), id: *id, user: ROOT, values: text.values.clone(), outer: text.outer })
    };
    let uses = texts.iter().filter_map(part_use).collect();
    let mut model = Model { is_whole, is_parsed_whole: is_whole, counts_ticks, uses, ..Model::default() };
    model.source.generics = Generics::of_machine(&syntax.settings.generics, &syntax.root.name);
    let (declarations, states, rust_names, variants, atoms, scopes, defers) = Default::default();
    let mut resolver = Resolver {
        syntax,
        texts,
        model,
        diagnostics,
        declarations,
        states,
        rust_names,
        variants,
        atoms,
        scopes,
        defers,
        is_stand_in: expanded.is_stand_in,
    };
    resolver.add_state(&syntax.root, syntax.root.kind, None);
    resolver.read(Origin::CHART);
    resolver.add_inputs();
    resolver.name_variables();
    for state in resolver.model.states.ids() {
        resolver.resolve_state(state);
    }
    // An `initial` goes on as those of the states inside say.
    for state in resolver.model.states.ids().rev() {
        resolver.add_initial(state);
    }
    resolver.limit_nested_picks();
    for state in resolver.model.states.ids() {
        resolver.add_rules(state);
    }
    resolver.read(Origin::CHART);
    let Resolver { mut model, atoms, scopes, .. } = resolver;
    // Which generated names clash depends on the machine.
    let muted = &mut Diagnostics::default();
    names::name_items(&mut model, if expanded.is_stand_in { muted } else { diagnostics });
    scopes.finish(&mut model.source);
    model.source.atoms = atoms.table;
    if let Some(written) = syntax.settings.context.as_ref().and_then(|it| it.ty.as_ref()) {
        model.source.context = Some(context::context_type(written, &model));
        context::check_for_bevy(written, &mut model, diagnostics);
    }
    model.source.visibility = syntax.vis.clone();
    model.source.inner_visibility = names::inner_visibility(&syntax.vis);
    model.source.part_items.extend(expanded.items.free.clone());
    model.source.part_constants = expanded.items.associated.clone();
    model
}

impl Resolver<'_, '_> {
    /// Says whose text the next items are.
    fn read(&mut self, origin: Origin) {
        self.diagnostics.reading = origin;
        self.atoms.part = self.texts[origin.0].part.as_ref().map_or(0, |(_, id)| *id);
    }

    /// Reports a mistake that makes the model differ from what the user meant.
    fn broken<T>(&mut self, place: impl Into<Place>, cause: impl Into<String>, help: impl Into<String>) -> Option<T> {
        self.diagnostics.error(place, cause, help);
        self.model.is_whole = false;
        None
    }

    /// Whether the parser skipped this name, so that not knowing it is no further mistake.
    fn is_lost(&self, name: &str) -> bool {
        self.syntax.lost.as_ref().is_some_and(|lost| lost.contains(name))
    }
}
