//! Has generated code fill in what a migrated save lacks, and then hands it the machine's parts.

use super::plan::{At, Plan, Start, UNSET};
use super::refusal::Refusal;
use super::tables::Clock;
use crate::engine::clock::{Count, Reading, SPENT, Timer, WAITING};
use crate::engine::stack::Stack;

/// A piece of the chart's own code that a state needs.
#[derive(Clone, Copy)]
pub enum Task {
    /// Makes its struct, with the defaults of the fields that have no value.
    Data,
    /// Runs its `enter` hooks.
    Enter,
    /// Computes the time of the `nth` of its clocks.
    Time(usize),
    /// Runs its `initial`.
    Start,
}

/// Holds the data of states that cannot exist together, once for each copy that stacks allow of them.
#[derive(Clone)]
pub struct Lane<T, const COPIES: usize>([Option<T>; COPIES]);

impl<T, const COPIES: usize> Lane<T, COPIES> {
    pub const EMPTY: Self = Self([const { None }; COPIES]);

    #[inline(never)]
    pub fn get(&mut self, copy: usize) -> Option<&mut T> {
        self.0.get_mut(copy)?.as_mut()
    }

    /// What it holds, or else `blank`.
    #[inline(never)]
    pub fn open(&mut self, copy: usize, blank: T) -> Option<&mut T> {
        Some(self.0.get_mut(copy)?.get_or_insert(blank))
    }

    #[inline(never)]
    pub fn put(&mut self, copy: usize, data: T) -> Option<()> {
        self.0.get_mut(copy).map(|place| *place = Some(data))
    }

    #[inline(never)]
    pub fn take(&mut self, copy: usize) -> Option<T> {
        self.0.get_mut(copy)?.take()
    }

    pub fn copies(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().flatten()
    }
}

/// Does a task, or gives `None` if that needs a context which it does not have.
pub type Worker<'w> = &'w mut dyn FnMut(&mut Plan, At, Task) -> Option<()>;

impl Plan {
    /// Goes through the states as if they were entered, but does only what the save has left open.
    pub fn fill(&mut self, work: Worker<'_>) -> Result<(), Refusal> {
        let mut next = Some(At::MACHINE);
        while let Some(at) = next {
            self.fill_one(at, work).map_err(|what| Refusal::NeedsContext { state: self.name(at), what })?;
            next = self.after(at);
        }
        Ok(())
    }

    fn fill_one(&mut self, at: At, work: Worker<'_>) -> Result<(), &'static str> {
        let (node, row) = (self[at], self.tables.row(self.state(at)));
        if row.data.is_some() && !node.is_whole {
            work(self, at, Task::Data).ok_or("a field")?;
        }
        if !node.is_saved {
            self.tables.cooldown(self.state(at)).into_iter().for_each(|nth| self.set_cell(At::MACHINE, nth, 0));
            work(self, at, Task::Enter).ok_or("the entry")?;
        }
        for (nth, clock) in row.clocks.iter().enumerate() {
            match (clock, clock.full()) {
                _ if self.cell(at, nth) != UNSET => {}
                (Clock::Age | Clock::Cooldown { .. }, _) => self.set_cell(at, nth, 0),
                (_, Some(full)) => self.set_cell(at, nth, full.into()),
                (_, None) => work(self, at, Task::Time(nth)).ok_or("a timer or the lock")?,
            }
        }
        if matches!(node.start, Start::Picks | Start::Gives) {
            work(self, at, Task::Start).ok_or("the children")?;
        }
        Ok(())
    }

    pub fn set_time(&mut self, at: At, nth: usize, time: impl Count) {
        self.set_cell(at, nth, time.units());
    }

    /// The copy of a state that takes a value from the `initial` of `at`, if one does.
    pub fn taker(&self, at: At, state: usize) -> Option<usize> {
        let taker = self.find(at, state).filter(|taker| !self[*taker].is_saved && self.is_left_to_initial(at, state));
        taker.map(|taker| self.copy(taker))
    }

    /// The answer to `self.is`.
    pub fn is_active(&self, state: usize) -> bool {
        self.nodes().any(|at| self.state(at) == state && !self.is_paused(at))
    }

    pub fn time_in<C: Count>(&self, state: usize) -> C {
        let topmost = self.nodes().filter(|at| self.state(*at) == state).last();
        let nth = self.tables.row(state).clocks.iter().position(|clock| matches!(clock, Clock::Age));
        C::from_units(topmost.zip(nth).map_or(0, |(at, nth)| self.units(at, nth)))
    }

    pub fn cooldown_left<C: Count>(&self, state: usize) -> C {
        C::from_units(self.tables.cooldown(state).map_or(0, |nth| self.units(At::MACHINE, nth)))
    }

    fn units(&self, at: At, nth: usize) -> Reading {
        Some(self.cell(at, nth)).filter(|reading| *reading != UNSET).unwrap_or(0)
    }

    /// Which variant of an enum is meant, given the innermost state of each one's layers. The fullest wins.
    pub fn variant(&self, at: At, variants: &[&[usize]]) -> Option<usize> {
        let is_there = |state: &usize| self.find(at, *state).is_some();
        // Seen from an overlay, the others on its stack are not there.
        let is_near = |state: &usize| self.tables.contains(self.state(at), *state);
        let whole =
            variants.iter().enumerate().filter(|(_, layers)| layers.iter().all(|it| is_near(it) && is_there(it)));
        whole.max_by_key(|(_, layers)| layers.len()).map(|(nth, _)| nth)
    }

    /// The `nth` clock of a state that is at or inside `at`.
    #[inline(never)]
    pub fn count<C: Count>(&self, at: At, state: usize, nth: usize) -> C {
        C::from_units(self.find(at, state).map_or(0, |at| self.units(at, nth)))
    }

    #[inline(never)]
    pub fn timer<C: Count>(&self, at: At, state: usize, nth: usize) -> Timer<C> {
        match self.find(at, state).map_or(0, |at| self.units(at, nth)) {
            WAITING => Timer::Waiting,
            SPENT => Timer::Spent,
            left => Timer::Running(C::from_units(left)),
        }
    }

    /// The copy of a state that is at, around or inside `at`.
    pub fn copy_of(&self, at: At, state: usize) -> usize {
        self.find(at, state).map_or(0, |at| self.copy(at))
    }

    pub fn stack<D, T, const BELOW: usize>(
        &self,
        owner: At,
        draft: &mut D,
        build: fn(&mut D, &Self, At) -> Option<T>,
    ) -> Option<Stack<T, BELOW>> {
        let mut stack = Stack::EMPTY;
        for overlay in self.overlays(owner) {
            stack.push(build(draft, self, overlay)?);
        }
        Some(stack)
    }
}
