//! What the charts must have used, on which the methods are compared.

use super::claim::Claim;
use crate::case::Case;
use crate::chart::{Action, Chart, Entry, Id, Kind, Response, Rule, Target, Trigger};
use crate::interpreter::{Effect, Why};

/// The search on sets orders the inputs of so many `defer` items at first, and knows so many raised ones.
const FIRST_DETAIL: usize = 3;

/// Each feature, and whether the case's runs used it.
pub fn of_runs(case: &Case) -> Vec<(&'static str, bool)> {
    let effects: Vec<&Effect> = case.calls().iter().map(|call| call.effect).collect();
    [rules(&case.chart, &effects), calls(&case.chart, &effects)].concat()
}

pub fn of_verdict(claim: &Claim, verdict: Option<&Result<(), String>>) -> Vec<(&'static str, bool)> {
    let is = |kind, holds| claim.kind() == kind && verdict.is_some_and(|it| it.is_ok() == holds);
    let tells = |words| matches!(verdict, Some(Err(path)) if path.contains(words));
    vec![
        ("a true `never`", is("never", true)),
        ("a false `never`", is("never", false)),
        ("a true `never from`", is("never from", true)),
        ("a false `never from`", is("never from", false)),
        ("a true `reachable`", is("reachable", true)),
        ("a false `reachable`", is("reachable", false)),
        ("a path with a timer", tells("→ after") || tells("→ every")),
        ("a path with a pick", tells("(picks")),
        ("a path with a raised input", tells("the raised")),
        ("a path with a kept input", tells("is offered")),
        ("a path with a push", tells("pushes")),
        ("a path with an overrun", tells("overruns")),
    ]
}

fn rules(chart: &Chart, effects: &[&Effect]) -> Vec<(&'static str, bool)> {
    let fired = |test: &dyn Fn(&Rule, &Action) -> bool| {
        effects.iter().flat_map(|effect| &effect.fired).any(|&(source, index, branch)| {
            let rule = &chart.states[source].rules[index];
            test(rule, rule.actions()[branch])
        })
    };
    let recalled = |test: &dyn Fn(Id, bool) -> bool| {
        fired(&|_, action| {
            let mut places = action.target.iter().flat_map(Target::places);
            places.any(|place| matches!(place.entry, Entry::History { deep, .. } if test(place.state, deep)))
        })
    };
    let stopped = |why| effects.iter().flat_map(|effect| &effect.stopped).any(|stop| stop.2 == why);
    let rolls = |it: &Rule, rolls| matches!(&it.response, Response::Weigh(it) if it.roll.is_some() == rolls);
    vec![
        ("an `in` that fails", stopped(Why::Condition)),
        ("a guard that fails", stopped(Why::Guard)),
        ("a lock that holds", stopped(Why::Lock)),
        ("a cooldown that runs", stopped(Why::Cooldown)),
        ("a full stack", stopped(Why::FullStack)),
        ("an `after`", fired(&|it, _| matches!(it.trigger, Trigger::After(_)))),
        ("an `every`", fired(&|it, _| matches!(it.trigger, Trigger::Every(_)))),
        ("a timer with no target", fired(&|it, action| it.trigger.time().is_some() && action.target.is_none())),
        ("an `on done`", fired(&|it, _| matches!(it.trigger, Trigger::Done))),
        ("a payload pattern", fired(&|it, _| matches!(&it.trigger, Trigger::Input(it) if !it.spellings().is_empty()))),
        ("a `match`", fired(&|it, _| matches!(it.response, Response::Match(_)))),
        ("a `random`", fired(&|it, _| rolls(it, true))),
        ("a `best`", fired(&|it, _| rolls(it, false))),
        ("a `pop`", fired(&|_, action| matches!(action.target, Some(Target::Pop)))),
        ("shallow history", recalled(&|_, deep| !deep)),
        ("deep history", recalled(&|_, deep| deep)),
        ("a region's history", recalled(&|state, _| chart.kind(state) == Kind::Region)),
        ("history inside an overlay", recalled(&|state, _| chart.overlay_around(state).is_some())),
    ]
}

fn calls(chart: &Chart, effects: &[&Effect]) -> Vec<(&'static str, bool)> {
    let any = |test: &dyn Fn(&Effect) -> bool| effects.iter().any(|effect| test(effect));
    let lifetime =
        |(_, rule): (Id, &Rule)| if let Response::Defer(time) = &rule.response { Some(time.is_some()) } else { None };
    let defers: Vec<bool> = chart.rules().filter_map(lifetime).collect();
    let (hoards, races) = (defers.len() > FIRST_DETAIL, any(&|it| it.has_raced));
    let is_in_overlay = |&state: &Id| chart.overlay_around(state).is_some_and(|overlay| overlay != state);
    let loops = any(&|it| !it.is_settled && it.longest_queue == 0);
    vec![
        ("regions that clash", any(&|it| !it.dropped.is_empty())),
        ("a finished machine", any(&|it| it.is_finished)),
        ("a later arm of `initial`", any(&|it| it.started_by_arm.iter().any(|&(_, arm)| arm > 0))),
        ("a high stack with inner states", any(&|it| it.highest_stack > 1 && it.active.iter().any(is_in_overlay))),
        ("a stack under a stack", any(&|it| it.has_nested_stacks)),
        ("many `defer` items that pass an input on", hoards && any(&|it| it.has_passed_on)),
        ("many `defer` items whose order matters, one with `for`", hoards && races && defers.contains(&true)),
        ("many `defer` items whose order matters, none with `for`", hoards && races && !defers.contains(&true)),
        ("many raised inputs", any(&|it| it.longest_queue > FIRST_DETAIL)),
        ("a full queue", any(&|it| !it.is_settled && Some(it.longest_queue) == chart.queue)),
        ("a loop with a small `max_steps`", loops && chart.max_steps.is_some_and(|steps| steps < 5)),
        ("a loop with more steps than are counted at first", loops && chart.max_steps > Some(15)),
        ("a loop with the default `max_steps`", loops && chart.max_steps.is_none()),
    ]
}
