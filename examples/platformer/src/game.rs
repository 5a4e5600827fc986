//! The whole game as one value.

use core::time::Duration;

use serde::{Deserialize, Serialize};

use crate::screens::Screens;
use crate::world::World;
use crate::{Held, Key, Level};

/// The time that one [`Game::step`] covers. It is fixed, so the same keys give the same game.
pub const STEP: Duration = Duration::from_millis(5);

/// The screens, and the world behind them.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Game {
    /// Which screen shows.
    pub screens: Screens,
    /// The level and everyone in it.
    pub world: World,
}

impl Game {
    /// A game at its title screen.
    pub fn new(level: Level) -> Self {
        let mut world = World::new(level);
        Self { screens: Screens::start(&mut world), world }
    }

    /// Takes a key that has just gone down.
    pub fn press(&mut self, key: Key) {
        self.screens.handle(key, &mut self.world);
    }

    /// Moves time on by [`STEP`].
    pub fn step(&mut self, held: Held) {
        self.world.held = held;
        self.screens.update(STEP, &mut self.world);
    }
}
