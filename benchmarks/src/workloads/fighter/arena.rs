//! The fighter's context. Every hook has an effect on its checksum.

use rings::common::Sum;

pub enum Pose {
    Ready = 1,
    Punching,
    Reeling,
    Calm,
    Angry,
}

pub struct Arena<'a> {
    /// How far the fist has moved.
    reach: u32,
    sum: &'a mut Sum,
}

impl<'a> Arena<'a> {
    #[inline]
    pub fn new(sum: &'a mut Sum) -> Self {
        Self { reach: 0, sum }
    }

    #[inline]
    pub fn show(&mut self, pose: Pose) {
        self.sum.mix(self.reach << 3 | pose as u32);
    }

    #[inline]
    pub fn swing(&mut self, ticks: u32) {
        self.reach += ticks;
    }

    #[inline]
    pub fn strike(&mut self) {
        self.sum.mix(self.reach);
        self.reach = 0;
    }
}
