//! Runs chosen rules: their operations, and the routines of the states that they leave and enter.

use super::choose::join;
use super::layout::remembering_over;
use super::set::Set;
use super::world::World;
use crate::check::explore::choose::Chosen;
use crate::check::explore::story::Deed;
use crate::lower::{Clock, Duty, Extent, Moment, Operation, Sweep};
use crate::model::{Below, Depth, Raise, StateId};

impl<'s> World<'s> {
    pub fn fire_all(&mut self, choice: &[(Chosen, Set<'s>)]) {
        let (program, mut fired) = (self.at.chooser.program, Vec::<(Extent, Set)>::new());
        for &(Chosen { rule, branch, extent }, chosen) in choice {
            let Some(branch) = branch else { continue };
            let dropping = fired.iter().filter(|(earlier, _)| earlier.drops(extent)).map(|(_, when)| *when);
            let (course, when) = (&program[branch], chosen - self.is_finished().or_any(dropping));
            let resting = if course.instead.is_some() { when & self.rests(branch) } else { self.at.none };
            let changing = if course.changes() { when - resting } else { self.at.none };
            match self.at.model[rule].is_weighed() {
                true => join(&mut fired, extent, when),
                false => join(&mut fired, course.extent, changing),
            }
            self.set(self.at.layout.changed, 1, changing);
            let watched = self.at.watched.iter().enumerate().filter_map(|(claim, pair)| Some((claim, (*pair)?)));
            let watched = Vec::from_iter(watched.map(|(claim, (from, to))| (claim, self.is_active(from), to)));
            let known = self.deeds.len();
            self.tell(when, Deed::Fires(branch));
            self.fire(course.instead.as_deref().unwrap_or_default(), resting);
            self.fire(&course.operations, when - resting);
            for (claim, is_active, to) in watched {
                let entered = self.deeds[known..].iter().filter(|(_, deed)| *deed == Deed::Enters(to));
                self.crossed[claim] |= is_active & self.at.none.or_any(entered.map(|(when, _)| *when));
            }
        }
    }

    fn fire(&mut self, operations: &[Operation], when: Set<'s>) {
        let operations = operations.iter().filter(|_| !when.is_empty());
        // This goes first, as a push may move the timer's state down its stack.
        for operation in operations.clone() {
            if let Operation::Spend(Clock::Timer(timer)) = operation {
                self.set(self.at.layout.spent[*timer], 1, when);
            }
        }
        for operation in operations {
            match operation {
                Operation::Sweep(sweep) => {
                    let when = when & self.is_active(sweep.scope());
                    match *sweep {
                        Sweep::Exit(scope) => self.exit_inside(scope, when),
                        Sweep::ExitTop(owner) => self.exit_top(owner, when),
                        Sweep::Pause(owner) => self.cover(owner, when),
                        Sweep::Resume(owner) => self.uncover(owner, when),
                    }
                }
                Operation::Raise(raise) => self.raise(raise, when),
                Operation::Enter(scope, _) => {
                    self.enter_inside(scope.state, &scope.below, None, when & self.is_active(scope.state));
                }
                // A point has no data and no time, and what a sweep exits is gone at once.
                Operation::Report | Operation::Act(_) | Operation::Compute(_) | Operation::Pop(_) => {}
                Operation::Foresee | Operation::Arm(_) | Operation::Wait(_) | Operation::Spend(_) => {}
            }
        }
    }

    fn exit(&mut self, state: StateId, when: Set<'s>) {
        let (when, duties) = (when & self.is_picked(state), self.at.chooser.program.routine(state, Moment::Exit));
        if when.is_empty() {
            return;
        } else if duties.iter().any(|duty| matches!(duty, Duty::Remember)) {
            self.remember(state, true, when);
        }
        self.exit_inside(state, when);
        for duty in duties {
            match duty {
                Duty::Release(item) => self.release(*item, when),
                Duty::Raise(raise) => self.raise(raise, when),
                Duty::Remember | Duty::Fill | Duty::Report | Duty::Hook(_) | Duty::Arm(_) | Duty::Advance(_) => {}
                Duty::StartCooldown | Duty::EndCooldown => {}
            }
        }
        self.at.layout.states[state].own.iter().for_each(|field| self.set(*field, 0, when));
    }

    fn exit_inside(&mut self, state: StateId, when: Set<'s>) {
        let (program, model, slots) = (self.at.chooser.program, self.at.model, &self.at.layout.states[state]);
        let matters = |duty: &Duty| match duty {
            Duty::Remember => self.at.detail.unwinds,
            _ => matches!(duty, Duty::Release(_) | Duty::Raise(_)),
        };
        let covering = model.overlays(state).flat_map(|overlay| model.subtree(overlay));
        let layers = match covering.flat_map(|inner| program.routine(inner, Moment::Exit)).any(matters) {
            true => slots.below.len(),
            false => 0,
        };
        for _ in 0..layers {
            self.exit_top(state, when);
            self.uncover(state, when);
        }
        self.exit_top(state, when);
        if let Some(&covered) = slots.below.first().filter(|_| layers == 0) {
            let when = when & self.is_set(covered);
            remembering_over(model, state).for_each(|owner| self.make_up_memory(owner, when));
        }
        slots.below.iter().for_each(|layer| self.set(*layer, 0, when));
        Moment::Exit.arrange(model.base_children(state).collect()).into_iter().for_each(|child| self.exit(child, when));
        self.set(slots.child, 0, when);
    }

    fn exit_top(&mut self, owner: StateId, when: Set<'s>) {
        self.at.model.overlays(owner).for_each(|overlay| self.exit(overlay, when));
        self.set(self.at.layout.states[owner].top, 0, when);
    }

    /// Notes what is active inside a state, or else forgets it.
    fn remember(&mut self, owner: StateId, notes: bool, when: Set<'s>) {
        let layout = self.at.layout;
        self.set(layout.states[owner].has_memory, usize::from(notes), when);
        self.at.none.spend(self.at.model.subtree(owner).len());
        for slots in self.at.model.subtree(owner).map(|state| &layout.states[state]) {
            for &(_, memory) in slots.memories.iter().filter(|(of, _)| *of == owner) {
                self.copy(memory, if notes { slots.child } else { Default::default() }, when);
            }
        }
    }

    /// Lets a history be anything. Which copy in which layer has the last word would make a huge relation.
    fn make_up_memory(&mut self, owner: StateId, when: Set<'s>) {
        let (model, layout) = (self.at.model, self.at.layout);
        self.at.none.spend(model.subtree(owner).len());
        let mut fields = vec![(owner, layout.states[owner].has_memory)];
        for state in model.subtree(owner) {
            fields.extend(
                layout.states[state].memories.iter().filter(|(of, _)| *of == owner).map(|(_, it)| (state, *it)),
            );
        }
        for (state, field) in fields {
            let values = Vec::from_iter(field.bits().map(|_| self.either(state)));
            self.write(field, &values, when);
        }
        self.set(layout.made_up, 1, when);
        self.arbitrary |= when;
    }

    /// `recalling` is the ancestor whose deep history is being followed.
    pub fn enter(&mut self, state: StateId, below: &Below, recalling: Option<StateId>, when: Set<'s>) {
        let (model, layout) = (self.at.model, self.at.layout);
        if when.is_empty() || !self.at.chooser.cone.states[state] {
            return;
        } else if let Some(parent) = model[state].parent.map(|parent| &layout.states[parent]) {
            self.set(
                if model.is_overlay(state) { parent.top } else { parent.child },
                layout.states[state].number,
                when,
            );
        }
        self.tell(when, Deed::Enters(state));
        self.at.chooser.program.raised_at(state, Moment::Enter).for_each(|raise| self.raise(raise, when));
        self.enter_inside(state, below, recalling, when);
        if layout.states[state].forgets {
            self.remember(state, false, when);
        }
    }

    fn enter_inside(&mut self, state: StateId, below: &Below, recalling: Option<StateId>, when: Set<'s>) {
        let model = self.at.model;
        match (model.spelt_out(state, below), recalling) {
            _ if when.is_empty() => {}
            (_, Some(owner)) => self.recall(state, owner, Depth::Deep, when),
            (Below::History { depth, otherwise }, _) => {
                let remembers = self.is_set(self.at.layout.states[state].has_memory);
                self.recall(state, state, *depth, when & remembers);
                self.enter_inside(state, otherwise, None, when - remembers);
            }
            (Below::Initial { certain, arms }, _) => {
                for (arm, when) in arms.iter().zip(self.one_of(state, when, &vec![self.constant(true); arms.len()])) {
                    arm.with(certain).iter().for_each(|entry| self.enter(entry.state, &entry.below, None, when));
                }
            }
            _ => model.certain(state, below).iter().for_each(|entry| self.enter(entry.state, &entry.below, None, when)),
        }
    }

    fn recall(&mut self, state: StateId, owner: StateId, depth: Depth, when: Set<'s>) {
        let (model, layout) = (self.at.model, self.at.layout);
        if model.recalls_nothing(state, depth) {
            return self.enter_inside(state, &Below::Usual, None, when);
        }
        let memory = layout.states[state].memories.iter().find(|(of, _)| *of == owner);
        for child in model.base_children(state) {
            let when = memory.map_or(when, |(_, memory)| when & self.is(*memory, layout.states[child].number));
            self.enter(child, &Below::Usual, (depth == Depth::Deep).then_some(owner), when);
        }
    }

    fn raise(&mut self, raise: &Raise, mut when: Set<'s>) {
        let Some(raised) = self.at.chooser.alphabet.raises.get(&raise.code) else { return };
        when -= self.is_set(self.at.layout.spilled);
        for &place in &self.at.layout.queue {
            let is_taken = self.is_set(place);
            self.set(place, raised + 1, when - is_taken);
            when &= is_taken;
        }
        match self.at.layout.queue.len() < self.at.model.options.queue {
            true => self.set(self.at.layout.spilled, 1, when),
            false => self.overflowed |= when,
        }
    }
}
