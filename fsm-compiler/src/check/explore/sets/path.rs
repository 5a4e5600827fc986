//! A shortest path to some points, and what happens along it.

use super::moves::Cause;
use super::set::{Member, Set};
use super::system::System;
use super::world::World;
use crate::check::explore::story::Deed;

/// The points that one more move reaches first.
#[derive(Clone, Copy)]
struct Layer<'s> {
    points: Set<'s>,
    /// The points of earlier layers from which they come, and whether that is by a call.
    sources: Set<'s>,
    is_called: bool,
}

/// A search by distance: each call, and then each move of its settling. It never goes on with a made-up history.
pub struct Paths<'p, 's> {
    system: &'p System<'s>,
    layers: Vec<Layer<'s>>,
    seen: Set<'s>,
    /// Those at rest from which no call has been made yet.
    waiting: Set<'s>,
    calling: Option<Set<'s>>,
}

pub struct Path {
    pub points: Vec<Member>,
    pub deeds: Vec<Deed>,
}

impl<'p, 's> Paths<'p, 's> {
    pub fn new(system: &'p System<'s>) -> Self {
        let (points, sources) = (system.start, system.point.at.none);
        let layers = vec![Layer { points, sources, is_called: false }];
        Self { system, layers, seen: points, waiting: points & system.at_rest, calling: None }
    }

    /// `None` if there are no more points.
    fn deepen(&mut self) -> Option<()> {
        let (system, none) = (self.system, self.system.point.at.none);
        let mut sources = self.layers.last()?.points - system.at_rest;
        let is_called = sources.is_empty();
        if is_called {
            sources = std::mem::replace(&mut self.waiting, none);
        }
        let relation = match is_called {
            true => *self.calling.get_or_insert_with(|| none.or_any(system.calls.iter().map(|call| call.relation))),
            false => system.settling,
        };
        let points = sources.after(relation) - (self.seen | system.made_up);
        (self.seen, self.waiting) = (self.seen | points, self.waiting | (points & system.at_rest));
        self.layers.push(Layer { points, sources, is_called });
        (!sources.is_empty() && !none.is_spoilt()).then_some(())
    }

    fn pick(&self, points: Set<'s>) -> Option<Member> {
        (points - self.system.vague).pick().or_else(|| points.pick())
    }

    /// To one of the `goals`.
    pub fn to(&mut self, goals: Set<'s>) -> Option<Path> {
        let mut nth = 0;
        while (self.layers[nth].points & goals).is_empty() {
            nth += 1;
            self.reach_layer(nth)?;
        }
        self.back_from(self.pick(self.layers[nth].points & goals)?, nth)
    }

    /// One whose last move breaks a claim that is a `never from`.
    pub fn across(&mut self, claim: usize) -> Option<Path> {
        let system = self.system;
        for nth in 1.. {
            self.reach_layer(nth)?;
            let Layer { sources, is_called, .. } = self.layers[nth];
            let moves = if is_called { &system.calls } else { &system.settlings };
            let from = sources & sources.constant(false).or_any(moves.iter().map(|it| it.crosses[claim]));
            if let Some(last) = self.pick(from) {
                let cause = moves.iter().find(|it| it.crosses[claim].has(&last))?.cause;
                let deeds = self.deeds(cause, Some(&last), &|world| world.crossed[claim])?;
                let mut path = self.back_from(last, nth)?;
                path.deeds.extend(deeds);
                return Some(path);
            }
        }
        None
    }

    fn reach_layer(&mut self, nth: usize) -> Option<()> {
        if nth < self.layers.len() { Some(()) } else { self.deepen() }
    }

    /// The point is in the `nth` layer, or in an earlier one.
    fn back_from(&self, mut point: Member, mut nth: usize) -> Option<Path> {
        let (system, at) = (self.system, self.system.point.at);
        let (mut points, mut steps) = (Vec::new(), Vec::new());
        loop {
            nth = self.layers[..=nth].iter().rposition(|layer| layer.points.has(&point))?;
            let ends_there = |world: &World<'s>| {
                let bits = world.bits.iter().enumerate();
                bits.fold(
                    world.constant(true),
                    |all, (bit, value)| if point.has(bit) { all & *value } else { all - *value },
                )
            };
            if nth == 0 {
                steps.push(self.deeds(Cause::Start, None, &ends_there)?);
                points.push(point);
                return Some(Path { points, deeds: steps.into_iter().rev().flatten().collect() });
            }
            let (Layer { sources, is_called, .. }, only) = (self.layers[nth], at.none.only(&point, at.layout.bits));
            let (moves, any) =
                if is_called { (&system.calls, self.calling?) } else { (&system.settlings, system.settling) };
            let source = self.pick(only.before(any) & sources)?;
            let cause = moves.iter().find(|it| only.before(it.relation).has(&source))?.cause;
            steps.push(self.deeds(cause, Some(&source), &ends_there)?);
            points.push(std::mem::replace(&mut point, source));
        }
    }

    /// Makes a move from one point, with choices for which the `wanted` condition holds.
    fn deeds(&self, cause: Cause, from: Option<&Member>, wanted: &dyn Fn(&World<'s>) -> Set<'s>) -> Option<Vec<Deed>> {
        let at = self.system.point.at;
        let point = || at.world(|bit| at.none.constant(from.is_some_and(|from| from.has(bit))));
        let mut world = point();
        let choices = world.make(cause, point().always()) & wanted(&world);
        let choices = (choices - world.guessed).pick().or_else(|| choices.pick())?;
        Some(world.deeds.iter().filter(|(when, _)| when.has(&choices)).map(|(_, deed)| *deed).collect())
    }
}
