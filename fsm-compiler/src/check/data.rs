//! A state that is entered with a field that has neither a value nor a default.
//!
//! ```text
//! state Idle { on Go => Run; }   // what is `speed`?
//! state Run(speed: f32);
//! ```

use std::collections::BTreeMap;

use crate::diagnostics::{Diagnostics, Place, list};
use crate::model::{Below, FieldId, Model, ROOT, RuleId, StateId, Target};

pub fn check(model: &Model, sink: &mut Diagnostics) {
    if model.ids().all(|state| required(model, state).next().is_none()) {
        return;
    }
    // A start that could not be read enters other states than the user meant.
    if model.is_parsed_whole && !model.states.values().any(|state| state.lost_its_initial) {
        model.visit_entered(ROOT, &Below::Usual, &mut |state, _| {
            for field in required(model, state) {
                let (name, place) = (&model[field].name, model.source.fields[field].place);
                let cause =
                    format!("the machine starts in `{}`, and nothing gives `{name}` a value", model[state].path);
                sink.error(place, cause, format!("add a default, as in `{name}: … = …`, or start in another state"));
            }
        });
    }
    model.rules.ids().for_each(|rule| check_rule(model, rule, false, sink));
}

/// A user's `initial` can change what a rule enters below its targets.
pub fn check_part(model: &Model, sink: &mut Diagnostics) {
    model.rules.ids().for_each(|rule| check_rule(model, rule, true, sink));
}

fn required(model: &Model, state: StateId) -> impl Iterator<Item = FieldId> {
    model[state].fields.filter(|field| model[*field].default.is_none())
}

fn check_rule(model: &Model, rule: RuleId, only_to_targets: bool, sink: &mut Diagnostics) {
    let Some(transition) = model[rule].transition.as_ref().filter(|transition| transition.is_intact) else { return };
    let mut entered = BTreeMap::new();
    model.visit_change(&transition.change, &mut |state, certain| _ = entered.insert(state, certain));
    entered.retain(|state, _| !only_to_targets || transition.targets.iter().any(|it| model.contains(*state, it.state)));
    for (state, certain) in entered {
        let is_unset = |field: &FieldId| !transition.values.iter().any(|value| value.field == *field);
        let missing: Vec<_> = required(model, state).filter(is_unset).map(|field| model[field].name.as_str()).collect();
        if missing.is_empty() {
            continue;
        }
        let is_related = |target: &Target| model.contains(target.state, state) || model.contains(state, target.state);
        let blamed = transition.targets.iter().position(is_related).unwrap_or(0);
        let (target, name, fields) =
            (&model[transition.targets[blamed].state].path, &model[state].path, list(&missing));
        let cause = match certain {
            true => format!("entering `{name}` needs a value for {fields}"),
            false => format!("this history may enter `{name}`, and has no value for {fields}"),
        };
        let help = match transition.targets[blamed].history {
            None if certain => format!("write `{target}({}: …)`, or give the field a default", missing.join(": …, ")),
            _ => "give the field a default: history starts data afresh".to_owned(),
        };
        sink.error(
            Place::from(&model.source.rules[rule].target_names[blamed]).within(model[rule].mark.origin),
            cause,
            help,
        );
    }
}
