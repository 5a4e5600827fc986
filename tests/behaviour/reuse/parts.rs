//! What a part means in the state that uses it.

use core::time::Duration;

use fsm_runtime::{Outcome, batch, state_machine};
use serde::{Deserialize, Serialize};

type Log = Vec<String>;

state_machine! {
    part Layer(const NAME: &str, count: u8 = 1) {
        context log;
        enter { log.push(format!("enter {NAME}")) }
        update(_) { log.push(format!("update {NAME}")) }
        pause { log.push(format!("pause {NAME}")) }
        resume { log.push(format!("resume {NAME}")) }
        exit { log.push(format!("exit {NAME} {}", layer.count)) }
        on Go do { layer.count += 1 }
    }
}

#[test]
fn a_parts_hooks_run_inside_the_users() {
    state_machine! {
        machine M {
            context notes: Log;
            clock: ticks;
            inputs { Go, Menu }
            state Play(own: u8 = 5): Layer(NAME: "part", count: notes.len() as u8 + 3) {
                enter { notes.push(format!("enter {} {}", play.own, play.count)) }
                update(_) { notes.push("update".into()) }
                pause { notes.push("pause".into()) }
                resume { notes.push("resume".into()) }
                exit { notes.push("exit".into()) }
                on Menu => push Paused;
            }
            overlay Paused { on Menu => pop; }
        }
    }
    let log = &mut Log::new();
    let mut machine = M::start(log);
    machine.update(1, log);
    [MInput::Go, MInput::Menu, MInput::Menu].into_iter().for_each(|input| _ = machine.handle(input, log));
    machine.stop(log);
    let expected =
        "enter 5 3, enter part, update, update part, pause part, pause, resume, resume part, exit part 4, exit";
    assert_eq!(log.join(", "), expected);
}

state_machine! {
    part Steps(const STEP: Duration = 100ms) {
        initial Two;
        lock 1s;
        state One { on Go => Two; }
        state Two(laps: u8 = 0) { on Go => One; after STEP => End; }
        final End;
    }
}

#[test]
fn the_users_items_win() {
    state_machine! {
        machine M {
            inputs { Go, Leave }
            region Plain { state A: Steps { on Leave => B; } final B; }
            region Varied {
                state C: Steps(STEP: 2s) {
                    initial One;
                    lock 10ms;
                    on Leave => D;
                    in Two { on Go if two.laps == 0 do { two.laps += 1 } on Go => Extra; }
                    state Extra { on Go => End; }
                }
                final D;
            }
        }
    }
    let mut machine = M::start();
    let states = |machine: &M| (machine.plain_state(), machine.varied_state());
    assert_eq!(states(&machine), (MPlainState::ATwo, MVariedState::COne));
    machine.handle(MInput::Go);
    machine.handle(MInput::Go);
    assert_eq!(
        (states(&machine), machine.as_c_two().map(|two| two.laps)),
        ((MPlainState::ATwo, MVariedState::CTwo), Some(1))
    );
    machine.update(Duration::from_millis(100));
    machine.handle(MInput::Go);
    assert_eq!(states(&machine), (MPlainState::AEnd, MVariedState::Extra));
    machine.handle(MInput::Leave);
    assert_eq!(states(&machine), (MPlainState::AEnd, MVariedState::D));
}

state_machine! {
    part Dialog(page: u8) {
        on Back => pop;
        on Again => Dialog(page: dialog.page + 1);
        state Text { on Go => Choice; }
        state Choice { on Go => Text raise Back; }
    }
}

state_machine! {
    part Sides {
        region Left { state Up { on Go => Down; } final Down; }
        region Right { state Up { on Go in Left::Down => Down; } final Down; }
        assert never Right::Down & Left::Up;
    }
}

#[test]
fn a_part_fills_an_overlay_a_region_or_a_parallel_state() {
    state_machine! {
        machine M {
            inputs { Go, Back, Again, Talk }
            region Main {
                state Both: Sides { on Talk => push Shop(page: 1); on done => Over; }
                overlay Shop: Dialog;
                final Over;
            }
            region Count: Layerless;
        }
    }
    state_machine! { part Layerless { state Even { on Talk => Odd; } state Odd { on Talk => Even; } } }
    let mut machine = M::start();
    [MInput::Go, MInput::Talk, MInput::Go, MInput::Again].into_iter().for_each(|input| _ = machine.handle(input));
    assert_eq!((machine.main_state(), machine.as_shop().map(|shop| shop.page)), (MMainState::ShopText, Some(2)));
    assert_eq!(machine.count_state(), MCountState::CountOdd);
    [MInput::Go, MInput::Go].into_iter().for_each(|input| _ = machine.handle(input));
    assert_eq!(machine.both_left_state(), Some(MBothLeftState::BothLeftDown));
    assert_eq!(machine.both_right_state(), Some(MBothRightState::BothRightUp));
    machine.handle(MInput::Go);
    assert_eq!(machine.main_state(), MMainState::Over);
}

state_machine! {
    part Combo(const FIRST: Duration, hits: u8 = 0) {
        state Jab: Steps(STEP: FIRST) { on done => Hook do { combo.hits += 1 } }
        state Hook: Steps { in One { defer Go for 50ms; } on done => Combo(hits: combo.hits + 1); }
    }
}

