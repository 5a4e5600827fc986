//! Entering states: history, `initial`, data and hooks.

use std::collections::BTreeMap;

use super::code::Bound;
use super::{Data, Interpreter, Visit};
use crate::chart::{Entry, Field, Id, Initial, Moment, Place};

pub type Values = BTreeMap<Field, u32>;

impl Interpreter<'_> {
    /// The states that the places stand for, with what history holds now.
    pub(super) fn goals(&self, places: &[Place]) -> Vec<Id> {
        let mut goals = Vec::new();
        for place in places {
            goals.push(place.state);
            let Entry::History { deep, otherwise } = place.entry else { continue };
            match self.history.get(&place.state) {
                Some(inside) => {
                    let states = inside.iter().filter(|&&it| !self.chart.is_parallel(self.chart.parent(it)));
                    goals.extend(states.filter(|&&it| deep || self.chart.parent(it) == place.state));
                }
                None => goals.extend(otherwise),
            }
        }
        goals
    }

    /// Fills the scopes, which have been emptied. Returns the states that were entered.
    pub(super) fn enter_scopes(&mut self, scopes: &[Id], goals: &[Id], values: &Values) -> Vec<Id> {
        self.freeze_sight();
        if self.chart.asks {
            scopes.iter().for_each(|&scope| self.foresee_entries(&self.chart.entries(scope, goals)));
        }
        scopes.iter().flat_map(|&scope| self.enter_inside(scope, goals, values)).collect()
    }

    pub(super) fn enter_inside(&mut self, outer: Id, goals: &[Id], values: &Values) -> Vec<Id> {
        let (goals, values) = self.follow_initial(outer, goals, values.clone());
        let mut entered = Vec::new();
        for child in self.chart.children_for(outer, &goals) {
            self.cooldowns.remove(&child);
            let data = self.fresh_data(child, &values);
            self.enter(child, data);
            entered.push(child);
            entered.extend(self.enter_inside(child, &goals, &values));
        }
        entered
    }

    /// Adds the goals and values of a state's `initial`, where those that there are leave it a say.
    pub(super) fn follow_initial(&mut self, state: Id, goals: &[Id], mut values: Values) -> (Vec<Id>, Values) {
        let chart = self.chart;
        let Some(initial) = chart.initial_for(state, goals) else { return (goals.to_vec(), values) };
        let mut bindings = self.bindings(state, Bound::default());
        let places = match initial {
            Initial::Fixed(places) => places,
            Initial::Match(choice) => {
                let arm = self.take_arm(choice, &mut bindings);
                self.gathered.started_by_arm.insert((state, arm));
                &choice.arms[arm].then
            }
        };
        let all_goals = chart.goals_with(state, goals, places);
        self.foresee_entries(&chart.entries_after_initial(state, &all_goals));
        for (field, expr) in places.iter().flat_map(|place| &place.values) {
            // A `match` computes all the values of its arm, even those for a region that the goals fill.
            let is_used = chart.is_left_open(state, goals, field.state);
            let value = (is_used || matches!(initial, Initial::Match(_))).then(|| self.evaluate(expr, &bindings));
            if let Some(value) = value.filter(|_| is_used) {
                values.entry(*field).or_insert(value);
            }
        }
        (all_goals, values)
    }

    pub(super) fn enter(&mut self, state: Id, data: Data) {
        self.active.insert(state, Visit { data, ..Visit::default() });
        self.announce(state, Moment::Enter);
        self.start_clocks(state);
    }
}
