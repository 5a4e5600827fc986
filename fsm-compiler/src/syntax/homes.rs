//! Which names several states share. Those that a `cfg` removes count, so that no `cfg` renames a state.

use std::collections::HashMap;

/// For each name, the path of the parent of the states that have it, or `None` if they have several.
#[derive(Default)]
pub struct Homes(HashMap<String, Option<String>>);

impl Homes {
    pub(super) fn add(&mut self, name: String, parent: Option<&str>) {
        let home = self.0.entry(name).or_insert_with(|| parent.map(str::to_owned));
        home.take_if(|home| Some(home.as_str()) != parent);
    }

    /// Counts the states of the machine's own part as the machine's.
    pub fn join(&mut self, other: Self) {
        other.0.into_iter().for_each(|(name, parent)| self.add(name, parent.as_deref()));
    }

    pub fn is_shared(&self, name: &str) -> bool {
        self.0.get(name).is_some_and(Option::is_none)
    }
}
