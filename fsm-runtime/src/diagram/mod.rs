//! Pictures of a [`Chart`], as text for Mermaid and for Graphviz.
//!
//! ```
//! fsm_runtime::state_machine! {
//!     machine Door {
//!         inputs { Push }
//!         state Closed { on Push => Open; }
//!         state Open { after 2s => Closed; }
//!     }
//! }
//!
//! let text = Door::CHART.mermaid().to_string();
//! assert!(text.contains("Open --> Closed : after 2s"));
//!
//! let door = Door::start();
//! println!("{}", Door::CHART.dot().highlight(door.active()));
//! ```
//!
//! Both draw the same figures:
//!
//! | In the chart | In the picture |
//! |---|---|
//! | A state | A box, around the states that it holds. |
//! | `region`, `overlay` | A box marked «region» or «overlay». |
//! | `final` | A double border; in Mermaid, an arrow to a ringed dot. |
//! | The initial state | An arrow from a dot: to a bar for `initial A & B`, and to a diamond for `initial match`. |
//! | A rule with a target | An arrow, labelled with its trigger, its conditions and what it raises. |
//! | `match`, `random`, `best` | An arrow to a diamond, and one from there for each branch. That of a `stay` leads back. |
//! | `lock`, `cooldown`, `ignore`, `defer`, a hook's `raise`, a rule without a target | A line of text in the state's box. |
//! | A rule to a state inside its own | An arrow from *any state*, which stands for all in that box. |
//! | A rule that exits a box and enters it again | A loop, or an arrow out to a diamond and one back in. |
//! | `A & B` | An arrow to a bar, and one from there to each state. |
//! | `history`, `deep history` | An arrow to `H` or `H*`. |
//! | `history A else B` | An arrow marked `else` from the `H` to `B`: one for each such `B` in the chart. |
//! | `push`, `pop` | An arrow marked «push» to the overlay, and one marked «pop» to *covered state*. |

mod dot;
#[allow(missing_docs)]
pub(crate) mod figure;
pub(crate) mod landings;
mod mermaid;
mod name;
mod route;
mod state_set;
pub(crate) mod text;

use core::fmt::{self, Display};

use crate::{Chart, StateId};
use state_set::StateSet;

/// A picture of a chart, which displays as the source text for a drawing tool.
///
/// [`Chart::mermaid`] and [`Chart::dot`] make one. The same chart always gives the same text.
#[derive(Debug, Clone)]
#[must_use = "a diagram does nothing until it is displayed"]
pub struct Diagram<'chart> {
    chart: &'chart Chart,
    highlighted: StateSet,
    write: fn(&Diagram<'_>, &mut fmt::Formatter<'_>) -> fmt::Result,
}

impl Chart {
    /// The chart as a Mermaid `stateDiagram-v2`, which GitHub draws in a `mermaid` code block.
    pub fn mermaid(&self) -> Diagram<'_> {
        Diagram { chart: self, highlighted: StateSet::EMPTY, write: mermaid::write }
    }

    /// The chart in Graphviz's DOT language: pipe it through `dot -Tsvg`.
    pub fn dot(&self) -> Diagram<'_> {
        Diagram { chart: self, highlighted: StateSet::EMPTY, write: dot::write }
    }
}

impl Diagram<'_> {
    /// Colours `states`, which are usually the machine's `active()`. Further calls add to them.
    pub fn highlight(mut self, states: impl IntoIterator<Item: StateId>) -> Self {
        states.into_iter().for_each(|state| self.highlighted.insert(state.index()));
        self
    }
}

impl Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.write)(self, f)
    }
}
