//! Where the saved states stand in the patched chart.

use std::collections::BTreeSet;

use super::Reason;
use super::revive::Reviver;
use crate::chart::{Chart, Fate, Id, Kind, MACHINE, Target};
use crate::interpreter::{Layer, Visit};

/// A state of the new chart that is saved, or that holds one which is.
#[derive(Default)]
pub struct Node<'v> {
    pub state: Id,
    /// With its number in the old chart.
    pub saved: Option<(Id, &'v Visit)>,
    /// Its regions, or the child at the bottom of its stack.
    pub base: Vec<Node<'v>>,
    /// Bottom first.
    pub overlays: Vec<Node<'v>>,
}

impl<'v> Node<'v> {
    pub fn new(state: Id) -> Self {
        Self { state, ..Self::default() }
    }

    /// The states inside it, but for regions that hold nothing yet, and for those in overlays.
    pub fn goals(&self, chart: &Chart) -> Vec<Id> {
        let own = |child: &Self| (!chart.is_parallel(self.state) || !child.base.is_empty()).then_some(child.state);
        self.base.iter().flat_map(|child| own(child).into_iter().chain(child.goals(chart))).collect()
    }

    /// Finds or adds a state inside this one. Returns `None` if it cannot be active with those that are there.
    pub fn reach(&mut self, chart: &Chart, state: Id) -> Option<&mut Self> {
        let Some(child) = chart.child_towards(self.state, state) else { return Some(self) };
        let kind = chart.kind(child);
        let nodes = if kind == Kind::Overlay { &mut self.overlays } else { &mut self.base };
        let known = nodes.iter().rposition(|node| node.state == child);
        let place = match known.filter(|_| kind != Kind::Overlay || child != state) {
            Some(place) => place,
            None if matches!(kind, Kind::State | Kind::Final) && !nodes.is_empty() => return None,
            None => {
                nodes.push(Self::new(child));
                nodes.len() - 1
            }
        };
        nodes[place].reach(chart, state)
    }
}

impl Reviver<'_> {
    pub(super) fn plant<'v>(&mut self, active: &'v Layer) -> Node<'v> {
        let mut tree = Node::new(MACHINE);
        for (old, visit) in visits(&self.patch.old, active, MACHINE) {
            let Some(state) = self.heir_or_refuse(old) else { continue };
            let (before, after) = (&self.patch.old, &self.patch.new);
            let has_moved = old != MACHINE && self.patch.fates[before.parent(old)].heir() != Some(after.parent(state));
            self.note("a saved state with another parent", has_moved);
            self.note("a saved state that a `was` names", self.patch.fates[old] == Fate::Replaced(state));
            self.check_fields(old, state);
            match tree.reach(after, state) {
                Some(node) => node.saved = Some((old, visit)),
                None => self.refuse(Reason::Apart),
            }
        }
        tree
    }

    /// What a state that the save names has become.
    pub(super) fn heir_or_refuse(&mut self, old: Id) -> Option<Id> {
        let fate = self.patch.fates[old];
        self.note("a dropped state", fate == Fate::Dropped);
        if fate == Fate::Unknown {
            self.refuse(Reason::UnknownState);
        }
        fate.heir()
    }

    pub(super) fn check_stack(&mut self, owner: &Node) {
        let chart = &self.patch.new;
        if chart.states[owner.state].stack.is_some_and(|room| owner.overlays.len() > room) {
            self.refuse(Reason::Overfull);
        }
        // A machine need have no room for a stack that its rules cannot build.
        let mut level = chart.children(owner.state).filter(|&child| chart.kind(child) != Kind::Overlay).collect();
        for overlay in &owner.overlays {
            level = next_level(chart, owner.state, &level);
            self.verdict.excuses.extend((!level.contains(&overlay.state)).then_some(Reason::Overfull));
        }
    }
}

/// A state and all that is active or paused inside it: parents first, and each stack from the bottom up.
fn visits<'v>(chart: &Chart, layer: &'v Layer, state: Id) -> Vec<(Id, &'v Visit)> {
    let mut found = vec![(state, &layer[&state])];
    for layer in layer[&state].covered.iter().chain([layer]) {
        found.extend(chart.children(state).filter(|it| layer.contains_key(it)).flat_map(|it| visits(chart, layer, it)));
    }
    found
}

/// The overlays that can lie directly on these children of `owner`.
fn next_level(chart: &Chart, owner: Id, below: &BTreeSet<Id>) -> BTreeSet<Id> {
    let mut level = BTreeSet::new();
    for _ in chart.children(owner) {
        for (source, target) in chart.targets().filter(|(source, target)| chart.scopes(*source, target) == [owner]) {
            let from = chart.child_towards(owner, source);
            let is_possible = match target {
                Target::Push(_) => from.is_none_or(|from| below.contains(&from)),
                _ => from.is_some_and(|from| level.contains(&from)),
            };
            let to = target.places().first().and_then(|place| chart.child_towards(owner, place.state));
            level.extend(to.filter(|&to| is_possible && chart.kind(to) == Kind::Overlay));
        }
    }
    level
}
