//! Shows that a run has tried each thing that it is there to try.

use std::collections::BTreeMap;
use std::sync::Mutex;

use crate::case::{self, Case};
use crate::chart::{Action, Chart, Guard, Id, Number, Response, Rule, Slot, Trigger};
use crate::interpreter::{Effect, Why};
use crate::program::protocol::{REFUSAL, Step};

/// Whether some case has had each feature.
#[derive(Default)]
pub struct Census(Mutex<BTreeMap<&'static str, bool>>);

impl Census {
    pub fn count(&self, features: impl IntoIterator<Item = (&'static str, bool)>) {
        for (feature, occurs) in features {
            *self.0.lock().expect("counting cannot panic").entry(feature).or_default() |= occurs;
        }
    }

    pub fn assert_complete(self) {
        let mut features = self.0.into_inner().expect("counting cannot panic");
        features.retain(|_, occurs| !*occurs);
        assert!(features.is_empty() || case::is_short_run(), "no chart had any of {:#?}", features.keys());
    }
}

/// Each feature, and whether the case's runs used it.
pub fn take(case: &Case) -> Vec<(&'static str, bool)> {
    let effects: Vec<&Effect> = case.calls().iter().map(|call| call.effect).collect();
    [rules(&case.chart, &effects), states(&case.chart, &effects), calls(case)].concat()
}

fn rules(chart: &Chart, effects: &[&Effect]) -> Vec<(&'static str, bool)> {
    let rule = |source: Id, index: usize| &chart.states[source].rules[index];
    let fired = |test: &dyn Fn(&Rule, &Action) -> bool| {
        let mut fired = effects.iter().flat_map(|effect| &effect.fired);
        fired.any(|&(source, index, branch)| test(rule(source, index), rule(source, index).actions()[branch]))
    };
    let stopped = |why| effects.iter().flat_map(|effect| &effect.stopped).any(|stop| stop.2 == why);
    let dropped = |test: fn(&Rule) -> bool| effects.iter().flat_map(|it| &it.dropped).any(|it| test(rule(it.0, it.1)));
    let shown = |test: fn(&Number) -> bool| fired(&|_, action| action.block.iter().flat_map(|it| &it.shown).any(test));
    let picks = |it: &Rule| !matches!(it.response, Response::Fire(_));
    let rolls =
        |it: &Rule, rolls| matches!(&it.response, Response::Weigh(weighing) if weighing.roll.is_some() == rolls);
    vec![
        ("a `match`", fired(&|it, _| matches!(it.response, Response::Match(_)))),
        ("a `random`", fired(&|it, _| rolls(it, true))),
        ("a `best`", fired(&|it, _| rolls(it, false))),
        ("a `stay`", fired(&|it, action| picks(it) && action.target.is_none())),
        ("a branch that raises", fired(&|it, action| picks(it) && !action.raises.is_empty())),
        ("a timer that picks", fired(&|it, _| picks(it) && it.trigger.time().is_some())),
        ("an `on update` that picks", fired(&|it, _| picks(it) && matches!(it.trigger, Trigger::Update))),
        ("an `always` that picks", fired(&|it, _| picks(it) && matches!(it.trigger, Trigger::Always))),
        ("a rule that picks and clashes", dropped(picks)),
        (
            "an `if let` before an action",
            fired(&|it, action| it.guard.iter().any(Guard::binds) && action.block.is_some()),
        ),
        ("`self.is` in an action", shown(|number| matches!(number, Number::Is(_)))),
        ("`self.time_in` in an action", shown(|number| matches!(number, Number::TimeIn(_)))),
        ("`self.cooldown_left` in an action", shown(|number| matches!(number, Number::CooldownLeft(_)))),
        ("a rule that a cooldown stops", stopped(Why::Cooldown)),
        ("a rule with no open option", stopped(Why::NoOption)),
        ("a rule that is explained", chart.explains && stopped(Why::Guard)),
    ]
}

fn states(chart: &Chart, effects: &[&Effect]) -> Vec<(&'static str, bool)> {
    let visited = |test: &dyn Fn(Id) -> bool| effects.iter().flat_map(|effect| &effect.visited).any(|&it| test(it));
    let arms = |state: Id| chart.states[state].initial.iter().flat_map(|initial| initial.arms());
    let defaults = |state: Id| chart.states[state].fields.iter().flatten();
    vec![
        ("a later arm of `initial`", effects.iter().flat_map(|it| &it.started_by_arm).any(|&(_, arm)| arm > 0)),
        ("an `initial` with values", visited(&|it| arms(it).flatten().any(|place| !place.values.is_empty()))),
        ("an `initial` with `&`", visited(&|it| arms(it).any(|places| places.len() > 1))),
        (
            "a default that reads data",
            visited(&|it| defaults(it).any(|it| matches!(it.number, Number::Read(Slot::Field(_))))),
        ),
        ("a timed state", visited(&|it| chart.is_timed(it))),
        ("a slice that a cooldown cuts", effects.iter().any(|effect| effect.has_awaited_cooldown)),
        ("a start elsewhere", effects.iter().any(|effect| effect.has_started_elsewhere)),
    ]
}

fn calls(case: &Case) -> Vec<(&'static str, bool)> {
    let steps = || case.scripts.iter().flat_map(|script| script.steps.iter().zip(&script.expected));
    let views = || steps().map(|(_, report)| &report.view);
    let splits = || steps().filter(|(step, _)| matches!(step, Step::SplitUpdate(..))).map(|(_, report)| &report.view);
    vec![
        ("a split update with a cooldown", splits().any(|view| !view.cooldown_left.is_empty())),
        ("a split update with a timed state", splits().any(|view| !view.time_in.is_empty())),
        ("a save with a cooldown", case.chart.saves && views().any(|view| !view.cooldown_left.is_empty())),
        ("a save with a timed state", case.chart.saves && views().any(|view| !view.time_in.is_empty())),
        ("a cooldown beside an overlay", views().any(|it| !it.cooldown_left.is_empty() && !it.paused.is_empty())),
        ("a refused start", steps().flat_map(|(_, report)| &report.log).any(|line| line.starts_with(REFUSAL))),
    ]
}
