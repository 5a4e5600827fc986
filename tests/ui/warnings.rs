//! The four warnings, and `allow` and `deny` at each level. The innermost level wins.

use fsm_runtime::state_machine;

state_machine! {
    pub machine Warned {
        inputs { Go, Spare }
        state Start { on Go => Trap; on update in Trap => Trap; }
        state Trap;
        state Island { on Go => Start; }
    }
}

state_machine! {
    #[fsm(allow(warnings), deny(dead_rule))]
    pub machine DeadRules {
        inputs { Go, Stop }
        state Outer {
            on Go => Timed;
            on done => Timed;
            state Inner { on Go => Work; on Stop in Timed => Work; on Stop in !Inner | Never => Work; }
        }
        state Work { on done => Outer; on Go => Timed; state Busy; final Never; }
        state Timed { after 1s => Passing; after 2s => Outer; }
        state Passing { always => Apart; on Go => Outer; }
        state Apart {
            region Left { state L { on Go in Unseen => L; } }
            region Right { state R; state Unseen; }
        }
    }
}

state_machine! {
    #[fsm(deny(warnings))]
    pub machine Allowed {
        inputs { Go, #[fsm(allow(unused_input))] Spare, Denied }
        state Start {
            on Go => Trap;
            #[fsm(allow(dead_rule))]
            on update in Trap => Trap;
        }
        #[fsm(allow(dead_end))]
        state Outer { state Trap; }
        #[fsm(allow(unreachable))]
        state Island;
    }
}

state_machine! {
    #[fsm(allow(warnings))]
    pub machine Denied {
        #[fsm(deny(unused_input))]
        inputs { Go, Spare, #[fsm(allow(warnings))] Quiet }
        state Start {
            on Go => Trap;
            #[fsm(deny(dead_rule))]
            on update in Trap => Trap;
        }
        #[fsm(deny(dead_end))]
        state Outer { state Trap; }
        #[fsm(deny(unreachable))]
        state Island;
        state QuietIsland;
    }
}

fn main() {}
