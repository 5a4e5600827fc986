//! The same boss, with each use of a part written out.

use super::{Input, Lair};
use crate::workloads::character::define_play;

fsm_runtime::state_machine! {
    pub machine Boss {
        context lair: Lair<'_>;
        clock: ticks;
        inputs: Input;

        state Pace(laps: u8 = 0) {
            exit { lair.note(pace.laps.into()) }
            on Spot => Fight;
            state PaceWalk { after 6 => PaceLook; }
            state PaceLook { after 2 => PaceWalk do { pace.laps = pace.laps.wrapping_add(1) } }
        }
        state Fight {
            on Lose => Pace;
            state Light {
                on done => Slam;
                state LightJab {
                    on done => LightHook;
                    state LightJabWindUp { on Hit => LightJabRecover; after 3 => LightJabStrike; }
                    state LightJabStrike { enter { lair.note(10) } after 1 => LightJabRecover; }
                    state LightJabRecover { after 4 => LightJabOver; }
                    final LightJabOver;
                }
                state LightHook {
                    on done => LightEnd;
                    state LightHookWindUp { on Hit => LightHookRecover; after 5 => LightHookStrike; }
                    state LightHookStrike { enter { lair.note(20) } after 1 => LightHookRecover; }
                    state LightHookRecover { after 4 => LightHookOver; }
                    final LightHookOver;
                }
                final LightEnd;
            }
            state Slam {
                on done => Heavy;
                state SlamWindUp { on Hit do { lair.note(1) } after 8 => SlamStrike; }
                state SlamStrike { enter { lair.note(70) } after 1 => SlamRecover; }
                state SlamRecover { after 4 => SlamOver; }
                final SlamOver;
            }
            state Heavy {
                on done => Light;
                state HeavyJab {
                    on done => HeavyHook;
                    state HeavyJabWindUp { on Hit => HeavyJabRecover; after 3 => HeavyJabStrike; }
                    state HeavyJabStrike { enter { lair.note(25) } after 1 => HeavyJabRecover; }
                    state HeavyJabRecover { after 4 => HeavyJabOver; }
                    final HeavyJabOver;
                }
                state HeavyHook {
                    on done => HeavyEnd;
                    state HeavyHookWindUp { on Hit => HeavyHookRecover; after 5 => HeavyHookStrike; }
                    state HeavyHookStrike { enter { lair.note(2); lair.note(50) } after 1 => HeavyHookRecover; }
                    state HeavyHookRecover { after 4 => HeavyHookOver; }
                    final HeavyHookOver;
                }
                final HeavyEnd;
            }
        }
    }
}

define_play!(boss: Boss, Input, u32, Lair);
