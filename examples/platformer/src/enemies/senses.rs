//! The context that all enemies share, so that a part can run in any of them.

use fsm_runtime::Log;

use crate::body::{Body, WIDTH};
use crate::{LOG_LINES, Level};

/// How far ahead an enemy sees.
pub const SIGHT: f32 = 190.0;
/// How far above and below himself he sees.
const SIGHT_HEIGHT: f32 = 50.0;

/// What an enemy's machine borrows for one call.
pub struct Senses<'a, Id> {
    /// His box.
    pub body: &'a mut Body,
    /// His latest events.
    pub log: &'a mut Log<Id, LOG_LINES>,
    /// The map.
    pub level: &'a Level,
    /// The heroine's box.
    pub heroine: &'a Body,
    /// The seed of the next roll.
    pub luck: &'a mut u64,
}

impl<Id> Senses<'_, Id> {
    /// He sees what is ahead of him and not behind a wall, and notices whoever touches his back.
    pub(super) fn sees_heroine(&self) -> bool {
        let (own, hers) = (self.body.centre(), self.heroine.centre());
        let ahead = (hers.x - own.x) * self.body.facing;
        (-WIDTH..SIGHT).contains(&ahead) && (hers.y - own.y).abs() < SIGHT_HEIGHT && self.level.is_clear(own, hers)
    }

    /// Whether a wall or a drop is next.
    pub(super) fn is_blocked(&self) -> bool {
        let toes = self.body.feet.offset(self.body.facing * (WIDTH / 2.0 + 2.0), 0.0);
        self.level.is_solid(toes.offset(0.0, -1.0)) || !self.level.is_solid(toes.offset(0.0, 1.0))
    }

    pub(super) fn is_at(&self, x: f32) -> bool {
        (x - self.body.feet.x).abs() < WIDTH / 4.0
    }

    pub(super) fn walk(&mut self, speed: f32) {
        self.body.velocity.x = if self.is_blocked() { 0.0 } else { self.body.facing * speed };
    }

    pub(super) fn walk_to(&mut self, x: f32, speed: f32) {
        if self.is_at(x) {
            self.halt();
        } else {
            self.body.facing = (x - self.body.feet.x).signum();
            self.walk(speed);
        }
    }

    pub(super) fn halt(&mut self) {
        self.body.velocity.x = 0.0;
    }

    pub(super) fn turn(&mut self) {
        self.body.facing = -self.body.facing;
    }

    pub(super) fn distance(&self) -> f32 {
        self.body.feet.distance(self.heroine.feet)
    }

    pub(super) fn face_heroine(&mut self) {
        self.body.facing = (self.heroine.feet.x - self.body.feet.x).signum();
    }

    /// Walks, or flies on if he is in the air.
    pub(super) fn rush(&mut self, speed: f32) {
        if self.body.grounded {
            self.walk(speed);
        } else {
            self.body.velocity.x = self.body.facing * speed;
        }
    }

    /// From 0 to 1. The seed is in the save, so a loaded game has the same fight.
    pub(super) fn roll(&mut self) -> f32 {
        let mut dice = fastrand::Rng::with_seed(*self.luck);
        let roll = dice.f32();
        *self.luck = dice.get_seed();
        roll
    }
}
