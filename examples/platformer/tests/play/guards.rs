//! What a guard does, and what he and the heroine do to each other.

use platformer::Key;
use platformer::enemies::guard::GuardStateId::{PatrollingWaiting as Waiting, PatrollingWalking as Walking, *};
use platformer::heroine::HeroineStateId;
use platformer::level::TILE;

use crate::script::Script;

/// The guard has just noticed her, from as far as he can see.
fn noticed() -> Script {
    let mut play = Script::on(&[".G.......H....................", "##############################"]);
    play.until_guard(Suspicious);
    play
}

#[test]
fn he_patrols_between_a_wall_and_a_drop() {
    let mut play = Script::on(&["H#........", ".#..G.....", "#######..."]);
    play.until_guard(Waiting);
    assert!((6.5..7.0).contains(&(play.guard_body().feet.x / TILE)));
    assert_eq!(play.until_guard(Walking), 800);
    play.until_guard(Waiting);
    assert!((2.0..2.5).contains(&(play.guard_body().feet.x / TILE)));
}

#[test]
fn he_sees_neither_behind_his_back_nor_through_a_wall() {
    for row in ["H.G.........", "G..#H......."] {
        let mut play = Script::on(&[row, "############"]);
        play.until(|play| !play.guard().is(Walking));
        assert!(play.guard().is(Waiting), "{row}");
    }
}

#[test]
fn he_stands_and_stares_before_he_gives_chase() {
    let mut play = noticed();
    let x = play.guard_body().feet.x;
    assert_eq!(play.until_guard(Chasing), 600);
    assert_eq!(play.guard_body().feet.x, x);
    play.wait(500);
    assert!(play.guard_body().feet.x > x + 2.0 * TILE);
}

#[test]
fn a_glimpse_is_forgotten() {
    let mut play = noticed();
    play.held.right = true;
    assert_eq!(play.until(|play| !play.guard().is(Suspicious)), 1500);
    assert!(play.guard().is(Patrolling));
}

#[test]
fn a_moment_out_of_sight_does_not_end_a_chase() {
    let mut play = noticed();
    play.until_guard(Chasing);
    play.jump();
    play.until_guard(OutOfSight);
    play.press(Key::Down);
    play.until(|play| !play.guard().is(OutOfSight));
    assert!(play.guard().is(InSight));
}

#[test]
fn he_searches_where_he_last_saw_her_and_then_gives_up() {
    let mut play = noticed();
    play.until_guard(Chasing);
    play.held.right = true;
    play.until_guard(Searching);
    let last_seen = play.guard().as_approaching().unwrap().spot;
    assert!(play.guard_body().feet.x + TILE < last_seen && last_seen + TILE < play.body().feet.x);

    let mut searched = play.until_guard(LookingAround);
    assert!((play.guard_body().feet.x - last_seen).abs() < TILE / 2.0);
    searched += play.until(|play| play.guard_body().facing < 0.0);
    searched += play.until_guard(Patrolling);
    assert_eq!(searched, 4000);
}

#[test]
fn a_searching_guard_chases_at_first_sight() {
    let mut play = noticed();
    play.until_guard(Chasing);
    play.held.right = true;
    play.until_guard(Searching);
    (play.held.left, play.held.right) = (true, false);
    play.until(|play| !play.guard().is(Searching));
    assert!(play.guard().is(Chasing));
}

#[test]
fn his_touch_costs_one_heart_and_shields_her_for_a_while() {
    let mut play = noticed();
    play.until_heroine(HeroineStateId::Reeling);
    assert!(play.body().velocity.x > 0.0);
    play.wait(1495);
    assert!(play.body().touches(&play.guard_body()));
    assert_eq!(play.hearts(), 2);
    play.wait(5);
    assert_eq!(play.hearts(), 1);
}

#[test]
fn the_boomerang_stuns_him_for_three_harmless_seconds() {
    let mut play = Script::on(&["H..G................", "####################"]);
    play.press(Key::Fire);
    play.until_guard(Stunned);
    assert!(play.heroine_is(HeroineStateId::Returning));
    play.held.right = true;
    assert_eq!(play.until_guard(Searching), 3000);
    assert!(play.body().feet.x > play.guard_body().feet.x);
    assert_eq!(play.hearts(), 3);
}

#[test]
fn a_dive_stuns_him_and_bounces_her() {
    let mut play = Script::on(&["H.G.........", "############"]);
    play.held.right = true;
    play.jump();
    play.until(|play| play.body().feet.x >= play.guard_body().feet.x);
    play.press(Key::Down);
    play.until_guard(Stunned);
    assert!(play.heroine_is(HeroineStateId::Soaring));
    assert_eq!(play.hearts(), 3);
}
