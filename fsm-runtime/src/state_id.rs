//! The names of a machine's states.

use core::fmt::{self, Debug, Display};
use core::hash::Hash;
use core::str::FromStr;

/// A machine's `…StateId` enum, for code that works with any machine.
pub trait StateId: Copy + Ord + Hash + Debug + Display + FromStr<Err = UnknownState> + 'static {
    /// Every state and region, in written order.
    const ALL: &'static [Self];

    #[doc(hidden)]
    const NAMES: &'static [&'static str];

    /// The name, as written.
    fn name(self) -> &'static str {
        Self::NAMES.get(self.index()).copied().unwrap_or_default()
    }

    /// The place of this state in [`ALL`](Self::ALL) and in [`Chart::states`](crate::Chart::states).
    fn index(self) -> usize {
        Self::ALL.partition_point(|other| *other < self)
    }
}

/// The error of parsing a name that no state has. It displays the names that would parse.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct UnknownState {
    names: &'static [&'static str],
}

impl UnknownState {
    /// The names of the machine's states, in written order.
    pub const fn valid_names(&self) -> &'static [&'static str] {
        self.names
    }
}

impl Display for UnknownState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut before = "no such state; the states are ";
        for name in self.names {
            write!(f, "{before}{name}")?;
            before = ", ";
        }
        Ok(())
    }
}

impl core::error::Error for UnknownState {}

/// The result of parsing a name.
pub type Parsed<Id> = Result<Id, UnknownState>;

/// Finds the state called `name`.
pub fn parse<Id: StateId>(name: &str) -> Parsed<Id> {
    let found = Id::ALL.iter().zip(Id::NAMES).find(|(_, known)| **known == name);
    found.map(|(id, _)| *id).ok_or(UnknownState { names: Id::NAMES })
}
