//! The sentry as a chart.

use super::{Input, Post};
use crate::workloads::character::define_play;

fsm_runtime::state_machine! {
    pub machine Sentry {
        context post: Post<'_>;
        clock: ticks;
        inputs: Input;

        state Watching {
            enter { post.note(1) }
            on Look if let Some(foe) = post.foe() => Aiming(foe);
            on Hit(_) => Hiding;
        }
        state Aiming(foe: u8) {
            enter { post.note(aiming.foe.into()) }
            on Decide => random(post.roll()) { 3 => Firing, 1 if aiming.foe > 99 => Hiding, 2 => Watching };
            on Hit(harm) => match harm {
                0..5 => stay do { post.note(2) },
                _ => Hiding,
            };
        }
        state Firing {
            enter { post.note(3) }
            on Look => match post.foe() { Some(foe) => Aiming(foe), None => Watching };
        }
        state Hiding {
            enter { post.note(4) }
            on Decide => best { post.fear() => Hiding, 0.6 => Watching, 1.0 - post.fear() => Firing };
        }
    }
}

define_play!(sentry: Sentry, Input, u32, Post);
