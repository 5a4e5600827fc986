//! Worked cases for timers, locks and kept inputs.

use std::time::Duration;

use fsm_runtime::{Outcome, state_machine};

#[test]
fn literals_are_exact() {
    state_machine! {
        machine Units {
            state A { after 1.5s => B; }
            state B { after 250us => C; }
            state C { after 0.1ms => D; }
            state D { after 4.294_967_297s => A; }
        }
    }

    let mut units = Units::start();
    for nanos in [1_500_000_000, 250_000, 100_000, 4_294_967_297] {
        assert_eq!(units.time_left(units.state()), Some(Duration::from_nanos(nanos)));
        assert_eq!(units.update(Duration::from_nanos(nanos)), Outcome::Changed);
    }
}

#[test]
fn each_hook_gets_the_time_that_its_state_was_active() {
    state_machine! {
        machine Swing {
            context slices: Vec<(char, u32)>;
            clock: ticks;
            state Up { update(dt) { slices.push(('u', dt)) } after 3 => Down; }
            state Down { update(dt) { slices.push(('d', dt)) } after 2 => Up; }
        }
    }

    let mut slices = Vec::new();
    let mut swing = Swing::start(&mut slices);
    for dt in [6, 2, 0] {
        swing.update(dt, &mut slices);
    }
    assert_eq!(slices, [('u', 3), ('d', 2), ('u', 1), ('u', 2), ('d', 0)]);
}

#[test]
fn states_that_poll_each_other_take_one_step_an_update() {
    state_machine! { machine Flip { clock: ticks; state A { on update => B; } state B { on update => A; } } }
    let mut flip = Flip::start();
    let states = [0, 100, 1].map(|dt| (flip.update(dt), flip.state()).1);
    assert_eq!(states, [FlipState::B, FlipState::A, FlipState::B]);
}

#[test]
fn after_waits_for_its_guard_and_every_skips_the_beat() {
    state_machine! {
        machine Pot(hot: bool = false, stirs: u8 = 0) {
            clock: ticks;
            state Cooking { every 4 if pot.hot do { pot.stirs += 1 } after 5 if pot.hot => Served; }
            final Served;
        }
    }

    let mut pot = Pot::start();
    assert_eq!((pot.update(9), pot.time_left(PotState::Cooking)), (Outcome::Ignored, Some(0)));
    pot.data_mut().hot = true;
    assert_eq!((pot.update(1), pot.data().stirs), (Outcome::Changed, 0));
}

state_machine! {
    machine Fighter {
        clock: ticks;
        inputs { Punch, Block, Stun }
        force on Stun => Idle;
        state Idle { on Punch => Punching; on Block => Blocking; }
        state Punching { lock 4; on Block => Blocking; defer Block for 3; defer Punch for 2; after 10 => Idle; }
        state Blocking { after 5 => Idle; }
    }
}

fn punching_for(ticks: u32) -> Fighter {
    let mut fighter = Fighter::start();
    fighter.handle(FighterInput::Punch);
    fighter.update(ticks);
    fighter
}

#[test]
fn a_lock_ends_on_time_and_yields_to_force() {
    assert!(!punching_for(3).can(&FighterInput::Block));
    assert!(punching_for(4).can(&FighterInput::Block));
    assert_eq!(punching_for(0).handle(FighterInput::Stun), Outcome::Changed);
}

#[test]
fn a_kept_input_fires_when_the_lock_ends_inside_a_long_frame() {
    let mut fighter = punching_for(1);
    assert_eq!(fighter.handle(FighterInput::Block), Outcome::Deferred);
    fighter.update(5);
    assert_eq!(fighter.time_left(FighterState::Blocking), Some(3));
}

#[test]
fn a_kept_input_lasts_exactly_its_time() {
    for (pressed_at, state) in [(7, FighterState::Idle), (8, FighterState::Punching)] {
        let mut fighter = punching_for(pressed_at);
        fighter.handle(FighterInput::Punch);
        fighter.update(4);
        assert_eq!(fighter.state(), state);
    }
}

#[test]
fn no_time_passes_in_a_finished_machine() {
    state_machine! {
        #[fsm(timed)]
        machine Fuse { clock: ticks; state Lit { after 3 => Out; } final Out; }
    }
    let mut fuse = Fuse::start();
    fuse.update(5);
    fuse.update(8);
    assert_eq!(fuse.time_in(FuseState::Out), Some(0));
}
