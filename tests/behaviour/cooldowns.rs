//! What a `cooldown` stops, when it runs, and where it cuts an update.

use std::time::Duration;

use fsm_runtime::{Outcome, state_machine};

state_machine! {
    machine Ninja {
        clock: ticks;
        inputs { Dash, Glide, Panic, Recall, Leave, Home, Default, Fallback, Die }
        on Die => Dead;
        on Home => Idle;
        state Idle {
            on Dash => Dashing;
            on Glide => Gliding;
            force on Panic => Dashing;
            on Recall => history Dashing;
            on Default => Moves;
            on Leave => history Moves;
            on Fallback => history Moves else Dashing;
        }
        state Moves {
            state Dashing {
                cooldown 10;
                on Dash => Dashing;
                state Bursting;
                state Gliding;
            }
        }
        final Dead;
    }
}

/// A ninja whose dash ended 4 ticks ago.
fn cooling_ninja() -> Ninja {
    let mut ninja = Ninja::start();
    ninja.handle(NinjaInput::Dash);
    ninja.handle(NinjaInput::Home);
    ninja.update(4);
    ninja
}

#[test]
fn it_runs_from_the_exit_for_exactly_its_time() {
    let mut ninja = Ninja::start();
    assert_eq!(ninja.cooldown_left(NinjaStateId::Dashing), 0);
    ninja.handle(NinjaInput::Dash);
    ninja.update(3);
    assert_eq!(ninja.cooldown_left(NinjaStateId::Dashing), 0);
    ninja.handle(NinjaInput::Home);
    ninja.update(9);
    assert_eq!((ninja.cooldown_left(NinjaStateId::Dashing), ninja.can(&NinjaInput::Dash)), (1, false));
    ninja.update(1);
    assert_eq!((ninja.cooldown_left(NinjaStateId::Dashing), ninja.can(&NinjaInput::Dash)), (0, true));
}

#[test]
fn a_state_without_one_has_none_left() {
    let ninja = cooling_ninja();
    assert_eq!([NinjaState::Idle, NinjaState::Gliding].map(|state| ninja.cooldown_left(state)), [0, 0]);
}

#[test]
fn it_stops_a_rule_that_names_its_state_one_inside_or_its_history() {
    for input in [NinjaInput::Dash, NinjaInput::Glide, NinjaInput::Recall] {
        assert_eq!(cooling_ninja().handle(input), Outcome::Blocked);
    }
}

#[test]
fn force_and_entries_that_do_not_name_the_state_pass_and_end_it() {
    for input in [NinjaInput::Panic, NinjaInput::Default, NinjaInput::Leave, NinjaInput::Fallback] {
        let mut ninja = cooling_ninja();
        ninja.handle(input);
        assert_eq!((ninja.state(), ninja.cooldown_left(NinjaStateId::Dashing)), (NinjaState::Bursting, 0));
    }
}

#[test]
fn an_active_state_can_restart_itself() {
    let mut ninja = Ninja::start();
    for _ in 0..3 {
        assert_eq!((ninja.handle(NinjaInput::Dash), ninja.cooldown_left(NinjaStateId::Dashing)), (Outcome::Changed, 0));
    }
}

#[test]
fn restart_ends_it_and_starts_none() {
    let mut ninja = cooling_ninja();
    ninja.restart();
    assert_eq!(ninja.handle(NinjaInput::Dash), Outcome::Changed);
    ninja.restart();
    assert_eq!(ninja.cooldown_left(NinjaStateId::Dashing), 0);
}

#[test]
fn it_stands_still_in_a_finished_machine() {
    let mut ninja = cooling_ninja();
    ninja.handle(NinjaInput::Die);
    ninja.update(3);
    assert_eq!(ninja.cooldown_left(NinjaStateId::Dashing), 6);
}

