//! Edits to the tree of states. Each returns the name of the state that it was made to.

use super::Patcher;
use crate::chart::{Edit, Fate, Id, Kind, MACHINE, Names, State};

impl Patcher<'_> {
    pub(super) fn rename(&mut self, says_so: bool) -> Option<String> {
        let state = if says_so { self.choose(Self::is_free) } else { self.choose_quiet(Self::is_free) }?;
        let (old, new) = (self.name(state), self.fresh_name("Renamed"));
        let names = &mut self.generator.chart.states[state].names;
        names.state = new;
        names.was.extend(says_so.then(|| old.clone()));
        self.doom(state, if says_so { Fate::Replaced(state) } else { Fate::Unknown });
        self.claim(state);
        Some(old)
    }

    /// One state takes the place of its sibling too.
    pub(super) fn merge(&mut self) -> Option<String> {
        let heirs = |this: &Self, state| this.plain_siblings(state).filter(|&it| this.is_free(it)).collect::<Vec<_>>();
        let state = self.choose_quiet(|this, state| this.can_leave(state) && !heirs(this, state).is_empty())?;
        let (name, heir) = (self.name(state), self.generator.pick(heirs(self, state)));
        self.generator.chart.states[heir].names.was.push(name.clone());
        self.claim(heir);
        self.doom(state, Fate::Replaced(heir));
        self.cut(state, Fate::Dropped);
        Some(name)
    }

    pub(super) fn relocate(&mut self, is_remembered: bool) -> Option<String> {
        let state = self.choose_quiet(|this, state| {
            this.can_leave(state) && (!is_remembered || this.is_among(state, &this.seen.remembered))
        })?;
        // Far from its old place, a state can seldom be active with those that were around it.
        let area = if !is_remembered && self.generator.chance(70) { self.chart().parent(state) } else { MACHINE };
        let parent = self.choose(|this, parent| {
            let chart = this.chart();
            let has_room = chart.kind(parent) != Kind::Final && !chart.is_parallel(parent);
            let is_elsewhere = parent != chart.parent(state) && !chart.is_within(parent, state);
            let is_near = chart.is_within(parent, area) && chart.overlay_around(parent) == chart.overlay_around(state);
            has_room && is_elsewhere && is_near
        })?;
        let name = self.name(state);
        self.claim(state);
        self.detach(state);
        self.attach(state, parent);
        self.claim(state);
        self.renumber();
        Some(name)
    }

    pub(super) fn wrap(&mut self) -> Option<String> {
        let state = self.choose(|this, state| this.is_free(state) && this.chart().kind(state) == Kind::State)?;
        let (name, wrapper) = (self.name(state), self.add(Kind::State, self.chart().parent(state)));
        self.detach(state);
        self.attach(state, wrapper);
        self.fit_out(wrapper);
        Some(name)
    }

    pub(super) fn gain_children(&mut self) -> Option<String> {
        let is_leaf = |this: &Self, it| this.chart().children(it).count() == 0 && this.chart().kind(it) != Kind::Final;
        let state = self.choose(is_leaf)?;
        if self.generator.chance(25) {
            self.add_region(state);
        } else {
            self.add_children(state);
        }
        Some(self.fit_out(state))
    }

    pub(super) fn gain_region(&mut self) -> Option<String> {
        let state = self.choose(|this, state| this.chart().is_parallel(state))?;
        self.add_region(state);
        Some(self.fit_out(state))
    }

    pub(super) fn remove(&mut self, edit: Edit) -> Option<String> {
        let fits = |this: &Self, state| {
            let can_go = match this.chart().kind(state) {
                Kind::Region => {
                    edit != Edit::RemoveOverlay && this.chart().children(this.chart().parent(state)).count() > 1
                }
                Kind::Overlay => edit != Edit::RemoveRegion,
                Kind::State | Kind::Final => false,
            };
            can_go && this.is_free(state)
        };
        let says_so = edit != Edit::RemoveSilently;
        let state = if says_so { self.choose(fits) } else { self.choose_quiet(fits) }?;
        let name = self.name(state);
        let host = self.generator.pick(self.chart().lineage(state).skip(1).collect::<Vec<_>>());
        self.generator.chart.states[host].names.removed.extend(says_so.then(|| name.clone()));
        self.claim(state);
        self.cut(state, if says_so { Fate::Dropped } else { Fate::Unknown });
        Some(name)
    }

    fn is_free(&self, state: Id) -> bool {
        let is_in_reshaped = self.chart().lineage(state).any(|outer| self.reshaped.contains(&self.name(outer)));
        state != MACHINE && !is_in_reshaped && !self.pinned.contains(&self.name(state))
    }

    /// Whether it is a plain state, and its parent has another.
    fn can_leave(&self, state: Id) -> bool {
        self.is_free(state) && self.chart().kind(state) == Kind::State && self.plain_siblings(state).count() > 0
    }

    fn plain_siblings(&self, state: Id) -> impl Iterator<Item = Id> {
        let chart = self.chart();
        chart.children(chart.parent(state)).filter(move |&other| other != state && chart.kind(other) == Kind::State)
    }

    fn claim(&mut self, state: Id) {
        self.reshaped.insert(self.name(state));
        self.pinned.extend(self.chart().lineage(state).map(|outer| self.name(outer)).collect::<Vec<_>>());
    }

    fn doom(&mut self, state: Id, fate: Fate) {
        self.fates.iter_mut().filter(|it| **it == Fate::Kept(state)).for_each(|it| *it = fate);
    }

    /// Takes a state out of the chart, with all inside it.
    fn cut(&mut self, state: Id, fate: Fate) {
        for inner in self.chart().descendants(state).chain([state]).collect::<Vec<_>>() {
            self.doom(inner, fate);
        }
        self.detach(state);
        self.renumber();
    }

    fn detach(&mut self, state: Id) {
        let parent = self.chart().parent(state);
        self.generator.chart.states[parent].children.retain(|&child| child != state);
    }

    fn attach(&mut self, state: Id, parent: Id) {
        let place = self.generator.rng.usize(..=self.chart().children(parent).count());
        self.generator.chart.states[parent].children.insert(place, state);
        self.generator.chart.states[state].parent = Some(parent);
    }

    fn add(&mut self, kind: Kind, parent: Id) -> Id {
        let (state, fields) = (self.chart().states.len(), [self.fresh_name("own_new"), "shared".to_owned()]);
        let names = Names { state: self.fresh_name("Added"), fields, ..Names::default() };
        self.generator.chart.states.push(State { names, kind, ..State::default() });
        self.attach(state, parent);
        self.claim(state);
        state
    }

    fn add_children(&mut self, parent: Id) {
        self.add(Kind::State, parent);
        self.add(Kind::State, parent);
    }

    fn add_region(&mut self, parent: Id) {
        let region = self.add(Kind::Region, parent);
        self.add_children(region);
    }

    /// Writes the items of the states that have just been added, and a new `initial` for `top`. Returns its name.
    fn fit_out(&mut self, top: Id) -> String {
        let (name, count) = (self.name(top), self.numbered);
        let numbers = self.renumber();
        let mut added: Vec<Id> = numbers[count..].iter().flatten().copied().collect();
        added.sort_unstable();

        let (generator, top) = (&mut self.generator, numbers[top].expect("it is still there"));
        generator.mend();
        generator.cooling = added.iter().copied().filter(|_| generator.rng.u32(..4) == 0).collect();
        generator.deciders = added.iter().copied().chain([top]).filter(|_| generator.rng.bool()).collect();
        added.iter().for_each(|&state| generator.furnish(state));
        added.iter().rev().chain([&top]).for_each(|&state| generator.write_initial(state));
        added.iter().for_each(|&state| generator.write_rules(state));
        name
    }

    fn renumber(&mut self) -> Vec<Option<Id>> {
        let numbers = self.generator.renumber();
        self.numbered = self.chart().states.len();
        for fate in &mut self.fates {
            if let Fate::Kept(state) | Fate::Replaced(state) = fate {
                *state = numbers[*state].expect("a state that is cut has another fate");
            }
        }
        numbers
    }
}
