//! Where arrows touch the boxes. Any rule may name any state, so this is worked out once for the whole chart.

use super::figure::{self, Node, Scope};
use super::state_set::StateSet;
use crate::Chart;

/// The states at whose history or lower border some arrow ends.
pub struct Landings {
    history: StateSet,
    deep_history: StateSet,
    bottom: StateSet,
}

impl Landings {
    /// Goes through all arrows.
    pub fn of(chart: &Chart) -> Self {
        let mut all = Self { history: StateSet::EMPTY, deep_history: StateSet::EMPTY, bottom: StateSet::EMPTY };
        for arrow in figure::arrows(chart) {
            match arrow.head {
                Node::History(state) => all.history.insert(state),
                Node::DeepHistory(state) => all.deep_history.insert(state),
                _ => {}
            }
            if let Node::Box(Some(upper)) = if arrow.is_backward { arrow.head } else { arrow.tail } {
                all.bottom.insert(upper);
            }
        }
        all
    }

    /// The history nodes of `holder` that some rule names.
    pub fn histories(&self, holder: Scope) -> impl Iterator<Item = Node> {
        let shallow = holder.filter(|state| self.history.contains(*state)).map(Node::History);
        let deep = holder.filter(|state| self.deep_history.contains(*state)).map(Node::DeepHistory);
        shallow.into_iter().chain(deep)
    }

    /// Whether an arrow joins the box of `holder` to something that comes after it.
    pub fn has_arrow_below(&self, holder: Scope) -> bool {
        holder.is_some_and(|state| self.bottom.contains(state))
    }
}
