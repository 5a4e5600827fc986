//! The platformer in a window: `cargo run -p platformer`.

mod window;

use std::path::Path;
use std::time::Duration;

use macroquad::prelude::*;
use platformer::save::{load, save};
use platformer::{Game, Level, STEP};

use window::{HEIGHT, WIDTH, debug, hud, keys, scene};

/// In the working directory.
const SAVE_FILE: &str = "platformer-save.ron";
/// After a stall the game skips time, and does not race to catch up.
const LONGEST_FRAME: f32 = 0.1;
const NOTICE_SECONDS: f64 = 2.5;

fn config() -> Conf {
    Conf {
        window_title: "Platformer".to_owned(),
        window_width: WIDTH as i32,
        window_height: HEIGHT as i32,
        ..Conf::default()
    }
}

#[macroquad::main(config)]
async fn main() {
    let mut game = Game::new(Level::castle());
    let mut unspent = Duration::ZERO;
    let mut shows_states = false;
    let mut notice = None;

    loop {
        shows_states ^= is_key_pressed(keys::STATES);
        if let Some(message) = save_or_load(&mut game) {
            notice = Some((message, get_time() + NOTICE_SECONDS));
        }
        notice.take_if(|(_, until)| *until < get_time());

        keys::pressed().for_each(|key| game.press(key));
        unspent += Duration::from_secs_f32(get_frame_time().clamp(0.0, LONGEST_FRAME));
        while unspent >= STEP {
            game.step(keys::held());
            unspent -= STEP;
        }

        scene::draw(&game.world);
        hud::draw(&game);
        if shows_states {
            debug::draw(&game);
        }
        if let Some((message, _)) = &notice {
            hud::draw_notice(message);
        }
        next_frame().await;
    }
}

/// Acts on the save and load keys, and says what came of it.
fn save_or_load(game: &mut Game) -> Option<String> {
    let path = Path::new(SAVE_FILE);
    let result = if is_key_pressed(keys::SAVE) {
        save(game, path).map(|()| format!("Saved to {SAVE_FILE}"))
    } else if is_key_pressed(keys::LOAD) {
        load(path).map(|loaded| *game = loaded).map(|()| "Loaded".to_owned())
    } else {
        return None;
    };
    Some(result.unwrap_or_else(|error| error.to_string()))
}