state_machine! {
    #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
    #[fsm(typestate)]
    machine Boxer {
        context log: Log;
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        inputs { Go, Bell }
        trace(event) { log.push(event.to_string()) }
        state Corner { on Bell => Round; }
        state Round: Combo(FIRST: 30ms) {
            force on Bell => Corner;
            in Jab::Two { exit { log.push(format!("laps {} hits {}", two.laps, round.hits)) } }
        }
    }
}

state_machine! {
    #[fsm(allow(dead_rule))]
    machine Pasted {
        inputs { Go, Bell }
        state Corner { on Bell => Round; }
        state Round(hits: u8 = 0) {
            force on Bell => Corner;
            state Jab {
                initial Two;
                lock 1s;
                on done => Hook;
                state One { on Go => Two; }
                state Two(laps: u8 = 0) { on Go => One; after 30ms => End; }
                final End;
            }
            state Hook {
                initial Two;
                lock 1s;
                on done => Round;
                state One { defer Go for 50ms; }
                state Two(laps: u8 = 0) { on Go => One; after 100ms => End; }
                final End;
            }
        }
    }
}

#[test]
fn parts_inside_parts_lose_no_time_and_take_no_room() {
    let log = &mut Log::new();
    let mut boxer = Boxer::start(log);
    boxer.handle(BoxerInput::Bell, log);
    boxer.update(Duration::from_millis(30 + 100 + 29), log);
    assert_eq!((boxer.state(), boxer.as_round().map(|round| round.hits)), (BoxerState::RoundJabTwo, Some(2)));
    assert_eq!(boxer.time_left(BoxerStateId::RoundJabTwo), Some(Duration::from_millis(1)));
    assert!(log.contains(&"laps 0 hits 0".to_owned()), "{log:?}");
    assert_eq!(size_of::<Boxer>(), size_of::<Pasted>());
}

#[test]
fn all_that_a_machine_has_knows_its_parts() {
    let log = &mut Log::new();
    let mut boxers = [Boxer::start(log), Boxer::start(log)];
    boxers[0].handle(BoxerInput::Bell, log);
    batch::update_shared(&mut boxers, Duration::from_millis(40), log);
    let [boxer, _] = &mut boxers;
    assert!(log.iter().any(|line| line.contains("RoundHookTwo")), "{log:?}");
    assert!(boxer.can(&BoxerInput::Go, log));
    assert_eq!(boxer.in_round_hook_two().map(|two| two.go(log)), Some(Outcome::Changed));
    assert_eq!(boxer.handle(BoxerInput::Go, log), Outcome::Deferred);
    assert_eq!(serde_json::from_str::<Boxer>(&serde_json::to_string(boxer).unwrap()).unwrap(), *boxer);
    assert!(Boxer::CHART.mermaid().to_string().contains("RoundHookOne"));
}

#[test]
fn the_states_of_a_machines_own_part_keep_their_names() {
    state_machine! { part Rounds(laps: u8 = 0) { state Walk { on Go => Look; } state Look { on Go => Walk do { rounds.laps += 1 } } } }
    state_machine! { machine Slime: Rounds(laps: 4) { inputs { Go } } }
    state_machine! {
        machine Bat: Rounds {
            inputs { Go, Scare }
            in Look { on Scare => Flee; }
            state Flee { state Look { on Go => Walk; } }
        }
    }
    let (mut slime, mut bat) = (Slime::start(), Bat::start());
    [SlimeInput::Go, SlimeInput::Go].into_iter().for_each(|input| _ = slime.handle(input));
    assert_eq!((slime.state(), slime.data().laps), (SlimeState::Walk, 5));
    bat.handle(BatInput::Go);
    assert_eq!(bat.state(), BatState::Look);
    bat.handle(BatInput::Scare);
    assert_eq!(bat.state(), BatState::FleeLook);
}

#[test]
fn a_bare_name_is_the_charts_own_before_it_is_a_parts() {
    state_machine! {
        #[fsm(allow(warnings))]
        machine M {
            inputs { Go, Own, Its }
            state Two: Steps { force on Own => One; force on Its => End; }
            state One;
        }
    }
    let after = |input| {
        let mut machine = M::start();
        assert_eq!(machine.state(), MState::TwoTwo);
        machine.handle(input);
        machine.state()
    };
    assert_eq!(
        [after(MInput::Own), after(MInput::Its), after(MInput::Go)],
        [MState::One, MState::TwoEnd, MState::TwoOne]
    );
}

state_machine! {
    part Volley(shots: u8) {
        initial Loaded;
        on Again => Volley;
        state Loaded(shell: u8) { on Fire => Spent; }
        state Spent;
    }
}
state_machine! { part Bookmark { on Back => history Bookmark; } }

#[test]
fn a_part_may_leave_values_and_states_to_its_users() {
    state_machine! {
        #[fsm(allow(warnings))]
        machine Gun {
            inputs { Again, Back, Fire }
            region Barrel { state Busy: Volley(shots: 3) { initial Spent; } }
            region Log { state Book: Bookmark { state One { on Fire => Two; } state Two; } }
        }
    }
    let mut gun = Gun::start();
    for input in [GunInput::Fire, GunInput::Again, GunInput::Back] {
        gun.handle(input);
    }
    assert_eq!((gun.as_busy().map(|busy| busy.shots), gun.log_state()), (Some(3), GunLogState::Two));
}
