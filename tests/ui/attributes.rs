//! `#[fsm(…)]`, and attributes that have nothing to go on.

use fsm_runtime::state_machine;

pub enum Key {
    Up,
}

state_machine! {
    #[fsm]
    #[fsm(exhaustiv)]
    #[fsm(typestate = true)]
    #[fsm(queue = 0, max_steps)]
    #[fsm(allow, deny(dead_ends))]
    machine Options {
        inputs { Go }
        #[fsm(exhaustive)]
        #[derive(Debug)]
        state A {
            #[fsm(allow(dead_rule))]
            enter { }
            #[inline]
            on Go => A;
        }
        #[cfg(debug assertions)]
        state B(#[fsm(allow(dead_end))] n: u8 = 0);
    }
}

state_machine! {
    #[fsm(exhaustive, typestate)]
    machine Foreign {
        inputs: Key;
        state A { on Up => A; }
    }
}

state_machine! {
    #[fsm(bevy = "0.20")]
    machine Versioned { final A; }
}

state_machine! {
    #[fsm(bevy)]
    machine Open {
        context world: impl Copy;
        final A;
    }
}

fn main() {}
