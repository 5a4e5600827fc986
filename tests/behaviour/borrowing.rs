//! What the code of a pick or an `if let` may borrow, and for how long.

use std::sync::Mutex;

use fsm_runtime::{Outcome, state_machine};

#[derive(Default)]
struct Desk {
    inbox: Mutex<Option<String>>,
    log: Vec<String>,
}

#[test]
fn a_lock_taken_by_a_match_is_free_again_before_any_hook() {
    state_machine! {
        machine Reader {
            context desk: Desk;
            inputs { Check }
            state Waiting {
                exit {
                    let is_free = desk.inbox.try_lock().is_ok();
                    desk.log.push(format!("free: {is_free}"));
                }
                on Check => match desk.inbox.lock().unwrap().take() {
                    Some(mut letter) if let Some(at) = letter.find('!') => Reading(letter: { letter.truncate(at); letter }),
                    Some(_) | None => stay,
                };
            }
            final Reading(letter: String);
        }
    }
    let desk = &mut Desk::default();
    let mut reader = Reader::start(desk);
    assert_eq!(reader.handle(ReaderInput::Check, desk), Outcome::Handled);
    desk.inbox = Mutex::new(Some("run! now".into()));
    reader.handle(ReaderInput::Check, desk);
    assert_eq!(reader.as_reading().unwrap().letter, "run");
    assert_eq!(desk.log, ["free: true"]);
}

#[test]
fn an_arm_may_borrow_from_a_temporary() {
    state_machine! {
        machine Greeter {
            context name: String;
            inputs { Greet }
            state Silent { on Greet => match name.to_lowercase().as_str() { "" => stay, other => Said(word: other.into()) }; }
            final Said(word: String);
        }
    }
    let name = &mut "ADA".to_owned();
    let mut greeter = Greeter::start(name);
    greeter.handle(GreeterInput::Greet, name);
    assert_eq!(greeter.as_said().unwrap().word, "ada");
}

#[test]
fn a_guards_names_may_borrow_from_one_payload_while_another_moves() {
    state_machine! {
        machine Console {
            context desk: Desk;
            inputs { Say(String, String), Shout { text: String, times: u8 } }
            state Open(last: String = String::new()) {
                on Say(who, text) if let Some(command) = text.strip_prefix('/') => Open(last: who) do { desk.log.push(command.into()) }
                on Shout { text, times: times @ 1.. } if open.last != String::new() && let Some(rest) = text.get(times.into()..) do {
                    desk.log.push(rest.into())
                }
            }
        }
    }
    let desk = &mut Desk::default();
    let mut console = Console::start(desk);
    assert_eq!(console.handle(ConsoleInput::Say("Ada".into(), "hello".into()), desk), Outcome::Blocked);
    console.handle(ConsoleInput::Say("Ada".into(), "/fly".into()), desk);
    console.handle(ConsoleInput::Shout { text: "halt".into(), times: 2 }, desk);
    assert_eq!(console.as_open().unwrap().last, "Ada");
    assert_eq!(desk.log, ["fly", "lt"]);
}

#[test]
fn a_let_may_follow_generic_arguments() {
    state_machine! {
        machine Lamp {
            context level: Option<u8>;
            inputs { Flip }
            state Off { on Flip if *level > None::<u8> && let Some(glow) = *level => On(glow); }
            final On(glow: u8);
        }
    }
    let mut lamp = Lamp::start(&mut None);
    lamp.handle(LampInput::Flip, &mut Some(4));
    assert_eq!(lamp.as_on().unwrap().glow, 4);
}

#[test]
fn a_default_keeps_its_own_function_and_variable_of_a_states_name() {
    struct Foe {
        health: u32,
    }
    fn boss() -> u32 {
        100
    }
    state_machine! {
        machine Fight {
            state Boss(health: u32 = 7) {
                final Roar(volume: u32 = boss() + [Foe { health: 1 }].iter().map(|boss| boss.health).sum::<u32>());
            }
        }
    }
    assert_eq!(Fight::start().as_roar().unwrap().volume, 101);
}

#[test]
fn code_can_ask_how_long_the_machine_has_run() {
    state_machine! {
        machine Race {
            clock: ticks;
            state Warming { after 3 => Running; }
            state Running { after 4 => Over(time: self.time_in(Race)); }
            final Over(time: u32);
        }
    }
    let mut race = Race::start();
    race.update(20);
    assert_eq!(race.as_over().unwrap().time, 7);
}

#[test]
fn a_macro_may_mean_anything_by_a_states_name() {
    state_machine! {
        machine Notes {
            context desk: Desk;
            state Blank {
                enter { desk.log.push(stringify!(foe.health).into()) }
                always => Foe;
            }
            final Foe(health: u32 = 7);
        }
    }
    let desk = &mut Desk::default();
    assert_eq!(Notes::start(desk).as_foe().unwrap().health, 7);
    assert_eq!(desk.log, ["foe.health"]);
}
