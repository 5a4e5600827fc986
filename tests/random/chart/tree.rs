//! What follows from the tree of states alone: who contains whom, and what a rule exits or names.

use super::{Chart, Id, Kind, MACHINE, Place, Target};

impl Chart {
    pub fn ids(&self) -> std::ops::Range<Id> {
        0..self.states.len()
    }

    pub fn kind(&self, state: Id) -> Kind {
        self.states[state].kind
    }

    pub fn parent(&self, state: Id) -> Id {
        self.states[state].parent.expect("only the machine has no parent")
    }

    pub fn children(&self, state: Id) -> impl DoubleEndedIterator<Item = Id> {
        self.states[state].children.iter().copied()
    }

    /// The state itself, and then its ancestors.
    pub fn lineage(&self, state: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(state), |&state| self.states[state].parent)
    }

    /// Whether `inner` is `outer` or lies inside it.
    pub fn is_within(&self, inner: Id, outer: Id) -> bool {
        self.lineage(inner).any(|state| state == outer)
    }

    /// Whether `inner` lies strictly inside `outer`.
    pub fn is_inside(&self, inner: Id, outer: Id) -> bool {
        inner != outer && self.is_within(inner, outer)
    }

    pub fn descendants(&self, outer: Id) -> impl Iterator<Item = Id> {
        (outer + 1..self.states.len()).take_while(move |&state| self.is_within(state, outer))
    }

    pub fn is_parallel(&self, state: Id) -> bool {
        self.children(state).any(|child| self.kind(child) == Kind::Region)
    }

    /// Whether two states lie in different regions of one parallel state.
    pub fn are_beside(&self, first: Id, second: Id) -> bool {
        let shared = self.lineage(first).find(|&state| self.is_within(second, state));
        shared.is_some_and(|state| state != first && state != second && self.is_parallel(state))
    }

    pub fn holds_states(&self, state: Id) -> bool {
        self.children(state).any(|child| self.kind(child) != Kind::Region)
    }

    pub fn owns_stack(&self, state: Id) -> bool {
        self.children(state).any(|child| self.kind(child) == Kind::Overlay)
    }

    /// The nearest overlay that is `state` or contains it.
    pub fn overlay_around(&self, state: Id) -> Option<Id> {
        self.lineage(state).find(|&state| self.kind(state) == Kind::Overlay)
    }

    /// The child of `outer` that is `inner` or contains it.
    pub fn child_towards(&self, outer: Id, inner: Id) -> Option<Id> {
        self.lineage(inner).find(|&state| self.states[state].parent == Some(outer))
    }

    /// The state that a place counts as for the scope.
    pub fn anchor(&self, place: &Place) -> Id {
        if self.kind(place.state) == Kind::Region { self.parent(place.state) } else { place.state }
    }

    pub fn leads_inwards(&self, source: Id, places: &[Place]) -> bool {
        places.iter().all(|place| self.is_inside(self.anchor(place), source))
    }

    /// The states that strictly contain the source and the places, nearest first.
    pub fn containers(&self, source: Id, places: &[Place]) -> impl Iterator<Item = Id> {
        self.lineage(source).skip(1).filter(|&state| self.leads_inwards(state, places))
    }

    /// The states inside which a rule exits or pauses whatever is active, in written order.
    pub fn scopes(&self, source: Id, target: &Target) -> Vec<Id> {
        let stack_owner = |state| self.parent(self.overlay_around(state).expect("the stack holds only overlays"));
        match target {
            Target::Push(place) => vec![stack_owner(place.state)],
            Target::Pop => vec![stack_owner(source)],
            Target::Go { reenter: false, places } if self.leads_inwards(source, places) => {
                if !self.is_parallel(source) {
                    return vec![source];
                }
                let holds_a_place = |&region: &Id| places.iter().any(|place| self.is_within(place.state, region));
                self.children(source).filter(holds_a_place).collect()
            }
            Target::Go { places, .. } => {
                vec![self.containers(source, places).find(|&state| !self.is_parallel(state)).unwrap_or(MACHINE)]
            }
        }
    }

    /// The states whose cooldown stops a rule with this target.
    pub fn cooldowns_on(&self, target: &Target) -> Vec<Id> {
        let is_named = |state: Id| target.places().iter().any(|place| self.is_within(place.state, state));
        self.ids().filter(|&state| self.states[state].cooldown.is_some() && is_named(state)).collect()
    }
}
