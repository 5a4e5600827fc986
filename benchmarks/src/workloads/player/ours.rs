//! The player as a chart.

use super::{Action::*, Counts, Input, inputs};
use crate::variant::{OURS, Variant, replay};

pub const VARIANT: Variant = Variant { name: OURS, size: size_of::<Player>(), prepare: |len| replay(inputs(len), run) };

fsm_runtime::state_machine! {
    machine Player {
        context counts: Counts;
        inputs: Input;

        state Empty {
            on OpenClose => Open do { counts.count(OpenDrawer) }
            on CdDetected => Stopped do { counts.count(StoreCdInfo) }
        }
        state Open {
            on OpenClose => Empty do { counts.count(CloseDrawer) }
        }
        state Stopped {
            on Play => Playing do { counts.count(StartPlayback) }
            on OpenClose => Open do { counts.count(OpenDrawer) }
            on Stop => Stopped do { counts.count(StopAgain) }
        }
        state Playing {
            on Pause => Paused do { counts.count(PausePlayback) }
            on Stop => Stopped do { counts.count(StopPlayback) }
            on OpenClose => Open do { counts.count(StopAndOpen) }
        }
        state Paused {
            on EndPause => Playing do { counts.count(ResumePlayback) }
            on Stop => Stopped do { counts.count(StopPlayback) }
            on OpenClose => Open do { counts.count(StopAndOpen) }
        }
    }
}

fn run(inputs: &[Input]) -> u64 {
    let mut counts = Counts::default();
    let mut player = Player::start(&mut counts);
    for &input in inputs {
        player.handle(input, &mut counts);
    }
    counts.checksum()
}
