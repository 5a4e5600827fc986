//! Mistakes at the use of a part, and with shared names.
use fsm_runtime::state_machine;

state_machine! {
    part Swing(const DAMAGE: u32, parries: u8 = 0) {
        context ai;
        state WindUp { on Parried => Over; after 200ms => Strike; }
        state Strike { enter { *ai += DAMAGE } on Parried => Over; }
        final Over;
    }
}

state_machine! { part Combo { state First: Swing(DAMAGE: 1) { on done => Combo; } } }

state_machine! {
    machine Lacking {
        clock: ticks;
        inputs { Parry }
        state Slam: Swing(DAMAGE: 1);
        state Sweep: Swing(DAMAGE: 2);
    }
}

state_machine! {
    machine Deep { context ai: u32; inputs { Go } state Fight: Combo; }
}

state_machine! {
    machine Values {
        context ai: u32;
        inputs { Parried }
        state Missing: Swing;
        state Unknown: Swing(DAMAG: 1);
        state Twice(parries: u8 = 1): Swing(DAMAGE: 1, DAMAGE: 2) { state Strike; }
    }
}

state_machine! {
    machine Paths {
        context ai: u32;
        inputs { Parried }
        state Think { on Parried => Strike; always => SlamStrike; after 1s => Slam::Strik; }
        state Slam: Swing(DAMAGE: 1) { in Strike { exit {} } in Strike { exit {} } }
    }
}

state_machine! {
    machine Extensions {
        context ai: u32;
        inputs { Parried }
        state Think { in Idle { ignore Parried; } state Idle; }
        state Slam: Swing(DAMAGE: 1) { in Strik { ignore Parried; } }
    }
}

state_machine! {
    machine Namesakes(const N: u8) {
        use core::mem;
        state Off { always => Walk; always in Scout.Walk => Off; state Inner { state Off; } }
        state Scout<T> { state Walk; }
        state Carry { state Walk; state Walk; }
        state CarryWalk;
    }
}

state_machine! { part Claiming { state A { on Go => B; } state B { on Go => A; } assert reachable A; } }

state_machine! {
    machine Claims {
        inputs { Go }
        region Kept: Claiming;
        region Trapped: Claiming { in B { ignore Go; } }
    }
}

state_machine! {
    #[fsm(deny(warnings))]
    machine Warned {
        inputs { Go }
        region One: Spare { in A { on Go => Lost; } }
        region Two: Spare;
    }
}

state_machine! { part Spare { state A { on Go => B; } state B { on Go => A; } state Lost { on Go => A; } state Never { on Go => A; } } }

Swing! {}

fn main() {}
