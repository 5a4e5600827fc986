//! Gives states the same name, and works out what each is then called in Rust.

use std::collections::BTreeSet;
use std::mem::replace;

use super::Factorer;
use crate::chart::{Absent, CHART, Id, MACHINE, Text, name};

impl Factorer<'_> {
    pub(super) fn share_names(&mut self) {
        let states = 1..self.chart.states.len();
        if !self.are_names_legal() {
            // Two awkward names have been glued into a third.
            states.clone().for_each(|state| self.factoring.states[state].name = name(state));
        }
        for _ in 0..self.rng.usize(states.clone()) {
            let [state, lender] = [(); 2].map(|()| self.rng.usize(states.clone()));
            let lent = self.factoring.states[lender].name.clone();
            let old = replace(&mut self.factoring.states[state].name, lent);
            if !self.are_names_legal() {
                self.factoring.states[state].name = old;
            }
        }
        for _ in 0..self.rng.usize(..3) {
            let (parent, lender) = (self.rng.usize(self.chart.ids()), self.rng.usize(states.clone()));
            let text = self.pick_inner(&self.factoring.layers(parent));
            self.factoring.absent.push(Absent { name: self.factoring.states[lender].name.clone(), parent, text });
            if !self.are_names_legal() {
                self.factoring.absent.pop();
            }
        }
    }

    /// Siblings differ in name, no state has the name of one around it, and no two have the same name in Rust.
    fn are_names_legal(&self) -> bool {
        let (chart, factoring) = (&self.chart, &self.factoring);
        let namesakes_near = |parent: Id, name: &str| {
            let near = chart.children(parent).chain(chart.lineage(parent));
            let absent = factoring.absent.iter().filter(|it| it.parent == parent && it.name == name);
            near.filter(|&it| factoring.states[it].name == name).count() + absent.count()
        };
        let rust_names: BTreeSet<String> = chart.ids().map(|state| self.rust_name(state)).collect();
        rust_names.len() == chart.states.len()
            && chart.ids().skip(1).all(|it| namesakes_near(chart.parent(it), &factoring.states[it].name) == 1)
            && factoring.absent.iter().all(|it| namesakes_near(it.parent, &it.name) == 1)
    }

    pub(super) fn name_in_rust(&mut self) {
        for state in self.chart.ids() {
            let rust_name = self.rust_name(state);
            let names = &mut self.chart.states[state].names;
            // The name of data that the code could not see may now be that of data which it can.
            (names.state, names.function, names.binding) = (rust_name, None, None);
        }
    }

    /// A shared name takes its parent's in front, and any other in a part takes the using state's.
    fn rust_name(&self, state: Id) -> String {
        let written = &self.factoring.states[state];
        let front = if self.is_shared(state) { self.chart.parent(state) } else { self.factoring.user(written.home) };
        if front == MACHINE { written.name.clone() } else { self.rust_name(front) + &written.name }
    }

    /// Whether the state's text has another of its name, before `cfg`.
    fn is_shared(&self, state: Id) -> bool {
        let (factoring, written) = (&self.factoring, &self.factoring.states[state]);
        // The states of the machine's own part count as the chart's.
        let family = |text: Text| if factoring.user(text) == MACHINE { CHART } else { text };
        let (own, printed) = (family(written.home), family(factoring.uses[written.home].first));
        let present = factoring.states.iter().filter(|it| it.name == written.name && family(it.home) == own);
        let absent = factoring.absent.iter().filter(|it| it.name == written.name && family(it.text) == printed);
        present.count() + absent.count() > 1
    }
}
