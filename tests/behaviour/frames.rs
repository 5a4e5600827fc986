//! The short cuts of `handle` and `update`, each at the edge where the runtime's loops must take over.

use std::time::Duration;

use fsm_runtime::{Outcome, state_machine};

#[test]
fn a_change_in_another_region_frees_a_kept_input_that_waits_for_it() {
    state_machine! {
        #[fsm(allow(dead_end))]
        machine Archer {
            inputs { Shoot, Load, Wave }
            region Body {
                state Aiming { on Shoot in Loaded => Shot; defer Shoot; }
                state Shot;
            }
            region Bow { state Empty { on Load => Loaded; } state Loaded; }
            region Hand { state Low { on Wave => High; } state High; }
        }
    }
    let mut archer = Archer::start();
    assert_eq!(archer.handle(ArcherInput::Shoot), Outcome::Deferred);
    archer.handle(ArcherInput::Wave);
    assert_eq!(archer.body_state(), ArcherBodyState::Aiming);
    archer.handle(ArcherInput::Load);
    assert_eq!(archer.body_state(), ArcherBodyState::Shot);
}

#[test]
fn a_lock_that_holds_no_kept_input_back_still_cuts_the_frame() {
    state_machine! {
        machine Boxer {
            context slices: Vec<u32>;
            clock: ticks;
            inputs { Punch, Hurt }
            state Punching {
                update(dt) { slices.push(dt) }
                lock 3;
                on Hurt => Ready;
                defer Punch;
            }
            state Ready { on Punch => Punching; }
        }
    }
    for (dt, expected) in [(2, &[2][..]), (3, &[3]), (5, &[3, 2])] {
        let slices = &mut Vec::new();
        let mut boxer = Boxer::start(slices);
        boxer.handle(BoxerInput::Punch, slices);
        boxer.update(dt, slices);
        assert_eq!(slices, expected);
    }
}

#[test]
fn a_timer_that_ends_with_the_frame_fires_one_that_it_uncovers() {
    state_machine! {
        #[fsm(allow(dead_end))]
        machine Bomb {
            clock: ticks;
            state Ticking { after 2 => push Flash; after 2 => Gone; }
            overlay Flash { after 1 => pop; }
            state Gone;
        }
    }
    let mut bomb = Bomb::start();
    bomb.update(2);
    assert_eq!(bomb.state(), BombState::Flash);
    assert_eq!(bomb.update(1), Outcome::Changed);
    assert_eq!(bomb.state(), BombState::Gone);
}

#[test]
fn a_static_in_an_action_is_one_whether_the_input_was_kept_or_not() {
    use std::sync::atomic::{AtomicU32, Ordering};
    state_machine! {
        machine Gun {
            context shots: u32;
            inputs { Fire }
            state Ready {
                on Fire => Cooling do {
                    static SHOTS: AtomicU32 = AtomicU32::new(0);
                    *shots = SHOTS.fetch_add(1, Ordering::Relaxed) + 1;
                }
            }
            state Cooling { defer Fire; after 1s => Ready; }
        }
    }
    let shots = &mut 0;
    let mut gun = Gun::start(shots);
    gun.handle(GunInput::Fire, shots);
    gun.handle(GunInput::Fire, shots);
    gun.update(Duration::from_secs(1), shots);
    assert_eq!(*shots, 2);
}

#[test]
#[cfg_attr(feature = "inspect", ignore = "a recorded machine is larger")]
fn a_character_with_every_kind_of_clock_is_forty_bytes() {
    state_machine! {
        #[fsm(allow(dead_end))]
        machine Hero {
            inputs { Jump, Down, Up, Fire, Equip }
            region Body {
                state OnGround {
                    on Jump => Jumping;
                    on Fire in Armed => push Firing;
                    state Standing { on Down => Ducking; }
                    state Ducking(charge: Duration = Duration::ZERO) { lock 100ms; on Up => Standing; defer Up; }
                    overlay Firing { ignore Fire; defer Up; after 200ms => pop; }
                }
                state Jumping(speed: f32 = 1.0, height: f32 = 0.0) { defer Jump for 150ms; on update => Standing; }
            }
            region Equipment { state Unarmed { on Equip => Armed; } state Armed; }
        }
    }
    assert!(size_of::<Hero>() <= 40, "{} bytes", size_of::<Hero>());
}
