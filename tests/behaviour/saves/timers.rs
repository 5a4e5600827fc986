//! What becomes of a save after its timers, locks and cooldowns have changed.

use super::{assert_refused, changes, read, reload};

#[test]
fn a_tuned_timer_keeps_what_is_left_up_to_its_new_time() {
    version!(Old { state A { after 100 => B; } state B; });
    version!(Longer { state A { after 100000 if true => B; } state B; });
    version!(Shorter { state A { after 10 => B; } state B; });
    let mut old = Old::start();
    old.update(30);
    assert_eq!(reload::<Longer>(&old).unwrap().time_left(LongerState::A), Some(70));
    assert_eq!(reload::<Shorter>(&old).unwrap().time_left(ShorterState::A), Some(10));
    assert_eq!(reload::<Old>(&Longer::start()).unwrap().time_left(OldState::A), Some(100));
}

#[test]
fn a_timers_values_are_no_part_of_its_label() {
    version!(Old { state A { after 5 => B(n: 1); } state B(n: u8); });
    version!(New { state A { after 5 => B(n: 2); } state B(n: u8); });
    assert_eq!(reload::<New>(&Old::start()).unwrap().time_left(NewState::A), Some(5));
}

version!(Shipped { state A { every 9 => C; after 5 => B; } state B; state C; });

fn shipped() -> Shipped {
    let mut old = Shipped::start();
    old.update(2);
    old
}

#[test]
fn timers_reordered() {
    version!(New { state A { after 5 => B; every 9 => C; } state B; state C; });
    assert_eq!(reload::<New>(&shipped()).unwrap().time_left(NewState::A), Some(3));
}

#[test]
fn an_added_timer_or_lock_starts_now() {
    version!(New { state A { lock 2; every 9 => C; after 5 => B; after 1 do {} on Go => C; } state B; state C; });
    let mut new = reload::<New>(&shipped()).unwrap();
    assert_eq!((new.time_left(NewState::A), new.can(&NewInput::Go)), (Some(1), false));
    new.update(2);
    assert_eq!((new.time_left(NewState::A), new.can(&NewInput::Go)), (Some(1), true));
    assert_eq!(changes(&read::<New>(&shipped())), ["`A` gains the clock `lock`", "`A` gains the clock `after 1`"]);
}

#[test]
fn a_removed_timer_or_lock_is_dropped() {
    version!(Locked { state A { lock 8; on Go => A; } });
    version!(New { state A { every 9 => C; on Go => A; } state C; });
    assert_eq!(reload::<New>(&shipped()).unwrap().time_left(NewState::A), Some(7));
    assert_eq!(changes(&read::<New>(&shipped())), ["`A` drops the clock `after 5 => B`"]);
    assert!(reload::<New>(&Locked::start()).unwrap().can(&NewInput::Go));
}

#[test]
fn a_retargeted_timer_keeps_its_time_if_it_is_the_only_one_of_its_kind() {
    version!(One { state A { every 9 => C; after 5 => C; } state C; });
    version!(Two { state A { after 5 => C; after 6 => D; } state C; state D; });
    version!(OtherKind { state A { every 9 => C; every 5 => B; } state B; state C; });
    assert_eq!(reload::<One>(&shipped()).unwrap().time_left(OneState::A), Some(3));
    assert_eq!(changes(&read::<One>(&shipped())), [""; 0]);
    assert_eq!(reload::<Two>(&shipped()).unwrap().time_left(TwoState::A), Some(5));
    assert_eq!(reload::<OtherKind>(&shipped()).unwrap().time_left(OtherKindState::A), Some(5));
}

#[test]
fn a_spent_timer_that_now_leaves_its_state_starts_anew() {
    version!(Old { state A { after 5 do {} } });
    version!(New { state A { after 5 => B; } state B; });
    version!(Guarded { state A { after 5 if true => B; } state B; });
    let mut old = Old::start();
    old.update(6);
    assert_eq!(reload::<Guarded>(&old).unwrap().time_left(GuardedState::A), Some(5));
    assert_eq!(reload::<New>(&old).unwrap().time_left(NewState::A), Some(5));
}

#[test]
fn a_cooldown_follows_its_renamed_state() {
    version!(Old { state Slam { cooldown 20; on Go => Idle; } state Idle; });
    version!(Told { #[fsm(was = "Slam")] state Smash { cooldown 20; } state Idle; });
    version!(Untold { state Smash { cooldown 20; } state Idle; });
    let mut old = Old::start();
    old.handle(OldInput::Go);
    assert_eq!(reload::<Told>(&old).unwrap().cooldown_left(ToldState::Smash), 20);
    assert_eq!(reload::<Untold>(&old).unwrap().cooldown_left(UntoldState::Smash), 0);
}

#[test]
fn another_clock_is_refused() {
    fsm_runtime::state_machine! { #[derive(serde::Serialize, serde::Deserialize)] machine New { final A; } }
    assert_refused(reload::<New>(&shipped()), "another clock");
}
