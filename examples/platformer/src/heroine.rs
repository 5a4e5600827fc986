//! The heroine: how she moves, what her boomerang does, and when she can be hurt.

use core::time::Duration;

use fsm_runtime::{Log, state_machine};
use serde::{Deserialize, Serialize};

use crate::body::{Body, GRAVITY, HEIGHT, MAX_FALL_SPEED, Point};
use crate::{Held, LOG_LINES, Level};

/// How many hits and falls end the game.
pub const HEARTS: u8 = 3;
/// How long she ducks before her next jump is a high one.
pub const CHARGE_TIME: Duration = Duration::from_millis(500);

const DUCKED_HEIGHT: f32 = 22.0;
const RUN_SPEED: f32 = 220.0;
const ACCELERATION: f32 = 2200.0;
const JUMP_SPEED: f32 = 620.0;
const SOAR_SPEED: f32 = 850.0;
const BOUNCE_SPEED: f32 = 520.0;
const KNOCKBACK_SPEED: f32 = 260.0;
const BOOMERANG_SPEED: f32 = 520.0;

state_machine! {
    /// The heroine's behaviour. She comes back at her `checkpoint`, or else at the level's start.
    #[derive(Debug, Clone, Serialize, Deserialize)]
    pub machine Heroine(checkpoint: Option<Point> = None) {
        context me: Stage<'_>;
        #[derive(Debug, Clone, Serialize, Deserialize)]
        inputs {
            Jump,
            Dive,
            Fire,
            /// An enemy pushes her: -1 to the left, 1 to the right.
            Hit(f32),
            /// She has dropped out of the level.
            Fell,
            /// Her dive has met an enemy.
            Stomped,
            /// Her boomerang has met an enemy.
            Struck,
            /// She is at a checkpoint that is not hers yet.
            Reached(Point),
        }
        trace(event) { me.log.push(event) }
        on Reached(place) do { heroine.checkpoint = Some(place) }

        region Movement {
            state Alive {
                initial match heroine.checkpoint { Some(place) => Reviving(place), None => Standing };
                always if *me.hearts == 0 => Dead;
                on Hit(direction) in Vulnerable => Reeling do { me.take_hit(direction) }
                on Fell => Alive do { me.respawn() }

                state OnGround {
                    on Jump => Jumping;
                    on update if !me.body.grounded => Coyote;

                    state Upright {
                        update(dt) { me.steer(dt) }
                        on update if me.held.down => Ducking;

                        state Standing { on update if me.held.direction() != 0.0 => Running; }
                        state Running { on update if me.held.direction() == 0.0 => Standing; }
                    }
                    state Ducking {
                        enter { me.body.height = DUCKED_HEIGHT }
                        exit { me.body.height = HEIGHT }
                        update(dt) { me.accelerate(0.0, dt) }
                        on update if !me.held.down => Upright;

                        state Charging { after CHARGE_TIME => Charged; }
                        state Charged { on Jump => Soaring(speed: SOAR_SPEED); }
                    }
                }
                state InAir {
                    // The jump buffer: a press just before she lands counts when she does.
                    defer Jump for 120ms;
                    on update if me.body.grounded => OnGround;

                    state Steering {
                        update(dt) { me.steer(dt) }
                        on Dive => Diving;

                        state Falling;
                        /// Just past a ledge, where a jump still works.
                        state Coyote {
                            on Jump => Jumping;
                            after 100ms => Falling;
                        }
                        /// Rising for as long as the key is held.
                        state Jumping {
                            enter { me.body.launch(JUMP_SPEED) }
                            update(dt) { if !me.held.jump { me.body.velocity.y += GRAVITY * dt.as_secs_f32() } }
                            on update if me.body.velocity.y >= 0.0 => Falling;
                        }
                        /// Rising to the full height, whatever is held.
                        state Soaring(speed: f32) {
                            enter { me.body.launch(soaring.speed) }
                            on update if me.body.velocity.y >= 0.0 => Falling;
                        }
                    }
                    state Diving {
                        enter { me.body.velocity = Point { x: 0.0, y: MAX_FALL_SPEED } }
                        ignore Hit(_);
                        on Stomped => Soaring(speed: BOUNCE_SPEED);
                    }
                }
                state Reeling { after 300ms => Falling; }
                state Reviving(place: Point) {
                    enter { *me.body = Body::standing_at(reviving.place) }
                    ignore Hit(_);
                    after 400ms => Standing;
                }
            }
            final Dead { enter { me.body.velocity.x = 0.0 } }
        }

        region Weapon {
            state Armed {
                on Fire in Alive & !Diving & !Reeling
                    => Outbound(position: me.body.centre(), direction: me.body.facing);
            }
            state Thrown(position: Point) {
                defer Fire for 150ms;

                state Outbound(direction: f32) {
                    update(dt) { thrown.position.x += outbound.direction * BOOMERANG_SPEED * dt.as_secs_f32() }
                    on Struck => Returning;
                    on update if me.level.is_solid(thrown.position) => Returning;
                    after 350ms => Returning;
                }
                state Returning {
                    update(dt) {
                        thrown.position = thrown.position.towards(me.body.centre(), BOOMERANG_SPEED * dt.as_secs_f32());
                    }
                    on update if me.body.reaches(thrown.position, 0.0) => Armed;
                }
            }
        }

        region Health {
            state Vulnerable { always in Reeling => Shielded; }
            state Shielded { after 1.5s in !Reeling => Vulnerable; }
        }

        assert never Reeling & Vulnerable;
        assert never from Diving to Reeling;
        assert never from Reviving to Reeling;
        assert never from Dead to Thrown;
        assert reachable Armed;
    }
}

/// What the heroine's machine borrows for one call.
pub struct Stage<'a> {
    /// Her box.
    pub body: &'a mut Body,
    /// The hearts that she has left.
    pub hearts: &'a mut u8,
    /// Her latest events.
    pub log: &'a mut Log<HeroineStateId, LOG_LINES>,
    /// The map.
    pub level: &'a Level,
    /// The keys that are down.
    pub held: Held,
}

impl Stage<'_> {
    fn steer(&mut self, dt: Duration) {
        let direction = self.held.direction();
        if direction != 0.0 {
            self.body.facing = direction;
        }
        self.accelerate(direction * RUN_SPEED, dt);
    }

    fn accelerate(&mut self, speed: f32, dt: Duration) {
        let most = ACCELERATION * dt.as_secs_f32();
        self.body.velocity.x += (speed - self.body.velocity.x).clamp(-most, most);
    }

    fn take_hit(&mut self, direction: f32) {
        *self.hearts = self.hearts.saturating_sub(1);
        self.body.velocity.x = direction * KNOCKBACK_SPEED;
        self.body.launch(KNOCKBACK_SPEED);
    }

    fn respawn(&mut self) {
        *self.hearts = self.hearts.saturating_sub(1);
        *self.body = Body::standing_at(self.level.start());
    }
}
