//! What the player does, whatever the device.

use serde::{Deserialize, Serialize};

/// A key at the moment it goes down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    /// Jumps.
    Jump,
    /// Dives, in the air.
    Down,
    /// Throws the boomerang.
    Fire,
    /// Starts the game, or leaves a menu.
    Confirm,
    /// Opens or closes the pause screen.
    Pause,
    /// Goes from the pause screen to the title.
    Quit,
}

/// The keys that act for as long as they are down.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Held {
    /// Runs left.
    pub left: bool,
    /// Runs right.
    pub right: bool,
    /// Ducks.
    pub down: bool,
    /// Lets a jump rise to its full height.
    pub jump: bool,
}

impl Held {
    /// -1 for left, 1 for right, and 0 for neither or both.
    pub fn direction(self) -> f32 {
        f32::from(i8::from(self.right) - i8::from(self.left))
    }
}
