//! The names and paths that mean a state where they are written.

use crate::chart::{Chart, Factoring, Id, MACHINE, Text};

/// Looks up names as one text does.
#[derive(Clone, Copy)]
pub struct Lookup<'c> {
    pub chart: &'c Chart,
    pub factoring: &'c Factoring,
    pub text: Text,
}

impl Lookup<'_> {
    /// Every path that means `goal` in each of the `sites`. A path is the states whose names it has.
    pub fn paths(self, sites: &[Id], goal: Id) -> Vec<Vec<Id>> {
        let mut paths = self.routes(self.factoring.user(self.text), goal);
        paths.retain(|path| sites.iter().all(|&site| self.nearest(site, path[0]) == Some(path[0])));
        paths
    }

    /// Every path that means `goal` after the item `in`, in the state that uses its part.
    pub fn paths_after_in(self, user: Id, goal: Id) -> Vec<Vec<Id>> {
        let mut paths = self.routes(user, goal);
        paths.retain(|path| self.inside(user, path[0]) == [path[0]]);
        paths
    }

    pub fn spell(self, path: &[Id]) -> String {
        path.iter().map(|&state| self.factoring.name_in(self.text, state)).collect::<Vec<_>>().join("::")
    }

    /// The paths to `goal`, from `top` or below it, in which each name leads to the next.
    fn routes(self, top: Id, goal: Id) -> Vec<Vec<Id>> {
        let above = self.chart.lineage(goal).skip(1).filter(|&outer| self.chart.is_within(outer, top));
        let fronts = above.filter(|&outer| self.inside(outer, goal) == [goal]).flat_map(|it| self.routes(top, it));
        fronts.chain([Vec::new()]).map(|front| [front, vec![goal]].concat()).collect()
    }

    /// What the name of `model` means in `site`, if the language is clear about it.
    fn nearest(self, site: Id, model: Id) -> Option<Id> {
        if model == self.factoring.user(self.text) {
            return Some(model);
        }
        let home = |state: Id| self.factoring.states[state].home;
        let mut named: Vec<Id> = self.namesakes(MACHINE, model).collect();
        if named.iter().any(|&state| home(state) == self.text) {
            named.retain(|&state| home(state) == self.text);
        } else {
            named.retain(|&state| self.chart.is_within(site, self.factoring.user(home(state))));
        }
        // It does not say which of two parts around the site comes first.
        let is_one_text = named.iter().all(|&state| home(state) == home(model));
        let level =
            |outer| self.children_first(outer, named.iter().copied().filter(|&it| self.chart.is_inside(it, outer)));
        let found = self.chart.lineage(site).map(level).find(|found| !found.is_empty())?;
        (is_one_text && found.len() == 1).then(|| found[0])
    }

    /// What the name of `model` could mean after `outer::`.
    fn inside(self, outer: Id, model: Id) -> Vec<Id> {
        self.children_first(outer, self.namesakes(outer, model))
    }

    fn namesakes(self, outer: Id, model: Id) -> impl Iterator<Item = Id> {
        let name = move |state: Id| &self.factoring.states[state].name;
        self.chart.descendants(outer).filter(move |&it| name(it) == name(model) && self.factoring.holds(self.text, it))
    }

    /// A child wins over deeper states.
    fn children_first(self, outer: Id, found: impl Iterator<Item = Id>) -> Vec<Id> {
        let (children, deeper): (Vec<Id>, Vec<Id>) = found.partition(|&state| self.chart.parent(state) == outer);
        if children.is_empty() { deeper } else { children }
    }
}
