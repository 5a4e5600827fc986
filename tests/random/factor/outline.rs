//! Which states use parts, and in which text each state and field is declared.

use super::Factorer;
use crate::chart::{Id, MACHINE, Placement, Use};
use crate::generate::Purpose;

/// With the conditions, well within the 40 that a machine may use.
const MAX_PARTS: usize = 8;

impl Factorer<'_> {
    pub(super) fn outline(&mut self, purpose: Purpose) {
        let named = |state| Placement { name: self.chart.state_name(state).to_owned(), ..Placement::default() };
        self.factoring.states = self.chart.ids().map(named).collect();
        self.factoring.uses.push(Use::default());
        let original = self.state_to_twin(purpose);
        for state in self.chart.ids() {
            let percent = if self.chart.children(state).count() > 0 { 50 } else { 15 };
            if Some(state) == original || (self.factoring.uses.len() <= MAX_PARTS && self.chance(percent)) {
                self.use_part(state, Some(state) == original);
            }
            self.place_children(state);
        }
    }

    /// The largest of a few states that are small enough to have twice.
    fn state_to_twin(&mut self, purpose: Purpose) -> Option<Id> {
        let most = if purpose == Purpose::Play { 8 } else { 2 };
        let size = |&state: &Id| self.chart.descendants(state).count();
        let mut options: Vec<Id> = self.chart.ids().filter(|it| *it != MACHINE && size(it) <= most).collect();
        self.rng.shuffle(&mut options);
        options.into_iter().take(4).max_by_key(size).filter(|_| self.chance(60))
    }

    fn use_part(&mut self, user: Id, is_reused: bool) {
        let text = self.factoring.uses.len();
        self.factoring.uses.push(Use { user, first: text, tag: "", key: self.rng.u32(..8), wait: self.rng.u32(1..8) });
        self.reused = self.reused.or(is_reused.then_some(text));
        let fields = self.chart.states[user].fields.len();
        let own_fields = if is_reused || self.chance(50) { 0 } else { self.rng.usize(..=fields) };
        let gives_values = self.chance(50);
        let placement = &mut self.factoring.states[user];
        (placement.part, placement.own_fields, placement.gives_values) = (Some(text), own_fields, gives_values);
    }

    /// A part's children come before its user's, so each child is written no further in than the one before it.
    fn place_children(&mut self, parent: Id) {
        let mut texts = self.prefer_reused(self.factoring.layers(parent));
        for child in self.chart.states[parent].children.clone() {
            if texts.len() > 1 && self.chance(15) {
                texts.remove(0);
            }
            self.factoring.states[child].home = texts[0];
        }
    }
}
