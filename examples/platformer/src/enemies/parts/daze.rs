//! Seeing stars.

fsm_runtime::state_machine! {
    /// Stands still for `TIME`, which another blow does not lengthen, and is then done.
    pub(crate) part Daze(const TIME: Duration) {
        use core::time::Duration;
        context me;
        enter { me.halt() }
        ignore Stun;

        state Spinning { after TIME => Over; }
        final Over;
    }
}
