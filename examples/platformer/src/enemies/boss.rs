//! The Warden: he picks among three attacks, and can be hurt only while he recovers from one.

use core::time::Duration;

use fsm_runtime::state_machine;
use serde::{Deserialize, Serialize};

use super::parts::{Attack, Daze, Move, Patrol};
use super::{Foe, Senses};
use crate::body::{Body, Point};

/// He wakes when she is this near, and rests again when she is twice as far.
const WAKING_DISTANCE: f32 = 280.0;
const STALKING_SPEED: f32 = 100.0;
const WAVE_SPEED: f32 = 300.0;

const LUNGE: Move = Move {
    wind_up: Duration::from_millis(550),
    strike: Duration::from_millis(400),
    recovery: Duration::from_millis(1100),
    speed: 400.0,
    lift: 0.0,
};
const LEAP: Move = Move { strike: Duration::from_millis(580), speed: 330.0, lift: 520.0, ..LUNGE };
const SLAM: Move = Move { recovery: Duration::from_millis(1600), speed: 0.0, lift: 360.0, ..LUNGE };

state_machine! {
    /// The Warden's behaviour.
    #[derive(Debug, Clone, Serialize, Deserialize)]
    pub machine Boss(max_health: u8 = 4) {
        context me: Senses<'_, BossStateId>;
        inputs {
            Stun,
            /// His slam has met the floor.
            Quake,
        }
        trace(event) { me.log.push(event) }

        state Pacing: Patrol(SPEED: 20.0) {
            on update if me.distance() < WAKING_DISTANCE => Fighting;
        }
        state Fighting(health: u8 = boss.max_health) {
            on update in Thinking if me.distance() > 2.0 * WAKING_DISTANCE => Pacing;

            region Moves {
                on Stun in Lunge::Recover | Leap::Recover | Slam::Recover => match fighting.health {
                    0 | 1 => Defeated,
                    _ => Reeling do { fighting.health -= 1 },
                };

                state Thinking {
                    update(_dt) { me.face_heroine() }
                    after pause(self.is(Enraged)) => random(me.roll()) {
                        4 if me.distance() < 200.0 => Lunge,
                        2 if me.distance() > 100.0 => Stalking,
                        3 => Leap,
                        6 in Enraged => Slam,
                    };
                }
                state Stalking {
                    update(_dt) { me.walk_to(me.heroine.feet.x, STALKING_SPEED) }
                    exit { me.halt() }
                    after 700ms => Thinking;
                }
                state Lunge: Attack(MOVE: LUNGE) { on done => Thinking; }
                state Leap: Attack(MOVE: LEAP) { cooldown 3s; on done => Thinking; }
                state Slam: Attack(MOVE: SLAM) {
                    cooldown 5s;
                    in Recover { enter raise Quake; }
                    on done => Thinking;
                }
                state Reeling: Daze(TIME: Duration::from_millis(700)) { on done => Thinking; }
            }
            region Mood {
                state Calm { always if fighting.health <= boss.max_health / 2 => Enraged; }
                state Enraged;
            }
            region Floor {
                state Still { on Quake in Enraged => Rolling(origin: me.body.feet); }
                /// A wave runs along the floor to each side.
                state Rolling(origin: Point, reach: f32 = 0.0) {
                    update(dt) { rolling.reach += WAVE_SPEED * dt.as_secs_f32() }
                    after 900ms => Still;
                }
            }
        }
        final Defeated;

        // The first half of the fight has no waves, he gives a warning after each blow, and he can always be beaten.
        assert never Calm & (Slam | Rolling);
        assert never from Reeling to Lunge::Strike;
        assert never from Pacing to Defeated;
        assert reachable Defeated;
    }
}

/// The time between two moves.
fn pause(is_enraged: bool) -> Duration {
    Duration::from_millis(if is_enraged { 250 } else { 600 })
}

impl Boss {
    /// Where the waves of a slam are.
    pub fn waves(&self) -> impl Iterator<Item = Point> {
        self.as_rolling().into_iter().flat_map(|it| [-it.reach, it.reach].map(|reach| it.origin.offset(reach, 0.0)))
    }

    /// Whether a blow would hurt him.
    pub fn is_open(&self) -> bool {
        [BossStateId::LungeRecover, BossStateId::LeapRecover, BossStateId::SlamRecover]
            .into_iter()
            .any(|it| self.is(it))
    }
}

impl Foe for Boss {
    const MARK: u8 = b'W';
    const HEIGHT: f32 = 56.0;
    const STUN: BossInput = BossInput::Stun;

    fn is_out(&self) -> bool {
        self.is(BossStateId::Reeling) || self.is_finished()
    }

    fn hurts(&self, own: &Body, heroine: &Body) -> bool {
        let is_touching = own.touches(heroine) && !self.is_open() && !self.is_out();
        is_touching || self.waves().any(|wave| heroine.reaches(wave, 4.0))
    }
}
