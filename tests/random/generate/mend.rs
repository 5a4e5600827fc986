//! Makes a chart valid again after an edit, mostly by dropping the items that no longer fit.

use std::mem::take;

use super::Generator;
use super::code::Site;
use super::picks::obstacles;
use super::queries::Timing;
use super::repair::may_grow_without_end;
use super::rules::{can_be_done, is_hidden, may_loop};
use super::targets::{needs_reenter, trespasses};
use crate::chart::{
    Chart, Entry, Id, Initial, MACHINE, Mention, Mentions, Moment, Place, Response, Rule, State, Target, Trigger,
};

impl Generator<'_> {
    /// Puts the states that are in the tree back in written order. Returns the new number of each.
    pub(super) fn renumber(&mut self) -> Vec<Option<Id>> {
        let order = in_written_order(&self.chart, MACHINE);
        let numbers: Vec<Option<Id>> = self.chart.ids().map(|id| order.iter().position(|&it| it == id)).collect();
        let renumber = |id: &mut Id| numbers[*id].map(|number| *id = number).is_some();
        self.chart.states = order.iter().map(|&id| take(&mut self.chart.states[id])).collect();
        for state in &mut self.chart.states {
            state.parent.iter_mut().chain(&mut state.children).for_each(|id| _ = renumber(id));
            clear_values(state);
            retain_items(state, |mention| match mention {
                Mention::State(id) => renumber(id),
                Mention::Field(field) => renumber(&mut field.state),
                _ => true,
            });
        }
        numbers
    }

    pub(super) fn mend(&mut self) {
        for id in self.chart.ids() {
            let (visible, owns_stack) = (self.chart.visible_fields(id), self.chart.owns_stack(id));
            let can_pause = self.chart.lineage(id).skip(1).any(|outer| self.chart.owns_stack(outer));
            let state = &mut self.chart.states[id];
            clear_values(state);
            retain_items(state, |mention| !matches!(mention, Mention::Field(field) if !visible.contains(field)));
            state.hooks.retain(|hook| can_pause || !matches!(hook.moment, Moment::Pause | Moment::Resume));
            state.stack = state.stack.filter(|_| owns_stack);
        }
        self.chart.ids().rev().for_each(|state| self.mend_initial(state));
        self.chart.ids().for_each(|state| self.mend_rules(state));
        self.give_missing_defaults();
        for owner in self.chart.ids() {
            if self.chart.owns_stack(owner) && may_grow_without_end(&self.chart, owner) {
                self.chart.states[owner].stack.get_or_insert(3);
            }
        }
    }

    fn mend_initial(&mut self, state: Id) {
        let Some(mut initial) = self.chart.states[state].initial.take() else { return };
        let chart = &self.chart;
        let fits = |arm: &[Place]| are_beside(chart, arm) && arm.iter().all(|it| can_start(chart, state, it.state));
        if !initial.arms().into_iter().all(fits) {
            return;
        }
        let arms = match &mut initial {
            Initial::Fixed(places) => vec![places],
            Initial::Match(choice) => choice.arms.iter_mut().map(|arm| &mut arm.then).collect(),
        };
        for places in arms {
            let goals: Vec<Id> = places.iter().map(|place| place.state).collect();
            self.give_values(Site::new(state, Timing::Entry), &self.chart.entries_after_initial(state, &goals), places);
        }
        self.chart.states[state].initial = Some(initial);
    }

    fn mend_rules(&mut self, source: Id) {
        for mut rule in take(&mut self.chart.states[source].rules) {
            if is_valid(&self.chart, source, &rule) {
                for target in rule.actions_mut().into_iter().flat_map(|action| &mut action.target) {
                    let entered = self.chart.certain_entries(source, target);
                    self.give_values(Site::new(source, Timing::Settled), &entered, target.places_mut());
                }
                self.chart.states[source].rules.push(rule);
            }
        }
    }
}

fn in_written_order(chart: &Chart, state: Id) -> Vec<Id> {
    [state].into_iter().chain(chart.children(state).flat_map(|child| in_written_order(chart, child))).collect()
}

/// Which values a place may give depends on the whole chart, so all are given anew.
fn clear_values(state: &mut State) {
    let targets = state.rules.iter_mut().flat_map(Rule::actions_mut).flat_map(|action| &mut action.target);
    let places = targets.flat_map(Target::places_mut).chain(state.initial.iter_mut().flat_map(Initial::places_mut));
    places.for_each(|place| place.values.clear());
}

/// Keeps the items of which all that they mention fits.
fn retain_items(state: &mut State, fits: impl Fn(Mention) -> bool) {
    let keeps = |item: &mut dyn Mentions| item.mentions().into_iter().all(&fits);
    state.rules.retain_mut(|rule| keeps(rule));
    state.hooks.retain_mut(|hook| keeps(hook));
    state.initial.take_if(|initial| !keeps(initial));
    state.lock.take_if(|time| !keeps(time));
    state.cooldown.take_if(|time| !keeps(time));
    state.fields.iter_mut().for_each(|default| _ = default.take_if(|expr| !keeps(expr)));
}

fn is_valid(chart: &Chart, source: Id, rule: &Rule) -> bool {
    let has_like_arms = || {
        let all: Vec<_> = rule.actions().iter().map(|it| obstacles(chart, source, rule, it.target.as_ref())).collect();
        all.iter().all(|found| *found == all[0])
    };
    rule.targets().all(|target| is_allowed(chart, source, target))
        && (!matches!(rule.trigger, Trigger::Done) || can_be_done(chart, source))
        && (!matches!(rule.response, Response::Match(_)) || has_like_arms())
        && !is_hidden(chart, source, rule)
        && !may_loop(chart, source, rule)
}

fn is_allowed(chart: &Chart, source: Id, target: &Target) -> bool {
    let can_recall = |place: &Place| match place.entry {
        Entry::Plain => true,
        Entry::History { otherwise, .. } => otherwise.is_none_or(|it| can_start(chart, place.state, it)),
    };
    let is_in_reach = |overlay| chart.is_within(source, chart.parent(overlay));
    target.places().iter().all(can_recall)
        && match target {
            Target::Pop => chart.overlay_around(source).is_some(),
            Target::Push(place) => chart.overlay_around(place.state).is_some_and(is_in_reach),
            Target::Go { reenter, places } => {
                are_beside(chart, places)
                    && (*reenter || !needs_reenter(chart, source, places))
                    && !trespasses(chart, source, target)
            }
        }
}

fn can_start(chart: &Chart, outer: Id, state: Id) -> bool {
    chart.is_inside(state, outer) && chart.overlay_around(state) == chart.overlay_around(outer)
}

fn are_beside(chart: &Chart, places: &[Place]) -> bool {
    (0..places.len()).all(|nth| places[..nth].iter().all(|it| chart.are_beside(it.state, places[nth].state)))
}
