//! Slips in rules. Each gets one message.

use fsm_runtime::state_machine;

state_machine! {
    machine Rules {
        inputs { Go, Stop, Hit(u32) }

        state Arrows { on Go -> Run; on Stop = Run; }
        state NoArrow { on Go Run; }
        state NoOn { Go => Run; go => Run; }
        state Force { force Go => Run; }
        state Patterns {
            on => Run;
            on Hit(1 +) => Run;
            on Go, Stop => Run;
        }
        state Order {
            on Go => Run if true;
            on Stop if true if false => Run;
            on Hit(_) if true => Run else Order;
            ignore Go => Run;
            ignore Go for 1s;
        }
        state Guards {
            on Go if => Run;
            on Stop if 1 + => Run;
        }
        state Actions {
            on Go do beep();
            on Go => Run { beep() }
            on Go { world.beep() }
            on Stop if true { world.beep() }
            on Go raise RulesInput::Stop;
            on Hit(_) raise Hit(1 +);
        }
        state Targets {
            on Go => ;
            on Go => RulesState::Run;
            on Go => Fast { speed: 1 };
            on Go => Fast(1);
            on Stop => Fast(speed = 1);
            on Go => deep Targets;
            on Go => history Targets(speed: 1);
            on Go => push Run & Fast;
            on Go => pop Run;
        }
        state Conditions {
            on Go in Run && Fast => Run;
            on Go in (Run Fast) => Run;
            on Go in world.ready => Run;
        }
        state Times { after 100 ms => Run; }
        state Run;
        state Fast(speed: u8);
    }
}

macro_rules! raising {
    ($input:expr) => {
        state_machine! { machine Raising { inputs { Hit(u32) } state A { enter raise $input; } } }
    };
}

raising!(Hit(1) + 1);

fn main() {}
