//! The kept inputs.

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error};

use super::Reader;
use super::marks::Marks;
use super::pieces::{Element, Keys, Name, Record, record};
use crate::engine::age::Age;
use crate::engine::clock::Count;
use crate::engine::defer::{Limit, Stamp};
use crate::engine::shelf::Shelf;
use crate::engine::ticket::Ticket;
use crate::save::changes::Dropped;
use crate::save::names::{Found, Hints, Trail};
use crate::save::plan::Plan;
use crate::save::refusal::Refusal;
use crate::save::saved::Loadable;
use crate::save::tables::{MACHINE, Tables};

pub struct Inputs<'i, 'r, M: Loadable>(pub &'i mut Reader<'r, M>);

impl<'de, M: Loadable> Element<'de> for Inputs<'_, '_, M> {
    fn element<D: Deserializer<'de>>(&mut self, source: D) -> Result<(), D::Error> {
        let stamp = Stamp { age: 0, limit: None, exited: false };
        let mut kept = Kept { reader: &mut *self.0, item: Item::Unread, input: None, stamp, marks: Marks::default() };
        record(&mut kept, source)?;
        let Kept { reader, item, input, stamp, .. } = kept;
        if let Item::At(item) = item
            && !input.is_some_and(|input| M::__keep(reader.draft, item, input, stamp))
        {
            reader.plan.note_dropped_input(item);
        }
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Item {
    /// With sorted keys, format 1 has it after the input.
    Unread,
    Gone,
    At(usize),
}

struct Kept<'k, 'r, M: Loadable> {
    reader: &'k mut Reader<'r, M>,
    item: Item,
    input: Option<M::Input>,
    stamp: Stamp,
    marks: Marks,
}

impl<'de, M: Loadable> Record<'de> for Kept<'_, '_, M> {
    const NAME: &'static str = "Kept";
    const KEYS: Keys = &["defer", "shape", "input", "end", "age", "limit", "exited"];
    const OPTIONAL: Keys = &["shape", "end", "limit"];

    fn order(&self) -> Keys {
        if self.reader.has_marks() { Self::KEYS } else { &["defer", "input", "age", "limit", "exited"] }
    }

    fn renamed(key: &str) -> &str {
        if key == "item" { "defer" } else { key }
    }

    fn value<D: Deserializer<'de>>(&mut self, key: &str, is_nameless: bool, source: D) -> Result<(), D::Error> {
        let defer = if let Item::At(item) = self.item { M::TABLES.defers.get(item) } else { None };
        let label = defer.map_or("defer", |defer| defer.label);
        match key {
            "defer" => self.item = Name(|label: &str| Ok(self.reader.plan.find_item(label))).deserialize(source)?,
            "shape" => self.marks.read_shape(is_nameless, source)?,
            // Without names or marks, only the input's type knows where it ends.
            "input" if self.item == Item::Gone && (!is_nameless || self.marks.are_there()) => {
                self.marks.skip(source)?
            }
            "input" if self.marks.differ_from(defer.map(|defer| defer.shape)) => {
                return Err(Error::custom(Refusal::InputsReshaped(label)));
            }
            "input" => self.input = M::__read_input(source)?,
            "end" => self.marks.read_end(Refusal::Misread(label), source)?,
            "age" => self.stamp.age = M::Time::deserialize(source)?.units(),
            "limit" => self.stamp.limit = Option::<M::Time>::deserialize(source)?.map(Count::units),
            _ => self.stamp.exited = bool::deserialize(source)?,
        }
        Ok(())
    }
}

impl Tables {
    fn item(&self, text: &str) -> Option<usize> {
        let (name, label) = text.split_once(": ").map_or((None, text), |(name, label)| (Some(name), label));
        let of = |state: usize| self.defers.iter().position(|defer| defer.state == state && defer.label == label);
        let hints = Hints { fits: &|state| of(state).is_some(), is_listed: None };
        match name.map(|name| Trail::default().follow(self, name, &hints)) {
            None => of(MACHINE),
            Some(Found::State(found)) => of(found.state),
            Some(_) => None,
        }
    }
}

impl Plan {
    fn find_item(&mut self, label: &str) -> Item {
        let item = self.tables.item(label);
        if item.is_none() {
            self.journal.note(Dropped::KeptInput, MACHINE, label);
        }
        item.map_or(Item::Gone, Item::At)
    }

    fn note_dropped_input(&mut self, item: usize) {
        if let Some(defer) = self.tables.defers.get(item) {
            self.journal.note(Dropped::KeptInput, defer.state, defer.label);
        }
    }
}

/// Gives an item an input that its pattern matches. Returns whether it can be keeping that.
pub fn keep<I, A: Age, K: Ticket>(mut shelf: Shelf<'_, I, A, K>, item: usize, input: I, stamp: Stamp) -> bool {
    let (limit, exited) = match shelf.limit(item) {
        _ if shelf.stamp(item).is_some() => return false,
        Some(Limit::Exit) => (None, stamp.exited),
        Some(Limit::Fixed(limit)) => (Some(limit), false),
        Some(Limit::At(_)) if stamp.limit.is_some() => (stamp.limit, false),
        _ => return false,
    };
    let is_fresh = limit.is_none_or(|limit| stamp.age <= limit);
    if is_fresh {
        shelf.keep(item, input, Stamp { limit, exited, ..stamp });
    }
    is_fresh
}

/// Drops each input that waits for the exit of a state which is not there.
pub fn drop_strays<I, A: Age, K: Ticket>(mut shelf: Shelf<'_, I, A, K>, plan: &mut Plan) {
    for (item, defer) in plan.tables.defers.iter().enumerate() {
        let waits = matches!(shelf.limit(item), Some(Limit::Exit)) && shelf.stamp(item).is_some_and(|it| !it.exited);
        if waits && plan.nodes().all(|at| plan.state(at) != defer.state) {
            shelf.forget(item);
            plan.note_dropped_input(item);
        }
    }
}
