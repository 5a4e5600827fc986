//! The heroine's moves and her boomerang.

use platformer::Key;
use platformer::body::{HEIGHT, MAX_FALL_SPEED};
use platformer::heroine::HeroineStateId::*;
use platformer::level::TILE;

use crate::script::Script;

fn on_flat_ground() -> Script {
    Script::on(&[".H..............", "################"])
}

/// She has just run off a ledge.
fn past_a_ledge() -> Script {
    let mut play = Script::on(&[".H..........", "###.........", "###.........", "###.........", "############"]);
    play.held.right = true;
    play.until_heroine(Coyote);
    play
}

/// She is in a jump that ends in `ms`.
fn before_landing(ms: u32) -> Script {
    let mut play = on_flat_ground();
    play.jump();
    let flight = play.clone().until_heroine(OnGround);
    play.wait(flight - ms);
    play
}

/// Jumps, and returns how many tiles she rises.
fn height_of_jump(mut play: Script, holds_key: bool) -> f32 {
    let ground = play.body().feet.y;
    play.jump();
    play.held.jump = holds_key;
    play.until_heroine(Falling);
    (ground - play.body().feet.y) / TILE
}

fn ducking_for(ms: u32) -> Script {
    let mut play = on_flat_ground();
    play.held.down = true;
    play.until_heroine(Ducking);
    play.wait(ms);
    play
}

#[test]
fn a_held_jump_clears_three_tiles_and_a_tap_does_not_clear_two() {
    assert!((3.0..4.0).contains(&height_of_jump(on_flat_ground(), true)));
    assert!((1.0..2.0).contains(&height_of_jump(on_flat_ground(), false)));
}

#[test]
fn a_jump_just_past_a_ledge_works() {
    let mut play = past_a_ledge();
    play.wait(95);
    assert!(!play.body().grounded);
    play.jump();
    assert!(play.heroine_is(Jumping) && play.body().velocity.y < 0.0);
}

#[test]
fn coyote_time_ends_after_100_ms() {
    let mut play = past_a_ledge();
    play.wait(100);
    play.jump();
    assert!(play.heroine_is(Falling) && play.body().velocity.y > 0.0);
}

#[test]
fn a_jump_just_before_landing_is_buffered() {
    let mut play = before_landing(110);
    play.jump();
    assert!(play.heroine_is(Falling));
    assert_eq!(play.until_heroine(Jumping), 110);
}

#[test]
fn a_jump_long_before_landing_is_forgotten() {
    let mut play = before_landing(130);
    play.jump();
    play.wait(200);
    assert!(play.heroine_is(Standing));
}

#[test]
fn only_a_charged_duck_jumps_six_tiles() {
    assert!(height_of_jump(ducking_for(495), true) < 4.0);
    assert!(height_of_jump(ducking_for(500), false) > 6.0);
}

#[test]
fn standing_up_loses_the_charge() {
    let mut play = ducking_for(500);
    assert!(play.heroine_is(Charged) && play.body().height < HEIGHT);
    play.held.down = false;
    play.until_heroine(Standing);
    assert_eq!(play.body().height, HEIGHT);
    play.held.down = true;
    play.until_heroine(Ducking);
    assert_eq!(play.until_heroine(Charged), 500);
}

#[test]
fn a_dive_goes_straight_down_and_cannot_fire() {
    let mut play = on_flat_ground();
    play.held.right = true;
    play.jump();
    play.wait(250);
    let x = play.body().feet.x;
    play.press(Key::Down);
    play.press(Key::Fire);
    assert!(play.heroine_is(Diving) && play.heroine_is(Armed));
    assert_eq!(play.body().velocity.y, MAX_FALL_SPEED);
    assert!(play.until_heroine(OnGround) < 120);
    assert_eq!(play.body().feet.x, x);
}

#[test]
fn the_boomerang_flies_out_and_returns_to_where_she_has_moved() {
    let mut play = on_flat_ground();
    play.press(Key::Fire);
    assert_eq!(play.until_heroine(Returning), 350);
    assert!(play.game.world.player.boomerang().unwrap().x > play.body().feet.x + 5.0 * TILE);
    play.jump();
    play.until_heroine(Armed);
    assert!(play.heroine_is(InAir));
    assert_eq!(play.game.world.player.boomerang(), None);
}

#[test]
fn a_wall_turns_the_boomerang_back() {
    let mut play = Script::on(&[".H.#........", "############"]);
    play.press(Key::Fire);
    assert!(play.until_heroine(Returning) < 100);
}

#[test]
fn there_is_only_one_boomerang() {
    let mut play = on_flat_ground();
    play.press(Key::Fire);
    play.wait(100);
    let position = play.game.world.player.boomerang();
    play.press(Key::Fire);
    assert_eq!(play.game.world.player.boomerang(), position);
    play.until_heroine(Armed);
}

#[test]
fn a_pit_costs_a_heart_and_sends_her_to_the_start() {
    let mut play = Script::on(&[".H......", "###....."]);
    let start = play.body().feet;
    play.held.right = true;
    play.until(|play| play.hearts() == 2);
    assert_eq!(play.body().feet, start);
}

#[test]
fn past_a_checkpoint_a_pit_sends_her_there() {
    let mut play = Script::on(&[".H..C......", "#######...."]);
    play.held.right = true;
    play.until_heroine(Reviving);
    assert_eq!((play.body().feet.x, play.hearts()), (4.5 * TILE, 2));
    assert_eq!(play.until_heroine(OnGround), 400);
}