#[test]
fn its_time_is_evaluated_after_the_exit_hook_and_before_the_action() {
    state_machine! {
        machine Gun {
            context heat: u64;
            inputs { Fire, Cease, Cooled(u64) }
            on Cooled(_) do {}
            state Idle { on Fire => Firing; }
            state Firing(shots: u64 = 1) {
                exit { firing.shots += 1 } raise Cooled({ *heat += 10; *heat });
                cooldown Duration::from_millis(firing.shots + *heat);
                on Cease => Idle do { *heat += 100 }
            }
        }
    }

    let heat = &mut 0;
    let mut gun = Gun::start(heat);
    gun.handle(GunInput::Fire, heat);
    gun.handle(GunInput::Cease, heat);
    assert_eq!(gun.cooldown_left(GunState::Firing), Duration::from_millis(12));
    gun.update(Duration::from_nanos(1), heat);
    assert_eq!(gun.cooldown_left(GunState::Firing), Duration::from_nanos(11_999_999));

    gun.update(Duration::MAX, heat);
    gun.handle(GunInput::Fire, heat);
    gun.stop(heat);
    assert_eq!(*heat, 120);
}

state_machine! {
    machine Mage {
        clock: ticks;
        inputs { Cast, Rest, Stun, Menu, Back, Quit }
        state Playing {
            stack 2;
            on Menu => push Paused;
            on Stun => push Stunned;
            on Quit => Title;
            state Idle { on Cast => Casting; }
            state Casting { cooldown 10; on Rest => Idle; }
            overlay Stunned { cooldown 20; on Back => pop; }
        }
        state Title { on Back => Playing; }
        overlay Paused { on Back => pop; on Quit => Title; }
    }
}

fn mage_after(inputs: impl IntoIterator<Item = MageInput>, ticks: u32) -> Mage {
    let mut mage = Mage::start();
    for input in inputs {
        assert_eq!(mage.handle(input), Outcome::Changed);
    }
    mage.update(ticks);
    mage
}

#[test]
fn it_stands_still_only_while_a_state_around_it_is_paused() {
    use MageInput::*;
    let left = |interruption| mage_after([Cast, Rest, interruption], 3).cooldown_left(MageState::Casting);
    assert_eq!([Menu, Stun, Quit].map(left), [10, 7, 7]);
}

#[test]
fn a_pause_does_not_start_it_and_unwinding_does() {
    use MageInput::*;
    assert_eq!(mage_after([Cast, Stun], 3).cooldown_left(MageState::Casting), 0);
    assert_eq!(mage_after([Cast, Stun, Quit], 3).cooldown_left(MageState::Casting), 7);
    assert_eq!(mage_after([Cast, Menu, Quit], 3).cooldown_left(MageState::Casting), 7);
}

#[test]
fn the_copies_of_an_overlay_share_one_which_stops_a_push_and_no_pop() {
    use MageInput::*;
    let mut mage = mage_after([Stun, Stun, Back], 3);
    assert_eq!((mage.state(), mage.cooldown_left(MageState::Stunned)), (MageState::Stunned, 17));
    assert_eq!(mage.handle(Stun), Outcome::Blocked);
    mage.handle(Back);
    assert_eq!((mage.state(), mage.cooldown_left(MageState::Stunned)), (MageState::Idle, 20));
}

#[test]
fn it_runs_while_the_state_around_it_has_a_paused_copy_and_an_active_one() {
    state_machine! {
        machine Menus {
            clock: ticks;
            inputs { Open, Next }
            stack 2;
            on Open => push Menu;
            state Playing;
            overlay Menu { state Intro { cooldown 10; on Next => List; } state List; }
        }
    }

    let mut menus = Menus::start();
    for input in [MenusInput::Open, MenusInput::Open, MenusInput::Next] {
        menus.handle(input);
    }
    menus.update(3);
    assert_eq!(menus.cooldown_left(MenusState::Intro), 7);
}

/// Declares a machine that dashes for 2 ticks and then waits, with these items, for a cooldown of 5.
macro_rules! waiter {
    ($name:ident { $($items:tt)* }) => {
        state_machine! {
            #[derive(Debug, Clone, PartialEq)]
            #[fsm(allow(warnings))]
            machine $name {
                context slices: Vec<u32>;
                clock: ticks;
                #[derive(Debug, Clone, PartialEq)]
                inputs { Go, Other }
                update(dt) { slices.push(dt) }
                state Dash { cooldown 5; after 2 => Wait; }
                state Wait { $($items)* }
                state Bored;
            }
        }
    };
}

/// The slices of the first 6 ticks of waiting, and the state after them.
fn six_ticks<M>(input: Option<M::Input>) -> (Vec<u32>, String)
where
    M: fsm_runtime::Start<Vec<u32>> + fsm_runtime::Drive<Vec<u32>> + fsm_runtime::Machine<Time = u32>,
{
    let mut slices = vec![];
    let mut machine = M::start(&mut slices);
    machine.update(2, &mut slices);
    if let Some(input) = input {
        assert_eq!(machine.handle(input, &mut slices), Outcome::Deferred);
    }
    slices.clear();
    machine.update(6, &mut slices);
    (slices, machine.active().last().unwrap().to_string())
}

