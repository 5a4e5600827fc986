//! Draws the world with shapes. A character's look follows from its machine's state.

use macroquad::prelude::*;
use platformer::Level;
use platformer::body::{self, Body, Point};
use platformer::guard::{GuardState, GuardStateId, SIGHT};
use platformer::heroine::{CHARGE_TIME, HeroineStateId};
use platformer::level::TILE;
use platformer::world::{Enemy, Player, World};

use super::{ACCENT, INK, NIGHT, TEXT, WIDTH};

const SKY: Color = Color::from_hex(0x252b48);
const HILL: Color = Color::from_hex(0x2d3558);
const STONE: Color = Color::from_hex(0x565f85);
const MORTAR: Color = Color::from_hex(0x474f73);
const MOSS: Color = Color::from_hex(0x7fb77e);
const HEROINE: Color = Color::from_hex(0x4ecdc4);
const CALM: Color = Color::from_hex(0xb497d6);
const WARY: Color = Color::from_hex(0xf4a259);
const ANGRY: Color = Color::from_hex(0xef5b5b);

pub fn draw(world: &World) {
    draw_backdrop(world.level.height());
    draw_level(&world.level);
    for enemy in &world.enemies {
        draw_guard(enemy, &world.level);
    }
    draw_heroine(&world.player);
    if let Some(position) = world.boomerang() {
        draw_boomerang(position, position.x / 12.0);
    }
}

fn draw_backdrop(floor: f32) {
    draw_rectangle(0.0, 0.0, WIDTH, floor, SKY);
    draw_circle(850.0, 200.0, 26.0, INK);
    draw_circle(839.0, 193.0, 23.0, SKY);
    for (x, height) in [(170.0, 170.0), (450.0, 240.0), (740.0, 200.0)] {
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
    for Point { x, y } in level.places(b'F') {
        draw_rectangle(x - 1.5, y - 60.0, 3.0, 60.0, INK);
        draw_triangle(vec2(x + 1.5, y - 60.0), vec2(x + 1.5, y - 38.0), vec2(x + 32.0, y - 49.0), ACCENT);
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
    let blinks = machine.time_left(HeroineStateId::Shielded).is_some_and(|left| left.as_millis() / 100 % 2 == 1);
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

fn draw_guard(Enemy { machine, body, .. }: &Enemy, level: &Level) {
    let (colour, sign) = match machine.state() {
        GuardState::Walking | GuardState::Waiting => (CALM, ""),
        GuardState::Suspicious => (WARY, "?"),
        GuardState::InSight | GuardState::OutOfSight => (ANGRY, "!"),
        GuardState::Approaching | GuardState::LookingAround => (WARY, "??"),
        GuardState::Stunned => (GRAY, ""),
    };
    let head = body.feet.offset(0.0, -body.height);
    draw_figure(body, colour);
    draw_rectangle(head.x - 12.0, head.y - 2.0, 24.0, 6.0, LIGHTGRAY);
    draw_text(sign, head.x - 7.0 * sign.len() as f32, head.y - 8.0, 2.0 * TEXT, colour);

    if let Some(left) = machine.time_left(GuardStateId::Stunned) {
        for star in [0.0, 2.1, 4.2] {
            let (sin, cos) = (star + left.as_secs_f32() * 6.0).sin_cos();
            draw_poly(head.x + 14.0 * cos, head.y - 11.0 + 4.0 * sin, 4, 3.5, 0.0, ACCENT);
        }
    } else {
        draw_gaze(body, level, Color { a: 0.13, ..colour });
    }
}

/// A beam as far as a guard sees.
fn draw_gaze(body: &Body, level: &Level, colour: Color) {
    let ahead = |length: f32| body.centre().offset(body.facing * length, 0.0);
    let wall = (0..SIGHT as u16).map(f32::from).find(|&length| level.is_solid(ahead(length)));
    let length = wall.unwrap_or(SIGHT);
    let (eye, end, spread) = (ahead(8.0).offset(0.0, -9.0), ahead(length).x, 28.0 * length / SIGHT);
    draw_triangle(vec2(eye.x, eye.y), vec2(end, eye.y - spread), vec2(end, eye.y + spread), colour);
}

/// A box with eyes, and legs that swing with the distance walked.
fn draw_figure(body: &Body, colour: Color) {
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
