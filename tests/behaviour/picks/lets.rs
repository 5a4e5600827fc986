//! Guards with `let`.

use std::cell::Cell;

use fsm_runtime::{Outcome, state_machine};

#[derive(Default)]
struct Radar {
    contact: Option<&'static str>,
    looks: Cell<u32>,
}

impl Radar {
    fn seeing(contact: &'static str) -> Self {
        Self { contact: Some(contact), ..Self::default() }
    }

    fn look(&self) -> Option<String> {
        self.looks.set(self.looks.get() + 1);
        self.contact.map(String::from)
    }
}

state_machine! {
    machine Turret {
        context radar: Radar;
        clock: ticks;
        inputs { Scan(usize), Lose }
        state Idle {
            lock 1;
            on Scan(least) if least > 0 && let Some(mut name) = radar.look() && name.len() >= least
                && let Some(first) = name.chars().next() => Aim(name) do { name.push(first) }
        }
        state Aim(name: String) { cooldown 5; on Lose => Idle; }
    }
}

fn ready_turret(radar: &mut Radar) -> Turret {
    let mut turret = Turret::start(radar);
    turret.update(1, radar);
    turret
}

#[test]
fn the_bindings_reach_the_action_and_the_values_from_one_evaluation() {
    let radar = &mut Radar::seeing("bat");
    let mut turret = ready_turret(radar);
    turret.handle(TurretInput::Scan(3), radar);
    assert_eq!((turret.as_aim().unwrap().name.as_str(), radar.looks.get()), ("batb", 1));
}

#[test]
fn a_chain_stops_at_its_first_failure() {
    for (contact, least, looks) in [(Some("bat"), 0, 0), (None, 1, 1), (Some("bat"), 4, 1)] {
        let radar = &mut Radar { contact, ..Radar::default() };
        assert_eq!(ready_turret(radar).handle(TurretInput::Scan(least), radar), Outcome::Blocked);
        assert_eq!(radar.looks.get(), looks);
    }
}

#[test]
fn can_evaluates_it() {
    let radar = &mut Radar::seeing("bat");
    let turret = ready_turret(radar);
    assert_eq!([3, 4].map(|least| turret.can(&TurretInput::Scan(least), radar)), [true, false]);
    assert_eq!(radar.looks.get(), 2);
}

#[test]
fn it_is_not_evaluated_for_a_rule_that_a_lock_or_a_cooldown_stops() {
    let radar = &mut Radar::seeing("bat");
    let mut turret = Turret::start(radar);
    assert_eq!((turret.handle(TurretInput::Scan(1), radar), radar.looks.get()), (Outcome::Blocked, 0));
    turret.update(1, radar);
    turret.handle(TurretInput::Scan(1), radar);
    turret.handle(TurretInput::Lose, radar);
    turret.update(1, radar);
    assert_eq!((turret.handle(TurretInput::Scan(1), radar), radar.looks.get()), (Outcome::Blocked, 1));
}

#[test]
fn it_is_not_evaluated_for_a_push_onto_a_full_stack() {
    state_machine! {
        machine Alerts {
            context radar: Radar;
            inputs { Scan }
            stack 1;
            on Scan if let Some(name) = radar.look() => push Alert(name);
            state Quiet;
            overlay Alert(name: String);
        }
    }

    let radar = &mut Radar::seeing("bat");
    let mut alerts = Alerts::start(radar);
    assert_eq!([(); 2].map(|()| alerts.handle(AlertsInput::Scan, radar)), [Outcome::Changed, Outcome::Blocked]);
    assert_eq!((alerts.as_alert().unwrap().name.as_str(), radar.looks.get()), ("bat", 1));
}

#[test]
fn a_rule_keeps_what_it_bound_while_an_earlier_region_fires() {
    state_machine! {
        machine Crew {
            context radar: Radar;
            inputs { Scan }
            region Jammer { on Scan do { radar.contact = None } }
            region Gunner {
                state Idle { on Scan if let Some(name) = radar.look() => Aim(name); }
                final Aim(name: String);
            }
        }
    }

    let radar = &mut Radar::seeing("bat");
    let mut crew = Crew::start(radar);
    crew.handle(CrewInput::Scan, radar);
    assert_eq!((crew.as_aim().unwrap().name.as_str(), radar.contact, radar.looks.get()), ("bat", None, 1));
}

#[test]
fn every_trigger_takes_one() {
    state_machine! {
        machine Relay(heard: String = String::new()) {
            context radar: Radar;
            clock: ticks;
            state A { always if let Some(name) = radar.look() => B do { relay.heard += &name } }
            state B { on update if let Some(name) = radar.look() => C do { relay.heard += &name } }
            state C {
                every 2 if let Some(name) = radar.look() do { relay.heard += &name }
                after 3 if let Some(name) = radar.look() => End do { relay.heard += &name }
                on done if let Some(name) = radar.look() => D do { relay.heard += &name }
                state Busy;
                final End;
            }
            final D;
        }
    }

    let mut relay = Relay::start(&mut Radar::seeing("a"));
    relay.update(1, &mut Radar::seeing("b"));
    relay.update(2, &mut Radar::seeing("c"));
    let radar = &mut Radar::seeing("d");
    relay.update(1, radar);
    assert_eq!((relay.data().heard.as_str(), relay.state(), radar.looks.get()), ("abcdd", RelayState::D, 2));
}

#[test]
fn ignore_and_defer_take_one() {
    state_machine! {
        machine Gate {
            inputs { Knock(Option<u8>) }
            state Shut {
                ignore Knock(times) if let Some(0) = times;
                defer Knock(times) if let Some(n) = times && n < 3;
                on Knock(_) => Open;
            }
            final Open;
        }
    }

    let outcomes = [Some(0), Some(2), Some(3), None].map(|times| Gate::start().handle(GateInput::Knock(times)));
    assert_eq!(outcomes, [Outcome::Ignored, Outcome::Deferred, Outcome::Changed, Outcome::Changed]);
}

#[test]
fn its_bindings_reach_the_branches_and_can_hide_those_of_the_input() {
    state_machine! {
        machine Till {
            inputs { Type(String), Weigh(String) }
            state Idle {
                on Type(entry) if let Ok(entry) = entry.parse::<u8>() => match entry % 2 {
                    0 => Paid(sum: entry),
                    odd => Paid(sum: entry + odd),
                };
                on Weigh(entry) if let Ok(sum) = entry.parse::<u8>() => best {
                    f32::from(sum) => Paid(sum),
                    5 if let Some(sum) = sum.checked_sub(1) => Paid(sum),
                };
            }
            final Paid(sum: u8);
        }
    }

    let paid = |input| {
        let mut till = Till::start();
        till.handle(input);
        till.as_paid().map(|paid| paid.sum)
    };
    assert_eq!(["4", "7", "x"].map(|entry| paid(TillInput::Type(entry.into()))), [Some(4), Some(8), None]);
    assert_eq!(["9", "3", "0"].map(|entry| paid(TillInput::Weigh(entry.into()))), [Some(9), Some(2), None]);
}

#[test]
fn a_binding_that_only_the_guard_reads_can_borrow() {
    state_machine! {
        machine Door {
            context password: Option<String>;
            inputs { Push }
            state Shut { on Push if let Some(word) = &password && word == "please" => Open do { *password = None } }
            final Open;
        }
    }

    let password = &mut Some("please".to_owned());
    assert_eq!(Door::start(password).handle(DoorInput::Push, password), Outcome::Changed);
    assert_eq!(Door::start(password).handle(DoorInput::Push, password), Outcome::Blocked);
}
