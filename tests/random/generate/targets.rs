//! Random targets, with their values.

use super::code::Site;
use super::{Feature, Generator};
use crate::chart::{Chart, Entry, Field, Id, Initial, Kind, MACHINE, Place, Target};

impl Generator<'_> {
    /// A target for a rule, or `None` if the one that came up is not allowed.
    pub(super) fn target(&mut self, site: Site) -> Option<Target> {
        let source = site.state;
        if self.chart.overlay_around(source).is_some() && self.chance(35) {
            return Some(Target::Pop);
        }
        let mut target = if self.uses(Feature::Stack, 30) { self.push(source) } else { self.go(source) }?;
        self.give_values(site, &self.chart.certain_entries(source, &target), target.places_mut());
        Some(target)
    }

    fn push(&mut self, source: Id) -> Option<Target> {
        let chart = &self.chart;
        let is_in_reach = |overlay: Id| chart.is_within(source, chart.parent(overlay));
        let options: Vec<Id> = chart.ids().filter(|&it| chart.overlay_around(it).is_some_and(is_in_reach)).collect();
        let state = self.try_pick(options)?;
        let state = if self.chance(50) { self.chart.overlay_around(state)? } else { state };
        self.place(state).map(Target::Push)
    }

    fn go(&mut self, source: Id) -> Option<Target> {
        // Mostly somewhere near, so that the chart does not keep falling back to its start.
        let outwards = self.pick([0, 0, 1, 1, 1, 1, 2, 2, 3, usize::MAX]);
        let around = self.chart.lineage(source).nth(outwards).unwrap_or(MACHINE);
        let state = self.descendant(around)?;
        let mut places = vec![self.place(state)?];
        while self.uses(Feature::Regions, 30) {
            places.extend(self.place_beside(&places));
        }
        let reenter = needs_reenter(&self.chart, source, &places) || self.chance(10);
        let target = Target::Go { reenter, places };
        (!trespasses(&self.chart, source, &target)).then_some(target)
    }

    fn descendant(&mut self, outer: Id) -> Option<Id> {
        self.try_pick(self.chart.descendants(outer).collect::<Vec<_>>())
    }

    fn place(&mut self, state: Id) -> Option<Place> {
        let is_region = self.chart.kind(state) == Kind::Region;
        let entry = if self.chart.children(state).count() > 0 && self.uses(Feature::History, 55) {
            Entry::History { deep: self.chance(50), otherwise: self.starting_point(state).filter(|_| self.chance(35)) }
        } else {
            Entry::Plain
        };
        (!is_region || entry != Entry::Plain).then_some(Place { state, entry, values: Vec::new() })
    }

    /// A place in another region than each of these.
    fn place_beside(&mut self, places: &[Place]) -> Option<Place> {
        let chart = &self.chart;
        let options: Vec<Id> =
            chart.ids().filter(|&it| places.iter().all(|place| chart.are_beside(it, place.state))).collect();
        let state = self.try_pick(options)?;
        self.place(state)
    }

    pub(super) fn give_values(&mut self, site: Site, entered: &[Id], places: &mut [Place]) {
        let chart = &self.chart;
        // The language does not say which value wins where an `initial` that is followed has one too.
        let initials = chart.states.iter().filter_map(|state| state.initial.as_ref());
        let mut contested: Vec<Field> = initials.flat_map(Initial::fields).collect();
        contested.retain(|field| !places.iter().any(|place| chart.is_within(place.state, field.state)));
        let fields = entered.iter().flat_map(|&state| chart.fields_of(state));
        let fields: Vec<Field> = fields.filter(|field| !contested.contains(field)).collect();
        for field in fields {
            let has_default = self.chart.states[field.state].fields[field.index].is_some();
            let can_set = |place: &&mut Place| {
                let is_in_line =
                    self.chart.is_within(field.state, place.state) || self.chart.is_within(place.state, field.state);
                place.entry == Entry::Plain
                    && if self.chart.has_namesake(field) { place.state == field.state } else { is_in_line }
            };
            if let Some(place) = places.iter_mut().find(can_set)
                && (!has_default || self.chance(40))
            {
                let spot = self.rng.usize(..=place.values.len());
                place.values.insert(spot, (field, self.expr(site, "value")));
            }
        }
    }
}

pub fn needs_reenter(chart: &Chart, source: Id, places: &[Place]) -> bool {
    let names_region_around_source =
        |place: &Place| chart.kind(place.state) == Kind::Region && chart.is_inside(source, chart.anchor(place));
    if chart.leads_inwards(source, places) {
        // The design does not say whether a region that a place counts as is exited itself.
        return chart.is_parallel(source) && places.iter().any(|it| chart.kind(chart.anchor(it)) == Kind::Region);
    }
    places.iter().any(names_region_around_source)
        || chart.containers(source, places).next().is_some_and(|nearest| chart.is_parallel(nearest))
}

/// Whether a plain rule enters an overlay other than by replacing the top of the stack.
pub fn trespasses(chart: &Chart, source: Id, target: &Target) -> bool {
    let is_overlay = |state: Id| chart.kind(state) == Kind::Overlay;
    chart.scopes(source, target).into_iter().any(|scope| {
        let starts_on_top = chart.child_towards(scope, source).is_some_and(is_overlay);
        let on_the_way = target.places().iter().flat_map(|place| chart.lineage(place.state));
        let mut entered = on_the_way.filter(|&state| is_overlay(state) && chart.is_inside(state, scope));
        entered.any(|overlay| !starts_on_top || chart.parent(overlay) != scope)
    })
}
