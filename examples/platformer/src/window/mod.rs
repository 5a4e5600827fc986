//! All that touches macroquad: the keyboard and the drawing.

pub mod debug;
mod enemies;
pub mod hud;
pub mod keys;
pub mod scene;

use macroquad::prelude::*;
use platformer::world::World;

/// The size of the picture, which is scaled to fit the window.
pub const WIDTH: f32 = 960.0;
pub const HEIGHT: f32 = 620.0;

const INK: Color = Color::from_hex(0xf2ecdc);
const ACCENT: Color = Color::from_hex(0xffd166);
const NIGHT: Color = Color::from_hex(0x11131f);
const SHADE: Color = Color { a: 0.8, ..NIGHT };
/// The built-in font is crisp at multiples of this size.
const TEXT: f32 = 16.0;

/// The left edge of the part of the world that shows. It follows the heroine.
pub fn scroll(world: &World) -> f32 {
    (world.player.body.feet.x - WIDTH / 2.0).min(world.level.width() - WIDTH).max(0.0).round()
}

/// Centres the picture in the window. What is drawn at `left` comes at its left edge.
pub fn look_from(left: f32) {
    let scale = (screen_width() / WIDTH).min(screen_height() / HEIGHT);
    set_camera(&Camera2D {
        target: vec2(left + WIDTH / 2.0, HEIGHT / 2.0),
        zoom: 2.0 * scale / vec2(screen_width(), screen_height()),
        ..Camera2D::default()
    });
}

fn text_width(text: &str, size: f32) -> f32 {
    measure_text(text, None, size as u16, 1.0).width
}

/// Draws a line on a dark plate, centred on `x` as far as the picture allows.
fn draw_label(text: &str, x: f32, baseline: f32, size: f32, colour: Color) {
    let width = text_width(text, size);
    let left = (x - width / 2.0).min(WIDTH - width - 4.0).max(4.0).round();
    draw_rectangle(left - 4.0, baseline.round() - size * 0.75, width + 8.0, size, SHADE);
    draw_text(text, left, baseline.round(), size, colour);
}
