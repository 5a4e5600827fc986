//! The CD player of the Boost benchmarks: a flat machine in which each rule's action counts.

mod boxed;
mod by_name;
mod hand;
mod ours;
mod rust_fsm;
mod smlang;
mod statig;

use crate::variant::{Variant, fold, random};

pub const VARIANTS: &[Variant] = &[
    hand::VARIANT,
    ours::VARIANT,
    statig::VARIANT,
    smlang::VARIANT,
    rust_fsm::VARIANT,
    boxed::VARIANT,
    by_name::VARIANT,
];

#[derive(Clone, Copy)]
pub enum Input {
    OpenClose,
    CdDetected,
    Play,
    Stop,
    Pause,
    EndPause,
}

pub fn inputs(len: usize) -> Vec<Input> {
    use Input::*;
    random(&[OpenClose, CdDetected, Play, Stop, Pause, EndPause], len)
}

#[derive(Clone, Copy)]
pub enum Action {
    OpenDrawer,
    CloseDrawer,
    StoreCdInfo,
    StartPlayback,
    StopPlayback,
    PausePlayback,
    ResumePlayback,
    StopAndOpen,
    StopAgain,
}

/// How often each action has run.
#[derive(Default)]
pub struct Counts([u32; 9]);

impl Counts {
    #[inline]
    fn count(&mut self, action: Action) {
        self.0[action as usize] += 1;
    }

    fn checksum(&self) -> u64 {
        fold(self.0)
    }
}
