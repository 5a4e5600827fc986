//! A machine's `Debug`, in the words of its chart.
//!
//! The machine says which states are active and paused. Generated code adds only what is stored with them.

use core::fmt::{self, Debug, DebugStruct, Formatter};
use core::ops::Deref;

use crate::engine::age::Age;
use crate::engine::clock::{Count, Reading, SPENT, WAITING};
use crate::engine::defer::Defer;
use crate::engine::history::Memory;
use crate::engine::kept::{Kept, Room};
use crate::engine::ticket::Ticket;
use crate::{Machine, StateId, Time};

/// `visit` shows all that the machine stores, from the bottom of each stack up. It is called many times.
pub fn write<M: Machine>(machine: &M, f: &mut Formatter<'_>, visit: &dyn Fn(&mut Viewer<'_, M>)) -> fmt::Result {
    let (stored, mut all) = (Stored(visit), f.debug_struct(const { M::CHART.name() }));
    stored.add_details(None, false, 0, &mut all);
    if machine.active().next().is_some() {
        let each = machine.active().map(|state| stored.state(state, false, 0));
        all.field("active", &Shown(|f| f.debug_list().entries(each.clone()).finish()));
    }
    if machine.paused().next().is_some() {
        let copies_below = |place, state| machine.paused().take(place).filter(|lower| *lower == state).count();
        let each = machine.paused().enumerate().map(|(place, it)| stored.state(it, true, copies_below(place, it)));
        all.field("paused", &Shown(|f| f.debug_list().entries(each.clone()).finish()));
    }
    for section in ["cooldowns", "history", "kept"] {
        let mut is_empty = true;
        stored.entries(section, &mut |_| is_empty = false);
        if !is_empty {
            all.field(section, &Shown(|f| stored.write_section(section, f)));
        }
    }
    all.finish()
}

/// One thing that a state, or the machine itself, stores. Each has its name, or its text in the chart.
pub enum Detail<'a> {
    Field(&'static str, Option<&'a dyn Debug>),
    Timer(&'static str, Reading),
    Lock(&'static str, Reading),
    TimeIn(Reading),
}

/// Its `shown()` is the value if that is `Debug`. Where it must be and is not, the one error is the derive's.
pub struct Peek<'a, T>(pub &'a T);

/// What a [`Peek`] falls back on.
pub struct Opaque;

impl<'a, T: Debug> Peek<'a, T> {
    pub fn shown(self) -> Option<&'a dyn Debug> {
        Some(self.0)
    }
}

impl<T> Deref for Peek<'_, T> {
    type Target = Opaque;

    fn deref(&self) -> &Opaque {
        &Opaque
    }
}

impl Opaque {
    pub fn shown(&self) -> Option<&'static dyn Debug> {
        None
    }
}

pub(crate) enum Sight<'a, Id> {
    /// A state or the machine, and whether it is paused.
    Details(Option<Id>, bool, &'a [Detail<'a>]),
    /// One that is not over, and whether it stands still.
    Cooldown(Id, Reading, #[cfg_attr(not(feature = "inspect"), allow(dead_code))] bool),
    History(Id, &'a [Option<Id>]),
    /// With the name of the state that keeps it, and the time that it has left.
    Kept(&'a dyn Debug, &'a str, Option<Reading>),
}

impl<Id: StateId> Sight<'_, Id> {
    /// The list that it is shown in.
    fn section(&self) -> &'static str {
        match self {
            Self::Details(..) => "",
            Self::Cooldown(..) => "cooldowns",
            Self::History(..) => "history",
            Self::Kept(..) => "kept",
        }
    }

    fn write_entry<T: Time>(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Details(..) => Ok(()),
            Self::Cooldown(state, reading, _) => write!(f, "{state}: {:?}", left::<T>(reading)),
            Self::History(state, remembered) => {
                write!(f, "{state}")?;
                let signs = [": "].into_iter().chain(core::iter::repeat(" & "));
                signs.zip(remembered.iter().flatten()).try_for_each(|(sign, inner)| write!(f, "{sign}{inner}"))
            }
            Self::Kept(input, keeper, time) => {
                input.fmt(f)?;
                match time {
                    Some(time) => write!(f, " (by {keeper}, {:?})", left::<T>(time)),
                    None => write!(f, " (by {keeper})"),
                }
            }
        }
    }
}

