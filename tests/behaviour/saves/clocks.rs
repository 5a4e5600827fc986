//! Cooldowns, the times of states, and timers with branches, in a save.

use std::time::Duration;

use fsm_runtime::state_machine;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{changes, read, reload};

state_machine! {
    #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
    machine Boss {
        clock: ticks;
        inputs { Stun }
        state Slam { cooldown 20; after 2 => Think; }
        #[fsm(timed)]
        state Think {
            on Stun => push Dazed;
            after 10 => best { 1 => Slam };
            after 50 => match 0 { 0 => stay, _ => Think };
            every 60 => random(0.5) { 1 => stay };
        }
        overlay Dazed { after 4 => pop; }
    }
}

#[test]
fn their_labels() {
    let mut boss = Boss::start();
    boss.update(5);
    let save = serde_json::to_value(&boss).unwrap();
    assert_eq!(save["machine"]["clocks"], json!({ "cooldown of /Slam": { "left": 17 } }));
    let clocks = json!({
        "time in": { "elapsed": 3 },
        "after 10 => best": { "left": 7 },
        "after 50 => match": { "left": 47 },
        "every 60 => random": { "left": 57 },
    });
    assert_eq!(save["states"][0]["/Think"]["clocks"], clocks);
}

#[test]
fn a_loaded_machine_goes_on_as_the_saved_one_does() {
    let mut boss = Boss::start();
    for tick in 0..40 {
        if tick == 6 {
            boss.handle(BossInput::Stun);
        }
        let mut loaded = reload::<Boss>(&boss).unwrap();
        boss.update(1);
        loaded.update(1);
        assert_eq!(loaded, boss, "at tick {tick}");
    }
    assert_eq!((boss.cooldown_left(BossState::Slam), boss.time_in(BossState::Think)), (4, Some(16)));
}

state_machine! {
    #[derive(Serialize, Deserialize)]
    machine Old {
        state Dash { after 1s => Walk; }
        state Walk { after 9s => Dash; }
    }
}

state_machine! {
    #[derive(Serialize, Deserialize)]
    #[fsm(timed)]
    machine New {
        state Dash { cooldown 2s; after 1s => Walk; }
        state Walk { after 9s => Dash; }
    }
}

#[test]
fn durations_are_saved_to_the_nanosecond() {
    let mut new = New::start();
    new.update(Duration::new(1, 1));
    let loaded = reload::<New>(&new).unwrap();
    assert_eq!(loaded.cooldown_left(NewState::Dash), Duration::new(1, 999_999_999));
    assert_eq!(loaded.time_in(NewState::Walk), Some(Duration::from_nanos(1)));
}

#[test]
fn in_a_save_that_lacks_them_the_cooldown_is_over_and_the_time_is_zero() {
    let mut old = Old::start();
    old.update(Duration::from_secs(2));
    let loaded = reload::<New>(&old).unwrap();
    assert_eq!(loaded.cooldown_left(NewState::Dash), Duration::ZERO);
    assert_eq!(loaded.time_in(NewState::Walk), Some(Duration::ZERO));
    assert_eq!(loaded.time_left(NewState::Walk), Some(Duration::from_secs(8)));
}

#[test]
fn one_that_the_chart_has_lost_is_dropped() {
    state_machine! {
        #[derive(Serialize, Deserialize)]
        machine Untimed {
            state Dash { cooldown 2s; after 1s => Walk; }
            state Walk { after 9s => Dash; }
        }
    }
    state_machine! {
        #[derive(Serialize, Deserialize)]
        #[fsm(timed)]
        machine Uncooled {
            state Dash { after 1s => Walk; }
            state Walk { after 9s => Dash; }
        }
    }

    let mut new = New::start();
    new.update(Duration::from_secs(2));
    assert_eq!(reload::<Untimed>(&new).unwrap().cooldown_left(UntimedState::Dash), Duration::from_secs(1));
    assert_eq!(changes(&read::<Untimed>(&new)), ["`Walk` drops the clock `time in`"]);
    assert_eq!(reload::<Uncooled>(&new).unwrap().time_in(UncooledState::Walk), Some(Duration::from_secs(1)));
    assert_eq!(changes(&read::<Uncooled>(&new)), ["the machine drops the clock `cooldown of /Dash`"]);
}

#[test]
fn a_cooldown_is_cut_to_its_new_time_and_a_timer_outlasts_a_change_of_its_branches() {
    state_machine! {
        #[derive(Serialize, Deserialize)]
        machine Patched {
            clock: ticks;
            state Slam { cooldown 6; after 2 => Think; }
            #[fsm(timed)]
            state Think {
                after 10 => best { 1 => stay, 2 => Slam };
                after 50 => match 0 { 0 => Think, _ => stay };
                every 60 => random(0.5) { 1 => Slam };
            }
        }
    }

    let mut boss = Boss::start();
    boss.update(5);
    let patched = reload::<Patched>(&boss).unwrap();
    assert_eq!((patched.cooldown_left(PatchedState::Slam), patched.time_left(PatchedState::Think)), (6, Some(7)));
}

#[test]
fn loading_runs_no_initial_match() {
    state_machine! {
        #[derive(Serialize, Deserialize)]
        machine Spawn {
            context side: u8;
            initial match *side { 0 => Left, side => Right(side) };
            final Left;
            final Right(side: u8);
        }
    }

    let loaded = reload::<Spawn>(&Spawn::start(&mut 4)).unwrap();
    assert_eq!(loaded.as_right().unwrap().side, 4);
}
