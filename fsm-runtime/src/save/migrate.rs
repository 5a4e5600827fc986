//! Puts the saved states where they stand in today's chart, and starts those that the save lacks.

use super::names::Match;
use super::plan::{At, Plan, Start};
use super::refusal::Refusal;
use super::tables::MACHINE;

/// What the list of states has shown of a patch.
#[derive(Clone, Copy, Default)]
pub struct Signs {
    pub has_dropped: bool,
    /// Whether a state has surely or perhaps moved. Format 1 never says.
    pub may_have_moved: bool,
}

impl Plan {
    /// Whether a saved state could be added.
    pub(super) fn fits(&self, state: usize) -> bool {
        let Some(parent) = self.tables.parent(state) else { return true };
        let Some(outer) = self.find(At::MACHINE, parent) else { return self.fits(parent) };
        match self.child(outer, state) {
            Some(known) if !self[known].is_saved || self[known].is_renamed => true,
            Some(_) if !self.tables.is_overlay(state) => false,
            _ => self.check_room(outer, state).is_ok(),
        }
    }

    /// Adds a saved state. Also says whether it shares its node with an earlier one, as a `was` has merged them.
    pub(super) fn add_saved(&mut self, found: Match, is_inside_last: bool) -> Result<(At, bool), Refusal> {
        let (tables, state) = (self.tables, found.state);
        // Each of the overlays that have gained one overlay as their parent gets its own.
        let is_new_overlay = |outer: &At| tables.is_overlay(self.state(*outer)) && !self[*outer].is_saved;
        let mut outer = tables.lineage(state).skip(1).filter_map(|outer| self.find(At::MACHINE, outer));
        if let Some(overlay) = outer.find(is_new_overlay).filter(|_| !self.fits(state)) {
            let owner = self.lineage(overlay).nth(1).unwrap_or(At::MACHINE);
            self.add(owner, self.state(overlay))?;
        }
        let parent = self.reach(At::MACHINE, tables.parent(state).unwrap_or(MACHINE))?;
        let known = if state == MACHINE { Some(At::MACHINE) } else { self.child(parent, state) };
        let is_merged = |known: At| self[known].is_saved && (found.is_renamed || self[known].is_renamed);
        let at = match known {
            Some(known) if !self[known].is_saved => known,
            Some(known) if is_merged(known) && (is_inside_last || !tables.is_overlay(state)) => {
                return Ok((known, true));
            }
            Some(_) if !tables.is_overlay(state) => return Err(Refusal::Twice(tables.name(state))),
            _ => self.add(parent, state)?,
        };
        (self[at].is_saved, self[at].is_renamed) = (true, found.is_renamed);
        Ok((at, false))
    }

    /// Once all is read: completes the tree, and makes sure that nothing can stop it from being built.
    pub(super) fn migrate(&mut self, signs: Signs) -> Result<(), Refusal> {
        self.check_stacks(signs)?;
        self.start_lacking()?;
        self.nodes().try_for_each(|at| self.check_fields(at))
    }

    /// What is paused follows from the stacks. A save may say otherwise only if an overlay may have moved or gone.
    fn check_stacks(&self, signs: Signs) -> Result<(), Refusal> {
        let has_overlay = self.nodes().any(|at| self.tables.is_overlay(self.state(at)));
        let is_excused =
            signs.has_dropped || (signs.may_have_moved && has_overlay && self.nodes().any(|at| self[at].was_paused));
        if is_excused {
            return Ok(());
        }
        for at in self.nodes() {
            if let (None, Some(overlay)) = (self.base(at), self.overlays(at).next()) {
                return Err(Refusal::CoversNothing(self.name(overlay)));
            } else if self[at].is_saved && self[at].was_paused != self.is_paused(at) {
                return Err(Refusal::Paused(self.name(at), self[at].was_paused));
            }
        }
        Ok(())
    }

    /// Gives each state the children that it would have on entry, as far as no `match` decides them.
    pub(super) fn start_lacking(&mut self) -> Result<(), Refusal> {
        let mut next = Some(At::MACHINE);
        while let Some(at) = next {
            if self[at].start == Start::Open {
                self[at].start = self.start_inside(at)?;
            }
            next = self.after(at);
        }
        Ok(())
    }

    fn start_inside(&mut self, at: At) -> Result<Start, Refusal> {
        let (tables, state) = (self.tables, self.state(at));
        if tables.is_parallel(state) {
            for region in tables.children(state) {
                let region = self.reach(at, region)?;
                self[region].follows_parent = self.base(region).is_none();
            }
        }
        let mut start = Start::Done;
        for target in tables.initial_states(state) {
            if self.is_left_to_initial(at, target) {
                start = if tables.picks_start(state) { Start::Picks } else { Start::Gives };
                match self.towards(at, target) {
                    _ if start == Start::Gives => self.enter(at, target)?,
                    Some(region) => self[region].start = Start::Waits,
                    None => {}
                }
            }
        }
        Ok(start)
    }

    /// The child of a node that is or holds a state.
    fn towards(&self, at: At, inner: usize) -> Option<At> {
        self.child(at, self.tables.child_towards(self.state(at), inner)?)
    }

    /// Whether the `initial` of a node has a say about a state inside it.
    pub(super) fn is_left_to_initial(&self, at: At, inner: usize) -> bool {
        self.towards(at, inner).map_or(self.base(at).is_none(), |child| self[child].follows_parent)
    }

    fn enter(&mut self, at: At, target: usize) -> Result<(), Refusal> {
        self.reach(at, target)?;
        self.towards(at, target).into_iter().for_each(|child| self[child].follows_parent = true);
        Ok(())
    }

    /// Follows the arm that an `initial match` has picked.
    pub fn follow_arm(&mut self, at: At, targets: &[usize]) -> Option<()> {
        for &target in targets {
            if self.is_left_to_initial(at, target) {
                self.enter(at, target).ok()?;
            }
        }
        for region in self.tables.children(self.state(at)) {
            let waiting = self.child(at, region).filter(|region| self[*region].start == Start::Waits);
            waiting.into_iter().for_each(|region| self[region].start = Start::Open);
        }
        self.start_lacking().ok()
    }

    fn check_fields(&self, at: At) -> Result<(), Refusal> {
        let (node, state) = (self[at], self.name(at));
        let is_given = |nth: usize| {
            let gives = |outer: At| self.tables.row(self.state(outer)).gives.contains(&(self.state(at), nth));
            self.lineage(at).any(|outer| {
                self[outer].start == Start::Gives && gives(outer) && self.is_left_to_initial(outer, self.state(at))
            })
        };
        let fields = self.tables.row(self.state(at)).fields().iter().enumerate();
        for (nth, field) in fields.filter(|(nth, _)| !self.has_field(at, *nth)) {
            // The compiler has seen to it that each arm of a `match` gives all the values that it must.
            let has_value = field.has_default || (!node.is_saved && (node.start == Start::Waits || is_given(nth)));
            if node.has_lost_a_field {
                return Err(Refusal::MayBeRenamed { state, field: field.name });
            } else if !has_value {
                return Err(Refusal::NoValue { state, field: field.name, is_new: !node.is_saved });
            }
        }
        Ok(())
    }
}
