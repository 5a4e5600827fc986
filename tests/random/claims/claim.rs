//! What a claim says, and which calls break it.

use std::collections::BTreeSet;

use crate::case::{Call, Case};
use crate::chart::{Chart, Cond, Id, MACHINE};
use crate::graph::Graph;
use crate::print::{self, Code};

#[derive(Clone)]
pub enum Claim {
    Never(Cond),
    NeverFrom(Id, Id),
    Reachable(Id),
}

/// The language leaves open whether a path "leads to" a state in which the machine does not settle,
/// and whether a machine that finished in an overrun counts as settled afterwards.
#[derive(Clone, Copy)]
pub enum Reading {
    /// Whatever makes more calls break a claim.
    Strict,
    Lenient,
}

impl Claim {
    pub const KINDS: [&str; 3] = ["never", "never from", "reachable"];

    pub fn kind(&self) -> &'static str {
        Self::KINDS[match self {
            Self::Never(_) => 0,
            Self::NeverFrom(..) => 1,
            Self::Reachable(_) => 2,
        }]
    }

    pub fn text(&self, chart: &Chart) -> String {
        let code = Code::in_chart(chart, MACHINE);
        match self {
            Self::Never(cond) => format!("never {}", print::cond(code, cond)),
            Self::NeverFrom(from, to) => format!("never from {} to {}", code.path(*from), code.path(*to)),
            Self::Reachable(goal) => format!("reachable {}", code.path(*goal)),
        }
    }

    /// The test for whether one of the case's calls breaks the claim.
    pub fn breach(&self, case: &Case, reading: Reading) -> impl Fn(&Call) -> bool {
        let hopeful = match (self, &case.graph) {
            (Self::Reachable(goal), Some(graph)) => hopeful_nodes(graph, *goal, reading),
            _ => BTreeSet::new(),
        };
        move |&Call { effect, node, .. }| match self {
            Self::Never(cond) => {
                let is_settled = match reading {
                    Reading::Strict => effect.is_settled,
                    Reading::Lenient => effect.has_settled_anew(),
                };
                is_settled && cond.holds(&|state| effect.active.contains(&state))
            }
            Self::NeverFrom(from, to) => effect.firings.contains(&(*from, *to)),
            Self::Reachable(goal) => {
                let is_lost = node.is_some_and(|node| !hopeful.contains(&node)) && !effect.active.contains(goal);
                effect.is_settled && !effect.is_finished && is_lost
            }
        }
    }

    /// The fewest steps after the start in which the claim is known to break.
    pub fn steps_to_break(&self, case: &Case, reading: Reading) -> Option<usize> {
        case.calls().into_iter().filter(self.breach(case, reading)).map(|call| call.steps).min()
    }
}

fn hopeful_nodes(graph: &Graph, goal: Id, reading: Reading) -> BTreeSet<usize> {
    match reading {
        Reading::Strict => graph.can_settle_in(goal),
        Reading::Lenient => graph.can_pass_through(goal),
    }
}
