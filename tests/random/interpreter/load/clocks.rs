//! Which timers, locks and cooldowns keep their time.

use std::collections::BTreeMap;

use super::revive::Reviver;
use super::tree::Node;
use crate::chart::{Action, Chart, Fate, Id, Response, Rule, Target, Time, Trigger};
use crate::interpreter::Interpreter;
use crate::interpreter::time::Timer;
use crate::print::{self, Code};

/// What a save says of a timer.
#[derive(Clone, PartialEq)]
struct Label {
    is_every: bool,
    /// With how many earlier timers of the state have the same label. Format 1 has this only where it must.
    time: Option<(String, usize)>,
    target: String,
}

impl Reviver<'_> {
    pub(super) fn carry_cooldowns(&mut self, old: &Interpreter) {
        let Self { patch, .. } = *self;
        for (&before, &left) in &old.cooldowns {
            // A state that has a cooldown of its own in the save takes no other.
            let has_own = |heir| {
                patch.old.ids().any(|it| patch.fates[it] == Fate::Kept(heir) && patch.old.states[it].cooldown.is_some())
            };
            let heir =
                patch.fates[before].heir().filter(|&heir| patch.fates[before] == Fate::Kept(heir) || !has_own(heir));
            let kept = heir.and_then(|heir| Some((heir, cut(left, patch.new.states[heir].cooldown.as_ref()?))));
            self.note(if kept.is_some() { "a running cooldown" } else { "a dropped cooldown" }, true);
            self.new.cooldowns.extend(kept);
        }
    }

    pub(super) fn set_clocks(&mut self, node: &Node) {
        let (before, after, state) = (&self.patch.old, &self.patch.new, node.state);
        self.new.visit(state).age = node.saved.filter(|it| before.is_timed(it.0)).map_or(0, |(_, visit)| visit.age);
        if let Some(lock) = &after.states[state].lock {
            let saved = node.saved.filter(|(old, _)| before.states[*old].lock.is_some());
            self.note("a saved state with a new lock", node.saved.is_some() && saved.is_none());
            self.new.visit(state).lock_left =
                saved.map_or_else(|| self.start(lock, state), |it| cut(it.1.lock_left, lock));
        }

        let saved_labels = node.saved.map(|(old, _)| labels(before, old, self.how.is_format_1)).unwrap_or_default();
        let pairs = pair_off(saved_labels.clone(), labels(after, state, false));
        self.note("a dropped timer", pairs.len() < saved_labels.len());
        for (index, rule) in after.states[state].rules.iter().enumerate() {
            let Some(time) = rule.trigger.time() else { continue };
            let saved = node.saved.zip(pairs.get(&index)).map(|((_, visit), old)| visit.timers.get(old).copied());
            let timer = match saved {
                Some(Some(Timer::Running { left })) => {
                    self.note("a timer that is cut short", cut(left, time) < left);
                    let has_new_target = saved_labels[&pairs[&index]].target != target(after, state, rule);
                    self.note("a timer that keeps its time for another target", has_new_target);
                    Timer::Running { left: cut(left, time) }
                }
                Some(Some(Timer::Waiting { .. })) if can_wait(after, rule) || can_stay(after, state, rule) => {
                    Timer::Waiting { tried_in: 0 }
                }
                Some(Some(Timer::Waiting { .. })) => Timer::Running { left: 0 },
                Some(None) if can_stay(after, state, rule) => continue,
                Some(None) | None => {
                    self.note("a saved state with a timer that starts", node.saved.is_some());
                    Timer::Running { left: self.start(time, state) }
                }
            };
            self.new.visit(state).timers.insert(index, timer);
        }
    }

    fn start(&mut self, time: &Time, state: Id) -> u32 {
        if let Time::Computed { expr, .. } = time {
            self.needs(expr);
        }
        self.new.measure(time, state)
    }
}

fn cut(left: u32, full: &Time) -> u32 {
    if let Time::Literal(full) = full { left.min(*full) } else { left }
}

fn can_wait(chart: &Chart, rule: &Rule) -> bool {
    rule.is_conditional() || rule.targets().any(|target| !chart.cooldowns_on(target).is_empty())
}

/// Whether the rule can fire and leave its state active or paused.
fn can_stay(chart: &Chart, source: Id, rule: &Rule) -> bool {
    let exits = |it: &Target| !matches!(it, Target::Push(_)) && chart.is_inside(source, chart.scopes(source, it)[0]);
    !rule.actions().iter().all(|action| action.target.as_ref().is_some_and(exits))
}

/// The saved timer that each of the chart's continues. All go by their rule's place.
fn pair_off(mut saved: BTreeMap<usize, Label>, mut written: BTreeMap<usize, Label>) -> BTreeMap<usize, usize> {
    let likenesses: [fn(&Label, &Label) -> bool; 3] =
        [Label::eq, |a, b| a.is_every == b.is_every && a.target == b.target, |a, b| a.is_every == b.is_every];
    let mut pairs = BTreeMap::new();
    for is_like in likenesses {
        for (index, label) in written.clone() {
            let alike = |all: &BTreeMap<usize, Label>| -> Vec<usize> {
                all.iter().filter(|(_, other)| is_like(&label, other)).map(|(&index, _)| index).collect()
            };
            if let (&[old], &[_]) = (&alike(&saved)[..], &alike(&written)[..]) {
                saved.remove(&old);
                written.remove(&index);
                pairs.insert(index, old);
            }
        }
    }
    pairs
}

fn labels(chart: &Chart, state: Id, is_format_1: bool) -> BTreeMap<usize, Label> {
    let timers = chart.states[state].rules.iter().enumerate().filter_map(|(index, rule)| {
        let time = Code::in_chart(chart, state).time(rule.trigger.time()?);
        Some((index, (matches!(rule.trigger, Trigger::Every(_)), target(chart, state, rule)), time))
    });
    let timers: Vec<_> = timers.collect();
    let label = |(index, kind, time): &(usize, (bool, String), String)| {
        let alike = || timers.iter().filter(|other| other.1 == *kind);
        let earlier = alike().filter(|other| other.0 < *index && other.2 == *time).count();
        let time = (!is_format_1 || alike().count() > 1).then(|| (time.clone(), earlier));
        (*index, Label { is_every: kind.0, time, target: kind.1.clone() })
    };
    timers.iter().map(label).collect()
}

/// As it is written, but without values.
fn target(chart: &Chart, state: Id, rule: &Rule) -> String {
    match &rule.response {
        Response::Fire(Action { target: Some(target), .. }) => {
            let mut target = target.clone();
            target.places_mut().iter_mut().for_each(|place| place.values.clear());
            print::target(Code::in_chart(chart, state), &target)
        }
        Response::Match(_) => "match".to_owned(),
        Response::Weigh(weighing) => if weighing.roll.is_some() { "random" } else { "best" }.to_owned(),
        _ => String::new(),
    }
}
