//! What the states remember. It is completed like the active states, so that it is what an exit could have noted.

use serde::de::{DeserializeSeed, Deserializer, MapAccess};

use super::Reader;
use super::pieces::{Element, Entry, List, Name};
use crate::save::changes::{Dropped, id};
use crate::save::format::SEPARATOR;
use crate::save::names::{Found, Hints, Match, Trail};
use crate::save::plan::{At, Plan, Start};
use crate::save::refusal::BadName;
use crate::save::saved::Loadable;
use crate::save::tables::{MACHINE, Remembers, Tables};

pub struct Histories<'h, 'r, M: Loadable>(pub &'h mut Reader<'r, M>);

/// `None` for a state that is dropped.
fn look_up(
    tables: &Tables,
    mut trail: Trail,
    name: &str,
    fits: &dyn Fn(usize) -> bool,
) -> Result<Option<Match>, BadName> {
    let is_patched = || tables.rows.iter().any(|row| !row.was.is_empty() || !row.removed.is_empty());
    match trail.follow(tables, name, &Hints { fits, is_listed: None }) {
        // Format 1 does not say that it stood inside the state that is gone.
        Found::Unknown if !name.starts_with(SEPARATOR) && is_patched() => Ok(None),
        found => found.or_refuse(tables),
    }
}

impl<'de, M: Loadable> Entry<'de> for Histories<'_, '_, M> {
    /// `None` if nothing has that history now.
    type Found = Option<Match>;

    fn look_up(&mut self, name: &str) -> Result<Option<Match>, BadName> {
        let has_history = |state: usize| M::TABLES.row(state).remembers != Remembers::Nothing;
        let owner = look_up(M::TABLES, Trail::default(), name, &has_history)?.filter(|it| has_history(it.state));
        if owner.is_none() {
            self.0.plan.journal.note(Dropped::History, MACHINE, name);
        }
        Ok(owner)
    }

    fn value<A: MapAccess<'de>>(&mut self, owner: Option<Match>, map: &mut A) -> Result<(), A::Error> {
        let (plan, tree): (_, &mut Plan) = (&mut *self.0.plan, &mut Plan::<M::__Room>::new(M::TABLES));
        map.next_value_seed(List(Remembered { owner: owner.map(|it| it.state), plan, tree }))?;
        let Some(owner) = owner else { return Ok(()) };
        let memory = M::__memory(self.0.draft, owner.state).unwrap_or_default();
        if let Some(at) = tree.find(At::MACHINE, owner.state)
            && (owner.is_exact || memory.iter().all(Option::is_none))
        {
            memory.fill(None);
            let mut places = memory.iter_mut();
            if !tree.recall(at, &mut |state| places.next().into_iter().for_each(|place| *place = id(state))) {
                plan.journal.note(Dropped::History, MACHINE, tree.name(at));
            }
        }
        Ok(())
    }
}

/// Puts the remembered states into a tree of their own.
struct Remembered<'p> {
    owner: Option<usize>,
    plan: &'p mut Plan,
    tree: &'p mut Plan,
}

impl<'de> Element<'de> for Remembered<'_> {
    fn element<D: Deserializer<'de>>(&mut self, source: D) -> Result<(), D::Error> {
        Name(|name: &str| self.owner.map_or(Ok(()), |owner| self.add(owner, name))).deserialize(source)
    }
}

impl Remembered<'_> {
    fn add(&mut self, owner: usize, name: &str) -> Result<(), BadName> {
        let tables = self.plan.tables;
        let fits = |state: usize| {
            let mut path = tables.lineage(state).take_while(|outer| *outer != owner);
            state != owner && tables.contains(owner, state) && path.all(|outer| !tables.is_overlay(outer))
        };
        let found = look_up(tables, Trail::inside(owner), name, &fits)?.filter(|found| fits(found.state));
        if found.is_none_or(|found| self.tree.reach(At::MACHINE, found.state).is_err()) {
            self.plan.journal.note(Dropped::History, owner, name);
        }
        Ok(())
    }
}

impl Plan {
    /// Shows what a node would note on exit. Shows nothing and gives `false` if an `initial match` has a say in it.
    fn recall(&mut self, owner: At, note: &mut dyn FnMut(usize)) -> bool {
        if self.start_lacking().is_err() {
            return false;
        } else if self.tables.row(self.state(owner)).remembers == Remembers::Child {
            return self.base(owner).map(|child| note(self.state(child))).is_some();
        }
        let inside = self.nodes().filter(|at| self.lineage(*at).any(|outer| outer == owner));
        let is_decided = inside.clone().all(|at| !matches!(self[at].start, Start::Picks | Start::Waits));
        inside.filter(|at| is_decided && self.base(*at).is_none()).for_each(|at| note(self.state(at)));
        is_decided
    }
}
