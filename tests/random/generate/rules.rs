//! Random rules. One that the compiler might refuse is thrown away.

use super::code::Site;
use super::queries::Timing;
use super::{Feature, Generator, Purpose};
use crate::chart::{Action, Binder, Chart, Guard, Id, Kind, MACHINE, Response, Rule, Target, Time, Trigger, name};

const TRIES: usize = 30;

/// Each `defer` multiplies the search for a claim.
const PROVABLE_DEFERS: usize = 2;
const HOARDED_DEFERS: usize = 5;

impl Generator<'_> {
    pub(super) fn write_rules(&mut self, source: Id) {
        let wanted = match self.chart.kind(source) {
            Kind::Final => 0,
            _ if self.has(Feature::Sparseness) && self.chart.children(source).count() > 0 => self.chance(15).into(),
            _ if self.has(Feature::Sparseness) => self.rng.usize(1..4),
            _ if self.chart.children(source).count() > 0 => self.rng.usize(0..4),
            Kind::Region => self.rng.usize(0..2),
            _ if self.purpose == Purpose::Decide && !self.has(Feature::Hoarding) => self.rng.usize(1..4),
            Kind::State | Kind::Overlay => self.rng.usize(2..6),
        };
        for _ in 0..TRIES {
            // A rule that picks counts twice, so that it does not make the chart much larger.
            let written = self.chart.states[source].rules.iter().map(|rule| rule.actions().len().clamp(1, 2));
            if written.sum::<usize>() < wanted
                && let Some(rule) = self.rule(source)
                && !is_hidden(&self.chart, source, &rule)
                && !may_loop(&self.chart, source, &rule)
            {
                self.chart.states[source].rules.push(rule);
            }
        }
    }

    pub(super) fn rule(&mut self, source: Id) -> Option<Rule> {
        let trigger = self.trigger(source);
        let site = Site::new(source, Timing::Settled).behind(Binder::Input, trigger.binds());
        let takes_force = matches!(trigger, Trigger::Input(_) | Trigger::Update);
        let is_polled = matches!(trigger, Trigger::Always | Trigger::Update);
        let mut rule = Rule {
            force: takes_force && self.uses(Feature::Force, 12),
            cond: self.uses(Feature::Conditions, if is_polled { 35 } else { 18 }).then(|| self.cond()),
            guard: self.guard(site, if is_polled { 75 } else { 30 }),
            trigger,
            response: Response::Ignore,
        };
        rule.response =
            self.response(site.behind(Binder::Guard, rule.guard.as_ref().is_some_and(Guard::binds)), &rule)?;
        rule.force &= rule.fires();
        Some(rule)
    }

    fn trigger(&mut self, source: Id) -> Trigger {
        if source != MACHINE && can_be_done(&self.chart, source) && self.chance(40) {
            Trigger::Done
        } else if self.uses(Feature::Timers, 22) {
            Trigger::After(self.time(Site::new(source, Timing::Entry), Some("after")))
        } else if self.uses(Feature::Timers, 12) {
            match self.time(Site::new(source, Timing::Beat), Some("every")) {
                Time::Literal(0) => Trigger::Every(Time::Literal(1)),
                period => Trigger::Every(period),
            }
        } else if self.uses(Feature::Always, if self.has(Feature::Restlessness) { 35 } else { 7 }) {
            Trigger::Always
        } else if self.uses(Feature::Polling, 12) {
            Trigger::Update
        } else {
            Trigger::Input(self.pattern())
        }
    }

    fn has_room_to_defer(&self) -> bool {
        let defers = self.chart.rules().filter(|(_, rule)| matches!(rule.response, Response::Defer(_)));
        let most = if self.has(Feature::Hoarding) { HOARDED_DEFERS } else { PROVABLE_DEFERS };
        matches!(self.purpose, Purpose::Play | Purpose::Patch) || defers.count() < most
    }

    fn response(&mut self, site: Site, rule: &Rule) -> Option<Response> {
        let is_input = matches!(rule.trigger, Trigger::Input(_));
        if is_input
            && self.has_room_to_defer()
            && self.uses(Feature::Defers, if self.has(Feature::Hoarding) { 50 } else { 22 })
        {
            let has_time = self.has(Feature::Timers) || self.has(Feature::Locks);
            let unbound = Site::new(site.state, Timing::Settled);
            return Some(Response::Defer((has_time && self.chance(55)).then(|| self.time(unbound, None))));
        }
        if is_input && self.uses(Feature::Ignores, 8) {
            return Some(Response::Ignore);
        }
        let pick_percent = if is_input { 14 } else { 28 };
        if self.uses(Feature::Matches, pick_percent) {
            return self.match_for(site, rule).map(Response::Match);
        }
        if self.uses(Feature::Weights, pick_percent + 8) {
            return self.weighing(site, &rule.trigger).map(Response::Weigh);
        }
        let target_percent = match rule.trigger {
            Trigger::Always | Trigger::Done | Trigger::Update => 100,
            Trigger::Input(_) | Trigger::After(_) => 82,
            Trigger::Every(_) => 45,
        };
        let action = self.action(site, target_percent)?;
        let does_something = action.target.is_some() || action.block.is_some() || !action.raises.is_empty();
        does_something.then_some(Response::Fire(action))
    }

    pub(super) fn action(&mut self, site: Site, target_percent: u32) -> Option<Action> {
        let target = if self.chance(target_percent) { Some(self.target(site)?) } else { None };
        let block = self.block(site, format!("do {}.{}", name(site.state), self.chart.states[site.state].rules.len()));
        Some(Action { target, block, raises: self.raises(site, 12) })
    }
}

