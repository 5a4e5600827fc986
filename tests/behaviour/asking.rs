//! `self.is`, `self.time_in` and `self.cooldown_left`, timed states, and defaults that read data.

use std::cell::RefCell;
use std::time::Duration;

use fsm_runtime::{Outcome, state_machine};

/// Whether `Old` and `New` are active, their times, and what is left of their cooldowns.
type View = ([bool; 2], [u32; 2], [u32; 2]);

#[derive(Default)]
struct Notes(RefCell<Vec<(&'static str, View)>>);

impl Notes {
    fn add(&self, code: &'static str, view: View) -> u32 {
        self.0.borrow_mut().push((code, view));
        9
    }

    /// The pieces of code that have run since the last call, grouped by what they saw.
    fn take(&self) -> Vec<(String, View)> {
        let notes = self.0.take();
        let groups = notes.chunk_by(|one, next| one.1 == next.1);
        groups.map(|group| (Vec::from_iter(group.iter().map(|note| note.0)).join(" "), group[0].1)).collect()
    }
}

macro_rules! watched {
    ($view:tt) => {
        state_machine! {
            machine Watched {
                context notes: Notes;
                clock: ticks;
                inputs { Go, Roll, Cover, Back, Note(u32) }
                ignore Note(_);
                initial New;

                state Old {
                    update(_dt) { notes.add("update", $view) }
                    exit { notes.add("exit", $view) }
                    pause { notes.add("pause", $view) }
                    resume { notes.add("resume", $view) }
                    cooldown notes.add("cooldown", $view);
                    force on Go if notes.add("guard", $view) > 0 => match notes.add("match", $view) {
                        _ if notes.add("arm", $view) > 0 => New(given: notes.add("value", $view))
                            do { notes.add("do", $view) } raise Note(notes.add("raise", $view)),
                        _ => stay,
                    };
                    on Roll => random(notes.add("roll", $view) as f32) { notes.add("weight", $view) as f32 => stay };
                    on Cover => push Veil;
                }
                state New(given: u32 = 0, default: u32 = notes.add("default", $view)) {
                    enter { notes.add("enter", $view) } raise Note(notes.add("raised", $view));
                    lock notes.add("time", $view);
                    after notes.add("time", $view) => Old;
                    cooldown 20;
                    initial match notes.add("initial", $view) { 0 => Rare, _ => Usual };
                    state Usual;
                    state Rare;
                }
                overlay Veil { enter { notes.add("veil", $view) } on Back => pop; }
            }
        }
    };
}

watched!((
    [self.is(Old), self.is(New)],
    [self.time_in(Old), self.time_in(New)],
    [self.cooldown_left(Old), self.cooldown_left(New)]
));

/// A machine that has been in `Old` for 3 ticks.
fn watched() -> (Watched, Notes) {
    let mut notes = Notes::default();
    let mut machine = Watched::start(&mut notes);
    machine.update(12, &mut notes);
    (machine, Notes::default())
}

const FOUND: View = ([true, false], [3, 0], [0, 17]);

#[test]
fn a_rule_sees_what_it_found_and_entry_code_what_it_leaves() {
    let (mut machine, mut notes) = watched();
    machine.handle(WatchedInput::Go, &mut notes);
    let left = ([false, true], [0, 0], [9, 0]);
    let expected =
        [("guard match arm exit cooldown do value raise", FOUND), ("default enter raised time time initial", left)];
    assert_eq!(notes.take(), expected.map(|(code, view)| (code.into(), view)));
}

#[test]
fn weights_rolls_can_and_stop_see_the_machine_as_it_is() {
    let (mut machine, mut notes) = watched();
    assert!(machine.can(&WatchedInput::Go, &notes));
    machine.handle(WatchedInput::Roll, &mut notes);
    machine.stop(&mut notes);
    assert_eq!(notes.take(), [("guard weight roll exit cooldown".into(), FOUND)]);
}

#[test]
fn start_sees_the_states_that_it_enters() {
    let mut notes = Notes::default();
    Watched::start(&mut notes);
    assert_eq!(notes.take(), [("default enter raised time time initial".into(), ([false, true], [0; 2], [0; 2]))]);
}

#[test]
fn a_paused_state_is_not_active_and_keeps_its_time() {
    let (mut machine, mut notes) = watched();
    machine.handle(WatchedInput::Cover, &mut notes);
    assert_eq!(notes.take(), [("pause".into(), FOUND), ("veil".into(), ([false; 2], [3, 0], [0, 17]))]);
    machine.update(5, &mut notes);
    machine.handle(WatchedInput::Back, &mut notes);
    assert_eq!(notes.take(), [("resume".into(), ([true, false], [3, 0], [0, 12]))]);
}

#[test]
fn an_update_hook_sees_its_whole_slice_counted() {
    let (mut machine, mut notes) = watched();
    machine.update(4, &mut notes);
    assert_eq!(notes.take(), [("update".into(), ([true, false], [7, 0], [0, 13]))]);
}

#[test]
fn an_outer_update_hook_sees_the_time_of_inner_and_later_states_counted() {
    state_machine! {
        machine Clocks {
            context seen: Vec<u32>;
            clock: ticks;
            update(_dt) { seen.push(self.time_in(Late)) }
            region Early { update(_dt) { seen.push(self.time_in(Late)) } }
            region Late;
        }
    }

    let seen = &mut vec![];
    Clocks::start(seen).update(4, seen);
    assert_eq!(*seen, [4, 4]);
}

#[test]
fn a_later_region_finds_what_an_earlier_one_left() {
    state_machine! {
        #[fsm(allow(dead_end))]
        machine Pair {
            context seen: Vec<bool>;
            inputs { Go }
            region Left { state L1 { on Go => L2; } state L2 { enter { seen.push(self.is(L2 & R1)) } } }
            region Right {
                state R1 { on Go if self.is(L1) => R2 do { seen.push(self.is(!L1 & (L2 | R2) & R1)) } }
                state R2;
            }
        }
    }

    let seen = &mut vec![];
    Pair::start(seen).handle(PairInput::Go, seen);
    assert_eq!(*seen, [true, true]);
}

#[test]
fn an_enter_hook_sees_the_children_and_regions_that_are_entered_after_it() {
    state_machine! {
        machine Guard {
            context seen: Vec<[bool; 2]>;
            inputs { Next, Leave, Return, Afresh }
            state Duty {
                enter { seen.push([self.is(South), self.is(Alert)]) }
                on Leave => Away;
                region Route { state North { on Next => South; } state South; }
                region Mind { state Calm { on Next => Alert; } state Alert; }
            }
            state Away { on Return => deep history Duty; on Afresh => Alert; }
        }
    }

    use GuardInput::*;
    let seen = &mut vec![];
    let mut guard = Guard::start(seen);
    for input in [Next, Leave, Return, Leave, Afresh] {
        guard.handle(input, seen);
    }
    assert_eq!(*seen, [[false, false], [true, true], [false, true]]);
}

#[test]
fn a_state_that_restarts_has_its_old_time_on_exit_and_none_on_entry() {
    state_machine! {
        machine Lap {
            context seen: Vec<Duration>;
            state Running {
                enter { seen.push(self.time_in(Running) + self.cooldown_left(Running)) }
                exit { seen.push(self.time_in(Running)) }
                cooldown 1s;
                after 30ms => Running;
            }
        }
    }

    let seen = &mut vec![];
    Lap::start(seen).update(Duration::from_millis(40), seen);
    assert_eq!(*seen, [0, 30, 0].map(Duration::from_millis));
}

#[test]
fn a_part_asks_about_its_own_states_in_each_use() {
    state_machine! {
        part Charge(power: u32 = 0) {
            state Holding { on Release if self.is(Charge) => Loosed do { charge.power = self.time_in(Holding) } }
            state Loosed { on Release => Holding; }
        }
    }
    state_machine! {
        machine Hands<const BONUS: u32> {
            clock: ticks;
            inputs { Release }
            region Left: Charge;
            region Right: Charge(power: BONUS + u32::from(self.is(Left::Holding))) { initial Loosed; }
        }
    }

    let mut hands = Hands::<10>::start();
    let powers = [4, 7].map(|dt| {
        hands.update(dt);
        hands.handle(HandsInput::Release);
        [hands.as_left().unwrap().power, hands.as_right().unwrap().power]
    });
    assert_eq!(powers, [[4, 11], [4, 7]]);
}

#[test]
fn closures_and_macros_can_ask_and_a_method_has_a_self_of_its_own() {
    state_machine! {
        machine Asker {
            context text: String;
            clock: ticks;
            final Only {
                enter {
                    struct Own(u8);
                    impl Own {
                        fn is(&self, n: u8) -> bool { self.0 == n }
                        fn is_one(&self) -> bool { self.is(1) }
                    }
                    let later = |n| self.time_in(Only) + n;
                    *text = format!("{} {} {}", self.is(Only), later(2), Own(1).is_one());
                }
            }
        }
    }

    let text = &mut String::new();
    Asker::start(text);
    assert_eq!(text, "true 2 true");
}

state_machine! {
    machine Knight {
        clock: ticks;
        inputs { Step, Open, Back, Sleep }
        #[fsm(timed)]
        state Awake {
            stack 2;
            on Open => push Menu;
            on Sleep => Asleep;
            state Standing { on Step => Walking; }
            state Walking;
            overlay Menu { on Back => pop; }
        }
        state Asleep { on Sleep => history Awake; }
    }
}

/// The times of `Awake`, `Standing`, `Walking`, `Menu` and `Asleep`, with one tick before each input and at the end.
fn times(inputs: impl IntoIterator<Item = KnightInput>) -> Vec<Option<u32>> {
    let mut knight = Knight::start();
    for input in inputs {
        knight.update(1);
        assert_eq!(knight.handle(input), Outcome::Changed);
    }
    knight.update(1);
    KnightStateId::ALL.iter().map(|state| knight.time_in(*state)).collect()
}

#[test]
fn timed_covers_its_state_and_those_inside_while_they_are_there() {
    use KnightInput::*;
    assert_eq!(times([Step]), [Some(2), None, Some(1), None, None]);
    assert_eq!(times([Step, Sleep]), [None; 5]);
    assert_eq!(times([Step, Sleep, Sleep]), [Some(1), None, Some(1), None, None]);
}

#[test]
fn paused_time_is_left_out_and_the_topmost_copy_counts() {
    use KnightInput::*;
    assert_eq!(times([Open, Open]), [Some(3), Some(1), None, Some(1), None]);
    assert_eq!(times([Open, Open, Back]), [Some(4), Some(1), None, Some(2), None]);
    assert_eq!(times([Open, Open, Back, Back]), [Some(5), Some(2), None, None, None]);
}

#[test]
fn the_time_saturates_and_restart_clears_it() {
    let mut knight = Knight::start();
    knight.update(u32::MAX - 1);
    knight.update(5);
    assert_eq!(knight.time_in(KnightState::Standing), Some(u32::MAX));
    knight.restart();
    assert_eq!(knight.time_in(KnightState::Standing), Some(0));
}

#[test]
fn timed_on_the_machine_covers_every_state_to_the_nanosecond() {
    state_machine! {
        #[fsm(timed)]
        machine Lamp {
            region Bulb { state Off { after 1s => On; } state On { after 5s => Off; } }
            region Stand;
        }
    }

    let mut lamp = Lamp::start();
    lamp.update(Duration::new(1, 7));
    assert_eq!(lamp.time_in(LampBulbState::On), Some(Duration::from_nanos(7)));
    assert_eq!(lamp.time_in(LampStateId::Stand), Some(Duration::new(1, 7)));
}

#[test]
fn a_default_reads_the_states_around_it_after_their_enter_hooks() {
    state_machine! {
        machine Boss(name: String, health: u32) {
            inputs { Heal, Rage }
            on Heal => Alive(health: 50);
            state Alive(health: u32 = boss.health) {
                enter { alive.health += 1 }
                on Rage => Phase do { alive.health = 7 }
                state Phase(title: String = format!("{} {}", boss.name, alive.health));
            }
        }
    }

    let mut boss = Boss::start_with(BossData { name: "Ogre".into(), health: 20 });
    assert_eq!(boss.as_phase().unwrap().title, "Ogre 21");
    boss.handle(BossInput::Heal);
    assert_eq!(boss.as_phase().unwrap().title, "Ogre 51");
    boss.handle(BossInput::Rage);
    assert_eq!(boss.as_phase().unwrap().title, "Ogre 7");
}

#[test]
fn in_a_default_a_name_means_the_data_only_before_a_field() {
    fn level() -> u32 {
        100
    }
    state_machine! {
        machine Level(number: u32 = 3) {
            final Playing(called: u32 = level(), both: u32 = level() + level.number);
        }
    }

    let machine = Level::start();
    assert_eq!(machine.as_playing().map(|playing| (playing.called, playing.both)), Some((100, 103)));
}
