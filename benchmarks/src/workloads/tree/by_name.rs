//! The tree as states in a map. A name gives a state with its ancestors, and only a transition looks one up.

use super::{Counts, Id, Input, inputs};
use crate::variant::{BY_NAME, Variant, replay};
use std::collections::HashMap;

pub const VARIANT: Variant =
    Variant { name: BY_NAME, size: size_of::<&[State]>(), prepare: |len| replay(inputs(len), run) };

struct State {
    id: Id,
    enter: fn(&mut Counts),
    exit: fn(&mut Counts),
    handle: fn(Input, &mut Counts) -> Reply,
}

enum Reply {
    Go(&'static str),
    Stay,
    AskParent,
}

macro_rules! states {
    ($($name:ident: $id:ident { $($input:ident => $target:literal),* } $(counts $counted:ident)?;)*) => {$(
        const $name: State = State {
            id: Id::$id,
            enter: |counts| counts.enter(Id::$id),
            exit: |counts| counts.exit(Id::$id),
            handle: |input, _counts| match input {
                $(Input::$input => Reply::Go($target),)*
                $(Input::$counted => {
                    _counts.actions += 1;
                    Reply::Stay
                })?
                _ => Reply::AskParent,
            },
        };
    )*};
}

states! {
    S: S { E => "Off" } counts H;
    S1: S1 { C => "S211", D => "S22", F => "S212" };
    S11: S11 { A => "S12", G => "S211" };
    S12: S12 { A => "S11", B => "S212" };
    S2: S2 { C => "S11", F => "S12" };
    S21: S21 { B => "S22", G => "S11" };
    S211: S211 { A => "S212", D => "S22" };
    S212: S212 { A => "S211", H => "S12" };
    S22: S22 { B => "S211", G => "S12" };
    OFF: Off { E => "S11", A => "S211" };
}

const PATHS: [(&str, &[State]); 6] = [
    ("S11", &[S, S1, S11]),
    ("S12", &[S, S1, S12]),
    ("S211", &[S, S2, S21, S211]),
    ("S212", &[S, S2, S21, S212]),
    ("S22", &[S, S2, S22]),
    ("Off", &[OFF]),
];

fn travel(from: &[State], to: &[State], counts: &mut Counts) {
    let shared = from.iter().zip(to).take_while(|(from, to)| from.id == to.id).count();
    from[shared..].iter().rev().for_each(|state| (state.exit)(counts));
    to[shared..].iter().for_each(|state| (state.enter)(counts));
}

fn run(inputs: &[Input]) -> u64 {
    let mut counts = Counts::default();
    let paths = HashMap::from(PATHS);
    let mut path = paths["S11"];
    travel(&[], path, &mut counts);
    for &input in inputs {
        let mut replies = path.iter().rev().map(|state| (state.handle)(input, &mut counts));
        if let Some(Reply::Go(name)) = replies.find(|reply| !matches!(reply, Reply::AskParent)) {
            let next = paths[name];
            travel(path, next, &mut counts);
            path = next;
        }
    }
    counts.checksum()
}
