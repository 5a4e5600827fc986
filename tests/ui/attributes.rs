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
        #[cfg(debug_assertions)]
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

/// The runtime as it is without its `serde` feature, which these tests have on.
mod without_serde {
    pub use fsm_runtime::*;

    pub mod __private {
        pub use fsm_runtime::__private::*;

        macro_rules! second_group {
            ($on:tt else { $($off:tt)* }) => { $($off)* };
        }
        pub(crate) use second_group as if_serde;
    }
}

fsm_runtime::__private::state_machine! {
    without_serde
    #[derive(serde::Serialize)]
    machine Saved { final A; }
}

fn main() {}
