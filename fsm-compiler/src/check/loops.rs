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
use crate::lower::{Program, Round};
use crate::model::{Change, Cond, Model, Pick, ROOT, RuleId, StateId, Trigger};

/// A loop that stacks more overlays than this is not followed.
const MAX_COVERED: usize = 8;

/// A rule that is about to fire.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Link {
    rule: RuleId,
    /// The innermost state that is known to be active, and those known to be paused under it.
    at: StateId,
    covered: Vec<StateId>,
}

/// Returns whether there was one.
pub fn check(program: &Program, sink: &mut Diagnostics) -> bool {
    let (model, mut seen, mut reported) = (&program.model, HashSet::new(), HashSet::new());
    let instant: Vec<_> =
        model.rules.ids().filter(|rule| program[*rule].round == Round::Always || is_zero(model, *rule)).collect();
    for &id in &instant {
        let rule = &model[id];
        if matches!(rule.trigger, Trigger::Every(_)) && !(program[id].is_unconditional() && model.exits_its_source(id))
        {
            let cause = format!("`{}` would beat without end in `{}`", rule.text.trigger, model[rule.source].path);
            let help = "give it a period above zero; code for every update goes in an `update` hook";
            sink.error(model.source.rules[id].head, cause, help);
            reported.insert(id);
            continue;
        }
        if picks_for_ever(program, id, &instant) {
            let cause = format!(
                "`{}` would fire without end, as no branch leaves `{}`",
                rule.text.whole(),
                model[rule.source].path
            );
            sink.error(
                model.source.rules[id].head,
                cause,
                "write `on update` or `initial match`, or give the rule a condition",
            );
            reported.insert(id);
            continue;
        }
        let (mut path, mut link) = (Vec::new(), Some(Link { rule: id, at: rule.source, covered: Vec::new() }));
        while let Some(now) = link.take_if(|now| seen.insert(now.clone())) {
            link = follow(program, &now, &instant);
            path.push(now);
        }
        let start = link.and_then(|again| path.iter().position(|earlier| *earlier == again));
        let cycle = start.map_or(&[][..], |start| &path[start..]);
        let Some(first) = cycle.first().filter(|first| !reported.contains(&first.rule)) else { continue };
        reported.extend(cycle.iter().map(|link| link.rule));
        let names: Vec<_> =
            cycle.iter().chain([first]).map(|link| model[model[link.rule].source].path.as_str()).collect();
        let cause = format!("these rules fire each other without end: {}", names.join(" → "));
        sink.error(model.source.rules[first.rule].place, cause, "give one of them a condition, or a time above zero");
    }
    !reported.is_empty()
}

/// Unlike `best`, an `always` that picks by `match` or `random` does not rest.
fn picks_for_ever(program: &Program, id: RuleId, instant: &[RuleId]) -> bool {
    let (model, source) = (&program.model, program.model[id].source);
    let may_end_it = |rule: &RuleId| {
        program[*rule].round == Round::Always
            && (model.changes(*rule).any(|change| model.leaves_behind(change, source))
                || (model[*rule].source == source && program[*rule].may_rest))
    };
    matches!(model[id].pick, Some(Pick::Match(_) | Pick::Random(_)))
        && program[id].round == Round::Always
        && program[id].is_unconditional()
        && !(model.is_always_active(source) && model.done(ROOT).is_some())
        && !instant.iter().any(may_end_it)
}

fn is_zero(model: &Model, rule: RuleId) -> bool {
    model[rule].time().is_some_and(|time| time.fixed() == Some(0))
}

/// The rule that is certain to fire next. The `instant` rules are all that need no time to pass.
fn follow(program: &Program, now: &Link, instant: &[RuleId]) -> Option<Link> {
    let model = &program.model;
    let change = model[model[now.rule].only_branch()?].change()?;
    let (mut covered, entered) = (now.covered.clone(), model.surely_entered(change));
    let mut leaves: Vec<_> = entered.iter().copied().filter(|state| model[*state].children.is_empty()).collect();
    match change {
        Change::Push(_) if covered.len() == MAX_COVERED => return None,
        Change::Push(_) => covered.push(now.at),
        Change::Pop(_) => leaves.push(covered.pop().filter(|state| model[*state].children.is_empty())?),
        Change::Go(_) => covered.retain(|state| !model.leaves_behind(change, *state)),
        Change::Replace(_) => {}
    }
    for &at in &leaves {
        // Other regions can only make a rule less certain, so most states need no look at them.
        if next_rule(program, at, &leaves, &entered, &[]).is_none() {
            continue;
        }
        let mut beside = Vec::new();
        if model.lineage(at).any(|state| model.is_region(state)) {
            beside = instant.to_vec();
            beside.retain(|other| model.are_orthogonal(model[*other].source, at));
        }
        let can_interrupt = |other: &RuleId| model.changes(*other).any(|change| model.leaves_behind(change, at));
        if let Some(rule) = next_rule(program, at, &leaves, &entered, &beside)
            && !beside.iter().any(can_interrupt)
        {
            return Some(Link { rule, at, covered });
        }
    }
    None
}

/// `beside` are the instant rules of the other regions.
fn next_rule(
    program: &Program,
    leaf: StateId,
    leaves: &[StateId],
    entered: &[StateId],
    beside: &[RuleId],
) -> Option<RuleId> {
    let model = &program.model;
    let is_active = |state| leaves.iter().any(|leaf| model.contains(state, *leaf));
    let is_known =
        |state: &StateId| is_active(*state) || !leaves.iter().all(|leaf| model.can_be_active_together(*state, *leaf));
    let is_decided = |cond: &Cond| cond.states().iter().all(is_known);
    for turn in program.order(Round::Always).turns_of(model.lineage(leaf)) {
        for &rule in &turn.rules {
            let candidate = &program[rule];
            if model[rule].cond.is_some() || beside.iter().any(|other| program.hides(*other, rule)) {
                return None;
            } else if candidate.conds().any(|cond| is_decided(cond) && !cond.holds(&is_active)) {
                continue;
            }
            let (holds, rests_in) =
                (|cond: &Cond| cond.holds(&is_active), &program[model[rule].only_branch()?].rests_in);
            if candidate.can_be_stopped() || !candidate.conds().all(holds) || !rests_in.iter().all(is_known) {
                return None;
            } else if rests_in.is_empty() || !rests_in.iter().copied().all(is_active) {
                return Some(rule);
            }
            break;
        }
    }
    let timers = program.order(Round::Timer).rules_of(model.lineage(leaf).filter(|state| entered.contains(state)));
    let may_be_zero =
        |rule: &RuleId| model[*rule].time().is_some_and(|time| time.fixed().is_none_or(|fixed| fixed == 0));
    let first = timers.into_iter().find(|rule| may_be_zero(rule) && program[*rule].changes())?;
    let is_settled = beside.iter().all(|other| program[*other].round != Round::Always);
    (is_settled && is_zero(model, first) && program[first].is_unconditional()).then_some(first)
}
