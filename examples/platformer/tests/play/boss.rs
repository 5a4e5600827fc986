//! The fight with the Warden.

use platformer::Key;
use platformer::enemies::boss::BossStateId::{self, *};
use platformer::heroine::HeroineStateId;

use crate::route::fight;
use crate::script::Script;

fn awake() -> Script {
    let mut play = Script::on(&["C.....H.....W.......", "####################"]);
    play.until(|play| play.boss().is(Fighting));
    play
}

pub fn enraged() -> Script {
    let mut play = awake();
    fight(&mut play, |play| play.boss().is(Enraged));
    play
}

/// Each attack of five minutes, with the millisecond at which it began. She stands there and takes them.
fn attacks(mut play: Script) -> Vec<(BossStateId, u32)> {
    let mut all = Vec::new();
    let current = |play: &Script| [Lunge, Leap, Slam].into_iter().find(|it| play.boss().is(*it));
    for step in 0..60_000 {
        let before = current(&play);
        play.game.world.player.hearts = 3;
        play.wait(5);
        all.extend(current(&play).filter(|_| before.is_none()).map(|attack| (attack, step * 5)));
    }
    all
}

#[test]
fn he_mixes_his_attacks_and_keeps_to_their_cooldowns() {
    let (calm, enraged) = (attacks(awake()), attacks(enraged()));
    let starts =
        |all: &[(BossStateId, u32)], attack| Vec::from_iter(all.iter().filter(|it| it.0 == attack).map(|it| it.1));
    assert!(starts(&calm, Slam).is_empty());
    // The attack itself, and then its cooldown.
    for (all, attack, least) in [(&calm, Lunge, 2050), (&calm, Leap, 2230 + 3000), (&enraged, Slam, 2550 + 5000)] {
        let starts = starts(all, attack);
        assert!(starts.len() > 15, "{attack}: {starts:?}");
        assert!(starts.windows(2).all(|pair| pair[1] - pair[0] >= least), "{attack}: {starts:?}");
    }
}

#[test]
fn a_blow_hurts_him_only_while_he_recovers() {
    let mut play = awake();
    play.press(Key::Fire);
    assert!(play.until_heroine(HeroineStateId::Returning) < 350);
    assert_eq!(play.boss().as_fighting().unwrap().health, 4);
    fight(&mut play, |play| play.boss().is(Reeling));
    assert_eq!(play.boss().as_fighting().unwrap().health, 3);
}

#[test]
fn the_wave_of_a_slam_hurts_her_from_afar() {
    let mut play = enraged();
    fight(&mut play, |play| play.boss().is(Rolling));
    let his = play.game.world.bosses[0].body.feet;
    play.game.world.player.body.feet = his.offset(if his.x < 300.0 { 150.0 } else { -150.0 }, 0.0);
    assert!((400..500).contains(&play.until_heroine(HeroineStateId::Reeling)));
}

#[test]
fn he_rests_and_heals_when_she_is_far_away() {
    let mut play = enraged();
    let place = play.body().feet;
    play.game.world.player.body.feet.y = -1e6;
    play.until(|play| play.boss().is(Pacing));
    play.game.world.player.body = platformer::body::Body::standing_at(place);
    play.until(|play| play.boss().is(Calm));
    assert_eq!(play.boss().as_fighting().unwrap().health, 4);
}

#[test]
fn he_can_be_beaten_without_a_scratch() {
    let mut play = awake();
    fight(&mut play, |play| play.boss().is(Defeated));
    assert_eq!(play.hearts(), 3);
}
