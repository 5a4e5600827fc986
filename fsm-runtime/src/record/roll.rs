//! Which instance a machine is.
//!
//! A machine's tag moves with it, but so it is copied too. A clone marks its tag. Each call gives the tag a new stamp, so
//! a plain copy shows too, once it is left behind. Where it stands then tells a rollback, which puts it in the original's
//! place, from a new machine that was made from a pattern.

use core::time::Duration;
use std::time::Instant;
use std::vec::Vec;

use super::event::Event;
use super::instance::Instance;
use super::tag::Tag;

/// An instance that has had no call for this long may have been dropped, and makes room for a new one.
const PRESUMED_GONE: Duration = Duration::from_secs(10);
/// Room is made only this often, so that short lives in a fast loop cannot flood the file.
const MAKE_ROOM_EVERY: Duration = Duration::from_secs(1);

struct Entry {
    instance: Instance,
    chart: usize,
    /// The first of the instances that it is a copy of.
    family: u32,
    /// The instance and the stamp that it was copied from, until another copy takes its place.
    origin: Option<(u32, u16)>,
    stamp: u16,
    address: usize,
    /// Its address and stamp before it seemed to move. It may instead have been copied, for a look ahead.
    before_move: Option<(usize, u16)>,
}

/// The instances of one chart that take up room.
#[derive(Default)]
struct Crowd {
    members: Vec<u32>,
    made_room_at: Option<Instant>,
}

pub enum Admission {
    /// With what its call must first tell.
    Known(Tag, Option<Event>),
    New(Tag, Event),
    LeftOut,
}

pub struct Roll {
    /// The most instances of one chart at a time.
    pub room: usize,
    entries: Vec<Entry>,
    crowds: Vec<Crowd>,
}

impl Roll {
    pub fn new(room: usize) -> Self {
        Self { room, entries: Vec::new(), crowds: Vec::new() }
    }

    pub fn add_chart(&mut self) -> usize {
        self.crowds.push(Crowd::default());
        self.crowds.len() - 1
    }

    pub fn get(&mut self, tag: Tag) -> Option<&mut Instance> {
        self.entry(tag.instance).map(|entry| &mut entry.instance)
    }

    fn entry(&mut self, instance: u32) -> Option<&mut Entry> {
        self.entries.get_mut((instance as usize).checked_sub(1)?)
    }

    /// Those that have had a call since then, each with its number.
    pub fn called_since(&mut self, then: Instant) -> impl Iterator<Item = (u32, &mut Instance)> {
        let all = (1..).zip(&mut self.entries).map(|(number, entry)| (number, &mut entry.instance));
        all.filter(move |(_, instance)| instance.last_call >= then)
    }

    pub fn admit(&mut self, chart: usize, tag: Tag, address: usize) -> Admission {
        let Some(entry) = self.entry(tag.instance).filter(|entry| entry.chart == chart) else {
            let event = if tag.is_left_out() { Event::Join } else { Event::Load };
            return self.add(chart, None, address).map_or(Admission::LeftOut, |tag| Admission::New(tag, event));
        };
        let (family, is_current) = (entry.family, entry.stamp == tag.stamp);
        let has_moved = is_current && !tag.is_clone && entry.address != address;
        if has_moved {
            entry.before_move = Some((entry.address, entry.stamp));
        }
        let is_same = has_moved || entry.address == address || entry.before_move == Some((address, tag.stamp));
        let origin = (tag.instance, tag.stamp);
        let known = if is_same { Some(tag.instance) } else { self.kin_at(chart, family, origin, address) };
        match known.and_then(|instance| Some((instance, self.entry(instance)?))) {
            Some((instance, entry)) => {
                (entry.stamp, entry.address) = (entry.stamp.wrapping_add(1), address);
                entry.origin = entry.origin.filter(|_| is_same);
                Admission::Known(Tag::of(instance, entry.stamp), (!is_current || !is_same).then_some(Event::Rewind))
            }
            None => {
                let copy = self.add(chart, Some((family, origin)), address);
                copy.map_or(Admission::LeftOut, |copy| Admission::New(copy, Event::Copy(tag.instance)))
            }
        }
    }

    /// The copy whose place a later one takes, as a look ahead does in each frame. Two copies of the same moment are
    /// rather made from a pattern, and stay apart while half of the room is free.
    fn kin_at(&self, chart: usize, family: u32, origin: (u32, u16), address: usize) -> Option<u32> {
        let members = &self.crowds.get(chart)?.members;
        let has_room = members.len() < self.room / 2;
        let is_there = |it: &Entry| it.family == family && it.address == address;
        let is_sibling = |it: &Entry| has_room && it.origin == Some(origin);
        let mut entries = members.iter().rev().filter_map(|it| Some((*it, self.entries.get(*it as usize - 1)?)));
        entries.find(|(_, entry)| is_there(entry)).filter(|(_, entry)| !is_sibling(entry)).map(|(member, _)| member)
    }

    /// A copy comes with its family and its origin.
    fn add(&mut self, chart: usize, copy: Option<(u32, (u32, u16))>, address: usize) -> Option<Tag> {
        let (crowd, now) = (self.crowds.get_mut(chart)?, Instant::now());
        let since = |then: Instant| now.saturating_duration_since(then);
        if crowd.members.len() >= self.room && crowd.made_room_at.is_some_and(|then| since(then) >= MAKE_ROOM_EVERY) {
            let is_there = |it: &Entry| !it.instance.has_stopped && since(it.instance.last_call) < PRESUMED_GONE;
            crowd.members.retain(|member| self.entries.get(*member as usize - 1).is_some_and(is_there));
            crowd.made_room_at = None;
        }
        crowd.made_room_at.get_or_insert(now);
        let instance = u32::try_from(self.entries.len() + 1).ok().filter(|_| crowd.members.len() < self.room)?;
        crowd.members.push(instance);
        let (family, origin) = copy.map_or((instance, None), |(family, origin)| (family, Some(origin)));
        self.entries.push(Entry {
            instance: Instance::new(now),
            chart,
            family,
            origin,
            stamp: 0,
            address,
            before_move: None,
        });
        Some(Tag::of(instance, 0))
    }
}
