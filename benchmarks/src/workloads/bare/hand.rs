//! The bare player as a `match` on the state, then on the input.

use super::{Input, inputs};
use crate::variant::{HAND, Variant, replay};

pub const VARIANT: Variant = Variant { name: HAND, size: size_of::<Bare>(), prepare: |len| replay(inputs(len), run) };

#[derive(Clone, Copy)]
enum Bare {
    Empty,
    Open,
    Stopped,
    Playing,
    Paused,
}

impl Bare {
    #[inline]
    fn next(self, input: Input) -> Self {
        match self {
            Self::Empty => match input {
                Input::OpenClose => Self::Open,
                Input::CdDetected => Self::Stopped,
                _ => self,
            },
            Self::Open => match input {
                Input::OpenClose => Self::Empty,
                _ => self,
            },
            Self::Stopped => match input {
                Input::Play => Self::Playing,
                Input::OpenClose => Self::Open,
                _ => self,
            },
            Self::Playing => match input {
                Input::Pause => Self::Paused,
                Input::Stop => Self::Stopped,
                Input::OpenClose => Self::Open,
                _ => self,
            },
            Self::Paused => match input {
                Input::EndPause => Self::Playing,
                Input::Stop => Self::Stopped,
                Input::OpenClose => Self::Open,
                _ => self,
            },
        }
    }
}

fn run(inputs: &[Input]) -> u64 {
    let mut bare = Bare::Empty;
    for &input in inputs {
        bare = bare.next(input);
    }
    bare as u64
}
