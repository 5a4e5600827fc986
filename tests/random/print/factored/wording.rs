//! The words that depend on the text in which code stands. A chart without a factoring has only the plain ones.

use std::hash::{DefaultHasher, Hash, Hasher};

use fastrand::Rng;

use super::conditions::Conditions;
use super::paths::Lookup;
use crate::chart::{CHART, Id, Use};
use crate::print::code::{Code, data_name, identifier};

impl<'c> Code<'c> {
    /// The use of the part in which the code stands.
    fn part(self) -> Option<&'c Use> {
        self.chart.factoring.as_ref().filter(|_| self.text != CHART).map(|factoring| &factoring.uses[self.text])
    }

    pub(super) fn lookup(self) -> Option<Lookup<'c>> {
        self.chart.factoring.as_ref().map(|factoring| Lookup { chart: self.chart, factoring, text: self.text })
    }

    /// Random numbers that are the same whenever this spot is printed.
    pub(super) fn dice(self, spot: impl Hash) -> Rng {
        let mut hasher = DefaultHasher::new();
        (self.chart.factoring.as_ref().map(|factoring| factoring.seed), self.state, self.text, spot).hash(&mut hasher);
        Rng::with_seed(hasher.finish())
    }

    /// One of the paths that mean `goal` here, and in the states `also_in`. Half the time, it is the shortest.
    pub fn route(self, goal: Id, also_in: &[Id]) -> Vec<Id> {
        let Some(lookup) = self.lookup() else { return vec![goal] };
        let (paths, mut rng) = (lookup.paths(&[&[self.state], also_in].concat(), goal), self.dice(goal));
        let path = if rng.bool() { paths.into_iter().min_by_key(Vec::len) } else { rng.choice(paths) };
        path.expect("the whole path from the top always means its state")
    }

    pub fn path(self, goal: Id) -> String {
        self.spell(&self.route(goal, &[]))
    }

    pub fn spell(self, route: &[Id]) -> String {
        self.lookup().map_or_else(|| self.chart.state_name(route[0]).to_owned(), |lookup| lookup.spell(route))
    }

    pub fn context(self) -> String {
        self.part().map_or("world".to_owned(), |part| format!("world{}", part.first))
    }

    pub fn data(self, owner: Id) -> String {
        match &self.chart.factoring {
            Some(factoring) => identifier(&factoring.name_in(self.text, owner)),
            None => data_name(self.chart, owner),
        }
    }

    pub fn label(self, label: &str) -> String {
        if self.part().is_some() { format!("&[TAG, {label:?}].concat()") } else { format!("{label:?}") }
    }

    pub fn literal(self, value: u32) -> String {
        self.part().map_or(value.to_string(), |part| format!("({} ^ KEY)", value ^ part.key))
    }

    /// The constant that stands for a time, if one does.
    pub fn time_constant(self, length: u32) -> Option<String> {
        self.part().filter(|part| part.wait == length).map(|_| "WAIT".to_owned())
    }

    /// A rule's values, some of them under conditions.
    pub fn values(self, values: Vec<String>) -> Vec<String> {
        self.conditional(values, "absent: absent()")
    }

    /// The arms or options of a rule, some of them under conditions.
    pub fn branches(self, branches: Vec<String>) -> Vec<String> {
        self.conditional(branches, "1 => Nowhere,")
    }

    fn conditional(self, entries: Vec<String>, decoy: &str) -> Vec<String> {
        if self.chart.factoring.is_none() {
            return entries;
        }
        Conditions(self.dice(&entries)).list(entries, decoy)
    }
}
