//! Hands a save that has been read to generated code, one state at a time.

use core::fmt::Display;
use core::marker::PhantomData;

use serde::de::value::MapDeserializer;
use serde::de::{DeserializeOwned, Error};

use super::format::{Clock, Name};
use super::read::{Clocks, Id, List, Load, Record, SavedInput, SavedState, Time};
use crate::chart::Kind;
use crate::engine::age::Age;
use crate::engine::clock::{Count, Timer};
use crate::engine::defer::{Defer, Limit, Stamp};
use crate::engine::history::Memory;
use crate::engine::kept::{Kept, Room};
use crate::engine::stack::Stack;
use crate::engine::ticket::Ticket;
use crate::{Chart, Machine, StateId};

/// A save that has been read, and the type of its errors.
pub struct Save<'a, L: Load, E, const CLOCKS: usize, const WIDTH: usize> {
    pub(super) own: Record<L, L::OwnData, CLOCKS>,
    pub(super) saved_states: &'a mut [Option<SavedState<L, CLOCKS>>],
    pub(super) history: &'a [Option<List<Name<Id<L>>, WIDTH>>],
    pub(super) kept: &'a mut [Option<SavedInput<L>>],
    pub(super) error: PhantomData<E>,
}

/// One active or paused state that is being built.
#[derive(Clone, Copy)]
pub struct Part {
    /// `None` for the machine.
    state: Option<usize>,
    /// Its own saved state. A parent that was added to the chart after the save has none.
    saved: Option<usize>,
    /// The saved states of its layer of the stack, among which are those of what it holds.
    start: usize,
    end: usize,
    paused: bool,
}

impl Part {
    pub const MACHINE: Self = Self { state: None, saved: None, start: 0, end: usize::MAX, paused: false };
}

