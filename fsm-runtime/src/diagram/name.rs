//! The names by which a diagram's source refers to its nodes.

use core::fmt::{self, Display};

use super::figure::{Node, Owner};
use crate::Chart;

/// Words that Mermaid or DOT read as syntax, in any case.
const KEYWORDS: &str = "accDescr accTitle as class classDef click default digraph direction edge end graph hide href \
                        node note scale state stateDiagram strict style subgraph";

/// Mermaid takes these for a setting after any line that ends in "direction".
const DIRECTIONS: [&str; 4] = ["TB", "BT", "LR", "RL"];

/// Displays as an identifier that is unique in the diagram and needs no quotes in either tool.
///
/// A state goes by its own name where that is safe, so that the source reads well, and else by its index.
/// Every other name has an underscore, which a safe name has not.
pub(super) struct Name<'chart>(pub &'chart Chart, pub Node);

impl Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(chart, node) = *self;
        let (holder, suffix) = match node {
            Node::Box(holder) => (holder, ""),
            Node::Start(holder) => (holder, "_start"),
            Node::End(holder) => (holder, "_end"),
            Node::Any(holder) => (holder, "_any"),
            Node::Covered(holder) => (holder, "_covered"),
            Node::History(state) => (Some(state), "_history"),
            Node::DeepHistory(state) => (Some(state), "_deep_history"),
            Node::Pick(Owner::Initial(holder)) | Node::Fork(Owner::Initial(holder), None) => (holder, "_initial"),
            Node::Pick(Owner::Rule(rule)) | Node::Fork(Owner::Rule(rule), None) | Node::Turn(rule) => {
                return write!(f, "rule_{rule}");
            }
            Node::Fork(owner, Some(branch)) => return write!(f, "{}_{branch}", Self(chart, Node::Pick(owner))),
        };
        let Some(index) = holder else { return write!(f, "the_machine{suffix}") };
        match chart.states().get(index).filter(|state| is_safe(state.name())) {
            Some(state) => write!(f, "{}{suffix}", state.name()),
            None => write!(f, "s_{index}{suffix}"),
        }
    }
}

fn is_safe(name: &str) -> bool {
    let starts_with = |word: &&str| name.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    name.starts_with(|first: char| first.is_ascii_uppercase())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && !KEYWORDS.split(' ').any(|word| word.eq_ignore_ascii_case(name))
        && !DIRECTIONS.iter().any(starts_with)
}
