//! Which field each of a rule's values sets.

use proc_macro2::Ident;

use super::{Builder, Change, StateId};
use crate::diagnostics::list;
use crate::syntax::{self, Rust, plain_name};

pub struct Value<'a> {
    pub state: StateId,
    pub field: &'a syntax::Field,
    /// The field's name where the rule writes it.
    pub name: &'a Ident,
    pub expr: &'a Rust,
}

impl<'a> Builder<'a, '_> {
    pub(super) fn values(&mut self, target: &'a syntax::Target, named: &[StateId], change: &Change) -> Vec<Value<'a>> {
        let mut values: Vec<Value> = Vec::new();
        for (destination, named) in target.destinations.iter().zip(named) {
            for (name, expr) in &destination.values {
                let Some((state, field)) = self.field(name, *named, change) else { continue };
                if values.iter().any(|earlier| std::ptr::eq(earlier.field, field)) {
                    self.diagnostics.error(name, format!("the field `{name}` is given twice"), "remove one");
                } else {
                    values.push(Value { state, field, name, expr });
                }
            }
        }
        values
    }

    /// The field that a value sets: the named state's, or else that of the one entered state that has it.
    fn field(&mut self, name: &Ident, named: StateId, change: &Change) -> Option<(StateId, &'a syntax::Field)> {
        let (model, text) = (&self.model, plain_name(name));
        let of =
            |state: StateId| Some((state, *model[state].fields.iter().find(|field| plain_name(&field.name) == text)?));
        if let Some(found) = of(named) {
            return Some(found);
        }
        let mut entered = Vec::new();
        model.visit_change(change, &mut |state, certain| entered.extend(certain.then_some(state)));
        let found: Vec<_> = entered.iter().filter_map(|state| of(*state)).collect();
        let (cause, help) = match (found.as_slice(), model.lineage(named).find_map(of)) {
            ([only], _) => return Some(*only),
            ([], _) if self.is_lost(&text) => return None,
            ([], Some((owner, _))) => (
                format!("`{name}` is a field of `{}`, which this rule does not enter", model[owner].name),
                "set it in `do { … }`".to_owned(),
            ),
            ([], None) => {
                let known: Vec<_> = entered
                    .iter()
                    .flat_map(|state| &model[*state].fields)
                    .map(|field| plain_name(&field.name))
                    .collect();
                let help = self.diagnostics.suggest(&text, "fields", known.iter().map(String::as_str));
                (format!("entering `{}` sets no field `{name}`", model[named].name), help)
            }
            _ => (
                format!("`{name}` is a field of {}", list(found.iter().map(|(state, _)| &model[*state].name))),
                "name the state that is meant as the target, or rename a field".to_owned(),
            ),
        };
        self.diagnostics.error(name, cause, help);
        None
    }
}
