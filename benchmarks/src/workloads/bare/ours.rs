//! The bare player as a chart.

use super::{Input, inputs};
use crate::variant::{OURS, Variant, replay};

pub const VARIANT: Variant = Variant { name: OURS, size: size_of::<Bare>(), prepare: |len| replay(inputs(len), run) };

fsm_runtime::state_machine! {
    machine Bare {
        inputs: Input;

        state Empty {
            on OpenClose => Open;
            on CdDetected => Stopped;
        }
        state Open {
            on OpenClose => Empty;
        }
        state Stopped {
            on Play => Playing;
            on OpenClose => Open;
            on Stop => Stopped;
        }
        state Playing {
            on Pause => Paused;
            on Stop => Stopped;
            on OpenClose => Open;
        }
        state Paused {
            on EndPause => Playing;
            on Stop => Stopped;
            on OpenClose => Open;
        }
    }
}

fn run(inputs: &[Input]) -> u64 {
    let mut bare = Bare::start();
    for &input in inputs {
        bare.handle(input);
    }
    bare.state() as u64
}
