//! Patches a chart at random, so that the macro still accepts it.

mod items;
mod tree;

use std::collections::BTreeSet;

use fastrand::Rng;

use super::{Generator, Profile, Purpose};
use crate::chart::{Chart, Edit, Fate, Id, Patch};

const EDITS: usize = 7;

/// Makes the edits that come next in a rota, as far as the chart has a place for them. Most are made to one of the
/// `busy` states, in which a state is listed once for each save that has it.
pub fn patch(old: &Chart, turn: u64, busy: &[Id], rng: &mut Rng) -> Patch {
    let generator = Generator {
        chart: old.clone(),
        purpose: Purpose::Patch,
        profile: Profile::Saves,
        features: Profile::Saves.features(rng),
        hook_percent: if old.has_context && rng.bool() { 50 } else { 0 },
        cooling: Vec::new(),
        deciders: Vec::new(),
        rng,
    };
    let mut patcher = Patcher {
        generator,
        fates: old.ids().map(Fate::Kept).collect(),
        busy,
        reshaped: BTreeSet::new(),
        pinned: BTreeSet::new(),
        numbered: old.states.len(),
        names_so_far: 0,
    };
    let rota = Edit::ALL.into_iter().cycle().skip((turn % Edit::ALL.len() as u64) as usize * EDITS);
    let edits =
        rota.take(Edit::ALL.len()).filter_map(|(edit, _)| Some((edit, patcher.make(edit)?))).take(EDITS).collect();
    Patch { old: old.clone(), new: patcher.generator.chart, edits, fates: patcher.fates }
}

struct Patcher<'r> {
    generator: Generator<'r>,
    fates: Vec<Fate>,
    busy: &'r [Id],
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
            Edit::Move => self.relocate(),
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

    /// A state that fits, and most likely one that many saves have.
    fn choose(&mut self, fits: impl Fn(&Self, Id) -> bool) -> Option<Id> {
        let busy = self.busy.iter().filter_map(|&old| self.fates[old].heir());
        let options: Vec<Id> = busy.chain(self.chart().ids()).filter(|&state| fits(self, state)).collect();
        self.generator.try_pick(options)
    }
}
