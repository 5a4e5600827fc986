//! A guard: he patrols, grows suspicious, chases, searches, and can be stunned.

use fsm_runtime::state_machine;
use serde::{Deserialize, Serialize};

use super::parts::Patrol;
use super::{Foe, Senses};

const WALK_SPEED: f32 = 55.0;
const SEARCH_SPEED: f32 = 90.0;
const CHASE_SPEED: f32 = 165.0;

state_machine! {
    /// A guard's behaviour.
    #[derive(Debug, Clone, Serialize, Deserialize)]
    pub machine Guard {
        context me: Senses<'_, GuardStateId>;
        inputs { Stun }
        trace(event) { me.log.push(event) }

        state Awake {
            on Stun => Stunned;

            state Patrolling: Patrol(SPEED: WALK_SPEED) {
                on update if me.sees_heroine() => Suspicious;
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

impl Foe for Guard {
    const MARK: u8 = b'G';
    const STUN: GuardInput = GuardInput::Stun;

    fn is_out(&self) -> bool {
        self.is(GuardState::Stunned)
    }
}
