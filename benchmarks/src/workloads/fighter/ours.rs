//! The fighter as a chart.

use super::arena::{Arena, Pose};
use crate::workloads::character::define_play;

fsm_runtime::state_machine! {
    #[derive(Clone, Copy)]
    pub machine Fighter {
        context arena: Arena<'_>;
        clock: ticks;
        #[derive(Clone, Copy)]
        inputs { #[fsm(allow(unused_input))] Wait, Punch, Hurt }

        region Body {
            state Ready {
                enter { arena.show(Pose::Ready) }
                on Punch in Calm => Punching;
                on Hurt => push Reeling;
            }
            state Punching {
                enter { arena.show(Pose::Punching) }
                update(dt) { arena.swing(dt) }
                exit { arena.strike() }
                lock 6;
                on Hurt => push Reeling;
                defer Punch for 4;
                after 12 => Ready;
            }
            overlay Reeling {
                enter { arena.show(Pose::Reeling) }
                after 20 => pop;
            }
        }
        region Mood {
            state Calm {
                enter { arena.show(Pose::Calm) }
                on Hurt => Angry;
            }
            state Angry {
                enter { arena.show(Pose::Angry) }
                after 30 => Calm;
            }
        }
    }
}

define_play!(fighter: Fighter, FighterInput, u32, Arena);
