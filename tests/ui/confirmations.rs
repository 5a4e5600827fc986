//! What the compiler took for granted about patterns is untrue, and rustc's lints say so.
#![allow(non_upper_case_globals, dead_code)]

use fsm_runtime::state_machine;

#[derive(Clone, Copy, PartialEq)]
enum Button {
    South,
    East,
}

impl Button {
    const Confirm: Self = Self::South;
}

state_machine! {
    machine Alias {
        inputs { Press(Button), Back }
        region Body { state Idle { on Press(Button::South) in Low => Jumping; } state Jumping { on Back => Idle; } }
        region Gun { state Low { on Press(Button::Confirm) in Idle => High; } state High { on Back => Low; } }
        assert never Jumping & High;
    }
}

enum Slot {
    None,
    Some(u8),
    Locked,
}

state_machine! {
    machine NoOption {
        inputs { Look(Slot) }
        state Idle { on Look(Slot::None) => Idle; on Look(Slot::Some(_)) => Idle; on Look(_) => Puzzled; }
        final Puzzled;
        assert never Puzzled;
    }
}

state_machine! {
    machine NothingLeft {
        inputs { Press(Button) }
        state Stuck { on Press(Button::South | Button::East) => Stuck; on Press(_) => Free; }
        final Free;
        assert reachable Free;
    }
}

mod pad {
    pub const A: u8 = 1;
}
mod keys {
    pub const A: u8 = 65;
}

state_machine! {
    machine TwoOfOneName {
        inputs { Press(u8) }
        on Press(pad::A) => push Menu;
        state Playing;
        overlay Menu { ignore Press(keys::A); after 1s => pop; }
    }
}

state_machine! {
    machine Moved {
        inputs { Give(Button, String) }
        region Left { on Give(Button::South, gift) do { drop(gift) } }
        region Right { on Give(Button::Confirm, gift) do { drop(gift) } }
    }
}

fn main() {}

state_machine! {
    machine NoGapAtAll {
        inputs { Press(Button), Lift(Button) }
        state Awake {
            on Press(_) | Lift(_) => Asleep;
            state Busy { ignore Press(Button::South | Button::East) | Lift(Button::South | Button::East); }
        }
        state Asleep { on Press(_) => Busy; }
        assert reachable Asleep;
    }
}
