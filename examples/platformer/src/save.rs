//! Saving to a file. The machines derive serde's traits, so timers, kept inputs and the stack come along.

use std::path::Path;
use std::{fmt, fs, io};

use crate::Game;

/// Why a game was not saved or loaded. It displays as a message for the player.
#[derive(Debug)]
pub enum SaveError {
    /// There is no file to load.
    Missing,
    /// The file does not hold a game.
    Damaged,
    /// The file cannot be read.
    Read(io::Error),
    /// The file cannot be written.
    Write(io::Error),
}

/// Writes the game to `path`. A failed write leaves an older save as it is.
pub fn save(game: &Game, path: &Path) -> Result<(), SaveError> {
    let draft = path.with_extension("tmp");
    let text = ron::ser::to_string_pretty(game, ron::ser::PrettyConfig::default()).map_err(io::Error::other);
    text.and_then(|text| fs::write(&draft, text)).and_then(|()| fs::rename(&draft, path)).map_err(SaveError::Write)
}

/// Reads the game at `path`, which any release may have written.
pub fn load(path: &Path) -> Result<Game, SaveError> {
    let mut game: Game = match fs::read(path) {
        Ok(bytes) => ron::de::from_bytes(&bytes).map_err(|_| SaveError::Damaged),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(SaveError::Missing),
        Err(error) => Err(SaveError::Read(error)),
    }?;
    game.world.upgrade();
    Ok(game)
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing => f.write_str("There is no saved game yet"),
            Self::Damaged => f.write_str("The saved game is damaged"),
            Self::Read(error) => write!(f, "Cannot load: {error}"),
            Self::Write(error) => write!(f, "Cannot save: {error}"),
        }
    }
}

impl std::error::Error for SaveError {}
