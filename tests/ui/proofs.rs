//! Hidden rules, `exhaustive`, and claims.

use fsm_runtime::state_machine;

state_machine! {
    machine Hidden {
        inputs { Go, Hit(u32) }
        state Idle {
            on Go => Run;
            on Go if true => Idle;
            ignore Hit(0..=9);
            on Hit(5) => Run;
        }
        state Run { on _ => Idle; on Go => Run; }
    }
}

state_machine! {
    #[fsm(exhaustive)]
    machine Door {
        inputs { Open, Close, Kick(u8) }
        state Shut { on Open => Ajar; }
        state Ajar { on Close => Shut; ignore Open | Kick(_); }
    }
}

state_machine! {
    #[fsm(allow(dead_end))]
    machine Hero {
        inputs { Fire, Equip, Fall }
        region Body {
            state Idle { on Fire in Armed => Firing; on Fall => Stuck; }
            state Firing { on Fire => Idle; }
            state Stuck;
        }
        region Hand {
            state Unarmed { on Equip => Armed; }
            state Armed { on Equip => Unarmed; }
        }
        assert never Firing & Unarmed;
        assert never from Armed to Stuck;
        assert reachable Idle;
        assert never from Unarmed to Firing;
    }
}

macro_rules! switches {
    ($($region:ident $off:ident $on:ident)*) => {
        state_machine! {
            machine Switches {
                inputs { Flip }
                $(region $region { state $off { on Flip if true => $on; } state $on { on Flip if true => $off; } })*
                assert never $($on &)* A0;
            }
        }
    };
}

switches! {
    A A0 A1 B B0 B1 C C0 C1 D D0 D1 E E0 E1 F F0 F1 G G0 G1 H H0 H1 I I0 I1 J J0 J1 K K0 K1 L L0 L1
    M M0 M1 N N0 N1 O O0 O1 P P0 P1 Q Q0 Q1 R R0 R1 S S0 S1 T T0 T1 U U0 U1 V V0 V1 W W0 W1 X X0 X1
}

state_machine! {
    #[fsm(max_steps = 1)]
    machine OverrunsElsewhere {
        inputs { Leap, Step, Grab }
        state Top { on Leap => Upper; on Step => Bottom; }
        state Upper { always => Lower; }
        state Lower { always => Bottom; on Grab => Top; }
        state Bottom { on Step => Lower; }
        assert reachable Top;
    }
}

state_machine! {
    machine RangesLeaveNothing {
        inputs { Roll(u8) }
        state Stuck { on Roll(1..4) => Stuck; on Roll(4..7) => Stuck; on Roll(2..=5) => Free; }
        final Free;
        assert reachable Free;
    }
}

fn main() {}
