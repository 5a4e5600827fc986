//! To and fro.

fsm_runtime::state_machine! {
    /// Walks as far as a wall or a drop, waits, and turns.
    pub(crate) part Patrol(const SPEED: f32) {
        context me;

        state Walking {
            update(_dt) { me.walk(SPEED) }
            exit { me.halt() }
            on update if me.is_blocked() => Waiting;
        }
        state Waiting { after 800ms => Walking do { me.turn() } }
    }
}