/// Is shown all that a machine stores.
pub struct Viewer<'a, M: Machine>(pub(crate) &'a mut dyn FnMut(Sight<'_, M::StateId>));

impl<M: Machine> Viewer<'_, M> {
    pub fn machine(&mut self, details: &[Detail<'_>]) {
        (self.0)(Sight::Details(None, false, details));
    }

    pub fn state(&mut self, state: M::StateId, paused: bool, details: &[Detail<'_>]) {
        (self.0)(Sight::Details(Some(state), paused, details));
    }

    pub fn cooldown(&mut self, state: M::StateId, reading: Reading) {
        self.cooldown_that(true, state, reading);
    }

    /// The same, with whether it `runs` or stands still.
    pub fn cooldown_that(&mut self, runs: bool, state: M::StateId, reading: Reading) {
        if reading != 0 {
            (self.0)(Sight::Cooldown(state, reading, !runs));
        }
    }

    pub fn history<const N: usize>(&mut self, state: M::StateId, memory: &Memory<M::StateId, N>) {
        if !memory.is_empty() {
            (self.0)(Sight::History(state, memory.places()));
        }
    }

    /// `names` has each item's state, and what to call an input that `shown` cannot show.
    pub fn kept<I, R: Room<I>, A: Age, K: Ticket, const ITEMS: usize, const AGES: usize, const LIMITS: usize>(
        &mut self,
        kept: &Kept<R, A, K, ITEMS, AGES, LIMITS>,
        items: &[Defer<I>; ITEMS],
        names: [(&str, &str); ITEMS],
        shown: fn(&I) -> Option<&dyn Debug>,
    ) {
        kept.visit(items, |item, input, stamp| {
            let (keeper, name) = names.get(item).copied().unwrap_or_default();
            let (name, time) = (Shown(|f| f.write_str(name)), stamp.limit.map(|limit| limit.saturating_sub(stamp.age)));
            (self.0)(Sight::Kept(shown(input).unwrap_or(&name), keeper, time));
        });
    }
}

/// Picks things out of what a machine stores.
struct Stored<'a, M: Machine>(&'a dyn Fn(&mut Viewer<'_, M>));

impl<M: Machine> Stored<'_, M> {
    /// An overlay can be paused several times over, and `copy` counts from the bottom.
    fn state(&self, state: M::StateId, paused: bool, copy: usize) -> impl Debug {
        Shown(move |f| {
            let mut fields = f.debug_struct(state.name());
            self.add_details(Some(state), paused, copy, &mut fields);
            fields.finish()
        })
    }

    fn add_details(&self, state: Option<M::StateId>, paused: bool, copy: usize, fields: &mut DebugStruct<'_, '_>) {
        let mut copies = 0_usize..;
        (self.0)(&mut Viewer(&mut |sight| {
            if let Sight::Details(owner, is_paused, details) = sight
                && (owner, is_paused) == (state, paused)
                && copies.next() == Some(copy)
            {
                details.iter().for_each(|detail| add_detail::<M::Time>(detail, fields));
            }
        }));
    }

    fn entries(&self, section: &str, see: &mut dyn FnMut(&dyn Debug)) {
        (self.0)(&mut Viewer(&mut |sight| {
            if sight.section() == section {
                see(&Shown(|f| sight.write_entry::<M::Time>(f)));
            }
        }));
    }

    fn write_section(&self, section: &str, f: &mut Formatter<'_>) -> fmt::Result {
        let mut list = f.debug_list();
        self.entries(section, &mut |entry| _ = list.entry(entry));
        list.finish()
    }
}

fn add_detail<T: Time>(detail: &Detail<'_>, fields: &mut DebugStruct<'_, '_>) {
    match *detail {
        Detail::Field(name, Some(value)) => fields.field(name, value),
        Detail::Field(name, None) => fields.field(name, &format_args!("_")),
        Detail::Timer(text, WAITING) => fields.field(text, &format_args!("waiting")),
        Detail::Timer(text, SPENT) => fields.field(text, &format_args!("fired")),
        Detail::Lock(_, 0) => fields,
        Detail::Timer(text, reading) | Detail::Lock(text, reading) => fields.field(text, &left::<T>(reading)),
        Detail::TimeIn(reading) => fields.field("time in", &amount::<T>(reading)),
    };
}

/// `150ms`, `3 ticks`.
fn amount<T: Time>(units: u128) -> impl Debug {
    Shown(move |f| match (T::CLOCK_NAME, units) {
        ("ticks", 1) => f.write_str("1 tick"),
        ("ticks", _) => write!(f, "{units} ticks"),
        _ => write!(f, "{:?}", <T as Count>::from_units(units)),
    })
}

fn left<T: Time>(units: u128) -> impl Debug {
    Shown(move |f| write!(f, "{:?} left", amount::<T>(units)))
}

/// Is `Debug` by a function.
struct Shown<F: Fn(&mut Formatter<'_>) -> fmt::Result>(F);

impl<F: Fn(&mut Formatter<'_>) -> fmt::Result> Debug for Shown<F> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        (self.0)(f)
    }
}
