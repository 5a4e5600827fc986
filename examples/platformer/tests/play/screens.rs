//! The stack of screens, and a whole game from the title to the flag.

use platformer::heroine::HeroineStateId;
use platformer::level::TILE;
use platformer::screens::ScreensStateId::{self, *};
use platformer::{Key, Level};

use crate::script::Script;

fn stack(play: &Script) -> Vec<ScreensStateId> {
    play.game.screens.paused().chain(play.game.screens.active()).collect()
}

#[test]
fn screens_stack_up_and_come_off() {
    let mut play = Script::at_title(Level::castle());
    for (key, expected) in [
        (Key::Pause, &[Title][..]),
        (Key::Confirm, &[Title, Playing]),
        (Key::Quit, &[Title, Playing]),
        (Key::Pause, &[Title, Playing, Paused]),
        (Key::Pause, &[Title, Playing]),
        (Key::Pause, &[Title, Playing, Paused]),
        (Key::Quit, &[Title]),
    ] {
        play.press(key);
        assert_eq!(stack(&play), expected, "after {key:?}");
    }
}

#[test]
fn a_pause_freezes_the_world_and_keeps_keys_from_it() {
    let mut play = Script::playing(Level::castle());
    play.jump();
    play.wait(100);
    let mut unpaused = play.clone();

    play.press(Key::Pause);
    play.press(Key::Down);
    play.wait(1000);
    play.press(Key::Pause);

    play.wait(100);
    unpaused.wait(100);
    assert_eq!((play.body(), play.guard_body()), (unpaused.body(), unpaused.guard_body()));
}

#[test]
fn losing_every_heart_ends_the_game_and_the_next_starts_afresh() {
    let mut play = Script::on(&[".H......", "###....."]);
    play.held.right = true;
    play.until(|play| stack(play) == [Title, Playing, Lost]);
    assert_eq!(play.hearts(), 0);
    play.press(Key::Confirm);
    play.press(Key::Confirm);
    assert_eq!(stack(&play), [Title, Playing]);
    assert!(play.heroine_is(HeroineStateId::Standing));
    assert_eq!(play.hearts(), 3);
}

/// Runs until she is `column` tiles from the left edge, and throws at any guard who is near and ahead.
#[track_caller]
fn run_to(play: &mut Script, column: f32) {
    let direction = (column * TILE - play.body().feet.x).signum();
    (play.held.left, play.held.right) = (direction < 0.0, direction > 0.0);
    let has_arrived = |play: &Script| (column * TILE - play.body().feet.x) * direction <= 0.0;
    let has_target = |play: &Script| {
        let ahead = play.body().centre().offset(direction * 2.0 * TILE, 0.0);
        play.game.world.enemies.iter().any(|enemy| enemy.body.reaches(ahead, 0.0))
    };
    play.until(|play| has_arrived(play) || has_target(play));
    if has_target(play) {
        play.press(Key::Fire);
    }
    play.until(has_arrived);
    (play.held.left, play.held.right) = (false, false);
}

#[track_caller]
fn leap_to(play: &mut Script, column: f32) {
    play.jump();
    run_to(play, column);
    play.until_heroine(HeroineStateId::OnGround);
}

#[test]
fn the_castle_can_be_won_unhurt() {
    let mut play = Script::playing(Level::castle());
    run_to(&mut play, 4.0);
    leap_to(&mut play, 7.0);
    run_to(&mut play, 9.5);
    play.until_heroine(HeroineStateId::OnGround);
    leap_to(&mut play, 13.5);
    run_to(&mut play, 23.0);
    leap_to(&mut play, 27.0);

    play.held.down = true;
    play.until_heroine(HeroineStateId::Charged);
    play.jump();
    play.held.down = false;
    play.wait(250);
    run_to(&mut play, 28.5);
    play.until_heroine(HeroineStateId::OnGround);

    leap_to(&mut play, 24.0);
    leap_to(&mut play, 20.5);
    run_to(&mut play, 11.5);
    leap_to(&mut play, 8.0);
    leap_to(&mut play, 4.5);
    play.held.left = true;
    play.until(|play| stack(play) == [Title, Playing, Won]);
    assert_eq!(play.hearts(), 3);
}
