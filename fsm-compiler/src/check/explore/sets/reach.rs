//! Whether a machine can get to some points, found out from either end.

use super::set::Set;
use super::system::{Move, System};

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    /// Finds all that the start leads to, once for all claims.
    Forward,
    /// Finds all that leads to the points. That mostly says nothing about regions that are far from them.
    Backward,
}

/// Goes through the calls in turn, and lets a function make each from some points. That gives the new points, from
/// which the call is then made again.
///
/// Going by distance instead would be slow: the points that are just so many calls away are a far larger diagram
/// than all of them. So are those that a wide call leads to again and again, which is therefore made only once.
pub fn sweep<'s>(system: &System<'s>, nth: usize, make: &mut dyn FnMut(&Move<'s>, Option<Set<'s>>) -> Set<'s>) {
    let count = system.calls.len();
    // Each goes the other way, so that a chain of regions is followed in one, whichever way it runs.
    for call in (0..count).map(|at| &system.calls[if nth % 2 == 1 { count - 1 - at } else { at }]) {
        let mut new = make(call, None);
        while !call.is_wide && !new.is_empty() && !new.is_spoilt() {
            new = make(call, Some(new));
        }
    }
}

/// The points that some first ones lead to, or that lead to those.
pub struct Closure<'c, 's> {
    system: &'c System<'s>,
    direction: Direction,
    known: Set<'s>,
    sweeps: usize,
    is_complete: bool,
}

impl<'c, 's> Closure<'c, 's> {
    pub fn new(system: &'c System<'s>, direction: Direction, first: Set<'s>) -> Self {
        let mut closure =
            Self { system, direction, known: first.constant(false), sweeps: 0, is_complete: first.is_empty() };
        closure.settle(first);
        closure
    }

    fn along(&self, points: Set<'s>, relation: Set<'s>) -> Set<'s> {
        if self.direction == Direction::Forward { points.after(relation) } else { points.before(relation) }
    }

    /// Adds some points, and all that settling joins them to. Returns the new ones.
    fn settle(&mut self, points: Set<'s>) -> Set<'s> {
        let (mut new, mut all) = (points - self.known, points.constant(false));
        while !new.is_empty() && !new.is_spoilt() {
            (self.known, all) = (self.known | new, all | new);
            new = self.along(new, self.system.settling) - self.known;
        }
        all
    }

    /// Grows only until it has one of the points.
    pub fn meets(&mut self, points: Set<'s>) -> bool {
        while (self.known & points).is_empty() {
            if self.is_complete || points.is_spoilt() {
                return false;
            }
            let before = self.known;
            sweep(self.system, self.sweeps, &mut |call, new| {
                self.settle(self.along(new.unwrap_or(self.known), call.relation))
            });
            (self.sweeps, self.is_complete) = (self.sweeps + 1, self.known == before);
        }
        true
    }
}

/// The closure of the start, or none if each question is answered backward.
pub struct Reach<'r, 's>(&'r System<'s>, Option<Closure<'r, 's>>);

impl<'r, 's> Reach<'r, 's> {
    pub fn new(system: &'r System<'s>, direction: Direction) -> Self {
        Self(system, (direction == Direction::Forward).then(|| Closure::new(system, direction, system.start)))
    }

    /// Whether the machine can get to any of these.
    pub fn has_any(&mut self, points: Set<'s>) -> bool {
        match &mut self.1 {
            _ if points.is_empty() => false,
            Some(forward) => forward.meets(points),
            None => Closure::new(self.0, Direction::Backward, points).meets(self.0.start),
        }
    }

    /// All that it can get to, and perhaps more.
    pub fn at_most(&mut self) -> Set<'s> {
        let none = self.0.point.at.none;
        self.1.as_mut().map_or(!none, |forward| {
            forward.meets(none);
            forward.known
        })
    }
}
