//! Sound machines that look like mistakes. A warning here fails the build.

#![deny(warnings)]
#![allow(missing_docs)]

use fsm_runtime::state_machine;

state_machine! {
    pub machine NotHidden {
        inputs { Go, Hit(u32), Menu }
        stack 2;
        on Menu => push Paused;
        on Menu do { }
        state Locked {
            lock 1s;
            on Go => Open;
            on Go do { }
            on Hit(0) => Open;
            on Hit(_) do { }
            force on Hit(1) => Open;
        }
        state Open { after 1s do { } after 1s => Locked; }
        overlay Paused { on Go => pop; }
    }
}

state_machine! {
    pub machine NoDeadEnd {
        inputs { Go, Quit }
        state Outer {
            on Quit => End;
            state LeftByItsParent { on Go => Both; }
            state Both {
                region Left { state Waits; }
                region Right { state Leaves { on Go => LeftByItsParent; } }
            }
        }
        final End;
    }
}

state_machine! {
    pub machine NoLoop(turns: u8 = 0) {
        inputs { Back }
        state Outer {
            always if no_loop.turns > 9 => Pong;
            on Back => Away;
            state Ping { always => Pong; }
            state Pong { always if no_loop.turns < 3 => Ping do { no_loop.turns += 1 } }
        }
        state Away { on Back => history Outer; }
    }
}
