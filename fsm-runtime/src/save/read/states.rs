//! The list of states, and the record of each.

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess};

use super::Reader;
use super::data::MaybeData;
use super::marks::Marks;
use super::pieces::{Entry, Keys, Name, Record, reads, record};
use crate::save::changes::Dropped;
use crate::save::format::{SEPARATOR, Shown};
use crate::save::names::{Hints, Trail};
use crate::save::plan::At;
use crate::save::refusal::{BadName, Refusal};
use crate::save::saved::Loadable;
use crate::save::tables::MACHINE;
use crate::save::timers::Matcher;

pub struct States<'s, 'r, M: Loadable> {
    reader: &'s mut Reader<'r, M>,
    trail: Trail,
    /// How deep the last overlay stood in the chart that wrote the save.
    depth_of_overlay: usize,
}

impl<'s, 'r, M: Loadable> States<'s, 'r, M> {
    pub fn new(reader: &'s mut Reader<'r, M>) -> Self {
        Self { reader, trail: Trail::default(), depth_of_overlay: usize::MAX }
    }
}

/// Where a record goes.
#[derive(Clone, Copy)]
pub struct Goal {
    pub at: At,
    pub is_renamed: bool,
    pub is_exact: bool,
    /// Whether an earlier record has gone there too.
    is_merged: bool,
}

impl<'de, M: Loadable> Entry<'de> for States<'_, '_, M> {
    /// `None` for a state that is dropped.
    type Found = Option<Goal>;

    fn look_up(&mut self, name: &str) -> Result<Option<Goal>, BadName> {
        let Reader { plan, signs, .. } = &mut *self.reader;
        let is_listed = |state| plan.find(At::MACHINE, state).is_some();
        let hints = Hints { fits: &|state| plan.fits(state), is_listed: Some(&is_listed) };
        let Some(found) = self.trail.follow(plan.tables, name, &hints).or_refuse(plan.tables)? else {
            plan.journal.note(Dropped::State, MACHINE, name);
            signs.has_dropped = true;
            return Ok(None);
        };
        let depth = name.matches(SEPARATOR).count();
        signs.may_have_moved |= !found.is_exact || depth == 0;
        let (at, is_merged) = plan.add_saved(found, depth > self.depth_of_overlay).map_err(BadName::Refused)?;
        if plan.tables.is_overlay(found.state) && !is_merged {
            self.depth_of_overlay = depth;
        }
        Ok(Some(Goal { at, is_renamed: found.is_renamed, is_exact: found.is_exact, is_merged }))
    }

    fn value<A: MapAccess<'de>>(&mut self, goal: Option<Goal>, map: &mut A) -> Result<(), A::Error> {
        map.next_value_seed(State { reader: &mut *self.reader, goal, marks: Marks::default() })
    }
}

pub struct State<'s, 'r, M: Loadable> {
    pub reader: &'s mut Reader<'r, M>,
    pub goal: Option<Goal>,
    pub marks: Marks,
}

impl<'s, 'r, M: Loadable> State<'s, 'r, M> {
    pub fn of_machine(reader: &'s mut Reader<'r, M>) -> Self {
        let goal = Goal { at: At::MACHINE, is_renamed: false, is_exact: true, is_merged: true };
        Self { reader, goal: Some(goal), marks: Marks::default() }
    }
}

impl<'de, M: Loadable> DeserializeSeed<'de> for State<'_, '_, M> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(mut self, source: D) -> Result<(), D::Error> {
        record(&mut self, source)
    }
}

impl<'de, M: Loadable> Record<'de> for State<'_, '_, M> {
    const NAME: &'static str = "State";
    const KEYS: Keys = &["paused", "shape", "data", "end", "clocks"];
    const OPTIONAL: Keys = &["shape", "data", "end"];

    fn order(&self) -> Keys {
        if self.reader.has_marks() { Self::KEYS } else { &["paused", "data", "clocks"] }
    }

    fn value<D: Deserializer<'de>>(&mut self, key: &str, is_nameless: bool, source: D) -> Result<(), D::Error> {
        let name = self.reader.plan.name(self.goal.map_or(At::MACHINE, |goal| goal.at));
        match key {
            "paused" => {
                let (is_paused, own) = (bool::deserialize(source)?, self.goal.filter(|goal| !goal.is_merged));
                own.into_iter().for_each(|goal| self.reader.plan[goal.at].was_paused = is_paused);
                Ok(())
            }
            "shape" => self.marks.read_shape(is_nameless, source),
            "data" => MaybeData { state: self, is_nameless }.deserialize(source),
            "end" => self.marks.read_end(Refusal::Misread(name), source),
            _ => Clocks(self).deserialize(source),
        }
    }
}

struct Clocks<'c, 's, 'r, M: Loadable>(&'c mut State<'s, 'r, M>);

reads!([M: Loadable] Clocks<'_, '_, '_, M>, "a map of clocks", deserialize_map -> () {
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let (plan, mut matcher) = (&mut *self.0.reader.plan, self.0.goal.map(|goal| Matcher::new(goal.at)));
        while let Some(label) =
            map.next_key_seed(Name(|label: &str| Ok(matcher.as_ref().map(|matcher| matcher.look_up(plan, label)))))?
        {
            let reading = map.next_value::<Shown<M::Time>>()?.reading();
            if let Some((matcher, label)) = matcher.as_mut().zip(label) {
                matcher.add(plan, label, reading).map_err(A::Error::custom)?;
            }
        }
        matcher.map_or(Ok(()), |matcher| matcher.finish(plan)).map_err(Error::custom)
    }
});
