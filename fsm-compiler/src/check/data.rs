//! A state that is entered with a field that has neither a value nor a default.
//!
//! ```text
//! state Idle { on Go => Run; }   // what is `speed`?
//! state Run(speed: f32);
//! ```

use crate::diagnostics::{Diagnostics, Place, list};
use crate::model::{Below, BranchId, BranchSource, Gaps, Model, ROOT, StateId, Target};

pub fn check(model: &Model, sink: &mut Diagnostics) {
    if model.ids().all(|state| model.required(state).next().is_none()) {
        return;
    }
    // A start that could not be read enters other states than the user meant.
    if model.is_parsed_whole && !model.states.values().any(|state| state.lost_its_initial) {
        for field in model.gaps_inside(ROOT, &Below::Usual, &[]).into_keys() {
            let (name, place) = (&model[field].name, model.source.fields[field].place);
            let cause = format!(
                "the machine starts in `{}`, and nothing gives `{name}` a value",
                model[model[field].state].path
            );
            sink.error(place, cause, format!("add a default, as in `{name}: … = …`, or start in another state"));
        }
        model.states.ids().filter(|state| model.picks_start(*state)).for_each(|state| check_arms(model, state, sink));
    }
    model.branches.ids().for_each(|branch| check_branch(model, branch, false, sink));
}

/// A user's `initial` can change what a rule enters below its targets.
pub fn check_part(model: &Model, sink: &mut Diagnostics) {
    model.branches.ids().for_each(|branch| check_branch(model, branch, true, sink));
}

fn check_arms(model: &Model, state: StateId, sink: &mut Diagnostics) {
    let (Some(initial), Below::Initial { arms, .. }) = (&model[state].initial, &model[state].start) else { return };
    for ((arm, opening), written) in initial.arms.iter().zip(arms).zip(&model.source.states[state].arms) {
        let targets = Vec::from_iter(arm.targets.iter().map(|&state| Target { state, history: None, otherwise: None }));
        if arm.is_intact {
            report(model, model.gaps(&opening.entries, &opening.values), &targets, written, sink);
        }
    }
}

fn check_branch(model: &Model, branch: BranchId, only_to_targets: bool, sink: &mut Diagnostics) {
    let Some(transition) = model[branch].transition.as_ref().filter(|transition| transition.is_intact) else { return };
    let scopes = transition.change.entries().iter();
    let mut gaps: Gaps =
        scopes.flat_map(|scope| model.gaps_inside(scope.state, &scope.below, &transition.values)).collect();
    gaps.retain(|field, _| {
        !only_to_targets || transition.targets.iter().any(|it| model.contains(model[*field].state, it.state))
    });
    report(model, gaps, &transition.targets, &model.source.branches[branch], sink);
}

fn report(model: &Model, gaps: Gaps, targets: &[Target], written: &BranchSource, sink: &mut Diagnostics) {
    for of_state in Vec::from_iter(gaps).chunk_by(|(a, _), (b, _)| model[*a].state == model[*b].state) {
        let (state, certain) = (model[of_state[0].0].state, of_state[0].1);
        let missing = Vec::from_iter(of_state.iter().map(|(field, _)| model[*field].name.as_str()));
        let is_related = |target: &Target| model.contains(target.state, state) || model.contains(state, target.state);
        let blamed = targets.iter().position(is_related).unwrap_or(0);
        let (target, name, fields) = (&model[targets[blamed].state].path, &model[state].path, list(&missing));
        let cause = match certain {
            true => format!("entering `{name}` needs a value for {fields}"),
            false => format!("this history may enter `{name}`, and has no value for {fields}"),
        };
        let help = match targets[blamed].history {
            // The values of an `initial` reach only the regions that it names.
            None if certain && written.pattern.is_some() && !is_related(&targets[blamed]) => {
                format!("add `& {name}({}: …)`, or give the field a default", missing.join(": …, "))
            }
            None if certain => format!("write `{target}({}: …)`, or give the field a default", missing.join(": …, ")),
            _ => "give the field a default: history starts data afresh".to_owned(),
        };
        sink.error(Place::from(&written.target_names[blamed]).within(written.head.origin), cause, help);
    }
}