#[test]
fn its_end_cuts_a_slice_for_a_rule_that_waits() {
    waiter!(Always { always => Dash; });
    waiter!(After { after 1 => Dash; });
    waiter!(Done { final Over; on done => Dash; });
    waiter!(Weighed { after 1 => best { 1 => Dash }; });
    assert_eq!(six_ticks::<Always>(None), (vec![5, 1], "Dash".into()));
    assert_eq!(six_ticks::<After>(None), (vec![1, 4, 1], "Dash".into()));
    assert_eq!(six_ticks::<Done>(None), (vec![5, 1], "Dash".into()));
    assert_eq!(six_ticks::<Weighed>(None), (vec![1, 4, 1], "Dash".into()));
}

#[test]
fn its_end_cuts_a_slice_while_any_input_is_kept() {
    waiter!(Kept { on Go => Dash; defer Go; defer Other; });
    assert_eq!(six_ticks::<Kept>(Some(KeptInput::Go)), (vec![5, 1], "Dash".into()));
    assert_eq!(six_ticks::<Kept>(Some(KeptInput::Other)), (vec![5, 1], "Wait".into()));
    assert_eq!(six_ticks::<Kept>(None), (vec![6], "Wait".into()));
}

#[test]
fn its_end_cuts_no_slice_for_on_update_or_every() {
    waiter!(Polled { on update => Dash; });
    waiter!(Beating { every 4 => Dash; });
    assert_eq!(six_ticks::<Polled>(None), (vec![6], "Dash".into()));
    assert_eq!(six_ticks::<Beating>(None), (vec![4, 2], "Wait".into()));
}

#[test]
fn at_its_end_the_machine_settles_before_the_timers_fire() {
    waiter!(Tied { after 5 => Bored; always => Dash; });
    assert_eq!(six_ticks::<Tied>(None), (vec![5, 1], "Dash".into()));
}

#[test]
fn two_updates_end_where_one_long_one_does() {
    waiter!(Always { after 5 => Bored; always => Dash; });
    waiter!(After { after 1 => Dash; });
    for (first, second) in (0..16).flat_map(|first| (0..16).map(move |second| (first, second))) {
        let slices = &mut vec![];
        let (mut split, mut whole) =
            ((Always::start(slices), After::start(slices)), (Always::start(slices), After::start(slices)));
        for dt in [first, second] {
            split.0.update(dt, slices);
            split.1.update(dt, slices);
        }
        whole.0.update(first + second, slices);
        whole.1.update(first + second, slices);
        assert_eq!(split, whole, "{first} + {second}");
    }
}

#[test]
fn a_rule_with_two_targets_waits_for_both() {
    state_machine! {
        machine Pair {
            clock: ticks;
            inputs { Both }
            on Both => Slash & Shout;
            region Arm { state Slash { cooldown 3; after 1 => Low; } state Low; }
            region Voice { state Shout { cooldown 6; after 1 => Mute; } state Mute; }
        }
    }

    let mut pair = Pair::start();
    let can_after = [1, 3, 2, 1].map(|dt| {
        pair.update(dt);
        pair.can(&PairInput::Both)
    });
    assert_eq!(can_after, [false, false, false, true]);
}

#[test]
fn each_use_of_a_part_has_its_own_and_the_user_can_replace_it() {
    state_machine! {
        part Swing(const REST: u32) {
            cooldown REST;
            state Strike { cooldown 1; after 1 => Over; }
            final Over;
        }
    }
    state_machine! {
        machine Boss<const SLOW: u32> {
            clock: ticks;
            state Slam: Swing(REST: SLOW) { on done => Sweep; }
            state Sweep: Swing(REST: 99) { cooldown 4; in Strike { cooldown 3; } on done => Tired; }
            final Tired;
        }
    }

    use BossStateId::*;
    let mut boss = Boss::<8>::start();
    boss.update(2);
    assert_eq!([Slam, SlamStrike, Sweep, SweepStrike].map(|state| boss.cooldown_left(state)), [7, 0, 4, 3]);
}
