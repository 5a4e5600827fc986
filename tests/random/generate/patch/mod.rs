//! Patches a chart at random, so that the macro still accepts it.

mod items;
mod tree;

use std::collections::BTreeSet;

use fastrand::Rng;

use super::{Generator, Profile, Purpose};
use crate::chart::{Chart, Edit, Fate, Id, MACHINE, Patch};

const EDITS: usize = 9;

/// The states of the old chart that its saves have, each as often as it occurs.
pub struct Sightings {
    pub active: Vec<Id>,
    pub paused: Vec<Id>,
    /// Those that a history may hold. Each is listed once.
    pub remembered: Vec<Id>,
}

/// Makes the edits that come next in a rota, as far as the chart has a place for them.
pub fn patch(old: &Chart, turn: u64, seen: &Sightings, rng: &mut Rng) -> Patch {
    let generator = Generator {
        chart: old.clone(),
        purpose: Purpose::Patch,
        profile: Profile::Saves,
        features: Profile::Saves.features(Purpose::Patch, rng),
        hook_percent: if old.has_context && rng.bool() { 50 } else { 0 },
        cooling: Vec::new(),
        deciders: Vec::new(),
        rng,
    };
    let mut patcher = Patcher {
        generator,
        fates: old.ids().map(Fate::Kept).collect(),
        seen,
        reshaped: BTreeSet::new(),
        pinned: BTreeSet::new(),
        numbered: old.states.len(),
        names_so_far: 0,
    };
    let rota =
        Edit::ALL.map(|(edit, _)| edit).into_iter().cycle().skip((turn % Edit::ALL.len() as u64) as usize * EDITS);
    // Few charts have a place for these, so they are tried out of turn.
    let rare = [Edit::LowerStack, Edit::MoveRemembered].into_iter().filter(|_| turn % 2 == 1);
    let tried = rare.chain(rota.take(Edit::ALL.len()));
    let edits = tried.filter_map(|edit| Some((edit, patcher.make(edit)?))).take(EDITS).collect();
    Patch { old: old.clone(), new: patcher.generator.chart, edits, fates: patcher.fates }
}

struct Patcher<'r> {
    generator: Generator<'r>,
    fates: Vec<Fate>,
    seen: &'r Sightings,
    /// The names of the states that are new, renamed or moved. Nothing in them is renamed, moved or removed, so
    /// that a single edit decides each fate.
    reshaped: BTreeSet<String>,
    /// The names of the states that are or were around those, for which the same holds.
    pinned: BTreeSet<String>,
    /// How many states have their place in written order. Those after them have just been added.
    numbered: usize,
    names_so_far: usize,
}

impl Patcher<'_> {
    /// Returns the name of the state that it was made to, or `None` if there is no such state.
    fn make(&mut self, edit: Edit) -> Option<String> {
        let name = match edit {
            Edit::Rename | Edit::RenameSilently => self.rename(edit == Edit::Rename),
            Edit::Merge => self.merge(),
            Edit::Move | Edit::MoveRemembered => self.relocate(edit == Edit::MoveRemembered),
            Edit::Wrap => self.wrap(),
            Edit::GainChildren => self.gain_children(),
            Edit::GainRegion => self.gain_region(),
            Edit::RemoveRegion | Edit::RemoveOverlay | Edit::RemoveSilently => self.remove(edit),
            _ => self.edit_item(edit).map(|state| self.name(state)),
        };
        self.generator.mend();
        name
    }

    fn chart(&self) -> &Chart {
        &self.generator.chart
    }

    fn name(&self, state: Id) -> String {
        self.chart().state_name(state).to_owned()
    }

    fn fresh_name(&mut self, stem: &str) -> String {
        self.names_so_far += 1;
        format!("{stem}{}", self.names_so_far)
    }

    fn is_among(&self, state: Id, old_states: &[Id]) -> bool {
        old_states.iter().any(|&old| self.fates[old].heir() == Some(state))
    }

    /// A state that fits, and that at most half of the saves have. An edit that refuses all would hide the others.
    fn choose_quiet(&mut self, fits: impl Fn(&Self, Id) -> bool) -> Option<Id> {
        let saves =
            |this: &Self, state| this.seen.active.iter().filter(|&&old| this.fates[old].heir() == Some(state)).count();
        self.choose(|this, state| fits(this, state) && 2 * saves(this, state) <= saves(this, MACHINE))
    }

    /// A state that fits, and most likely one that many saves have.
    fn choose(&mut self, fits: impl Fn(&Self, Id) -> bool) -> Option<Id> {
        let busy = self.seen.active.iter().filter_map(|&old| self.fates[old].heir());
        let options: Vec<Id> = busy.chain(self.chart().ids()).filter(|&state| fits(self, state)).collect();
        self.generator.try_pick(options)
    }
}
