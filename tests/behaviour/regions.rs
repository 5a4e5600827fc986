//! One input, several regions.

use fsm_runtime::{Outcome, state_machine};

type Log = Vec<&'static str>;

#[test]
fn every_region_chooses_before_any_rule_fires() {
    state_machine! {
        machine Duel {
            context shots: u32;
            inputs { Draw }
            region West {
                state Waiting { on Draw => Fired do { *shots += 1 } }
                final Fired;
            }
            region East {
                state Watching {
                    on Draw in Fired => Late;
                    on Draw in Waiting if *shots == 0 => Level;
                }
                #[fsm(allow(unreachable))]
                final Late;
                final Level;
            }
        }
    }

    let mut shots = 0;
    let mut duel = Duel::start(&mut shots);
    duel.handle(DuelInput::Draw, &mut shots);
    assert_eq!((duel.west_state(), duel.east_state(), shots), (DuelWestState::Fired, DuelEastState::Level, 1));
}

#[test]
fn rules_fire_whole_in_the_order_of_their_regions_however_deep_they_stand() {
    state_machine! {
        #[fsm(allow(dead_end))]
        machine Choir {
            context log: Log;
            inputs { Sing }
            region High {
                on Sing => Loud do { log.push("do High") }
                state Soft { exit { log.push("-Soft") } }
                state Loud { enter { log.push("+Loud") } }
            }
            region Low {
                state Silent { exit { log.push("-Silent") } on Sing => Humming do { log.push("do Low") } }
                final Humming { enter { log.push("+Humming") } }
            }
        }
    }

    let mut log = Log::new();
    Choir::start(&mut log).handle(ChoirInput::Sing, &mut log);
    assert_eq!(log, ["-Soft", "do High", "+Loud", "-Silent", "do Low", "+Humming"]);
}

state_machine! {
    machine Ship {
        context log: Log;
        inputs { FirstLeaves, BothLeave, SecondLeaves, NoteThenLeave, Restart }
        state Afloat {
            region Bow {
                state Calm {
                    on FirstLeaves | BothLeave => Sunk do { log.push("bow") }
                    on SecondLeaves => Rough do { log.push("bow") }
                    on NoteThenLeave do { log.push("bow") }
                    on Restart => Afloat do { log.push("bow") }
                }
                state Rough;
            }
            region Stern {
                on FirstLeaves | Restart do { log.push("stern") }
                on BothLeave | SecondLeaves | NoteThenLeave => Beached do { log.push("stern") }
            }
        }
        final Sunk;
        final Beached;
    }
}

fn ship_after(input: ShipInput) -> (ShipState, Log) {
    let mut log = Log::new();
    let mut ship = Ship::start(&mut log);
    ship.handle(input, &mut log);
    (ship.state(), log)
}

#[test]
fn a_rule_is_dropped_if_an_earlier_one_exited_its_state() {
    assert_eq!(ship_after(ShipInput::FirstLeaves), (ShipState::Sunk, vec!["bow"]));
    assert_eq!(ship_after(ShipInput::BothLeave), (ShipState::Sunk, vec!["bow"]));
}

#[test]
fn a_rule_is_dropped_even_if_its_state_was_entered_again() {
    assert_eq!(ship_after(ShipInput::Restart), (ShipState::Afloat, vec!["bow"]));
}

#[test]
fn a_rule_is_dropped_if_an_earlier_one_exited_a_state_that_it_would_exit() {
    assert_eq!(ship_after(ShipInput::SecondLeaves), (ShipState::Afloat, vec!["bow"]));
}

#[test]
fn a_rule_without_a_target_drops_no_other() {
    assert_eq!(ship_after(ShipInput::NoteThenLeave), (ShipState::Beached, vec!["bow", "stern"]));
}

state_machine! {
    machine Office {
        context log: Log;
        inputs { Call(u32) }
        on Call(_) do { log.push("office") }
        force on Call(7) do { log.push("forced office") }

        region Front {
            on Call(1 | 5) do { log.push("front") }
            ignore Call(3 | 8);
            force on Call(6 | 7) do { log.push("forced front") }
        }
        region Back {
            on Call(2 | 8) do { log.push("back") }
            defer Call(4);
            force on Call(5 | 6) do { log.push("forced back") }
        }
    }
}

