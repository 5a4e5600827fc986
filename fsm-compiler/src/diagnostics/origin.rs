//! Whose text a place is in, and what becomes of a message about a part's.
//!
//! A part is checked where it is declared. What is still wrong where it is used is that machine's to mend,
//! so the message goes to the use, and names the part.

use std::collections::HashSet;

use super::Place;

/// The chart's own text, or a part's as one state uses it. An inner use comes after those around it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Origin(pub(crate) usize);

impl Origin {
    /// What is written in the call of the macro.
    pub const CHART: Self = Self(0);

    /// Its place among the uses of parts.
    pub fn nth_use(self) -> Option<usize> {
        self.0.checked_sub(1)
    }
}

/// One use of a part, as messages tell of it.
pub(crate) struct Usage {
    pub part: String,
    pub user: String,
    /// The part's name after the user's `:`.
    pub place: Place,
    /// Whether its declaration has errors, which would all come again here.
    pub is_broken: bool,
}

#[derive(Default)]
pub(super) struct Origins {
    usages: Vec<Usage>,
    /// The causes that have been told of each part.
    told: HashSet<(String, String)>,
}

impl Origins {
    pub fn add(&mut self, usage: Usage) -> Origin {
        self.usages.push(usage);
        Origin(self.usages.len())
    }

    /// From the innermost outwards.
    fn around(&self, origin: Origin) -> impl Iterator<Item = &Usage> {
        let usage = |origin: Origin| origin.nth_use().map(|nth| &self.usages[nth]);
        std::iter::successors(usage(origin), move |inner| usage(inner.place.origin))
    }

    /// Moves a message about a part's text to the use. `false` if it is not to be shown.
    pub fn blame(&mut self, place: &mut Place, message: &mut String) -> bool {
        let around = Vec::from_iter(self.around(place.origin));
        let (Some(innermost), Some(outermost)) = (around.first(), around.last()) else { return true };
        let uses = around.iter().map(|Usage { part, user, .. }| format!("in the part `{part}`, which `{user}` uses"));
        let (told, is_muted) = ((innermost.part.clone(), message.clone()), around.iter().any(|it| it.is_broken));
        *message = format!("{}: {message}", Vec::from_iter(uses).join(", "));
        *place = outermost.place;
        !is_muted && self.told.insert(told)
    }
}
