//! The heroine's context. Every hook and action mixes into its checksum.

use rings::common::Sum;
use std::{hint::black_box, time::Duration};

pub const HEALTH: u32 = 100;
pub const MAX_CHARGE: Duration = Duration::from_millis(200);
const GRAVITY: f32 = 20.0;

pub struct World<'a> {
    pub health: u32,
    pub jump_power: f32,
    sum: &'a mut Sum,
}

impl<'a> World<'a> {
    #[inline]
    pub fn new(sum: &'a mut Sum) -> Self {
        Self { health: black_box(HEALTH), jump_power: black_box(3.0), sum }
    }

    #[inline]
    pub fn show(&mut self, sprite: &str) {
        self.sum.mix(sprite.len() as u32);
    }

    #[inline]
    pub fn glow(&mut self, charge: Duration) {
        self.sum.mix(charge.subsec_nanos());
    }

    #[inline]
    pub fn super_bomb(&mut self) {
        self.sum.mix(1);
    }

    #[inline]
    pub fn fall(&mut self, speed: &mut f32, height: &mut f32, dt: Duration) {
        let seconds = dt.as_secs_f32();
        *speed -= GRAVITY * seconds;
        *height += *speed * seconds;
        self.sum.mix(height.to_bits());
    }
}
