//! All that a machine holds, at one moment.

use core::fmt::{Debug, Display};
use std::vec::Vec;

use super::json::{List, OrNull, Text, clipped};
use crate::debug::{Detail, Sight, Viewer};
use crate::engine::clock::{Reading, SPENT, WAITING};
use crate::{Machine, StateId};

/// A running clock is written as the game time at which it ends or began, so that it stays the same from frame to frame.
#[derive(Default)]
pub struct Look {
    active: List,
    paused: List,
    pub data: List,
    clocks: List,
    kept: List,
    history: List,
}

impl Look {
    pub fn at<M: Machine>(machine: &M, time: u64) -> Self {
        let (active, paused) =
            (List::of(machine.active().map(StateId::index)), List::of(machine.paused().map(StateId::index)));
        let mut look = Self { active, paused, ..Self::default() };
        machine.__show(&mut Viewer(&mut |sight: Sight<'_, M::StateId>| match sight {
            Sight::Details(state, is_paused, details) => {
                let state = OrNull(state.map(StateId::index));
                details.iter().for_each(|detail| look.add_detail(&state, detail, (!is_paused).then_some(time)));
            }
            Sight::Cooldown(state, left, is_still) => {
                look.add_countdown(&state.index(), "cooldown", left, (!is_still).then_some(time));
            }
            Sight::History(state, remembered) => {
                let remembered = List::of(remembered.iter().flatten().map(|it| it.index()));
                look.history.push(format_args!("[{},{remembered}]", state.index()));
            }
            Sight::Kept(input, keeper, left) => {
                let (input, end) = (clipped(format_args!("{input:?}")), OrNull(left.map(|left| later(time, left))));
                look.kept.push(format_args!("[{},{},{end}]", Text(&input), Text(keeper)));
            }
        }));
        look
    }

    /// Each with its key.
    pub fn parts(&self) -> [(&'static str, &List); 6] {
        let Self { active, paused, data, clocks, kept, history } = self;
        [
            ("active", active),
            ("paused", paused),
            ("data", data),
            ("clocks", clocks),
            ("kept", kept),
            ("history", history),
        ]
    }

    /// Those that are not as they were.
    pub fn changes_since(&self, last: &Self) -> Vec<(&'static str, &List)> {
        self.parts().into_iter().zip(last.parts()).filter(|(new, old)| new != old).map(|(new, _)| new).collect()
    }

    /// There is no `time` for a state whose clocks stand still.
    fn add_detail(&mut self, state: &dyn Display, detail: &Detail<'_>, time: Option<u64>) {
        match (detail, time) {
            (Detail::Field(name, value), _) => {
                let value = value.map(|value: &dyn Debug| clipped(format_args!("{value:?}")));
                self.data.push(format_args!("[{state},{},{}]", Text(name), OrNull(value.as_deref().map(Text))));
            }
            (Detail::Timer(text, WAITING), _) => self.add_clock(state, text, "waiting", 0),
            (Detail::Timer(text, SPENT), _) => self.add_clock(state, text, "fired", 0),
            (Detail::Lock(_, 0), _) => {}
            (Detail::Timer(text, left) | Detail::Lock(text, left), _) => self.add_countdown(state, text, *left, time),
            // A state from a save can be older than the recording.
            (Detail::TimeIn(age), Some(time)) => {
                self.add_clock(state, "time in", "since", i128::from(time) - i128::from(later(0, *age)))
            }
            (Detail::TimeIn(age), None) => self.add_clock(state, "time in", "for", later(0, *age).into()),
        }
    }

    fn add_countdown(&mut self, state: &dyn Display, text: &str, left: Reading, time: Option<u64>) {
        self.add_clock(
            state,
            text,
            if time.is_some() { "until" } else { "left" },
            later(time.unwrap_or(0), left).into(),
        );
    }

    fn add_clock(&mut self, state: &dyn Display, text: &str, kind: &str, value: i128) {
        self.clocks.push(format_args!(r#"[{state},{},"{kind}",{value}]"#, Text(text)));
    }
}

/// Game time stops after 292 years, so that it fits any reader's signed integer.
pub fn later(time: u64, units: u128) -> u64 {
    u128::from(time).saturating_add(units).min(i64::MAX as u128) as u64
}
