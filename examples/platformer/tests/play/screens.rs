//! The stack of screens, and a whole game from the title to the flag.

use platformer::heroine::HeroineStateId;
use platformer::level::TILE;
use platformer::screens::ScreensStateId::{self, *};
use platformer::{Key, Level};

use crate::route::{from_the_yard_to_the_flag, leap_to, run_to};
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

#[test]
fn after_a_checkpoint_a_lost_game_goes_on_from_there() {
    let mut play = Script::on(&[".H..C......", "#######...."]);
    play.held.right = true;
    play.until(|play| stack(play) == [Title, Playing, Lost]);
    let mut quitter = play.clone();
    play.press(Key::Confirm);
    assert_eq!((stack(&play), play.hearts(), play.body().feet.x), (vec![Title, Playing], 3, 4.5 * TILE));

    quitter.press(Key::Quit);
    assert_eq!((stack(&quitter), quitter.body().feet.x), (vec![Title], 1.5 * TILE));
}

#[test]
fn the_flag_does_not_count_while_the_boss_stands() {
    let mut play = Script::on(&["FH..........................W", "#############################"]);
    play.held.left = true;
    play.wait(1000);
    assert_eq!(stack(&play), [Title, Playing]);
}

#[test]
fn the_castle_can_be_won() {
    let mut play = Script::playing(Level::castle());
    run_to(&mut play, 4.0);
    leap_to(&mut play, 7.0);
    run_to(&mut play, 9.5);
    play.until_heroine(HeroineStateId::OnGround);
    leap_to(&mut play, 13.5);
    from_the_yard_to_the_flag(&mut play);
    assert_eq!(stack(&play), [Title, Playing, Won]);
    play.press(Key::Confirm);
    assert_eq!(stack(&play), [Title]);
}
