//! The calls that are under way on this thread. There are several where a hook drives another machine.

use core::cell::RefCell;
use core::fmt::{Debug, Display};
use core::{mem, ptr};
use std::borrow::ToOwned;
use std::time::Instant;
use std::vec::Vec;

use super::event::Event;
use super::instance::Step;
use super::journal;
use super::json::clipped;
use super::look::Look;
use super::species::Species;
use super::tag::Tag;
use crate::Machine;
use crate::engine::clock::Count;

struct Frame {
    species: &'static Species,
    tag: Tag,
    events: Vec<Event>,
    /// The rest of `dt`, if the call is an update.
    dt: Option<u128>,
}

struct Frames(Vec<Frame>);

/// This is as near as safe Rust comes to running at the end of the process.
impl Drop for Frames {
    fn drop(&mut self) {
        journal::with(|journal| journal.pulse(Instant::now()));
    }
}

std::thread_local! {
    static FRAMES: RefCell<Frames> = const { RefCell::new(Frames(Vec::new())) };
}

fn with_frames<T>(act: impl FnOnce(&mut Vec<Frame>) -> Option<T>) -> Option<T> {
    journal::is_on().then(|| FRAMES.try_with(|frames| act(&mut frames.try_borrow_mut().ok()?.0)).ok()?)?
}

/// Does nothing unless the innermost call is one of that machine, and is recorded.
fn with_frame<T>(species: &'static Species, act: impl FnOnce(&mut Frame) -> T) -> Option<T> {
    with_frames(|frames| frames.last_mut().filter(|it| ptr::eq(it.species, species) && !it.tag.is_left_out()).map(act))
}

pub(super) fn with_events<T>(species: &'static Species, act: impl FnOnce(&mut Vec<Event>) -> T) -> Option<T> {
    with_frame(species, |frame| act(&mut frame.events))
}

/// Stands for a call of a machine until that ends. It has whether the call has a frame.
#[must_use]
pub struct Call(bool);

impl Call {
    /// For a call that makes a machine.
    pub fn create<M: Machine>(event: Event) -> Self {
        Self::begin(M::__species(), &mut { Tag::NEW }, 0, None).telling(M::__species(), || event)
    }

    pub fn of<M: Machine>(machine: &mut M, event: Event) -> Self {
        Self::enter(machine, None).telling(M::__species(), || event)
    }

    pub fn input<M: Machine>(machine: &mut M, name: &'static str, input: Option<&dyn Debug>) -> Self {
        let text = || input.map_or_else(|| name.to_owned(), |input| clipped(format_args!("{input:?}")));
        Self::enter(machine, None).telling(M::__species(), || Event::Input(name, text()))
    }

    pub fn update<M: Machine>(machine: &mut M, dt: M::Time) -> Self {
        let dt = if machine.is_finished() { 0 } else { dt.units() };
        Self::enter(machine, Some(dt))
    }

    /// Takes the machine as the call leaves it.
    pub fn end<M: Machine>(mut self, machine: &mut M) {
        if let Some(frame) = self.pop() {
            *machine.__tag() = frame.tag;
            if !frame.tag.is_left_out() {
                let step = Step { events: frame.events, dt: frame.dt.unwrap_or(0), ends_frame: frame.dt.is_some() };
                commit(machine, frame.tag, step);
            }
        }
    }

    fn enter<M: Machine>(machine: &mut M, dt: Option<u128>) -> Self {
        let address = ptr::from_mut(machine).addr();
        Self::begin(M::__species(), machine.__tag(), address, dt)
    }

    /// The tag is renewed at once, as the call may not reach its end.
    fn begin(species: &'static Species, tag: &mut Tag, address: usize, dt: Option<u128>) -> Self {
        if !journal::is_on() {
            return Self(false);
        }
        let mut events = Vec::new();
        *tag = tag.waiting().unwrap_or_else(|| {
            let chart = species.number();
            journal::with(|journal| journal.admit(chart, *tag, address, &mut events)).unwrap_or(Tag::LEFT_OUT)
        });
        let frame = Frame { species, tag: *tag, events, dt };
        let pushed = with_frames(|frames| {
            frames.push(frame);
            Some(())
        });
        Self(pushed.is_some())
    }

    fn telling(self, species: &'static Species, event: impl FnOnce() -> Event) -> Self {
        if self.0 && with_frame(species, |_| ()).is_some() {
            let event = event();
            with_events(species, |events| {
                // The roll says so of any machine that it has not seen, as a plain load runs no call.
                events.retain(|first| !(*first == Event::Load && matches!(event, Event::Start | Event::Load)));
                events.push(event);
            });
        }
        self
    }

    fn pop(&mut self) -> Option<Frame> {
        mem::take(&mut self.0).then(|| with_frames(Vec::pop))?
    }
}

/// What led up to a panic is worth the most.
impl Drop for Call {
    fn drop(&mut self) {
        if let Some(Frame { tag, mut events, dt, .. }) = self.pop() {
            events.push(Event::Panic);
            let step = Step { events, dt: dt.unwrap_or(0), ends_frame: false };
            journal::with(|journal| journal.commit(tag, step, None, Instant::now()));
        }
    }
}

/// Writes down one slice of an update that goes on.
pub fn end_slice<M: Machine>(machine: &mut M, slice: u128) {
    let ended = with_frame(M::__species(), |frame| {
        frame.dt = frame.dt.map(|rest| rest.saturating_sub(slice));
        (frame.tag, Step { events: mem::take(&mut frame.events), dt: slice, ends_frame: false })
    });
    if let Some((tag, step)) = ended {
        commit(machine, tag, step);
    }
}

fn commit<M: Machine>(machine: &M, tag: Tag, step: Step) {
    let (now, is_in_ticks) = (Instant::now(), <M::Time as crate::Time>::CLOCK_NAME == "ticks");
    let time = journal::with(|journal| journal.roll.get(tag)?.wants_look(&step, is_in_ticks, now)).flatten();
    let look = time.map(|time| Look::at(machine, time));
    journal::with(|journal| journal.commit(tag, step, look, now));
}

pub fn name<M: Machine>(machine: &mut M, name: &dyn Display) {
    let call = Call::enter(machine, None);
    let tag = with_frame(M::__species(), |frame| frame.tag);
    call.end(machine);
    if let Some(tag) = tag {
        let name = clipped(format_args!("{name}"));
        journal::with(|journal| journal.name(tag, name));
    }
}
