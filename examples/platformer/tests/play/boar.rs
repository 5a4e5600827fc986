//! What a boar does.

use platformer::Key;
use platformer::enemies::boar::BoarStateId::{self, *};

use crate::script::Script;

#[track_caller]
fn until(play: &mut Script, state: BoarStateId) -> u32 {
    play.until(|play| play.boar().is(state))
}

/// It has just seen her, and she faces it.
fn noticed(ground: &str) -> Script {
    let mut play = Script::on(&["B.....H...................", ground]);
    play.held.left = true;
    until(&mut play, ChargeWindUp);
    play.wait(5);
    play.held.left = false;
    play
}

#[test]
fn it_winds_up_charges_and_needs_a_rest_before_the_next() {
    let mut play = noticed("##########################");
    assert_eq!(until(&mut play, ChargeStrike), 495);
    assert_eq!(until(&mut play, Rooting), 1500);
    assert_eq!(play.hearts(), 2);

    let boar = play.game.world.boars[0].body.feet;
    play.game.world.player.body.feet = boar.offset(150.0, 0.0);
    assert_eq!(until(&mut play, Charge), 2000);
}

#[test]
fn a_drop_ends_the_charge() {
    let mut play = noticed("####..####################");
    until(&mut play, ChargeStrike);
    assert!(until(&mut play, ChargeRecover) < 400);
    assert!(play.game.world.boars[0].body.grounded);
}

#[test]
fn a_blow_suspends_the_wind_up_but_not_the_charge() {
    let mut play = noticed("##########################");
    let mut late = play.clone();
    play.press(Key::Fire);
    let wound = 5 + until(&mut play, Dazed);
    assert_eq!(until(&mut play, ChargeStrike), 2000 + 500 - wound);

    until(&mut late, ChargeStrike);
    late.press(Key::Fire);
    assert!(late.until_heroine(platformer::heroine::HeroineStateId::Returning) < 350);
    assert!(late.boar().is(ChargeStrike));
}
