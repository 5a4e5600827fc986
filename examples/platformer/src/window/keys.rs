//! The keyboard.

use macroquad::prelude::{KeyCode, is_key_down, is_key_pressed};
use platformer::{Held, Key};

pub const STATES: KeyCode = KeyCode::Tab;
pub const SAVE: KeyCode = KeyCode::F5;
pub const LOAD: KeyCode = KeyCode::F9;

const LEFT: &[KeyCode] = &[KeyCode::Left, KeyCode::A];
const RIGHT: &[KeyCode] = &[KeyCode::Right, KeyCode::D];
const DOWN: &[KeyCode] = &[KeyCode::Down, KeyCode::S];
const JUMP: &[KeyCode] = &[KeyCode::Space, KeyCode::Up, KeyCode::W];

const BINDINGS: [(Key, &[KeyCode]); 6] = [
    (Key::Confirm, &[KeyCode::Enter]),
    (Key::Pause, &[KeyCode::Escape, KeyCode::P]),
    (Key::Quit, &[KeyCode::Q]),
    (Key::Down, DOWN),
    (Key::Jump, JUMP),
    (Key::Fire, &[KeyCode::X]),
];

/// Rows of keys, each with what it does.
pub const LEGEND: [&[(&str, &str)]; 2] = [
    &[
        ("Left/Right", "run"),
        ("Space", "jump"),
        ("Hold Down, then Space", "high jump"),
        ("Down in the air", "dive"),
        ("X", "boomerang"),
    ],
    &[("Esc", "pause"), ("Tab", "states and log"), ("F5", "save"), ("F9", "load")],
];

/// The keys that went down in this frame.
pub fn pressed() -> impl Iterator<Item = Key> {
    BINDINGS.into_iter().filter(|(_, codes)| codes.iter().copied().any(is_key_pressed)).map(|(key, _)| key)
}

/// The keys that are down.
pub fn held() -> Held {
    let any = |codes: &[KeyCode]| codes.iter().copied().any(is_key_down);
    Held { left: any(LEFT), right: any(RIGHT), down: any(DOWN), jump: any(JUMP) }
}
