//! Starting, as usual or in given places, and stopping.

use std::collections::BTreeSet;

use super::enter::Values;
use super::{Call, Data, Interpreter};
use crate::chart::{Field, Id, Kind, MACHINE, Spot};
use crate::program::protocol::{GIVEN, REFUSAL};

impl Interpreter<'_> {
    pub(super) fn start(&mut self) {
        let given = self.chart.fields_of(MACHINE).filter(|&field| self.chart.default_of(field).is_none());
        let data = self.fresh_data(MACHINE, &given.map(|field| (field, GIVEN)).collect());
        self.enter_machine(data, &[], &Values::new());
        self.settle();
    }

    pub(super) fn stop(&mut self) {
        self.freeze_sight();
        self.exit(MACHINE);
        self.sight = None;
        self.history.clear();
        self.cooldowns.clear();
        self.forget(|_| true);
        self.call = Call::default();
    }

    pub(super) fn restart(&mut self) {
        let data = self.active[&MACHINE].data.clone();
        self.stop();
        self.enter_machine(data, &[], &Values::new());
        self.settle();
    }

    fn enter_machine(&mut self, data: Data, goals: &[Id], values: &Values) {
        self.freeze_sight();
        self.foresee_entries(&self.chart.entries(MACHINE, goals));
        self.enter(MACHINE, data);
        self.enter_inside(MACHINE, goals, values);
        self.sight = None;
    }

    /// Stops the machine, and starts one in a list of places, or else as usual.
    pub(super) fn start_anew_in(&mut self, start: usize) {
        self.stop();
        let spots = &self.chart.starts[start];
        let named: Vec<Id> = spots.iter().map(|spot| spot.state()).collect();
        let Some(values) = self.values_of(spots).filter(|values| self.can_start_in(&named, values)) else {
            self.world.log(REFUSAL, &[]);
            return self.start();
        };
        self.gathered.has_started_elsewhere = true;
        let data = self.fresh_data(MACHINE, &values);
        self.enter_machine(data, &self.goals_in_layer(MACHINE, &named), &values);
        for overlay in self.overlays_around(&named) {
            let owner = self.chart.parent(overlay);
            self.freeze_sight();
            let covered = self.pause_inside(owner);
            self.cover(owner, &covered);
            self.enter_scopes(&[owner], &self.goals_in_layer(overlay, &named), &values);
            self.sight = None;
        }
        self.settle();
    }

    /// Returns `None` if some data is given twice.
    fn values_of(&self, spots: &[Spot]) -> Option<Values> {
        let mut values = Values::new();
        for &spot in spots {
            let Spot::Data(state, first) = spot else { continue };
            for field in self.chart.fields_of(state) {
                if values.insert(field, first + field.index as u32).is_some() {
                    return None;
                }
            }
        }
        Some(values)
    }

    fn can_start_in(&self, named: &[Id], values: &Values) -> bool {
        let chart = self.chart;
        let fit = |a: Id, b: Id| chart.is_within(a, b) || chart.is_within(b, a) || chart.are_beside(a, b);
        let base = chart.fields_of(MACHINE).chain(chart.unset_inside(MACHINE, &self.goals_in_layer(MACHINE, named)));
        let pushed = |overlay| chart.unset_inside(chart.parent(overlay), &self.goals_in_layer(overlay, named));
        let has_value = |field: Field| values.contains_key(&field) || chart.default_of(field).is_some();
        named.iter().all(|&first| named.iter().all(|&second| fit(first, second)))
            && base.chain(self.overlays_around(named).into_iter().flat_map(pushed)).all(has_value)
    }

    fn overlays_around(&self, named: &[Id]) -> BTreeSet<Id> {
        let around = named.iter().flat_map(|&state| self.chart.lineage(state));
        around.filter(|&state| self.chart.kind(state) == Kind::Overlay).collect()
    }

    /// The states on the way to the named ones that are entered with `top`, the machine or an overlay.
    fn goals_in_layer(&self, top: Id, named: &[Id]) -> Vec<Id> {
        let (chart, around) = (self.chart, named.iter().flat_map(|&state| self.chart.lineage(state)));
        let all: Vec<Id> = around.filter(|&state| chart.overlay_around(state).unwrap_or(MACHINE) == top).collect();
        // A region in which nothing is named starts as the `initial`s around it say.
        let says_more =
            |&it: &Id| chart.kind(it) != Kind::Region || all.iter().any(|&inner| chart.is_inside(inner, it));
        all.iter().copied().filter(says_more).collect()
    }
}
