//! Draws the world with shapes. A character's look follows from its machine's state.

use macroquad::prelude::*;
use platformer::Level;
use platformer::body::{self, Body, Point};
use platformer::heroine::{CHARGE_TIME, HeroineStateId};
use platformer::level::TILE;
use platformer::world::{Player, World};

use super::{ACCENT, HEIGHT, INK, NIGHT, WIDTH};

const FAR: f32 = 10.0 * WIDTH;
const SKY: Color = Color::from_hex(0x252b48);
const HILL: Color = Color::from_hex(0x2d3558);
const STONE: Color = Color::from_hex(0x565f85);
const MORTAR: Color = Color::from_hex(0x474f73);
const MOSS: Color = Color::from_hex(0x7fb77e);
const HEROINE: Color = Color::from_hex(0x4ecdc4);

pub fn draw(world: &World) {
    clear_background(NIGHT);
    super::look_from(super::scroll(world));
    draw_backdrop(&world.level);
    draw_level(&world.level);
    draw_poles(world);
    super::enemies::draw(world);
    draw_heroine(&world.player);
    if let Some(position) = world.player.boomerang() {
        draw_boomerang(position, position.x / 12.0);
    }
    // A wide window would show more of the world than the picture.
    super::look_from(0.0);
    for left in [-FAR, WIDTH] {
        draw_rectangle(left, 0.0, FAR, HEIGHT, NIGHT);
    }
}

fn draw_backdrop(level: &Level) {
    let floor = level.height();
    draw_rectangle(0.0, 0.0, level.width(), floor, SKY);
    draw_circle(850.0, 200.0, 26.0, INK);
    draw_circle(839.0, 193.0, 23.0, SKY);
    for (x, height) in [(170.0, 170.0), (450.0, 240.0), (740.0, 200.0), (1200.0, 330.0), (1620.0, 290.0)] {
        draw_triangle(vec2(x - height, floor), vec2(x + height, floor), vec2(x, floor - height), HILL);
    }
}

fn draw_level(level: &Level) {
    for place in level.places(b'#') {
        let (left, top) = (place.x - TILE / 2.0, place.y - TILE);
        draw_rectangle(left, top, TILE, TILE, MORTAR);
        draw_rectangle(left + 1.0, top + 1.0, TILE - 2.0, TILE - 2.0, STONE);
        if !level.is_solid(Point { x: place.x, y: top - 1.0 }) {
            draw_rectangle(left, top, TILE, 5.0, MOSS);
        }
    }
}

fn draw_poles(world: &World) {
    for Point { x, y } in world.level.places(b'F') {
        let (top, colour) = if world.is_flag_up() { (y - 60.0, ACCENT) } else { (y - 26.0, GRAY) };
        draw_rectangle(x - 1.5, y - 60.0, 3.0, 60.0, INK);
        draw_triangle(vec2(x + 1.5, top), vec2(x + 1.5, top + 22.0), vec2(x + 32.0, top + 11.0), colour);
    }
    for place @ Point { x, y } in world.level.places(b'C') {
        let is_lit = world.checkpoint() == Some(place);
        draw_rectangle(x - 1.5, y - 44.0, 3.0, 44.0, INK);
        if is_lit {
            draw_circle(x, y - 50.0, 18.0, Color { a: 0.2, ..ACCENT });
        }
        draw_poly(x, y - 50.0, 4, 8.0, 0.0, if is_lit { ACCENT } else { GRAY });
    }
}

fn draw_heroine(Player { machine, body, .. }: &Player) {
    let is = |state| machine.is(state);
    let colour = if is(HeroineStateId::Dead) {
        GRAY
    } else if is(HeroineStateId::Charged) || is(HeroineStateId::Soaring) {
        ACCENT
    } else {
        HEROINE
    };
    let safe_for = machine.time_left(HeroineStateId::Shielded).or(machine.time_left(HeroineStateId::Reviving));
    let blinks = safe_for.is_some_and(|left| left.as_millis() / 100 % 2 == 1);
    let Point { x, y } = body.feet;

    if is(HeroineStateId::Diving) {
        let trail = Color { a: 0.35, ..colour };
        draw_triangle(vec2(x - 10.0, y - body.height), vec2(x + 10.0, y - body.height), vec2(x, y - 110.0), trail);
    }
    draw_figure(body, Color { a: if blinks { 0.35 } else { 1.0 }, ..colour });
    if let Some(left) = machine.time_left(HeroineStateId::Charging) {
        draw_rectangle(x - 14.0, y - 32.0, 28.0, 5.0, NIGHT);
        draw_rectangle(x - 14.0, y - 32.0, 28.0 * (1.0 - left.div_duration_f32(CHARGE_TIME)), 5.0, ACCENT);
    }
    if is(HeroineStateId::Armed) {
        draw_boomerang(body.centre().offset(body.facing * 16.0, 3.0), (-body.facing).acos());
    }
}

/// A box with eyes, and legs that swing with the distance walked.
pub fn draw_figure(body: &Body, colour: Color) {
    const LEG: f32 = 7.0;
    let Point { x, y } = body.feet;
    draw_rectangle(x - body::WIDTH / 2.0, y - body.height, body::WIDTH, body.height - LEG, colour);
    let stride = if body.grounded && body.velocity.x != 0.0 { 5.0 * (x / 7.0).sin() } else { 5.0 };
    for side in [-1.0, 1.0] {
        draw_rectangle(x + side * stride - 3.0, y - LEG, 6.0, LEG, colour);
        draw_rectangle(x + body.facing * 3.5 + side * 3.0 - 1.5, y - body.height + 7.0, 3.0, 5.0, NIGHT);
    }
}

/// Two arms that meet at `elbow` and open towards `angle`.
fn draw_boomerang(elbow: Point, angle: f32) {
    for arm in [angle - 0.9, angle + 0.9] {
        draw_line(elbow.x, elbow.y, elbow.x + 11.0 * arm.cos(), elbow.y + 11.0 * arm.sin(), 4.0, INK);
    }
}
