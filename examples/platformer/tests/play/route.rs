//! A player who knows the castle.

use platformer::heroine::HeroineStateId;
use platformer::level::TILE;
use platformer::screens::ScreensState;
use platformer::{Held, Key};

use crate::script::Script;

fn steer(play: &mut Script, direction: f32) {
    (play.held.left, play.held.right) = (direction < 0.0, direction > 0.0);
}

/// Runs until she is `column` tiles from the left edge, and throws at any guard or boar that is near and ahead.
#[track_caller]
pub fn run_to(play: &mut Script, column: f32) {
    let direction = (column * TILE - play.body().feet.x).signum();
    steer(play, direction);
    let has_arrived = |play: &Script| (column * TILE - play.body().feet.x) * direction <= 0.0;
    let has_target = |play: &Script| {
        let (world, ahead) = (&play.game.world, play.body().centre().offset(direction * 2.0 * TILE, 0.0));
        let mut bodies = world.guards.iter().map(|it| &it.body).chain(world.boars.iter().map(|it| &it.body));
        bodies.any(|body| body.reaches(ahead, 0.0))
    };
    play.until(|play| has_arrived(play) || has_target(play));
    if has_target(play) {
        play.press(Key::Fire);
    }
    play.until(has_arrived);
    steer(play, 0.0);
}

#[track_caller]
pub fn leap_to(play: &mut Script, column: f32) {
    play.until_heroine(HeroineStateId::OnGround);
    play.jump();
    run_to(play, column);
    play.until_heroine(HeroineStateId::OnGround);
}

/// Stays within a throw of him, and throws when he is open, until `done` holds. To dodge, she tries each move on a copy
/// of the game.
#[track_caller]
pub fn fight(play: &mut Script, done: impl Fn(&Script) -> bool) {
    for _ in 0..1000 {
        let (his, hers) = (play.game.world.bosses[0].body, play.body());
        let gap = his.feet.x - hers.feet.x;
        let is_aimed = gap * hers.facing > 0.0 && gap.abs() < 160.0;
        if is_aimed && hers.grounded && play.boss().is_open() {
            play.press(Key::Fire);
        }
        let directions = [if is_aimed { 0.0 } else { gap.signum() }, 0.0, -gap.signum(), gap.signum()];
        let make = |play: &mut Script, (direction, jumps): (f32, bool)| {
            steer(play, direction);
            if jumps {
                play.jump();
            }
        };
        let is_safe = |choice: &(f32, bool)| {
            let mut future = play.clone();
            make(&mut future, *choice);
            future.wait(600);
            future.hearts() == play.hearts()
        };
        let choice = [false, true].into_iter().flat_map(|jumps| directions.map(|it| (it, jumps))).find(is_safe);
        make(play, choice.unwrap_or_default());
        for _ in 0..20 {
            if done(play) {
                return play.held = Held::default();
            }
            play.wait(5);
        }
    }
    panic!("the fight has no end: {:#?}", (play.boss(), play.hearts()));
}

/// From the ground beyond the pit: up the tower, to the Warden and back, and over the ledges.
#[track_caller]
pub fn from_the_yard_to_the_flag(play: &mut Script) {
    run_to(play, 23.0);
    leap_to(play, 27.0);
    play.held.down = true;
    play.until_heroine(HeroineStateId::Charged);
    play.jump();
    play.held.down = false;
    play.wait(250);
    run_to(play, 31.5);
    assert!(play.game.world.checkpoint().is_some());

    run_to(play, 42.0);
    leap_to(play, 45.0);
    fight(play, |play| play.boss().is_finished());
    run_to(play, 45.0);
    leap_to(play, 43.5);
    run_to(play, 33.0);
    leap_to(play, 31.0);
    run_to(play, 28.5);

    leap_to(play, 24.0);
    leap_to(play, 20.5);
    run_to(play, 11.5);
    leap_to(play, 8.0);
    leap_to(play, 4.5);
    steer(play, -1.0);
    play.until(|play| play.game.screens.is(ScreensState::Won));
}
