//! Claims that fail through a branch, a cooldown or an `initial`, and branches that are dead.

use fsm_runtime::state_machine;

state_machine! {
    pub machine ThroughAnArm {
        inputs { Hit(u8) }
        state Idle { on Hit(n) => match n { 0 => stay, 1 => Hurt, _ => Dead }; }
        state Hurt { on Hit(_) => Idle; }
        state Dead { on Hit(_) do {} after 1s => match 1 { 0 => stay, _ => Gone }; }
        final Gone;
        assert never from Idle to Dead;
        assert never Gone;
        assert reachable Hurt;
    }
}

state_machine! {
    pub machine ThroughAnOption {
        context fear: f32;
        inputs { Act }
        state Idle { on Act => random(0.5) { 9 => Bite, *fear => Flee }; }
        final Bite;
        final Flee;
        assert never Flee;
    }
}

state_machine! {
    pub machine WithNoOptionOpen {
        context fear: f32;
        inputs { Act }
        state Idle { on Act => best { *fear => Flee }; on Act => Sulk; }
        final Flee;
        final Sulk;
        assert never Sulk;
    }
}

state_machine! {
    pub machine WhileCooling {
        inputs { Act }
        state Slam { cooldown 1s; on Act => Idle; }
        state Idle { on Act => Slam; on Act => Sulk; }
        final Sulk;
        assert never Sulk;
    }
}

state_machine! {
    pub machine FromAnInitial {
        context stage: u8;
        initial match *stage { 0 => Camp, _ => Pit };
        final Camp;
        final Pit;
        assert never Pit;
    }
}

state_machine! {
    pub machine DeadBranches {
        inputs { Act }
        state Idle { on Act => best { 1 => Busy, 0 => Never, 2 in Busy => Busy }; }
        state Busy { on Act => Idle; }
        final Never;
    }
}

state_machine! {
    pub machine Hidden {
        inputs { Act(u8), Roll }
        state Idle {
            on Act(_) => match 1 { 0 => stay, _ => Over };
            on Act(1) => Over;
            on Roll => random(0.5) { 1 => Over };
            on Roll => Idle;
        }
        final Over;
    }
}

fn main() {}
