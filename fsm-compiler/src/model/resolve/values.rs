//! Which field each of a rule's values sets.

use proc_macro2::Ident;

use super::Resolver;
use super::code::{Role, Site};
use crate::diagnostics::list;
use crate::model::{Entry, FieldId, StateId, Value};
use crate::syntax::{self, plain_name};

impl Resolver<'_, '_> {
    /// `targets` has the state of each destination, and `scopes` say what is entered.
    pub(super) fn values(
        &mut self,
        written: &syntax::Target,
        targets: &[StateId],
        scopes: &[Entry],
        role: Role,
        site: Site,
    ) -> Vec<Value> {
        let mut values = Vec::<Value>::new();
        for (destination, target) in written.destinations.iter().zip(targets) {
            for (name, expr) in &destination.values {
                let Some(field) = self.field(name, *target, scopes) else { continue };
                if values.iter().any(|earlier| earlier.field == field) {
                    self.diagnostics.error(name, format!("the field `{name}` is given twice"), "remove one");
                } else {
                    let code = self.code(expr, role, site);
                    values.push(Value { field, code });
                    self.model.source.value_names.insert(code, name.clone());
                }
            }
        }
        values
    }

    /// The field that a value sets: the named state's, or else that of the one entered state that has it.
    fn field(&mut self, name: &Ident, named: StateId, scopes: &[Entry]) -> Option<FieldId> {
        let (model, text) = (&self.model, plain_name(name));
        let of = |state: StateId| { model[state].fields }.find(|field| model[*field].name == text);
        if let Some(found) = of(named) {
            return Some(found);
        }
        let entered = model.surely_entered_in(scopes);
        let found: Vec<_> = entered.iter().filter_map(|state| of(*state)).collect();
        let owner = |field: &FieldId| &model[model[*field].state].path;
        let (cause, help) = match (found.as_slice(), model.lineage(named).find_map(of)) {
            ([only], _) => return Some(*only),
            ([], _) if self.is_lost(&text) => return None,
            ([], Some(field)) => (
                format!("`{name}` is a field of `{}`, which this rule does not enter", owner(&field)),
                "set it in `do { … }`".to_owned(),
            ),
            ([], None) => {
                let known =
                    entered.iter().flat_map(|state| model[*state].fields).map(|field| model[field].name.as_str());
                let help = self.diagnostics.suggest(&text, "fields", known);
                (format!("entering `{}` sets no field `{name}`", model[named].path), help)
            }
            _ => (
                format!("`{name}` is a field of {}", list(found.iter().map(owner))),
                "name the state that is meant as the target, or rename a field".to_owned(),
            ),
        };
        self.diagnostics.error(name, cause, help);
        None
    }
}
