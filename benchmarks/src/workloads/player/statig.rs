//! The player in statig.

use super::{
    Action::{self, *},
    Counts, Input, inputs,
};
use crate::variant::{STATIG, Variant, replay};
use statig::{blocking::InitializedStateMachine, prelude::*};

pub const VARIANT: Variant = Variant {
    name: STATIG,
    size: size_of::<InitializedStateMachine<Player>>(),
    prepare: |len| replay(inputs(len), run),
};

struct Player;

#[state_machine(initial = "State::empty()")]
impl Player {
    #[state]
    fn empty(context: &mut Counts, event: &Input) -> Outcome<State> {
        match event {
            Input::OpenClose => go(context, OpenDrawer, State::open()),
            Input::CdDetected => go(context, StoreCdInfo, State::stopped()),
            _ => Handled,
        }
    }

    #[state]
    fn open(context: &mut Counts, event: &Input) -> Outcome<State> {
        match event {
            Input::OpenClose => go(context, CloseDrawer, State::empty()),
            _ => Handled,
        }
    }

    #[state]
    fn stopped(context: &mut Counts, event: &Input) -> Outcome<State> {
        match event {
            Input::Play => go(context, StartPlayback, State::playing()),
            Input::OpenClose => go(context, OpenDrawer, State::open()),
            Input::Stop => go(context, StopAgain, State::stopped()),
            _ => Handled,
        }
    }

    #[state]
    fn playing(context: &mut Counts, event: &Input) -> Outcome<State> {
        match event {
            Input::Pause => go(context, PausePlayback, State::paused()),
            Input::Stop => go(context, StopPlayback, State::stopped()),
            Input::OpenClose => go(context, StopAndOpen, State::open()),
            _ => Handled,
        }
    }

    #[state]
    fn paused(context: &mut Counts, event: &Input) -> Outcome<State> {
        match event {
            Input::EndPause => go(context, ResumePlayback, State::playing()),
            Input::Stop => go(context, StopPlayback, State::stopped()),
            Input::OpenClose => go(context, StopAndOpen, State::open()),
            _ => Handled,
        }
    }
}

#[inline]
fn go(counts: &mut Counts, action: Action, target: State) -> Outcome<State> {
    counts.count(action);
    Transition(target)
}

fn run(inputs: &[Input]) -> u64 {
    let mut counts = Counts::default();
    let mut player = Player.uninitialized_state_machine().init_with_context(&mut counts);
    for input in inputs {
        player.handle_with_context(input, &mut counts);
    }
    counts.checksum()
}
