//! Saving and loading.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use platformer::enemies::boss::BossStateId;
use platformer::enemies::guard::GuardStateId;
use platformer::heroine::HeroineStateId::{Falling, Jumping, Outbound, Thrown};
use platformer::save::{SaveError, load, save};
use platformer::{Key, Level};

use crate::route;
use crate::script::Script;

fn file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("platformer-{name}.ron"))
}

fn reloaded(play: &Script, name: &str) -> Script {
    save(&play.game, &file(name)).unwrap();
    Script { game: load(&file(name)).unwrap(), held: play.held }
}

/// Every machine and body, which leaves out only the map and the logs.
fn snapshot(play: &Script) -> String {
    let heroine = &play.game.world.player.machine;
    format!("{:#?}", (&play.game.screens, heroine, play.body(), play.hearts(), play.guard(), play.guard_body()))
}

#[test]
fn a_save_in_mid_jump_has_the_same_future() {
    let mut play = Script::on(&[".G.......H..........", "####################"]);
    play.until_guard(GuardStateId::Suspicious);
    play.jump();
    play.wait(400);
    play.press(Key::Fire);
    play.wait(190);
    play.jump();
    assert!(play.heroine_is(Falling) && play.heroine_is(Thrown) && play.guard().is(GuardStateId::Suspicious));

    let mut loaded = reloaded(&play, "mid-jump");
    assert!(loaded.clone().until_heroine(Jumping) < 120, "the buffered jump is part of the save");
    for _ in 0..1000 {
        play.wait(5);
        loaded.wait(5);
        assert_eq!(snapshot(&loaded), snapshot(&play));
    }
    assert!(loaded.hearts() < 3, "the future includes the guard's catching her");
}

#[test]
fn a_save_keeps_the_stack_of_screens() {
    let mut play = Script::playing(Level::castle());
    play.press(Key::Pause);
    let mut loaded = reloaded(&play, "paused");
    assert_eq!(snapshot(&loaded), snapshot(&play));
    loaded.press(Key::Pause);
    loaded.jump();
    assert!(loaded.heroine_is(Jumping));
}

/// The release without a boss wrote this file: she has paused in mid-jump, and a guard has just lost sight of her.
/// Since then his patrol has become a part, she has gained a field, and the castle a hall.
#[test]
fn a_save_from_before_the_boss_loads_and_can_be_won() {
    let game = load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves/before-the-boss.ron")).unwrap();
    let mut play = Script { held: game.world.held, game };
    let world = &play.game.world;
    assert!(play.heroine_is(Jumping) && play.guard().is(GuardStateId::PatrollingWalking));
    assert_eq!(world.player.machine.time_left(Outbound), Some(Duration::from_millis(300)));
    assert_eq!(world.guards[1].machine.time_left(GuardStateId::OutOfSight), Some(Duration::from_millis(345)));
    assert_eq!((world.boars.len(), world.checkpoint()), (1, None));
    assert!(world.bosses[0].machine.is(BossStateId::Pacing));

    play.press(Key::Pause);
    play.until_heroine(platformer::heroine::HeroineStateId::OnGround);
    route::from_the_yard_to_the_flag(&mut play);
}

#[test]
fn a_save_in_the_middle_of_the_fight_has_the_same_attacks() {
    let mut play = crate::boss::enraged();
    let mut loaded = reloaded(&play, "fight");
    for _ in 0..4000 {
        for each in [&mut play, &mut loaded] {
            each.game.world.player.hearts = 3;
            each.wait(5);
        }
        assert_eq!(format!("{:?}", loaded.boss()), format!("{:?}", play.boss()));
    }
}

#[test]
fn a_missing_file_is_an_error() {
    assert!(matches!(load(&file("never-written")), Err(SaveError::Missing)));
}

#[test]
fn a_damaged_file_is_an_error() {
    let path = file("damaged");
    save(&Script::playing(Level::castle()).game, &path).unwrap();
    let good = fs::read_to_string(&path).unwrap();
    let unknown_state = good.replace("Standing", "Flying");
    let impossible_state = good.replace("Standing", "Armed");
    let cut_short = &good[..good.len() / 2];
    for bytes in [b"", &b"\xff\x00"[..], cut_short.as_bytes(), unknown_state.as_bytes(), impossible_state.as_bytes()] {
        fs::write(&path, bytes).unwrap();
        assert!(matches!(load(&path), Err(SaveError::Damaged)), "{}", String::from_utf8_lossy(bytes));
    }
}

#[test]
fn a_place_that_cannot_be_written_is_an_error() {
    let game = Script::playing(Level::castle()).game;
    assert!(matches!(save(&game, &file("no-such-folder").join("save.ron")), Err(SaveError::Write(_))));
}
