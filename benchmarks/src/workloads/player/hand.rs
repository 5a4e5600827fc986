//! The player as a `match`. Choosing first and acting afterwards takes fewer instructions than acting in each arm.

use super::{Action::*, Counts, Input, inputs};
use crate::variant::{HAND, Variant, replay};

pub const VARIANT: Variant = Variant { name: HAND, size: size_of::<Player>(), prepare: |len| replay(inputs(len), run) };

#[derive(Clone, Copy)]
enum Player {
    Empty,
    Open,
    Stopped,
    Playing,
    Paused,
}

impl Player {
    #[inline]
    fn handle(&mut self, input: Input, counts: &mut Counts) {
        let (action, next) = match (*self, input) {
            (Self::Empty, Input::OpenClose) => (OpenDrawer, Self::Open),
            (Self::Empty, Input::CdDetected) => (StoreCdInfo, Self::Stopped),
            (Self::Open, Input::OpenClose) => (CloseDrawer, Self::Empty),
            (Self::Stopped, Input::Play) => (StartPlayback, Self::Playing),
            (Self::Stopped, Input::OpenClose) => (OpenDrawer, Self::Open),
            (Self::Stopped, Input::Stop) => (StopAgain, Self::Stopped),
            (Self::Playing, Input::Pause) => (PausePlayback, Self::Paused),
            (Self::Playing, Input::Stop) => (StopPlayback, Self::Stopped),
            (Self::Playing, Input::OpenClose) => (StopAndOpen, Self::Open),
            (Self::Paused, Input::EndPause) => (ResumePlayback, Self::Playing),
            (Self::Paused, Input::Stop) => (StopPlayback, Self::Stopped),
            (Self::Paused, Input::OpenClose) => (StopAndOpen, Self::Open),
            _ => return,
        };
        counts.count(action);
        *self = next;
    }
}

fn run(inputs: &[Input]) -> u64 {
    let mut counts = Counts::default();
    let mut player = Player::Empty;
    for &input in inputs {
        player.handle(input, &mut counts);
    }
    counts.checksum()
}
