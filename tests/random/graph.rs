//! Every run of a chart in which nothing but the inputs decides, found by trying them all on the interpreter.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::chart::{Chart, Id};
use crate::interpreter::{Effect, Interpreter};
use crate::program::protocol::Step;

/// The machine before its start.
pub const ORIGIN: usize = 0;

/// The situations in which a call can leave the machine, nearest first.
pub struct Graph {
    pub nodes: Vec<Node>,
}

#[derive(Default)]
pub struct Node {
    /// The fewest calls that lead here, the start among them.
    pub calls: usize,
    pub edges: Vec<Edge>,
}

pub struct Edge {
    pub step: Step,
    pub effect: Effect,
    pub to: usize,
}

impl Graph {
    /// Returns `None` if trying everything takes more calls and steps of settling than `max_effort`.
    pub fn explore(chart: &Chart, max_effort: usize) -> Option<Self> {
        assert!(!chart.ids().any(|state| chart.has_data(state)), "copies of an interpreter would share their data");
        let steps: Vec<Step> = chart.inputs().map(Step::Handle).chain([Step::Update(1)]).collect();
        let (mut nodes, mut known, mut effort) = (vec![Node::default()], BTreeMap::new(), 0);
        let mut waiting = VecDeque::from([(ORIGIN, Interpreter::new(chart))]);
        while let Some((from, before)) = waiting.pop_front() {
            for &step in if from == ORIGIN { &[Step::Start] } else { steps.as_slice() } {
                let mut after = before.clone();
                after.perform(step);
                effort += 1 + after.steps_taken();
                if effort > max_effort {
                    return None;
                }
                let effect = after.effect();
                let to = *known.entry(after.situation()).or_insert_with(|| {
                    waiting.push_back((nodes.len(), after));
                    nodes.push(Node { calls: nodes[from].calls + 1, edges: Vec::new() });
                    nodes.len() - 1
                });
                nodes[from].edges.push(Edge { step, effect, to });
            }
        }
        Some(Self { nodes })
    }

    /// Every call, nearest first, with the fewest steps after the start that end in it.
    pub fn edges(&self) -> impl Iterator<Item = (usize, &Edge)> {
        self.nodes.iter().flat_map(|node| node.edges.iter().map(|edge| (node.calls, edge)))
    }

    /// The nodes from which the machine can settle with `state` active, or has done so.
    pub fn can_settle_in(&self, state: Id) -> BTreeSet<usize> {
        self.leading_to(|effect| effect.has_settled_anew() && effect.active.contains(&state))
    }

    /// The nodes from which `state` can be active at all, if only in passing.
    pub fn can_pass_through(&self, state: Id) -> BTreeSet<usize> {
        self.leading_to(|effect| effect.active.contains(&state) || effect.visited.contains(&state))
    }

    /// Whether the way to `goal` is lost although the machine still passes through a state that leads there, because
    /// only an overrun stops it in that state, and none can happen any more.
    pub fn misses_for_want_of_an_overrun(&self, goal: Id) -> bool {
        let hopeful = self.can_pass_through(goal);
        let edges = || self.edges().map(|(_, edge)| edge);
        let rescues = edges().filter(|edge| !edge.effect.is_settled && hopeful.contains(&edge.to));
        let stops: BTreeSet<Id> = rescues.filter_map(|edge| edge.effect.active.last().copied()).collect();
        let lost = self.nodes.iter().enumerate().filter(|(index, _)| !hopeful.contains(index));
        let mut passed = lost.flat_map(|(_, node)| &node.edges).flat_map(|edge| &edge.effect.visited);
        passed.any(|state| stops.contains(state))
    }

    fn leading_to(&self, is_goal: impl Fn(&Effect) -> bool) -> BTreeSet<usize> {
        let mut found = BTreeSet::new();
        loop {
            let count = found.len();
            for (index, node) in self.nodes.iter().enumerate().rev() {
                if node.edges.iter().any(|edge| found.contains(&edge.to) || is_goal(&edge.effect)) {
                    found.insert(index);
                }
            }
            if found.len() == count {
                return found;
            }
        }
    }
}
