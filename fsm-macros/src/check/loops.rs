//! Rules that set each other off for ever, with no time passing and no condition to stop them.
//!
//! ```text
//! state Ping { always => Pong; }
//! state Pong { after 0ms => Ping; }
//! ```
//!
//! This follows only what is certain. A loop that a condition may end is left to `Outcome::Overrun`.

use std::collections::HashSet;

use crate::diagnostics::Diagnostics;
use crate::model::{Change, Model, Round, Rule, RuleId, StateId, Trigger};

/// A loop that stacks more overlays than this is not followed.
const MAX_COVERED: usize = 8;

/// A rule that is about to fire.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Moment {
    rule: RuleId,
    /// The innermost state that is known to be active, and those known to be paused under it.
    at: StateId,
    covered: Vec<StateId>,
}

/// Returns whether there was one.
pub fn check(model: &Model, diagnostics: &mut Diagnostics) -> bool {
    let (mut seen, mut reported) = (HashSet::new(), HashSet::new());
    for (id, rule) in model.rules.iter().enumerate().filter(|(_, rule)| rule.round() == Round::Always || is_zero(rule))
    {
        if matches!(rule.trigger, Trigger::Every(_)) && !(rule.is_unconditional() && model.exits(rule, rule.source)) {
            let cause =
                format!("`{}` would beat without end in `{}`", rule.decl.trigger_text(), model[rule.source].name);
            diagnostics.error(
                rule.decl.head,
                cause,
                "give it a period above zero; code for every update goes in an `update` hook",
            );
            reported.insert(id);
            continue;
        }
        let mut path = Vec::new();
        let mut moment = Some(Moment { rule: id, at: rule.source, covered: Vec::new() });
        while let Some(now) = moment.take_if(|now| seen.insert(now.clone())) {
            moment = follow(model, &now);
            path.push(now);
        }
        let cycle = moment
            .and_then(|again| path.iter().position(|earlier| *earlier == again))
            .map_or(&[][..], |start| &path[start..]);
        let Some(first) = cycle.first().filter(|first| !reported.contains(&first.rule)) else { continue };
        reported.extend(cycle.iter().map(|moment| moment.rule));
        let names: Vec<_> =
            cycle.iter().chain([first]).map(|moment| model[model.rules[moment.rule].source].name.as_str()).collect();
        let cause = format!("these rules fire each other without end: {}", names.join(" → "));
        diagnostics.error(
            model.rules[first.rule].decl.place,
            cause,
            "give one of them a condition, or a time above zero",
        );
    }
    !reported.is_empty()
}

fn is_zero(rule: &Rule) -> bool {
    rule.time().is_some_and(|time| time.fixed == Some(0))
}

/// The rule that is certain to fire next.
fn follow(model: &Model, now: &Moment) -> Option<Moment> {
    let change = model.rules[now.rule].change()?;
    let mut covered = now.covered.clone();
    let mut entered = Vec::new();
    model.visit_change(change, &mut |state, certain| entered.extend(certain.then_some(state)));
    let mut leaves: Vec<_> = entered.iter().copied().filter(|state| model[*state].children.is_empty()).collect();
    match change {
        Change::Push(_) if covered.len() == MAX_COVERED => return None,
        Change::Push(_) => covered.push(now.at),
        Change::Pop(_) => leaves.push(covered.pop().filter(|state| model[*state].children.is_empty())?),
        Change::Go(_) => covered.retain(|state| !model.leaves_behind(change, *state)),
        Change::Replace(_) => {}
    }
    let next = |&at: &StateId| Some((at, next_rule(model, at, &leaves, &entered)?));
    let (at, rule) = leaves.iter().find_map(next)?;
    let can_interrupt = |other: &Rule| {
        (other.round() == Round::Always || is_zero(other))
            && model.are_orthogonal(other.source, at)
            && other.change().is_some_and(|change| model.leaves_behind(change, at))
    };
    let is_in_a_region = model.lineage(at).any(|state| model.is_region(state));
    (!is_in_a_region || !model.rules.iter().any(can_interrupt)).then_some(Moment { rule, at, covered })
}

fn next_rule(model: &Model, leaf: StateId, leaves: &[StateId], entered: &[StateId]) -> Option<RuleId> {
    let is_active = |state| leaves.iter().any(|leaf| model.contains(state, *leaf));
    let is_known =
        |state: &StateId| is_active(*state) || !leaves.iter().all(|leaf| model.can_be_active_together(*state, *leaf));
    for state in model.lineage(leaf) {
        let is_elsewhere = |rule: &Rule| rule.round() == Round::Always && model.are_orthogonal(rule.source, leaf);
        if model[state].parallel && model.rules_within(state).iter().any(is_elsewhere) {
            return None;
        }
        for (id, rule) in model.rules_in(state, Round::Always) {
            if matches!(rule.trigger, Trigger::Done) {
                match model.done(state) {
                    Some(done) if done.holds(&is_active) => {}
                    Some(done) if !done.states().iter().all(is_known) => return None,
                    _ => continue,
                }
            }
            if !rule.is_unconditional() || !rule.rests_in().iter().all(is_known) {
                return None;
            } else if rule.rests_in().is_empty() || !rule.rests_in().iter().copied().all(is_active) {
                return Some(id);
            }
            break;
        }
    }
    let timers = model
        .lineage(leaf)
        .filter(|state| entered.contains(state))
        .flat_map(|state| model.rules_in(state, Round::Timer));
    let may_be_zero = |rule: &Rule| rule.time().is_some_and(|time| time.fixed.is_none_or(|fixed| fixed == 0));
    let (id, first) = timers.into_iter().find(|(_, rule)| may_be_zero(rule) && rule.change().is_some())?;
    (is_zero(first) && first.is_unconditional()).then_some(id)
}
