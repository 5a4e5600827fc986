//! A boar: it roots about, and charges at whatever it sees.

use core::time::Duration;

use fsm_runtime::state_machine;
use serde::{Deserialize, Serialize};

use super::parts::{Attack, Daze, Move, Patrol};
use super::{Foe, Senses};

const CHARGE: Move = Move {
    wind_up: Duration::from_millis(500),
    strike: Duration::from_millis(900),
    recovery: Duration::from_millis(600),
    speed: 330.0,
    lift: 0.0,
};

state_machine! {
    /// A boar's behaviour.
    #[derive(Debug, Clone, Serialize, Deserialize)]
    pub machine Boar {
        context me: Senses<'_, BoarStateId>;
        inputs { Stun }
        trace(event) { me.log.push(event) }
        on Stun => push Dazed;

        state Rooting: Patrol(SPEED: 35.0) {
            on update if me.sees_heroine() => Charge;
        }
        state Charge: Attack(MOVE: CHARGE) {
            cooldown 2s;
            on done => Rooting;

            // Only a wall or a drop stops it once it runs.
            in Strike {
                ignore Stun;
                on update if me.is_blocked() => Recover;
            }
        }
        /// It goes on afterwards where it was, even in the middle of winding up.
        overlay Dazed: Daze(TIME: Duration::from_secs(2)) { on done => pop; }

        assert never from Charge::Strike to Dazed;
        assert reachable Rooting;
    }
}

impl Foe for Boar {
    const MARK: u8 = b'B';
    const HEIGHT: f32 = 24.0;
    const STUN: BoarInput = BoarInput::Stun;

    fn is_out(&self) -> bool {
        self.is(BoarStateId::Dazed)
    }
}
