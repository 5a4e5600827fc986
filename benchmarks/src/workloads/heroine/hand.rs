//! The heroine by hand. She runs the chart's hooks in the same order and with the same times, for any `dt`.
//!
//! The states' data has the chart's types. Clocks are nanoseconds left, and a kept input is a mark in
//! the state that keeps it, since none has an effect after that state's exit has settled.

use super::Input;
use super::world::{MAX_CHARGE, World};
use crate::workloads::character::define_play;
use rings::common::Sum;
use std::time::Duration;

const DUCK_LOCK: u32 = 100_000_000;
const FIRE_TIME: u32 = 200_000_000;
/// One more than the age at which a kept jump still counts, so that zero means that none is kept.
const JUMP_BUFFER: u32 = 150_000_001;

pub struct Heroine {
    body: Body,
    armed: bool,
}

// A tag of its own is quicker to read than a niche in `Duration`, and fits in the padding.
#[repr(u8)]
enum Body {
    Standing,
    Ducking { up_kept: bool, lock: u32, charge: Duration },
    FiringStanding { left: u32 },
    FiringDucked { up_kept: bool, left: u32, charge: Duration },
    Jumping { speed: f32, height: f32, jump_kept: u32 },
    Dead,
}

impl Heroine {
    #[inline]
    fn start(world: &mut World) -> Self {
        Self { body: stand(world), armed: false }
    }

    #[inline]
    fn handle(&mut self, input: Input, world: &mut World) {
        match input {
            Input::Jump => match &mut self.body {
                Body::Jumping { jump_kept, .. } => *jump_kept = JUMP_BUFFER,
                Body::Ducking { lock: 1.., .. } | Body::Dead => {}
                _ => self.body = jump(world),
            },
            Input::Down => {
                if let Body::Standing = self.body {
                    self.body = Body::Ducking { up_kept: false, lock: DUCK_LOCK, charge: Duration::ZERO };
                }
            }
            Input::Up => match &mut self.body {
                Body::Ducking { lock: 0, .. } => self.body = stand(world),
                Body::Ducking { up_kept, .. } | Body::FiringDucked { up_kept, .. } => *up_kept = true,
                _ => {}
            },
            Input::Fire if self.armed => match self.body {
                Body::Standing => self.body = Body::FiringStanding { left: FIRE_TIME },
                Body::Ducking { lock: 0, charge, .. } => {
                    self.body = Body::FiringDucked { up_kept: false, left: FIRE_TIME, charge };
                }
                _ => {}
            },
            Input::Equip => {
                self.armed ^= matches!(self.body, Body::Standing | Body::Ducking { .. } | Body::Jumping { .. })
            }
            Input::Hit(damage) if damage >= world.health => self.body = Body::Dead,
            Input::Fire | Input::Hit(_) => {}
        }
    }

    #[inline]
    fn update(&mut self, dt: Duration, world: &mut World) {
        let nanos = u32::try_from(dt.as_nanos()).unwrap_or(u32::MAX);
        match &mut self.body {
            Body::Standing | Body::Dead => {}
            Body::Ducking { up_kept: true, lock, charge } if *lock < nanos => {
                world.glow(*charge + Duration::new(0, *lock));
                self.body = stand(world);
            }
            Body::Ducking { up_kept, lock, charge } => {
                *lock = lock.saturating_sub(nanos);
                *charge += dt;
                world.glow(*charge);
                if *lock == 0 {
                    if *charge >= MAX_CHARGE {
                        self.body = bomb(world);
                    } else if *up_kept {
                        self.body = stand(world);
                    }
                }
            }
            Body::FiringStanding { left } | Body::FiringDucked { left, .. } if *left > nanos => *left -= nanos,
            Body::FiringStanding { .. } => self.body = Body::Standing,
            Body::FiringDucked { up_kept: true, .. } => self.body = stand(world),
            Body::FiringDucked { left, charge, .. } => {
                self.body = duck_on(*charge, dt - Duration::new(0, *left), world);
            }
            Body::Jumping { speed, height, jump_kept } => {
                *jump_kept = jump_kept.saturating_sub(nanos);
                world.fall(speed, height, dt);
                if *height < 0.0 {
                    let standing = stand(world);
                    self.body = if *jump_kept > 0 { jump(world) } else { standing };
                }
            }
        }
    }
}

#[inline]
fn stand(world: &mut World) -> Body {
    world.show("stand");
    Body::Standing
}

#[inline]
fn jump(world: &mut World) -> Body {
    world.show("jump");
    Body::Jumping { speed: world.jump_power, height: 0.0, jump_kept: 0 }
}

#[inline]
fn bomb(world: &mut World) -> Body {
    world.super_bomb();
    stand(world)
}

/// Resumes ducking after a shot, for the rest of the frame.
#[inline]
fn duck_on(mut charge: Duration, rest: Duration, world: &mut World) -> Body {
    if !rest.is_zero() {
        charge += rest;
        world.glow(charge);
        if charge >= MAX_CHARGE {
            return bomb(world);
        }
    }
    Body::Ducking { up_kept: false, lock: 0, charge }
}

define_play!(hero: Heroine, Input, Duration, World, restart if matches!(hero.body, Body::Dead));

/// The same frames as in `play`, all in one loop.
pub fn run(inputs: &[Input], dt: Duration) -> u64 {
    let mut sum = Sum::default();
    let world = &mut World::new(&mut sum);
    let mut hero = Heroine::start(world);
    for &input in inputs {
        hero.handle(input, world);
        hero.update(dt, world);
        if let Body::Dead = hero.body {
            hero = Heroine::start(world);
        }
    }
    sum.0.into()
}
