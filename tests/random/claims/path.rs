//! Reads the path in a refusal, and follows it through a chart's graph.

use std::collections::BTreeMap;

use super::claim::{Claim, Reading};
use crate::case::{Call, Case};
use crate::graph::{Graph, ORIGIN};
use crate::program::protocol::Step;

/// The first word of each step in `start → Jump → Hit(3)`, which has a line of the message to itself.
pub fn read(message: &str) -> Option<Vec<&str>> {
    let line = message.lines().map(str::trim).find(|line| *line == "start" || line.starts_with("start →"))?;
    Some(line.split('→').map(first_word).collect())
}

fn first_word(text: &str) -> &str {
    text.split(|letter: char| !letter.is_alphanumeric()).find(|word| !word.is_empty()).unwrap_or_default()
}

/// Finds payloads with which a path breaks the claim in its last step, and returns its steps after the start.
pub fn follow(case: &Case, graph: &Graph, claim: &Claim, path: &[&str]) -> Option<Vec<Step>> {
    let breaks = claim.breach(case, Reading::Strict);
    let mut ways = BTreeMap::from([(ORIGIN, Vec::new())]);
    for (steps, word) in path.iter().enumerate() {
        let edges = ways.iter().flat_map(|(&node, way)| graph.nodes[node].edges.iter().map(move |edge| (way, edge)));
        let edges = edges.filter(|(_, edge)| is_called(edge.step, word));
        let edges = edges.filter(|(_, edge)| steps + 1 < path.len() || breaks(&Call::along(steps, edge)));
        ways = edges.map(|(way, edge)| (edge.to, [way.as_slice(), &[edge.step]].concat())).collect();
    }
    ways.into_values().next().map(|way| way[1..].to_vec())
}

pub fn is_called(step: Step, word: &str) -> bool {
    match step {
        Step::Start => word == "start",
        Step::Update(_) => word == "update" || word == "wait",
        Step::Handle(input) => word == first_word(&format!("{input:?}")),
        _ => false,
    }
}
