//! A state that is entered with a field that has neither a value nor a default.
//!
//! ```text
//! state Idle { on Go => Run; }   // what is `speed`?
//! state Run(speed: f32);
//! ```

use std::collections::BTreeMap;

use crate::diagnostics::{Diagnostics, list};
use crate::model::{Below, Model, ROOT, Rule, StateId};
use crate::syntax::{Field, plain_name};

pub fn check(model: &Model, diagnostics: &mut Diagnostics) {
    if model.ids().all(|state| required(model, state).next().is_none()) {
        return;
    }
    // A start that could not be read enters other states than the user meant.
    if model.syntax.lost.is_none()
        && model.states.iter().all(|state| state.initial.is_some() == state.decl.initial.is_some())
    {
        model.visit_entered(ROOT, &Below::Usual, &mut |state, _| {
            for Field { name, .. } in required(model, state) {
                let cause =
                    format!("the machine starts in `{}`, and nothing gives `{name}` a value", model[state].name);
                diagnostics.error(
                    name,
                    cause,
                    format!("add a default, as in `{name}: … = …`, or start in another state"),
                );
            }
        });
    }
    model.rules.iter().for_each(|rule| check_rule(model, rule, diagnostics));
}

fn required<'m>(model: &'m Model, state: StateId) -> impl Iterator<Item = &'m Field> {
    model[state].fields.iter().copied().filter(|field| field.default.is_none())
}

fn check_rule(model: &Model, rule: &Rule, diagnostics: &mut Diagnostics) {
    let Some((transition, target)) = rule.transition.as_ref().filter(|it| it.intact).zip(rule.decl.target.as_ref())
    else {
        return;
    };
    let mut entered = BTreeMap::new();
    model.visit_change(&transition.change, &mut |state, certain| {
        entered.insert(state, certain);
    });
    for (state, certain) in entered {
        let is_unset = |field: &&Field| !transition.values.iter().any(|value| std::ptr::eq(value.field, *field));
        let missing: Vec<_> = required(model, state).filter(is_unset).map(|field| plain_name(&field.name)).collect();
        let is_related = |named: &StateId| model.contains(*named, state) || model.contains(state, *named);
        let place = target.destinations.get(transition.named.iter().position(is_related).unwrap_or(0));
        let Some(place) = place.filter(|_| !missing.is_empty()) else { continue };
        let name = &model[state].name;
        let fields = list(&missing);
        let values = missing.join(": …, ");
        let cause = match certain {
            true => format!("entering `{name}` needs a value for {fields}"),
            false => format!("this history may enter `{name}`, and has no value for {fields}"),
        };
        let help = match place.history {
            None if certain => format!("write `{}({values}: …)`, or give the field a default", place.name),
            _ => "give the field a default: history starts data afresh".to_owned(),
        };
        diagnostics.error(&place.name, cause, help);
    }
}
