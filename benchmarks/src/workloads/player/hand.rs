//! The player as a `match` on the state, then on the input, that acts in each arm.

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
        macro_rules! go {
            ($action:ident, $target:ident) => {{
                counts.count($action);
                *self = Self::$target;
            }};
        }
        match *self {
            Self::Empty => match input {
                Input::OpenClose => go!(OpenDrawer, Open),
                Input::CdDetected => go!(StoreCdInfo, Stopped),
                _ => {}
            },
            Self::Open => {
                if let Input::OpenClose = input {
                    go!(CloseDrawer, Empty)
                }
            }
            Self::Stopped => match input {
                Input::Play => go!(StartPlayback, Playing),
                Input::OpenClose => go!(OpenDrawer, Open),
                Input::Stop => go!(StopAgain, Stopped),
                _ => {}
            },
            Self::Playing => match input {
                Input::Pause => go!(PausePlayback, Paused),
                Input::Stop => go!(StopPlayback, Stopped),
                Input::OpenClose => go!(StopAndOpen, Open),
                _ => {}
            },
            Self::Paused => match input {
                Input::EndPause => go!(ResumePlayback, Playing),
                Input::Stop => go!(StopPlayback, Stopped),
                Input::OpenClose => go!(StopAndOpen, Open),
                _ => {}
            },
        }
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
