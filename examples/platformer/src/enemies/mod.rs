//! Three kinds of enemy, built from the same parts: the [`guard`], the [`boar`] and the [`boss`].

pub mod boar;
pub mod boss;
pub mod guard;
mod parts;
mod senses;

use fsm_runtime::{Log, Machine, Start, inspect};
pub use senses::{SIGHT, Senses};
use serde::{Deserialize, Serialize};

use crate::body::{self, Body};
use crate::{LOG_LINES, Level};

/// What the world needs to know of an enemy's machine.
pub trait Foe: Machine + for<'a> Start<Senses<'a, <Self as Machine>::StateId>, Time = core::time::Duration> {
    /// Its letter in a map.
    const MARK: u8;
    /// The height of its box.
    const HEIGHT: f32 = body::HEIGHT;
    /// The input for a boomerang or a dive.
    const STUN: Self::Input;

    /// Whether blows pass through it.
    fn is_out(&self) -> bool;

    /// Whether it costs the heroine a heart to be where she is.
    fn hurts(&self, own: &Body, heroine: &Body) -> bool {
        !self.is_out() && own.touches(heroine)
    }
}

/// An enemy's machine, and what it acts on.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Enemy<M: Machine> {
    /// Its behaviour.
    pub machine: M,
    /// Its box.
    pub body: Body,
    /// The seed of its next roll.
    #[serde(default)]
    pub luck: u64,
    /// Its latest events.
    #[serde(skip, default = "Log::new")]
    pub log: Log<M::StateId, LOG_LINES>,
}

impl<M: Foe> Enemy<M> {
    /// One for each of its letters in the map.
    pub(crate) fn all_in(level: &Level, heroine: &Body) -> Vec<Self> {
        let each = level.places(M::MARK).zip(1..).map(|(feet, number)| {
            let (mut body, mut log, mut luck) =
                (Body { height: M::HEIGHT, ..Body::standing_at(feet) }, Log::new(), number);
            let mut machine = M::start(&mut Senses { body: &mut body, log: &mut log, level, heroine, luck: &mut luck });
            inspect::name(&mut machine, format_args!("{} {number}", M::CHART.name()));
            Self { machine, body, luck, log }
        });
        each.collect()
    }

    pub(crate) fn split<'a>(&'a mut self, level: &'a Level, heroine: &'a Body) -> (&'a mut M, Senses<'a, M::StateId>) {
        let Self { machine, body, luck, log } = self;
        (machine, Senses { body, log, level, heroine, luck })
    }
}
