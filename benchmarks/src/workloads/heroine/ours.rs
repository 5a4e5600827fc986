//! The heroine as a chart.

use super::world::{MAX_CHARGE, World};
use crate::workloads::character::define_play;
use rings::common::Sum;
use std::time::Duration;

fsm_runtime::state_machine! {
    #[derive(Debug, Clone)]
    pub machine Heroine {
        context world: World<'_>;
        #[derive(Debug, Clone, Copy)]
        inputs { Jump, Down, Up, Fire, Equip, Hit(u32) }

        region Body {
            state Alive {
                force on Hit(damage) if damage >= world.health => Dead;

                state OnGround {
                    on Jump => Jumping(speed: world.jump_power);
                    on Fire in Armed => push Firing;

                    state Standing {
                        enter { world.show("stand") }
                        on Down => Ducking;
                    }
                    state Ducking(charge: Duration = Duration::ZERO) {
                        lock 100ms;
                        update(dt) {
                            ducking.charge += dt;
                            world.glow(ducking.charge);
                        }
                        on Up => Standing;
                        defer Up;
                        on update if ducking.charge >= MAX_CHARGE => Standing do { world.super_bomb() }
                    }
                    overlay Firing {
                        ignore Fire;
                        defer Up;
                        after 200ms => pop;
                    }
                }
                state Jumping(speed: f32, height: f32 = 0.0) {
                    enter;
                    update;
                    defer Jump for 150ms;
                    on update if jumping.height < 0.0 => Standing;
                }
            }
            final Dead;
        }
        region Equipment {
            state Unarmed { on Equip in Alive => Armed; }
            state Armed { on Equip in Alive & !Firing => Unarmed; }
        }

        assert never Firing & Unarmed;
    }
}

impl HeroineHooks for World<'_> {
    #[inline]
    fn enter_jumping(&mut self, _: &mut HeroineJumping) {
        self.show("jump");
    }

    #[inline]
    fn update_jumping(&mut self, jumping: &mut HeroineJumping, dt: Duration) {
        self.fall(&mut jumping.speed, &mut jumping.height, dt);
    }
}

define_play!(hero: Heroine, HeroineInput, Duration, World, restart if matches!(hero.body_state(), HeroineBodyState::Dead));

/// The same frames as in `play`, all in one loop.
pub fn run(inputs: &[HeroineInput], dt: Duration) -> u64 {
    let mut sum = Sum::default();
    let world = &mut World::new(&mut sum);
    let mut hero = Heroine::start(world);
    for &input in inputs {
        hero.handle(input, world);
        hero.update(dt, world);
        if hero.body_state() == HeroineBodyState::Dead {
            hero = Heroine::start(world);
        }
    }
    sum.0.into()
}
