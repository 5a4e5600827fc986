//! The boss, from parts.

use super::{Input, Lair};
use crate::workloads::character::define_play;
use fsm_runtime::state_machine;

state_machine! {
    part Patrol(laps: u8 = 0) {
        context lair;
        exit { lair.note(patrol.laps.into()) }
        state Walk { after 6 => Look; }
        state Look { after 2 => Walk do { patrol.laps = patrol.laps.wrapping_add(1) } }
    }
}

state_machine! {
    part Attack(const DAMAGE: u32, const DELAY: u32 = 3) {
        context lair;
        state WindUp { on Hit => Recover; after DELAY => Strike; }
        state Strike { enter { lair.note(DAMAGE) } after 1 => Recover; }
        state Recover { after 4 => Over; }
        final Over;
    }
}

state_machine! {
    part Combo(const POWER: u32) {
        state Jab: Attack(DAMAGE: POWER) { on done => Hook; }
        state Hook: Attack(DAMAGE: POWER * 2, DELAY: 5) { on done => End; }
        final End;
    }
}

state_machine! {
    pub machine Boss {
        context lair: Lair<'_>;
        clock: ticks;
        inputs: Input;

        state Pace: Patrol { on Spot => Fight; }
        state Fight {
            on Lose => Pace;
            state Light: Combo(POWER: 10) { on done => Slam; }
            state Slam: Attack(DAMAGE: 70, DELAY: 8) {
                in WindUp { on Hit do { lair.note(1) } }
                on done => Heavy;
            }
            state Heavy: Combo(POWER: 25) {
                in Hook::Strike { enter { lair.note(2) } }
                on done => Light;
            }
        }
    }
}

define_play!(boss: Boss, Input, u32, Lair);
