//! The data of states and of the machine, and the order in which a chart's code runs.

use std::mem;
use std::rc::Rc;

use fsm_runtime::{Outcome, state_machine};

#[derive(Default)]
struct Notes(Vec<&'static str>);

impl Notes {
    fn note(&mut self, note: &'static str) -> u32 {
        self.0.push(note);
        1
    }
}

#[test]
fn code_runs_in_the_order_of_the_design() {
    state_machine! {
        machine Order {
            context notes: Notes;
            clock: ticks;
            inputs { Go, Next(u32) }
            state Old {
                exit { notes.note("exit Old"); }
                state OldChild {
                    exit { notes.note("exit OldChild"); }
                    on Go => NewChild(given: notes.note("value")) do { notes.note("do"); } raise Next(notes.note("raise"));
                }
            }
            state New(outer: u32 = notes.note("default New")) {
                enter { notes.note("enter New"); }
                after notes.note("time New") => Old;
                state NewChild(given: u32, inner: u32 = notes.note("default NewChild")) {
                    enter { notes.note("enter NewChild"); }
                    on Next(_) do { notes.note("raised"); }
                }
            }
        }
    }

    let mut notes = Notes::default();
    Order::start(&mut notes).handle(OrderInput::Go, &mut notes);
    assert_eq!(
        notes.0.join(", "),
        "exit OldChild, exit Old, do, value, raise, default New, enter New, time New, default NewChild, enter NewChild, raised"
    );
}

#[test]
fn values_reach_ancestors_descendants_and_regions() {
    state_machine! {
        machine Trip {
            inputs { Go }
            state Home(bag: Option<String> = Some("map".into())) {
                on Go => Road(bag: mem::take(&mut home.bag), fuel: 5, lane: 2, id: 9) & Loud(volume: 3);
            }
            state Away(bag: Option<String>, id: u8 = 0) {
                on Go => Home(bag: away.bag.take());
                region Car(fuel: u8) { state Road(id: u8) { state Lane(lane: u8); } }
                region Radio { state Loud(volume: u8); }
            }
        }
    }

    let mut trip = Trip::start();
    trip.handle(TripInput::Go);
    assert_eq!(trip.as_away().map(|away| (away.bag.as_deref(), away.id)), Some((Some("map"), 0)));
    assert_eq!((trip.as_car().unwrap().fuel, trip.as_road().unwrap().id), (5, 9));
    assert_eq!((trip.as_lane().unwrap().lane, trip.as_loud().unwrap().volume), (2, 3));
    assert!(trip.as_home().is_none());
}

#[test]
fn a_default_that_a_value_replaces_does_not_run() {
    state_machine! {
        machine Once {
            context notes: Notes;
            inputs { Go }
            state A(n: u32 = notes.note("default")) { exit { a.n += 1 } on Go => A(n: a.n * 10) do { a.n += 1 } }
        }
    }

    let mut notes = Notes::default();
    let mut once = Once::start(&mut notes);
    once.handle(OnceInput::Go, &mut notes);
    assert_eq!((once.as_a().unwrap().n, notes.0), (30, vec!["default"]));
}

#[test]
fn the_machines_own_data_outlasts_a_restart() {
    state_machine! {
        #[fsm(allow(dead_end))]
        machine Npc(name: String, visits: u8 = 0) {
            context said: Vec<String>;
            inputs { Go }
            enter { npc.visits += 1 }
            exit;
            state Inn(beers: u8 = 0) { state Bar(stool: u8 = 4) { enter; on Go if inn.beers < npc.visits do { inn.beers += 1 } } }
        }
    }
    impl NpcHooks for Vec<String> {
        fn exit_npc(&mut self, npc: &mut NpcData) {
            self.push(format!("bye {}", npc.name));
        }

        fn enter_bar(&mut self, npc: &mut NpcData, inn: &mut NpcInn, bar: &mut NpcBar) {
            self.push(format!("{} {} {}", npc.visits, inn.beers, bar.stool));
        }
    }

    let mut said = Vec::new();
    let mut npc = Npc::start_with(NpcData { name: "Ann".into(), visits: 5 }, &mut said);
    npc.handle(NpcInput::Go, &mut said);
    npc.data_mut().name.push('a');
    npc.restart(&mut said);
    assert_eq!(npc.data().visits, 7);
    assert_eq!(said, ["6 0 4", "bye Anna", "7 0 4"]);
}

#[test]
fn return_leaves_only_its_own_block() {
    state_machine! {
        machine Early {
            context notes: Notes;
            clock: ticks;
            inputs { Go }
            update(dt) { if dt > 0 { return; } notes.note("skipped"); }
            state A {
                exit { if notes.note("exit") > 0 { return; } notes.note("skipped"); }
                on Go => B do { if notes.note("do") > 0 { return; } notes.note("skipped"); }
            }
            state B {
                enter { if notes.note("enter") > 0 { return; } notes.note("skipped"); }
                state C { enter { notes.note("inner"); } update(_dt) { notes.note("update"); } after 9 => A; }
            }
        }
    }

    let mut notes = Notes::default();
    let mut early = Early::start(&mut notes);
    assert_eq!(early.handle(EarlyInput::Go, &mut notes), Outcome::Changed);
    early.update(1, &mut notes);
    assert_eq!(notes.0, ["exit", "do", "enter", "inner", "update"]);
}

#[test]
fn data_lives_exactly_while_its_state_is_active_or_paused() {
    state_machine! {
        machine Holder {
            context token: Rc<()>;
            inputs { Cover, Uncover, Leave, Keep(Rc<()>) }
            state Outer(held: Rc<()> = token.clone()) {
                stack 2;
                on Cover => push Lid;
                on Leave => Bare;
                defer Keep(_);
                state Inner(held: Rc<()> = token.clone());
                overlay Lid(held: Rc<()> = token.clone()) { on Uncover => pop; }
            }
            state Bare { on Leave => Outer; }
        }
    }
    use HolderInput::*;

    let mut token = Rc::new(());
    let mut holder = Holder::start(&mut token);
    let mut alive = |input: fn(Rc<()>) -> HolderInput| {
        holder.handle(input(token.clone()), &mut token);
        Rc::strong_count(&token) - 1
    };
    assert_eq!([alive(|_| Cover), alive(|_| Cover), alive(|_| Cover), alive(|_| Uncover)], [3, 4, 4, 3]);
    assert_eq!([alive(Keep), alive(Keep), alive(|_| Leave), alive(|_| Leave), alive(Keep)], [4, 4, 0, 2, 3]);
    holder.restart(&mut token);
    assert_eq!(Rc::strong_count(&token), 3);
    drop(holder);
    assert_eq!(Rc::strong_count(&token), 1);
}

#[test]
fn derives_reach_the_data_by_path_and_under_cfg_attr() {
    state_machine! {
        #[derive(std::fmt::Debug, ::core::clone::Clone)]
        #[cfg_attr(test, derive(PartialEq), cfg_attr(test, derive(serde::Serialize)))]
        #[cfg_attr(not(test), derive(Copy, Eq, serde::Deserialize))]
        machine Derived {
            /// Repeats one derive of the machine's, and adds its own.
            #[derive(Clone, Default, PartialOrd)]
            final A(#[serde(rename = "words")] text: String = "a".into(), size: f32 = 1.0);
        }
    }

    let derived = Derived::start();
    assert_eq!(derived.clone(), derived);
    assert!(DerivedA::default() < *derived.as_a().unwrap());
    assert_eq!(serde_json::to_string(derived.as_a().unwrap()).unwrap(), r#"{"words":"a","size":1.0}"#);
}
