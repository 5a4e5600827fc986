//! Reads a save of either format straight into a draft and a plan, in whatever order its keys come.

mod data;
mod history;
mod kept;
mod marks;
mod pieces;
mod states;

pub use data::{field, field_with};
pub use kept::{drop_strays, keep};
use pieces::{Entries, Keys, List, Name, Record};
use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error};

use super::format::{VERSION, Whole};
use super::migrate::Signs;
use super::plan::{At, Plan};
use super::refusal::{BadName, Refusal};
use super::saved::Loadable;
use crate::Time;

/// Afterwards the plan is migrated, and nothing can stop the machine from being built.
pub fn save<'de, M: Loadable, D: Deserializer<'de>>(
    draft: &mut M::__Draft,
    plan: &mut Plan,
    source: D,
) -> Result<(), D::Error> {
    let mut reader = Reader::<M>::new(draft, plan, !source.is_human_readable());
    pieces::record(&mut reader, source)?;
    if reader.version > 1 && reader.whole != Some(reader.counted) {
        return Err(Error::custom(Refusal::CutShort));
    } else if reader.counted.states == 0 && !M::CHART.states().is_empty() {
        return Err(Error::custom(Refusal::Empty));
    }
    reader.complete::<D>()?;
    M::__drop_strays(reader.draft, reader.plan);
    Ok(())
}

/// The same for the data with which a machine was to start. All is new to it, the machine too.
pub fn unstarted<'de, M: Loadable, D: Deserializer<'de>>(
    draft: &mut M::__Draft,
    plan: &mut Plan,
    source: D,
) -> Result<(), D::Error> {
    let mut reader = Reader::<M>::new(draft, plan, !source.is_human_readable());
    reader.own_data(source)?;
    reader.complete::<D>()?;
    plan[At::MACHINE].is_saved = false;
    Ok(())
}

struct Reader<'r, M: Loadable> {
    draft: &'r mut M::__Draft,
    plan: &'r mut Plan,
    /// A format with names may have it last. Nothing that is read there depends on it.
    version: u32,
    is_binary: bool,
    signs: Signs,
    counted: Whole,
    whole: Option<Whole>,
}

impl<'r, M: Loadable> Reader<'r, M> {
    fn new(draft: &'r mut M::__Draft, plan: &'r mut Plan, is_binary: bool) -> Self {
        Self {
            draft,
            plan,
            version: VERSION,
            is_binary,
            signs: Signs::default(),
            counted: Whole::default(),
            whole: None,
        }
    }

    /// Once all is read, fits it to today's chart.
    fn complete<'de, D: Deserializer<'de>>(&mut self) -> Result<(), D::Error> {
        self.take_serde_defaults::<D>()?;
        self.plan.migrate(self.signs).map_err(Error::custom)
    }

    fn has_marks(&self) -> bool {
        self.is_binary && self.version > 1
    }
}

impl<'de, M: Loadable> Record<'de> for Reader<'_, M> {
    const NAME: &'static str = "Save";
    const KEYS: Keys = &["version", "clock", "machine", "states", "history", "kept", "whole"];
    const OPTIONAL: Keys = &["whole"];

    fn order(&self) -> Keys {
        if self.version == 1 { &["version", "clock", "machine", "states", "history", "kept"] } else { Self::KEYS }
    }

    fn value<D: Deserializer<'de>>(&mut self, key: &str, _: bool, source: D) -> Result<(), D::Error> {
        match key {
            "version" => match u32::deserialize(source)? {
                version @ 1..=VERSION => self.version = version,
                version => return Err(Error::custom(Refusal::Version(version))),
            },
            "clock" => {
                let is_own = |name: &str| if name == M::Time::CLOCK_NAME { Ok(()) } else { Err(BadName::Clock) };
                Name(is_own).deserialize(source)?;
            }
            "machine" => states::State::of_machine(self).deserialize(source)?,
            "states" => self.counted.states = List(Entries(states::States::new(self))).deserialize(source)?,
            "history" => self.counted.history = List(Entries(history::Histories(self))).deserialize(source)?,
            "kept" => self.counted.kept = List(kept::Inputs(self)).deserialize(source)?,
            _ => self.whole = Some(Whole::deserialize(source)?),
        }
        Ok(())
    }
}
