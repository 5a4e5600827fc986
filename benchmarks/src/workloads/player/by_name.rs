//! The player as states in a map. Only a transition looks a name up.

use super::{
    Action::{self, *},
    Counts, Input, inputs,
};
use crate::variant::{BY_NAME, Variant, replay};
use std::collections::HashMap;

pub const VARIANT: Variant =
    Variant { name: BY_NAME, size: size_of::<State>(), prepare: |len| replay(inputs(len), run) };

/// Takes an input, and returns the name of the next state.
type State = fn(Input, &mut Counts) -> Option<&'static str>;

const STATES: [(&str, State); 5] = [
    ("Empty", |input, counts| match input {
        Input::OpenClose => go(counts, OpenDrawer, "Open"),
        Input::CdDetected => go(counts, StoreCdInfo, "Stopped"),
        _ => None,
    }),
    ("Open", |input, counts| match input {
        Input::OpenClose => go(counts, CloseDrawer, "Empty"),
        _ => None,
    }),
    ("Stopped", |input, counts| match input {
        Input::Play => go(counts, StartPlayback, "Playing"),
        Input::OpenClose => go(counts, OpenDrawer, "Open"),
        Input::Stop => go(counts, StopAgain, "Stopped"),
        _ => None,
    }),
    ("Playing", |input, counts| match input {
        Input::Pause => go(counts, PausePlayback, "Paused"),
        Input::Stop => go(counts, StopPlayback, "Stopped"),
        Input::OpenClose => go(counts, StopAndOpen, "Open"),
        _ => None,
    }),
    ("Paused", |input, counts| match input {
        Input::EndPause => go(counts, ResumePlayback, "Playing"),
        Input::Stop => go(counts, StopPlayback, "Stopped"),
        Input::OpenClose => go(counts, StopAndOpen, "Open"),
        _ => None,
    }),
];

fn go(counts: &mut Counts, action: Action, target: &'static str) -> Option<&'static str> {
    counts.count(action);
    Some(target)
}

fn run(inputs: &[Input]) -> u64 {
    let mut counts = Counts::default();
    let states = HashMap::from(STATES);
    let mut state = states["Empty"];
    for &input in inputs {
        if let Some(next) = state(input, &mut counts) {
            state = states[next];
        }
    }
    counts.checksum()
}
