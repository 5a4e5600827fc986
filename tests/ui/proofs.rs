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

state_machine! {
    machine Maze {
        inputs { Left, Right, Back }
        stack 1024;
        on Left => push Cellar;
        on Right => push Tower;
        state Hall;
        overlay Cellar { on Back => pop; }
        overlay Tower { on Back => pop; }
        assert reachable Hall;
    }
}

state_machine! {
    part Attack { state WindUp { after 1s => Strike raise Shout; } final Strike; }
}

state_machine! {
    machine EachStepIsTold {
        inputs { Swing, Shout, Dodge }
        region Body {
            state Idle { on Swing => Slam; on Dodge in Angry => push Rolling; }
            state Slam: Attack { defer Dodge; on done => Idle; }
            overlay Rolling { after 1s => pop; }
        }
        region Mood { state Calm { on Shout if true => Angry; } state Angry { on Dodge in Slam => Calm; } }
        assert never Rolling;
    }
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
