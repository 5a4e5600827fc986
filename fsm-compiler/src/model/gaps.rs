//! The fields that an entry would leave with neither a value nor a default.

use std::collections::BTreeMap;

use super::{Below, Depth, Entry, FieldId, Model, StateId, Value};

/// Each with whether its state is certain to be entered.
pub type Gaps = BTreeMap<FieldId, bool>;

impl Model {
    /// Those of a state's fields that have no default.
    pub fn required(&self, state: StateId) -> impl Iterator<Item = FieldId> {
        self[state].fields.filter(|field| self[*field].default.is_none())
    }

    /// Those of some entries, given these values. The arms of an `initial match` must have none of their own,
    /// and are left out.
    pub fn gaps<'e>(&self, entries: impl IntoIterator<Item = &'e Entry>, given: &[Value]) -> Gaps {
        let mut gaps = Gaps::new();
        entries.into_iter().for_each(|entry| self.add_gaps(entry.state, &entry.below, given, true, &mut gaps));
        gaps
    }

    /// The same for what is entered inside a state.
    pub fn gaps_inside(&self, state: StateId, below: &Below, given: &[Value]) -> Gaps {
        let mut gaps = Gaps::new();
        self.add_gaps_inside(state, below, given, true, &mut gaps);
        gaps
    }

    fn add_gaps(&self, state: StateId, below: &Below, given: &[Value], is_certain: bool, gaps: &mut Gaps) {
        let unset = self.required(state).filter(|field| given.iter().all(|value| value.field != *field));
        gaps.extend(unset.map(|field| (field, is_certain)));
        self.add_gaps_inside(state, below, given, is_certain, gaps);
    }

    fn add_gaps_inside(&self, state: StateId, below: &Below, given: &[Value], is_certain: bool, gaps: &mut Gaps) {
        let mut given = given.to_vec();
        match self.spelt_out(state, below) {
            Below::History { depth, otherwise } => {
                self.add_gaps_inside(state, otherwise, &[], false, gaps);
                self.add_recalled_gaps(state, *depth, gaps);
            }
            Below::Initial { arms, .. } if !self.picks_start(state) => {
                given.extend(arms.iter().flat_map(|it| &it.values))
            }
            _ => {}
        }
        for entry in self.certain(state, below) {
            self.add_gaps(entry.state, &entry.below, &given, is_certain, gaps);
        }
    }

    fn add_recalled_gaps(&self, state: StateId, depth: Depth, gaps: &mut Gaps) {
        if self.recalls_nothing(state, depth) {
            return self.add_gaps_inside(state, &Below::Usual, &[], false, gaps);
        }
        for child in self.base_children(state) {
            gaps.extend(self.required(child).map(|field| (field, false)));
            match depth {
                Depth::Shallow => self.add_gaps_inside(child, &Below::Usual, &[], false, gaps),
                Depth::Deep => self.add_recalled_gaps(child, depth, gaps),
            }
        }
    }
}
