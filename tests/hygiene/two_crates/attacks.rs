//! A library of parts, which knows the runtime as `charts`. Its features `fire` and `heavy` are on, and `ice` is off.
#![deny(warnings, missing_docs)]

/// What the parts' code calls.
pub mod rules {
    /// A context that can be hurt.
    pub trait Victim {
        /// Takes a blow.
        fn suffer(&mut self, damage: u32, kind: &'static str);
    }

    /// The blows of one attack.
    #[derive(Debug, PartialEq)]
    pub struct Blows(pub u32);
}

/// The game has a constant of this name too.
pub const BONUS: u32 = 1;

/// The parts.
pub mod melee {
    charts::state_machine! {
        part Pause(const TICKS: u32) {
            state Wait { after TICKS * crate::BONUS => Over; }
            final Over;
        }
    }

    charts::state_machine! {
        /// Winds up, and strikes.
        pub part Swing(const DAMAGE: u32, const DELAY: u32 = 2, blows: Blows = Blows(0)) {
            context victim;
            use crate::rules::{Blows, Victim};

            state WindUp: Pause(TICKS: DELAY) { on done => Strike; }
            state Strike {
                enter {
                    swing.blows.0 += 1;
                    victim.suffer(DAMAGE + crate::BONUS, if cfg!(feature = "fire") { "fire" } else { "plain" });
                    #[cfg(feature = "ice")]
                    victim.suffer(0, "ice");
                }
                #[cfg(feature = "heavy")]
                on Again => WindUp;
                #[cfg(feature = "fire")]
                after 1 => Burn;
                #[cfg(feature = "ice")]
                after 1 => Freeze;
            }
            #[cfg(feature = "fire")]
            final Burn;
            #[cfg(feature = "ice")]
            final Freeze;

            assert never from WindUp to Burn;
        }
    }
}
