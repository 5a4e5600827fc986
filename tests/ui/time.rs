//! Times that cannot be read, and loops in which no time passes.

use fsm_runtime::state_machine;

state_machine! {
    #[fsm(allow(warnings))]
    machine Durations {
        state A {
            lock 100;
            after 2min => A;
            after "soon" => A;
            after 0.0001us => A;
            after 99999999999s => A;
            after 100ms * 2 => A;
        }
    }
}

state_machine! {
    #[fsm(allow(warnings))]
    machine Ticks {
        clock: ticks;
        state A {
            after 100ms => A;
            after 5000000000 => A;
        }
    }
}

state_machine! {
    machine Loops {
        state Ping { always => Pong; }
        state Pong { after 0ms => Ping; }
        state Drum { every 0s do { } }
    }
}

fn main() {}
