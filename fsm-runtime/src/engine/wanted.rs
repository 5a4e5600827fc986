//! The states that a call of `start_in` names.

use crate::chart::Kind;
use crate::{Chart, Machine, StartError};

/// Implemented by a machine that has `#[fsm(start_in)]`.
pub trait StartsIn: Machine {
    /// Holds a [`Wanted`], and the data that has been given.
    type Plan;
}

/// Some of the `N` states of a chart, and their ancestors.
pub struct Wanted<const N: usize> {
    chart: &'static Chart,
    /// For each, a named state that it is or holds.
    named: [Option<u16>; N],
    mistake: Option<StartError>,
}

impl<const N: usize> Wanted<N> {
    pub fn new(chart: &'static Chart) -> Self {
        Self { chart, named: [None; N], mistake: None }
    }

    pub fn add(&mut self, state: usize) {
        for outer in self.chart.lineage(state) {
            let siblings = self.chart.children(self.chart.states().get(outer).and_then(|it| it.parent()));
            let mut rivals = siblings.filter(|other| *other != outer && self.chart.kind(*other) != Some(Kind::Region));
            if let Some(other) = rivals.find_map(|other| *self.named.get(other)?) {
                self.refuse(StartError::apart(self.name(other.into()), self.name(state)));
            }
            if let Some(named) = self.named.get_mut(outer) {
                named.get_or_insert(state as u16);
            }
        }
    }

    /// Puts a state's data in its place.
    pub fn give<D>(&mut self, name: &'static str, place: &mut Option<D>, data: D) {
        if place.replace(data).is_some() {
            self.refuse(StartError::repeated(name));
        }
    }

    /// Notes that a field would have no value.
    pub fn lacks(&mut self, state: &'static str, field: &'static str) {
        self.refuse(StartError::unset(state, field));
    }

    /// The first mistake.
    pub fn check(&self) -> Result<(), StartError> {
        self.mistake.map_or(Ok(()), Err)
    }

    pub fn has(&self, state: usize) -> bool {
        self.named.get(state).is_some_and(Option::is_some)
    }

    /// Whether a child of the state is wanted that is no overlay, so that it does not start as usual.
    pub fn leads(&self, state: Option<usize>) -> bool {
        self.chart.children(state).any(|child| self.has(child) && self.chart.kind(child) != Some(Kind::Overlay))
    }

    fn refuse(&mut self, mistake: StartError) {
        self.mistake.get_or_insert(mistake);
    }

    fn name(&self, state: usize) -> &'static str {
        self.chart.states().get(state).map_or("", |state| state.name())
    }
}
