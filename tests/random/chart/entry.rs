//! What is entered on the way to some goals, and beyond them.

use super::{Chart, Entry, Field, Id, Kind, MACHINE, Match, Place, Target};

#[derive(Debug, Clone)]
pub enum Initial {
    Fixed(Vec<Place>),
    Match(Match<Vec<Place>>),
}

/// One of the places that `start_in` is given.
#[derive(Debug, Clone, Copy)]
pub enum Spot {
    /// A `StateId`.
    Id(Id),
    /// A value of the enum of the machine, or of the region around the state.
    Innermost(Id),
    /// The state's data, whose fields count up from this number.
    Data(Id, u32),
}

impl Spot {
    pub fn state(self) -> Id {
        let (Self::Id(state) | Self::Innermost(state) | Self::Data(state, _)) = self;
        state
    }
}

impl Initial {
    pub fn plain(state: Id) -> Self {
        Self::Fixed(vec![Place::plain(state)])
    }

    pub fn arms(&self) -> Vec<&[Place]> {
        match self {
            Self::Fixed(places) => vec![places],
            Self::Match(choice) => choice.arms.iter().map(|arm| arm.then.as_slice()).collect(),
        }
    }

    pub fn places_mut(&mut self) -> Vec<&mut Place> {
        match self {
            Self::Fixed(places) => places.iter_mut().collect(),
            Self::Match(choice) => choice.arms.iter_mut().flat_map(|arm| &mut arm.then).collect(),
        }
    }

    /// The first state that it names.
    pub fn first(&self) -> Id {
        self.arms()[0][0].state
    }

    pub fn fields(&self) -> Vec<Field> {
        self.arms().into_iter().flat_map(fields_set_by).collect()
    }
}

fn fields_set_by(places: &[Place]) -> Vec<Field> {
    places.iter().flat_map(|place| &place.values).map(|(field, _)| *field).collect()
}

impl Chart {
    /// Whether the goals leave it to the `initial` of `outer` whether `inner` is entered.
    pub fn is_left_open(&self, outer: Id, goals: &[Id], inner: Id) -> bool {
        let area = self.child_towards(outer, inner).filter(|_| self.is_parallel(outer)).unwrap_or(outer);
        // A region is a goal only by its history, and then starts by itself.
        !goals.iter().any(|&goal| self.is_inside(goal, area) || (goal == area && area != outer))
    }

    /// A state's `initial`, unless the goals leave it nothing to say.
    pub fn initial_for(&self, state: Id, goals: &[Id]) -> Option<&Initial> {
        let has_a_say = |place: &Place| self.is_left_open(state, goals, place.state);
        self.states[state].initial.as_ref().filter(|initial| initial.arms().into_iter().flatten().any(has_a_say))
    }

    /// The goals, and those that an arm of the state's `initial` adds.
    pub fn goals_with(&self, state: Id, goals: &[Id], arm: &[Place]) -> Vec<Id> {
        let added = arm.iter().map(|place| place.state).filter(|&it| self.is_left_open(state, goals, it));
        goals.iter().copied().chain(added).collect()
    }

    /// The children of a state that are entered, once its `initial` has had its say.
    pub fn children_for(&self, state: Id, goals: &[Id]) -> Vec<Id> {
        if self.is_parallel(state) {
            return self.children(state).collect();
        }
        let wanted = goals.iter().find_map(|&goal| self.child_towards(state, goal));
        wanted.or_else(|| self.children(state).find(|&child| self.kind(child) != Kind::Overlay)).into_iter().collect()
    }

    /// The states that are entered inside `scope`, in order, but for those inside a state whose `match` has to pick.
    pub fn entries(&self, scope: Id, goals: &[Id]) -> Vec<Id> {
        match self.initial_for(scope, goals) {
            None => self.entries_after_initial(scope, goals),
            Some(Initial::Fixed(places)) => self.entries_after_initial(scope, &self.goals_with(scope, goals, places)),
            Some(Initial::Match(_)) => Vec::new(),
        }
    }

    pub fn entries_after_initial(&self, scope: Id, goals: &[Id]) -> Vec<Id> {
        let children = self.children_for(scope, goals).into_iter();
        children.flat_map(|child| [child].into_iter().chain(self.entries(child, goals))).collect()
    }

    /// The states that a rule enters whatever history holds.
    pub fn certain_entries(&self, source: Id, target: &Target) -> Vec<Id> {
        let places = target.places();
        let goals: Vec<Id> = places.iter().map(|place| place.state).collect();
        let is_recalled = |state| places.iter().any(|it| it.entry != Entry::Plain && self.is_inside(state, it.state));
        let scopes = if places.is_empty() { Vec::new() } else { self.scopes(source, target) };
        scopes.into_iter().flat_map(|scope| self.entries(scope, &goals)).filter(|&state| !is_recalled(state)).collect()
    }

    /// Whether any history of the state is deep, or `None` if no rule asks for its history.
    pub fn memory_is_deep(&self, state: Id) -> Option<bool> {
        let places = self.targets().flat_map(|(_, target)| target.places()).filter(|place| place.state == state);
        places.filter_map(|it| if let Entry::History { deep, .. } = it.entry { Some(deep) } else { None }).max()
    }

    /// The fields inside `scope` that may be entered with no value from an `initial`.
    pub fn unset_inside(&self, scope: Id, goals: &[Id]) -> Vec<Field> {
        let mut unset = Vec::new();
        for arm in self.initial_for(scope, goals).map_or(vec![&[][..]], Initial::arms) {
            let (set, all_goals) = (fields_set_by(arm), self.goals_with(scope, goals, arm));
            let is_set = |field: &Field| set.contains(field) && self.is_left_open(scope, goals, field.state);
            for child in self.children_for(scope, &all_goals) {
                unset
                    .extend(self.fields_of(child).chain(self.unset_inside(child, &all_goals)).filter(|it| !is_set(it)));
            }
        }
        unset
    }

    /// The fields that lack a default, though the start, a rule or an `initial` may leave them without a value.
    pub fn missing_defaults(&self) -> Vec<Field> {
        let starters = self.ids().filter(|&state| state == MACHINE || self.states[state].initial.is_some());
        let mut unset: Vec<Field> = starters.flat_map(|state| self.unset_inside(state, &[])).collect();
        for (source, target) in self.targets().filter(|(_, target)| !target.places().is_empty()) {
            let (places, set) = (target.places(), fields_set_by(target.places()));
            let goals: Vec<Id> = places.iter().map(|place| place.state).collect();
            let entered = self.scopes(source, target).into_iter().flat_map(|scope| self.unset_inside(scope, &goals));
            let recalled = places.iter().filter(|place| place.entry != Entry::Plain);
            let recalled = recalled.flat_map(|place| self.descendants(place.state).chain([place.state]));
            let recalled = recalled.flat_map(|state| self.fields_of(state));
            unset.extend(entered.chain(recalled).filter(|field| !set.contains(field)));
        }
        unset.retain(|field| self.default_of(*field).is_none());
        unset
    }
}
