//! An attack that the player can see coming.

use core::time::Duration;

/// The numbers of one attack.
pub(crate) struct Move {
    pub wind_up: Duration,
    pub strike: Duration,
    pub recovery: Duration,
    /// Forwards and upwards, in pixels a second.
    pub speed: f32,
    pub lift: f32,
}

fsm_runtime::state_machine! {
    /// Winds up, strikes, stands open for a while, and is then done.
    pub(crate) part Attack(const MOVE: Move) {
        use crate::enemies::parts::Move;
        context me;

        state WindUp {
            enter { me.face_heroine() }
            after MOVE.wind_up => Strike;
        }
        state Strike {
            enter { if MOVE.lift > 0.0 { me.body.launch(MOVE.lift) } }
            update(_dt) { me.rush(MOVE.speed) }
            exit { me.halt() }
            after MOVE.strike => Recover;
        }
        state Recover { after MOVE.recovery => Over; }
        final Over;

        // This is proved for each use, with whatever the user adds.
        assert never from Recover to Strike;
    }
}
