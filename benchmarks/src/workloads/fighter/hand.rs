//! The fighter by hand. He runs the chart's hooks in the same order and for the same ticks in all, for any `dt`.
//!
//! Clocks are ticks left. The lock is read off the punch's clock, and the mood off its own.

use super::Input;
use super::arena::{Arena, Pose};
use crate::workloads::character::define_play;

const PUNCH_TIME: u32 = 12;
/// The ticks that are left of a punch when its lock ends.
const UNLOCKED: u32 = PUNCH_TIME - 6;
const REEL_TIME: u32 = 20;
const ANGER_TIME: u32 = 30;
/// One more than the age at which a kept punch still counts, so that zero means that none is kept.
const PUNCH_BUFFER: u32 = 5;

pub struct Fighter {
    body: Body,
    /// Zero unless a punch is under way or paused.
    punch_left: u32,
    reel_left: u32,
    /// Zero while he is calm.
    anger_left: u32,
    punch_kept: u32,
}

#[derive(Clone, Copy)]
enum Body {
    Ready,
    Punching,
    Reeling,
}

impl Fighter {
    #[inline]
    fn start(arena: &mut Arena) -> Self {
        arena.show(Pose::Ready);
        arena.show(Pose::Calm);
        Self { body: Body::Ready, punch_left: 0, reel_left: 0, anger_left: 0, punch_kept: 0 }
    }

    #[inline]
    fn handle(&mut self, input: Input, arena: &mut Arena) {
        match input {
            Input::Wait => {}
            Input::Punch => match self.body {
                Body::Ready if self.anger_left == 0 => self.punch(arena),
                Body::Punching => self.punch_kept = PUNCH_BUFFER,
                Body::Ready | Body::Reeling => {}
            },
            Input::Hurt => {
                if !matches!(self.body, Body::Reeling) && self.punch_left <= UNLOCKED {
                    // No kept punch outlasts the reeling.
                    (self.body, self.reel_left, self.punch_kept) = (Body::Reeling, REEL_TIME, 0);
                    arena.show(Pose::Reeling);
                }
                if self.anger_left == 0 {
                    self.anger_left = ANGER_TIME;
                    arena.show(Pose::Angry);
                }
            }
        }
    }

    #[inline]
    fn update(&mut self, dt: u32, arena: &mut Arena) {
        if self.anger_left > dt {
            self.anger_left -= dt;
        } else if self.anger_left > 0 {
            return self.calm_down(dt, arena);
        }
        self.move_body(dt, arena);
    }

    #[inline(always)]
    fn move_body(&mut self, dt: u32, arena: &mut Arena) {
        match self.body {
            Body::Ready if self.punch_kept == 0 => {}
            Body::Ready => self.punch_kept = self.punch_kept.saturating_sub(dt),
            Body::Punching if self.punch_left > dt => {
                self.punch_left -= dt;
                self.punch_kept = self.punch_kept.saturating_sub(dt);
                arena.swing(dt);
            }
            Body::Punching => self.end_punch(dt, arena),
            Body::Reeling if self.reel_left > dt => self.reel_left -= dt,
            Body::Reeling => self.end_reeling(dt, arena),
        }
    }

    /// Plays a frame in which the anger runs out.
    #[cold]
    fn calm_down(&mut self, dt: u32, arena: &mut Arena) {
        let rest = dt - self.anger_left;
        self.move_body(self.anger_left, arena);
        self.anger_left = 0;
        arena.show(Pose::Calm);
        if matches!(self.body, Body::Ready) && self.punch_kept > 0 {
            self.punch(arena);
        }
        self.move_body(rest, arena);
    }

    /// Moves the body through a frame in which the punch ends.
    #[cold]
    fn end_punch(&mut self, dt: u32, arena: &mut Arena) {
        let left = self.punch_left;
        arena.swing(left);
        arena.strike();
        (self.body, self.punch_left, self.punch_kept) = (Body::Ready, 0, self.punch_kept.saturating_sub(left));
        arena.show(Pose::Ready);
        if self.punch_kept > 0 && self.anger_left == 0 {
            self.punch(arena);
        }
        if dt > left {
            self.move_body(dt - left, arena);
        }
    }

    /// Moves the body through a frame in which the reeling ends.
    #[cold]
    fn end_reeling(&mut self, dt: u32, arena: &mut Arena) {
        self.body = if self.punch_left > 0 { Body::Punching } else { Body::Ready };
        if dt > self.reel_left {
            self.move_body(dt - self.reel_left, arena);
        }
    }

    #[inline]
    fn punch(&mut self, arena: &mut Arena) {
        (self.body, self.punch_left, self.punch_kept) = (Body::Punching, PUNCH_TIME, 0);
        arena.show(Pose::Punching);
    }
}

define_play!(fighter: Fighter, Input, u32, Arena);