fn call(number: u32) -> (Outcome, Log) {
    let mut log = Log::new();
    let outcome = Office::start(&mut log).handle(OfficeInput::Call(number), &mut log);
    (outcome, log)
}

#[test]
fn a_choice_in_any_region_hides_the_parallel_states_rules() {
    assert_eq!(call(0), (Outcome::Handled, vec!["office"]));
    assert_eq!(call(1), (Outcome::Handled, vec!["front"]));
    assert_eq!(call(2), (Outcome::Handled, vec!["back"]));
    assert_eq!(call(3), (Outcome::Ignored, vec![]));
    assert_eq!(call(4), (Outcome::Deferred, vec![]));
}

#[test]
fn ignore_hides_nothing_in_another_region() {
    assert_eq!(call(8), (Outcome::Handled, vec!["back"]));
}

#[test]
fn force_is_tried_in_every_region_and_ends_the_choosing_in_all() {
    assert_eq!(call(5), (Outcome::Handled, vec!["forced back"]));
    assert_eq!(call(6), (Outcome::Handled, vec!["forced front", "forced back"]));
    assert_eq!(call(7), (Outcome::Handled, vec!["forced office"]));
}

#[test]
fn a_rule_enters_states_in_several_regions_in_the_order_of_the_regions() {
    state_machine! {
        #[fsm(allow(dead_end))]
        machine Robot {
            context log: Log;
            inputs { Ambush, Relax }
            state Off { on Ambush => Aiming & Running; }
            state On {
                on Relax => Lowered & Standing;
                region Legs {
                    state Standing { enter { log.push("Standing") } }
                    state Running { enter { log.push("Running") } }
                }
                region Head { state Looking { enter { log.push("Looking") } } }
                region Arms {
                    state Lowered { enter { log.push("Lowered") } }
                    state Aiming { enter { log.push("Aiming") } }
                }
            }
        }
    }

    let mut log = Log::new();
    let mut robot = Robot::start(&mut log);
    robot.handle(RobotInput::Ambush, &mut log);
    assert_eq!(std::mem::take(&mut log), ["Running", "Looking", "Aiming"]);
    robot.handle(RobotInput::Relax, &mut log);
    assert_eq!(log, ["Standing", "Lowered"]);
}

state_machine! {
    machine Launch {
        context cleared: bool;
        inputs { Fuel, Board, Nudge }
        state Preparing {
            on done if *cleared => Flying;
            ignore Nudge;
            region Tanks { state Dry { on Fuel => Full; } final Full; }
            region Crew { state Outside { on Board => Seated; } final Seated; }
        }
        final Flying;
    }
}

#[test]
fn on_done_waits_for_every_region() {
    for [first, second] in [[LaunchInput::Fuel, LaunchInput::Board], [LaunchInput::Board, LaunchInput::Fuel]] {
        let mut launch = Launch::start(&mut true);
        launch.handle(first, &mut true);
        assert_eq!(launch.state(), LaunchState::Preparing);
        launch.handle(second, &mut true);
        assert_eq!((launch.state(), launch.is_finished()), (LaunchState::Flying, true));
    }
}

#[test]
fn on_done_holds_for_as_long_as_its_state_is_done() {
    let mut launch = Launch::start(&mut false);
    launch.handle(LaunchInput::Fuel, &mut false);
    launch.handle(LaunchInput::Board, &mut false);
    assert_eq!(launch.state(), LaunchState::Preparing);
    assert_eq!(launch.handle(LaunchInput::Nudge, &mut true), Outcome::Changed);
    assert_eq!(launch.state(), LaunchState::Flying);
}

#[test]
fn a_region_that_holds_nothing_is_never_done() {
    state_machine! {
        machine Errand {
            inputs { Deliver }
            region Parcel { state Carried { on Deliver => Delivered; } final Delivered; }
            region Weather;
        }
    }

    let mut errand = Errand::start();
    errand.handle(ErrandInput::Deliver);
    assert_eq!((errand.parcel_state(), errand.is_finished()), (ErrandParcelState::Delivered, false));
}
