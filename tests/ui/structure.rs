//! States, hooks, rules and targets that cannot stand where they do.

use fsm_runtime::state_machine;

state_machine! {
    machine States {
        inputs { Go }
        lock 1s;
        pause { }
        on done => Hooks;

        state Mixed { state A; region B; }
        state Bare { overlay Alone; }
        state Ends { final Holds { state C; } final Rules { on Go => A; } }
        state Outside { initial A; state D; }
        state Parallel { initial Left; region Left; region Right; }
        state Covered { initial Menu; state E; overlay Menu; }
        state Hooks { enter; trace(event) { } }
        state Triggers {
            force after 1s => A;
            on update do { }
            always;
        }
    }
}

state_machine! {
    machine Targets {
        inputs { Go }
        state Both {
            region Left { state L1 { on Go => R2; } state L2; }
            region Right { state R1; state R2; }
        }
        state Idle {
            on Go => Left;
            on Go => L1 & L2;
            on Go => history Idle;
            on Go => history Both else Idle;
            on Go => pop;
            on Go => push Idle;
            on Go => push Menu;
            on Go => Menu;
        }
        state Game { state Play; overlay Menu; }
    }
}

state_machine! { machine Endless { inputs { Go } on Go => push Menu; state Play; overlay Menu; } }
state_machine! { machine NoOverlay { stack 2; final A; } }
state_machine! { machine NoRoom { stack 0; state Play; overlay Menu; } }

state_machine! { machine Forced { inputs { Go } state A { force on Go => B; on Go => A; } final B; } }

fn main() {}
