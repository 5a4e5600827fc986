//! Builds the model from the syntax tree.

mod code;
mod context;
mod inputs;
mod names;
mod options;
mod rules;
mod states;
mod targets;
mod time;
mod values;

use std::collections::HashMap;

use code::Scopes;
pub use states::MAX_STACK;

use super::pattern::Atoms;
use super::{Model, StateId, Table, VariantId};
use crate::diagnostics::{Diagnostics, Place};
use crate::syntax;

struct Resolver<'a, 'd> {
    syntax: &'a syntax::Machine,
    model: Model,
    diagnostics: &'d mut Diagnostics,
    declarations: Table<StateId, &'a syntax::State>,
    states: HashMap<String, StateId>,
    variants: HashMap<String, VariantId>,
    atoms: Atoms,
    scopes: Scopes,
    defers: usize,
}

pub fn resolve(syntax: &syntax::Machine, diagnostics: &mut Diagnostics) -> Model {
    let is_whole = syntax.lost.is_none();
    let counts_ticks = syntax.settings.ticks.is_some();
    let model = Model { is_whole, is_parsed_whole: is_whole, counts_ticks, ..Model::default() };
    let (declarations, states, variants, atoms, scopes, defers) = Default::default();
    let mut resolver = Resolver { syntax, model, diagnostics, declarations, states, variants, atoms, scopes, defers };
    resolver.add_state(&syntax.root, syntax.root.kind, None);
    resolver.add_inputs();
    resolver.name_variables();
    for state in resolver.model.states.ids() {
        resolver.resolve_state(state);
    }
    for state in resolver.model.states.ids() {
        resolver.add_rules(state);
    }
    resolver.name_items();
    let Resolver { mut model, atoms, scopes, .. } = resolver;
    scopes.finish(&mut model.source);
    model.source.atoms = atoms.table;
    model.source.context = syntax.settings.context.as_ref().map(|written| context::context_type(&written.ty, &model));
    model.source.visibility = syntax.vis.clone();
    model.source.inner_visibility = names::inner_visibility(&syntax.vis);
    model
}

impl Resolver<'_, '_> {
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
