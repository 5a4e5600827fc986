//! Draws the enemies. The look of each follows from its machine's state.

use core::time::Duration;

use macroquad::prelude::*;
use platformer::Level;
use platformer::body::{Body, Point};
use platformer::enemies::boar::{Boar, BoarState};
use platformer::enemies::boss::{Boss, BossStateId};
use platformer::enemies::guard::{Guard, GuardState};
use platformer::enemies::{Enemy, SIGHT};
use platformer::world::World;

use super::scene::draw_figure;
use super::{ACCENT, INK, NIGHT, TEXT};

const CALM: Color = Color::from_hex(0xb497d6);
const HIDE: Color = Color::from_hex(0xa47551);
const WARY: Color = Color::from_hex(0xf4a259);
const ANGRY: Color = Color::from_hex(0xef5b5b);
const OPEN: Color = Color::from_hex(0x8ecae6);

pub fn draw(world: &World) {
    world.guards.iter().for_each(|guard| draw_guard(guard, &world.level));
    world.boars.iter().for_each(draw_boar);
    world.bosses.iter().for_each(draw_boss);
}

fn draw_guard(Enemy { machine, body, .. }: &Enemy<Guard>, level: &Level) {
    let (colour, sign) = match machine.state() {
        GuardState::PatrollingWalking | GuardState::PatrollingWaiting => (CALM, ""),
        GuardState::Suspicious => (WARY, "?"),
        GuardState::InSight | GuardState::OutOfSight => (ANGRY, "!"),
        GuardState::Approaching | GuardState::LookingAround => (WARY, "??"),
        GuardState::Stunned => (GRAY, ""),
    };
    draw_figure(body, colour);
    draw_rectangle(head(body).x - 12.0, head(body).y - 2.0, 24.0, 6.0, LIGHTGRAY);
    draw_sign(body, sign, colour);
    match machine.time_left(GuardState::Stunned) {
        Some(left) => draw_stars(body, left),
        None => draw_gaze(body, level, Color { a: 0.13, ..colour }),
    }
}

fn draw_boar(Enemy { machine, body, .. }: &Enemy<Boar>) {
    let (colour, sign) = match machine.state() {
        BoarState::ChargeWindUp => (WARY, "!"),
        BoarState::ChargeStrike => (ANGRY, ""),
        BoarState::DazedSpinning => (GRAY, ""),
        _ => (HIDE, ""),
    };
    let at = |ahead: f32, up: f32| vec2(body.feet.x + body.facing * ahead, body.feet.y - up);
    for leg in [-9.0, 7.0] {
        draw_rectangle(at(leg, 0.0).x - 2.5, body.feet.y - 7.0, 5.0, 7.0, colour);
    }
    draw_ellipse(body.feet.x, body.feet.y - 14.0, 17.0, 10.0, 0.0, colour);
    draw_triangle(at(12.0, 8.0), at(16.0, 11.0), at(23.0, 18.0), INK);
    draw_circle(at(10.0, 17.0).x, at(10.0, 17.0).y, 1.8, NIGHT);
    draw_sign(body, sign, colour);
    machine.time_left(BoarState::DazedSpinning).into_iter().for_each(|left| draw_stars(body, left));
}

fn draw_boss(Enemy { machine, body, .. }: &Enemy<Boss>) {
    if machine.is_finished() {
        return draw_crown(body.feet);
    }
    let warnings = [(BossStateId::LungeWindUp, "!"), (BossStateId::LeapWindUp, "^"), (BossStateId::SlamWindUp, "!!")];
    let warning = warnings.into_iter().find_map(|(state, sign)| machine.is(state).then_some(sign));
    let dazed_for = machine.time_left(BossStateId::ReelingSpinning);
    let colour = match () {
        () if warning.is_some() => WARY,
        () if dazed_for.is_some() => GRAY,
        () if machine.is_open() => OPEN,
        () if machine.is(BossStateId::Enraged) => ANGRY,
        () => CALM,
    };
    let top = head(body);
    let hem = |behind: f32| vec2(top.x - body.facing * behind, body.feet.y - 8.0);
    draw_triangle(vec2(top.x, top.y + 10.0), hem(0.0), hem(26.0), Color { a: 0.55, ..colour });
    draw_figure(body, colour);
    draw_crown(top);
    draw_sign(&Body { height: body.height + 20.0, ..*body }, warning.unwrap_or_default(), colour);
    dazed_for.into_iter().for_each(|left| draw_stars(body, left));

    if let Some(fighting) = machine.as_fighting() {
        let share = f32::from(fighting.health) / f32::from(machine.data().max_health);
        draw_rectangle(top.x - 22.0, top.y - 22.0, 44.0, 6.0, NIGHT);
        draw_rectangle(top.x - 21.0, top.y - 21.0, 42.0 * share, 4.0, ANGRY);
    }
    for Point { x, y } in machine.waves() {
        draw_triangle(vec2(x - 10.0, y), vec2(x + 10.0, y), vec2(x, y - 16.0), ACCENT);
    }
}

fn head(body: &Body) -> Point {
    body.feet.offset(0.0, -body.height)
}

fn draw_crown(Point { x, y }: Point) {
    for point in [x - 8.0, x, x + 8.0] {
        draw_triangle(vec2(point - 5.0, y), vec2(point + 5.0, y), vec2(point, y - 11.0), ACCENT);
    }
}

fn draw_sign(body: &Body, sign: &str, colour: Color) {
    draw_text(sign, head(body).x - 7.0 * sign.len() as f32, head(body).y - 8.0, 2.0 * TEXT, colour);
}

/// They circle as the timer runs down.
fn draw_stars(body: &Body, left: Duration) {
    for star in [0.0, 2.1, 4.2] {
        let (sin, cos) = (star + left.as_secs_f32() * 6.0).sin_cos();
        draw_poly(head(body).x + 14.0 * cos, head(body).y - 11.0 + 4.0 * sin, 4, 3.5, 0.0, ACCENT);
    }
}

/// A beam as far as an enemy sees.
fn draw_gaze(body: &Body, level: &Level, colour: Color) {
    let ahead = |length: f32| body.centre().offset(body.facing * length, 0.0);
    let wall = (0..SIGHT as u16).map(f32::from).find(|&length| level.is_solid(ahead(length)));
    let length = wall.unwrap_or(SIGHT);
    let (eye, end, spread) = (ahead(8.0).offset(0.0, -9.0), ahead(length).x, 28.0 * length / SIGHT);
    draw_triangle(vec2(eye.x, eye.y), vec2(end, eye.y - spread), vec2(end, eye.y + spread), colour);
}