pub fn can_be_done(chart: &Chart, state: Id) -> bool {
    if chart.is_parallel(state) {
        chart.children(state).all(|region| can_be_done(chart, region))
    } else {
        chart.children(state).any(|child| chart.kind(child) == Kind::Final)
    }
}

/// Whether the rules that `source` has so far leave nothing to this one.
pub fn is_hidden(chart: &Chart, source: Id, rule: &Rule) -> bool {
    let earlier = chart.states[source].rules.iter();
    let certain = earlier.filter(|it| {
        (it.force || !rule.force)
            && !it.is_conditional()
            && !own_lock_stops(chart, source, it)
            && !cooldown_stops(chart, source, it)
    });
    let triggers: Vec<&Trigger> = certain.map(|it| &it.trigger).collect();
    match rule.trigger {
        Trigger::Input(_) => {
            let mut matched = chart.inputs().filter(|&input| rule.trigger.matches(input));
            matched.all(|input| triggers.iter().any(|it| it.matches(input)))
        }
        Trigger::Update => triggers.iter().any(|it| matches!(it, Trigger::Update)),
        Trigger::Always => triggers.iter().any(|it| matches!(it, Trigger::Always)),
        Trigger::Done => triggers.iter().any(|it| matches!(it, Trigger::Always | Trigger::Done)),
        Trigger::After(_) | Trigger::Every(_) => false,
    }
}

fn own_lock_stops(chart: &Chart, source: Id, rule: &Rule) -> bool {
    let leaves_source = has_only(rule, |target| chart.is_inside(source, chart.scopes(source, target)[0]));
    matches!(chart.states[source].lock, Some(Time::Literal(1..))) && rule.heeds_locks() && leaves_source
}

fn cooldown_stops(chart: &Chart, source: Id, rule: &Rule) -> bool {
    let can_run =
        |&it: &Id| !chart.is_within(source, it) && matches!(chart.states[it].cooldown, Some(Time::Literal(1..)));
    !rule.force && has_only(rule, |target| chart.cooldowns_on(target).iter().any(can_run))
}

/// Whether the rule fires, and each of its branches has such a target.
fn has_only(rule: &Rule, is_such: impl Fn(&Target) -> bool) -> bool {
    rule.fires() && rule.actions().iter().all(|action| action.target.as_ref().is_some_and(&is_such))
}

/// Rules that fire at once and without fail cannot form a cycle if each pops or leads further down the page.
pub fn may_loop(chart: &Chart, source: Id, rule: &Rule) -> bool {
    let is_immediate = matches!(rule.trigger, Trigger::Always | Trigger::Done | Trigger::After(Time::Literal(0)));
    let makes_progress = |target: &Target| match target {
        Target::Pop => true,
        Target::Push(_) | Target::Go { reenter: true, .. } => false,
        Target::Go { places, .. } => places
            .iter()
            .map(|place| chart.anchor(place))
            .all(|state| state > source && !chart.is_inside(state, source)),
    };
    is_immediate && !rule.is_conditional() && !rule.targets().all(makes_progress)
}
