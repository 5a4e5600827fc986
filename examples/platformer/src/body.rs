//! Boxes that fall and bump into tiles. Lengths are in pixels, and `y` grows downwards.

use core::time::Duration;

use serde::{Deserialize, Serialize};

use crate::level::{Level, TILE};

/// The pull on every body, in pixels a second squared.
pub const GRAVITY: f32 = 1800.0;
/// The width of every body.
pub const WIDTH: f32 = 20.0;
/// The height of a body that stands upright.
pub const HEIGHT: f32 = 38.0;
/// The speed that no fall exceeds.
pub const MAX_FALL_SPEED: f32 = 1000.0;

/// A place or a velocity.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// To the right.
    pub x: f32,
    /// Downwards.
    pub y: f32,
}

impl Point {
    /// The point that lies `x` to the right and `y` below.
    pub fn offset(self, x: f32, y: f32) -> Self {
        Self { x: self.x + x, y: self.y + y }
    }

    /// The length of the line to `other`.
    pub fn distance(self, other: Self) -> f32 {
        (other.x - self.x).hypot(other.y - self.y)
    }

    /// The point `step` nearer to `goal`, or `goal` itself if that is as close.
    pub fn towards(self, goal: Self, step: f32) -> Self {
        let share = (step / self.distance(goal)).min(1.0);
        self.offset((goal.x - self.x) * share, (goal.y - self.y) * share)
    }
}

/// A character's box.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// The middle of the bottom edge.
    pub feet: Point,
    /// In pixels a second.
    pub velocity: Point,
    /// From the feet to the top of the head.
    pub height: f32,
    /// -1 for left, 1 for right.
    pub facing: f32,
    /// Whether it stands on a tile.
    pub grounded: bool,
}

impl Body {
    /// A body that stands still and faces right.
    pub fn standing_at(feet: Point) -> Self {
        Self { feet, velocity: Point::default(), height: HEIGHT, facing: 1.0, grounded: true }
    }

    /// The middle of the box.
    pub fn centre(&self) -> Point {
        self.feet.offset(0.0, -self.height / 2.0)
    }

    /// Leaves the ground at `speed`.
    pub fn launch(&mut self, speed: f32) {
        self.velocity.y = -speed;
        self.grounded = false;
    }

    /// Whether a point is within `margin` of the box.
    pub fn reaches(&self, point: Point, margin: f32) -> bool {
        let centre = self.centre();
        (point.x - centre.x).abs() < WIDTH / 2.0 + margin && (point.y - centre.y).abs() < self.height / 2.0 + margin
    }

    /// Whether two boxes overlap.
    pub fn touches(&self, other: &Self) -> bool {
        let (own, others) = (self.centre(), other.centre());
        (own.x - others.x).abs() < WIDTH && (own.y - others.y).abs() < (self.height + other.height) / 2.0
    }

    /// Falls and moves for `dt`, one axis at a time, so that it slides along walls.
    pub fn advance(&mut self, dt: Duration, level: &Level) {
        let seconds = dt.as_secs_f32();
        self.velocity.y = (self.velocity.y + GRAVITY * seconds).min(MAX_FALL_SPEED);

        let across = self.feet.offset(self.velocity.x * seconds, 0.0);
        if self.fits(across, level) {
            self.feet = across;
        } else {
            self.velocity.x = 0.0;
        }

        let down = self.feet.offset(0.0, self.velocity.y * seconds);
        self.grounded = false;
        if self.fits(down, level) {
            self.feet = down;
            return;
        }
        if self.velocity.y > 0.0 {
            self.feet.y = (down.y / TILE).floor() * TILE;
            self.grounded = true;
        }
        self.velocity.y = 0.0;
    }

    /// Three points on each side are enough, as a body is narrower than one tile and lower than two.
    fn fits(&self, feet: Point, level: &Level) -> bool {
        const SOLE: f32 = 0.01;
        let side_is_free =
            |x| [SOLE, self.height / 2.0, self.height].into_iter().all(|up| !level.is_solid(feet.offset(x, -up)));
        side_is_free(-WIDTH / 2.0) && side_is_free(WIDTH / 2.0)
    }
}
