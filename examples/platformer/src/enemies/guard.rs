//! A guard: he patrols, grows suspicious, chases, searches, and can be stunned.

use fsm_runtime::{Log, state_machine};
use serde::{Deserialize, Serialize};

use crate::body::{Body, WIDTH};
use crate::{LOG_LINES, Level};

/// How far ahead a guard sees.
pub const SIGHT: f32 = 190.0;
/// How far above and below himself he sees.
const SIGHT_HEIGHT: f32 = 50.0;
const WALK_SPEED: f32 = 55.0;
const SEARCH_SPEED: f32 = 90.0;
const CHASE_SPEED: f32 = 165.0;

state_machine! {
    /// A guard's behaviour.
    #[derive(Debug, Clone, Serialize, Deserialize)]
    pub machine Guard {
        context me: Senses<'_>;
        inputs { Stun }
        trace(event) { me.log.push(event) }

        state Awake {
            on Stun => Stunned;

            state Patrolling {
                on update if me.sees_heroine() => Suspicious;

                state Walking {
                    update(_dt) { me.walk(WALK_SPEED) }
                    exit { me.halt() }
                    on update if me.is_blocked() => Waiting;
                }
                state Waiting { after 800ms => Walking do { me.turn() } }
            }
            state Suspicious {
                // If she is out of sight by then, this timer waits for her to show herself.
                after 600ms if me.sees_heroine() => Chasing(last_seen: me.heroine.feet.x);
                after 1.5s => Patrolling;
            }
            state Chasing(last_seen: f32) {
                update(_dt) {
                    if me.sees_heroine() {
                        chasing.last_seen = me.heroine.feet.x;
                    }
                    me.walk_to(chasing.last_seen, CHASE_SPEED);
                }
                exit { me.halt() }

                state InSight { on update if !me.sees_heroine() => OutOfSight; }
                /// He runs on for a moment, so that the edge of his sight does not make him dither.
                state OutOfSight {
                    on update if me.sees_heroine() => InSight;
                    after 400ms => Approaching(spot: chasing.last_seen);
                }
            }
            state Searching {
                on update if me.sees_heroine() => Chasing(last_seen: me.heroine.feet.x);
                after 4s => Patrolling;

                state LookingAround { every 700ms do { me.turn() } }
                state Approaching(spot: f32) {
                    update(_dt) { me.walk_to(approaching.spot, SEARCH_SPEED) }
                    exit { me.halt() }
                    on update if me.is_at(approaching.spot) || me.is_blocked() => LookingAround;
                }
            }
        }
        state Stunned { after 3s => Searching; }

        // The player always gets a warning, and can always shake him off.
        assert never from Patrolling to Chasing;
        assert never from Stunned to Chasing;
        assert reachable Patrolling;
    }
}

/// What a guard's machine borrows for one call.
pub struct Senses<'a> {
    /// His box.
    pub body: &'a mut Body,
    /// His latest events.
    pub log: &'a mut Log<GuardStateId, LOG_LINES>,
    /// The map.
    pub level: &'a Level,
    /// The heroine's box.
    pub heroine: &'a Body,
}

impl Senses<'_> {
    /// He sees what is ahead of him and not behind a wall, and notices whoever touches his back.
    fn sees_heroine(&self) -> bool {
        let (own, hers) = (self.body.centre(), self.heroine.centre());
        let ahead = (hers.x - own.x) * self.body.facing;
        (-WIDTH..SIGHT).contains(&ahead) && (hers.y - own.y).abs() < SIGHT_HEIGHT && self.level.is_clear(own, hers)
    }

    /// Whether a wall or a drop is next.
    fn is_blocked(&self) -> bool {
        let toes = self.body.feet.offset(self.body.facing * (WIDTH / 2.0 + 2.0), 0.0);
        self.level.is_solid(toes.offset(0.0, -1.0)) || !self.level.is_solid(toes.offset(0.0, 1.0))
    }

    fn is_at(&self, x: f32) -> bool {
        (x - self.body.feet.x).abs() < WIDTH / 4.0
    }

    fn walk(&mut self, speed: f32) {
        self.body.velocity.x = if self.is_blocked() { 0.0 } else { self.body.facing * speed };
    }

    fn walk_to(&mut self, x: f32, speed: f32) {
        if self.is_at(x) {
            self.halt();
        } else {
            self.body.facing = (x - self.body.feet.x).signum();
            self.walk(speed);
        }
    }

    fn halt(&mut self) {
        self.body.velocity.x = 0.0;
    }

    fn turn(&mut self) {
        self.body.facing = -self.body.facing;
    }
}
