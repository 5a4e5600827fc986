//! Draws what lies over the world: the hearts, the menus, the key legend and notices.

use macroquad::prelude::*;
use platformer::Game;
use platformer::heroine::HEARTS;
use platformer::screens::ScreensState;

use super::keys::LEGEND;
use super::{ACCENT, HEIGHT, INK, NIGHT, SHADE, TEXT, WIDTH, draw_label, text_width};

const LEGEND_TOP: f32 = HEIGHT - 50.0;
const HEART: Color = Color::from_hex(0xef476f);

pub fn draw(game: &Game) {
    match game.screens.state() {
        ScreensState::Title => draw_menu("PLATFORMER", "Beat the Warden, then reach the flag. Enter starts."),
        ScreensState::Playing => {}
        ScreensState::Paused => draw_menu("PAUSED", "Esc resumes. Q quits to the title."),
        ScreensState::Won => draw_menu("YOU MADE IT", "Enter returns to the title."),
        ScreensState::Lost if game.world.checkpoint().is_some() => {
            draw_menu("GAME OVER", "Enter tries again from the checkpoint. Q quits.");
        }
        ScreensState::Lost => draw_menu("GAME OVER", "Enter returns to the title."),
    }
    draw_legend();
    draw_hearts(game.world.player.hearts);
}

pub fn draw_notice(message: &str) {
    draw_label(message, WIDTH / 2.0, LEGEND_TOP - 18.0, 2.0 * TEXT, ACCENT);
}

fn draw_menu(title: &str, hint: &str) {
    draw_rectangle(0.0, 0.0, WIDTH, LEGEND_TOP, Color { a: 0.65, ..SHADE });
    for (text, baseline, size, colour) in [(title, 370.0, 5.0 * TEXT, ACCENT), (hint, 415.0, 2.0 * TEXT, INK)] {
        draw_text(text, ((WIDTH - text_width(text, size)) / 2.0).round(), baseline, size, colour);
    }
}

fn draw_legend() {
    draw_rectangle(0.0, LEGEND_TOP, WIDTH, HEIGHT - LEGEND_TOP, NIGHT);
    for (row, baseline) in LEGEND.into_iter().zip([LEGEND_TOP + 20.0, LEGEND_TOP + 39.0]) {
        let mut x = 14.0;
        for (key, action) in row {
            x += draw_text(key, x, baseline, TEXT, ACCENT).width.round() + 8.0;
            x += draw_text(action, x, baseline, TEXT, INK).width.round() + 28.0;
        }
    }
}

fn draw_hearts(hearts: u8) {
    for heart in 0..HEARTS {
        let (x, y) = (WIDTH - 90.0 + 30.0 * f32::from(heart), LEGEND_TOP + 21.0);
        let colour = if heart < hearts { HEART } else { DARKGRAY };
        draw_circle(x - 5.0, y, 6.0, colour);
        draw_circle(x + 5.0, y, 6.0, colour);
        draw_triangle(vec2(x - 10.5, y + 3.0), vec2(x + 10.5, y + 3.0), vec2(x, y + 14.0), colour);
    }
}
