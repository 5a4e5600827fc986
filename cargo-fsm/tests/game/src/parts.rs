fsm::state_machine! {
    pub(crate) part Attack {
        state WindUp {
            lock 300ms;
            after 400ms => Over;
            on Hit(0) => Over;
        }
        final Over;
    }
}
