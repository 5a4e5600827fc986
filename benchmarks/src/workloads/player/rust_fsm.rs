//! The player in rust-fsm, where an action is an output that the caller carries out.

use super::{Counts, Input, inputs};
use crate::variant::{RUST_FSM, Variant, replay};

pub const VARIANT: Variant =
    Variant { name: RUST_FSM, size: size_of::<player::StateMachine>(), prepare: |len| replay(inputs(len), run) };

rust_fsm::state_machine! {
    #[state_machine(input(crate::workloads::player::Input), output(crate::workloads::player::Action))]
    player(Empty)

    Empty(OpenClose) => Open [OpenDrawer],
    Empty(CdDetected) => Stopped [StoreCdInfo],
    Open(OpenClose) => Empty [CloseDrawer],
    Stopped(Play) => Playing [StartPlayback],
    Stopped(OpenClose) => Open [OpenDrawer],
    Stopped(Stop) => Stopped [StopAgain],
    Playing(Pause) => Paused [PausePlayback],
    Playing(Stop) => Stopped [StopPlayback],
    Playing(OpenClose) => Open [StopAndOpen],
    Paused(EndPause) => Playing [ResumePlayback],
    Paused(Stop) => Stopped [StopPlayback],
    Paused(OpenClose) => Open [StopAndOpen],
}

fn run(inputs: &[Input]) -> u64 {
    let mut counts = Counts::default();
    let mut player = player::StateMachine::new();
    for input in inputs {
        if let Ok(Some(action)) = player.consume(input) {
            counts.count(action);
        }
    }
    counts.checksum()
}