impl<L: Load, E: Error, const CLOCKS: usize, const WIDTH: usize> Save<'_, L, E, CLOCKS, WIDTH> {
    const CHART: &'static Chart = L::Machine::CHART;

    fn name(state: Option<usize>) -> &'static str {
        state.and_then(|state| Self::CHART.states().get(state)).map_or(Self::CHART.name(), |state| state.name())
    }

    fn refuse<T>(complaint: impl Display) -> Result<T, E> {
        Err(E::custom(format_args!("the save {complaint}")))
    }

    /// The child of `outer` that is or holds `inner`.
    fn child_towards(outer: Option<usize>, inner: usize) -> Option<usize> {
        Self::CHART
            .lineage(inner)
            .find(|state| Self::CHART.states().get(*state).is_some_and(|state| state.parent() == outer))
    }

    /// The saved states of a part's layer, each with its state.
    fn saved_states(&self, part: Part) -> impl Iterator<Item = (usize, usize)> {
        let all = self.saved_states.iter().flatten().map(|saved| saved.state.index()).enumerate();
        all.take(part.end).skip(part.start)
    }

    /// The first saved state from `start` on that is an overlay on the part's own stack.
    fn next_overlay(&self, part: Part, start: usize) -> Option<(usize, usize)> {
        let is_own = |state| {
            Self::CHART.kind(state) == Some(Kind::Overlay) && Self::child_towards(part.state, state) == Some(state)
        };
        self.saved_states(Part { start, ..part }).find(|(_, state)| is_own(*state))
    }

    /// Finds the saved state of a state within a layer.
    fn place(&mut self, state: usize, layer: Part) -> Result<(Id<L>, Part), E> {
        let saved = self.saved_states(layer).find(|(_, other)| *other == state).map(|(saved, _)| saved);
        if let Some(Some(saved)) = saved.and_then(|saved| self.saved_states.get_mut(saved)) {
            saved.placed = true;
            if saved.record.paused != layer.paused {
                let (says, is) =
                    if layer.paused { ("active", "covered by an overlay") } else { ("paused", "covered by nothing") };
                return Self::refuse(format_args!("is impossible: `{}` is {says}, but {is}", saved.state));
            }
        }
        let part = Part { state: Some(state), saved, ..layer };
        self.place_regions(part)?;
        match Id::<L>::ALL.get(state) {
            Some(id) => Ok((*id, part)),
            None => self.impossible(layer),
        }
    }

    /// Generated code asks only for the regions that store something.
    pub(super) fn place_regions(&mut self, part: Part) -> Result<(), E> {
        let mut regions =
            Self::CHART.children(part.state).take_while(|child| Self::CHART.kind(*child) == Some(Kind::Region));
        regions.try_for_each(|region| self.place(region, part).map(drop))
    }

    pub fn region(&mut self, part: Part, region: Id<L>) -> Result<Part, E> {
        self.place(region.index(), part).map(|(_, region)| region)
    }

    /// The child that is active, or at the bottom of the stack.
    pub fn child(&mut self, part: Part) -> Result<(Id<L>, Part), E> {
        let overlay = self.next_overlay(part, part.start);
        let layer = overlay.map_or(part, |(end, _)| Part { end, paused: true, ..part });
        let children = || self.saved_states(layer).filter_map(|(_, state)| Self::child_towards(part.state, state));
        let (first, name) = (children().next(), Self::name);
        let other = children().find(|child| Some(*child) != first);
        match (first, other, overlay) {
            (Some(child), None, _) => self.place(child, layer),
            (Some(_), Some(_), _) => Self::refuse(format_args!(
                "is impossible: `{}` and `{}` cannot be active together",
                name(first),
                name(other)
            )),
            (None, _, Some((_, overlay))) => {
                Self::refuse(format_args!("has the overlay `{}`, which covers nothing", name(Some(overlay))))
            }
            (None, _, None) => Self::refuse(format_args!("names no state inside `{}`", name(part.state))),
        }
    }

    /// The error for a child that generated code has no arm for: a state inside an overlay that is not listed.
    pub fn impossible<T>(&self, part: Part) -> Result<T, E> {
        Self::refuse(format_args!("is impossible: the overlay `{}` is on no stack", Self::name(part.state)))
    }

    pub fn stack<T, const BELOW: usize>(
        &mut self,
        part: Part,
        mut build: impl FnMut(&mut Self, (Id<L>, Part)) -> Result<T, E>,
    ) -> Result<Stack<T, BELOW>, E> {
        let (mut stack, mut next) = (Stack::EMPTY, self.next_overlay(part, part.start));
        while let Some((start, state)) = next {
            if !stack.has_room() {
                let (owner, room) = (Self::name(part.state), BELOW + 1);
                return Self::refuse(format_args!(
                    "has an overfull stack: `{owner}` has room for {room}, and so none for `{}`",
                    Self::name(Some(state))
                ));
            }
            next = self.next_overlay(part, start + 1);
            let layer = next.map_or(Part { start, ..part }, |(end, _)| Part { start, end, paused: true, ..part });
            let overlay = self.place(state, layer)?;
            stack.push(build(self, overlay)?);
        }
        Ok(stack)
    }

    /// The overlay on a stack that has room for one.
    pub fn overlay(&mut self, part: Part) -> Result<Option<(Id<L>, Part)>, E> {
        Ok(self.stack::<_, 0>(part, |_, overlay| Ok(overlay))?.top)
    }

    fn record(&mut self, part: Part) -> Option<&mut Record<L, L, CLOCKS>> {
        Some(&mut self.saved_states.get_mut(part.saved?)?.as_mut()?.record)
    }

    pub fn data<D: DeserializeOwned>(&mut self, part: Part, unwrap: impl FnOnce(L) -> Option<D>) -> Result<D, E> {
        self.record(part)
            .and_then(|record| record.data.take())
            .and_then(unwrap)
            .map_or_else(|| Self::defaults(part), Ok)
    }

    pub fn own_data(&mut self) -> Result<L::OwnData, E> {
        self.own.data.take().map_or_else(|| Self::defaults(Part::MACHINE), Ok)
    }

    /// The data of a state that had none when it was saved, if serde has a default for each field.
    fn defaults<D: DeserializeOwned>(part: Part) -> Result<D, E> {
        let no_fields = MapDeserializer::<_, E>::new(core::iter::empty::<(&str, ())>());
        D::deserialize(no_fields)
            .or_else(|error| Self::refuse(format_args!("has no data for `{}`: {error}", Self::name(part.state))))
    }

    fn clock(&mut self, part: Part, label: &str) -> Option<Clock<Time<L>>> {
        let clocks = if part.state.is_none() { &mut self.own.clocks } else { &mut self.record(part)?.clocks };
        clocks.0.iter_mut().find_map(|clock| clock.take_if(|(other, _)| *other == label)).map(|(_, clock)| clock)
    }

    /// A cooldown, or the time in a state. One that the save lacks is zero.
    pub fn amount<C: Count>(&mut self, part: Part, label: &str, full: u128) -> Result<C, E> {
        match self.clock(part, label) {
            Some(Clock::Left(time) | Clock::Elapsed(time)) => Ok(C::from_units(time.units().min(full))),
            Some(_) => Self::refuse(format_args!("has no time for `{label}` of `{}`", Self::name(part.state))),
            None => Ok(C::from_units(0)),
        }
    }

    /// A timer that may be waiting or spent. What is left is cut to `full`, in case that has been shortened.
    pub fn timer<C: Count>(&mut self, part: Part, label: &str, full: u128) -> Result<Timer<C>, E> {
        match self.clock(part, label) {
            Some(Clock::Left(left)) => Ok(Timer::Running(C::from_units(left.units().min(full)))),
            Some(Clock::Waiting) => Ok(Timer::Waiting),
            Some(Clock::Spent) => Ok(Timer::Spent),
            Some(Clock::Elapsed(_)) | None => {
                Self::refuse(format_args!("lacks the timer or lock `{label}` of `{}`", Self::name(part.state)))
            }
        }
    }

    pub fn countdown<C: Count>(&mut self, part: Part, label: &str, full: u128) -> Result<C, E> {
        match self.timer(part, label, full)? {
            Timer::Running(left) => Ok(left),
            Timer::Waiting => Ok(C::from_units(0)),
            Timer::Spent => {
                Self::refuse(format_args!("has `{label}` of `{}` as spent, which it never is", Self::name(part.state)))
            }
        }
    }

    /// The history at that place of [`Load::HISTORIES`].
    pub fn history<const N: usize>(&self, index: usize, deep: bool) -> Result<Memory<Id<L>, N>, E> {
        let mut memory = Memory::EMPTY;
        let owner = L::HISTORIES.get(index).map(|owner| owner.index());
        let Some(Some(List(saved))) = self.history.get(index) else { return Ok(memory) };
        let states = saved.iter().flatten().map(|Name(state)| state.index());
        for (position, state) in states.clone().enumerate() {
            let mut path = Self::CHART.lineage(state).take_while(|outer| Some(*outer) != owner);
            let fits = path.all(|outer| Self::CHART.kind(outer) != Some(Kind::Overlay))
                && states.clone().take(position).all(|other| Self::are_in_different_regions(state, other));
            let Some(child) = Self::child_towards(owner, state).filter(|_| fits) else {
                return Self::refuse(format_args!(
                    "is impossible: `{}` cannot remember `{}`",
                    Self::name(owner),
                    Self::name(Some(state))
                ));
            };
            Id::<L>::ALL.get(if deep { state } else { child }).into_iter().for_each(|id| memory.add(*id));
        }
        Ok(memory)
    }

    fn are_in_different_regions(a: usize, b: usize) -> bool {
        let common = Self::CHART.lineage(a).find(|outer| Self::CHART.contains(Some(*outer), b));
        [a, b].into_iter().all(|state| {
            Self::child_towards(common, state).and_then(|child| Self::CHART.kind(child)) == Some(Kind::Region)
        })
    }

    /// `accepts` says whether an item's pattern matches an input.
    pub fn kept<R: Room<L::Input>, A: Age, K: Ticket, const ITEMS: usize, const AGES: usize, const LIMITS: usize>(
        &mut self,
        items: &[Defer<L::Input>; ITEMS],
        accepts: impl Fn(usize, &L::Input) -> bool,
    ) -> Result<Kept<R, A, K, ITEMS, AGES, LIMITS>, E> {
        let mut kept = Kept::empty(items);
        let mut shelf = kept.shelf(items);
        for saved in self.kept.iter_mut().filter_map(Option::take) {
            let (item, limit) = (saved.item.0, saved.limit.map(Count::units));
            let kind = items.get(item).map(|defer| defer.limit);
            let lacks_limit = matches!(kind, Some(Limit::At(_))) && limit.is_none();
            let fits = |input: &L::Input| accepts(item, input) && shelf.stamp(item).is_none() && !lacks_limit;
            let Some(input) = saved.input.0.filter(fits) else {
                let label = L::DEFERS.get(item).copied().unwrap_or_default();
                return Self::refuse(format_args!("has an input that `{label}` cannot be keeping"));
            };
            let exited = saved.exited && matches!(kind, Some(Limit::Exit));
            shelf.keep(item, input, Stamp { age: saved.age.units(), limit, exited });
        }
        // A `for` may have been shortened since.
        while let Some(item) = shelf.stale() {
            shelf.forget(item);
        }
        Ok(kept)
    }

    /// Refuses whatever the machine had no place for.
    pub(super) fn finish(&self) -> Result<(), E> {
        let surplus = |state, clocks: &Clocks<L, CLOCKS>| match clocks.0.iter().flatten().next() {
            Some((label, _)) => Self::refuse(format_args!(
                "gives `{}` the timer or lock `{label}`, which it does not have",
                Self::name(state)
            )),
            None => Ok(()),
        };
        for saved in self.saved_states.iter().flatten() {
            if !saved.placed {
                return Self::refuse(format_args!(
                    "is impossible: there is no place for `{}` among the other states",
                    saved.state
                ));
            }
            surplus(Some(saved.state.index()), &saved.record.clocks)?;
        }
        surplus(None, &self.own.clocks)
    }
}
