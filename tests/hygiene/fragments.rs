//! A chart whose parts come from a user's `macro_rules!`.

use std::time::Duration;

use fsm_runtime::{Outcome, state_machine};

#[test]
fn every_kind_of_fragment_can_be_passed_in() {
    macro_rules! counter {
        (
            #[$meta:meta] $vis:vis $name:ident, $context:ident: $context_type:ty, $field:ident: $ty:ty = $default:expr,
            $pattern:pat, $guard:expr, $action:block, $time:literal, $state:ident { $($rules:tt)* }
        ) => {
            state_machine! {
                #[$meta]
                $vis machine $name {
                    context $context: $context_type;
                    inputs { Add($ty), Reset }
                    state Idle { on $pattern if $guard => $state do $action; }
                    state $state($field: $ty = $default) { enter $action after $time => Idle; $($rules)* }
                }
            }
        };
    }
    counter! {
        #[derive(Debug, Clone)] pub(crate) Counter, total: u32, left: u8 = 1 + 2,
        Add(1..=5), *total < 9 || *total == 20, { *total += 1 }, 20ms,
        Busy { on Reset if busy.left == 3 => Idle; }
    }

    let mut total = 0;
    let mut counter = Counter::start(&mut total);
    assert_eq!(counter.handle(CounterInput::Add(6), &mut total), Outcome::Ignored);
    assert_eq!(counter.handle(CounterInput::Add(5), &mut total), Outcome::Changed);
    assert_eq!(total, 2);
    assert_eq!(counter.clone().handle(CounterInput::Reset, &mut total), Outcome::Changed);
    assert_eq!(counter.update(Duration::from_millis(20), &mut total), Outcome::Changed);
}

#[test]
fn expressions_keep_their_precedence() {
    macro_rules! scaled {
        ($sum:expr, $either:expr) => {
            state_machine! {
                machine Scaled {
                    clock: ticks;
                    inputs { Go }
                    state A { on Go if !$either => A; on Go => B(x: $sum * 2); }
                    state B(x: u32, y: u32 = $sum * 3, z: u32 = 0) { enter { b.z = $sum * 4 } after $sum * 5 => A; }
                }
            }
        };
    }
    scaled!(1 + 2, 1 > 2 || 2 > 1);

    let mut scaled = Scaled::start();
    scaled.handle(ScaledInput::Go);
    assert_eq!(scaled.as_b().map(|b| (b.x, b.y, b.z)), Some((6, 9, 12)));
    assert_eq!(scaled.time_left(ScaledState::B), Some(15));
}

#[test]
fn a_pattern_and_a_time_can_come_as_whole_fragments() {
    macro_rules! relay {
        ($inputs:ty, $pattern:pat => $value:expr, $time:expr, $raised:expr, $depth:literal) => {
            state_machine! {
                machine Relay {
                    inputs: $inputs;
                    stack $depth;
                    on $pattern => push Held(value: $value);
                    state Open { after $time raise $raised; }
                    overlay Held(value: u8) { lock $time; on Release => pop; }
                }
            }
        };
    }
    enum Signal {
        Low(u8),
        High(u8),
        Release,
    }
    relay!(Signal, Low(n) | High(n) => n + 1, Duration::from_secs(1), High(7), 1);

    let mut relay = Relay::start();
    relay.update(Duration::from_secs(2));
    assert_eq!(relay.as_held().map(|held| held.value), Some(8));
    assert_eq!(relay.handle(Signal::Low(1)), Outcome::Blocked);
    assert_eq!(relay.handle(Signal::Release), Outcome::Changed);
}

#[test]
fn states_can_be_repeated_and_the_macros_own_names_stay_its_own() {
    macro_rules! ring {
        ($name:ident: $($from:ident => $to:ident),*) => {
            state_machine! {
                #[fsm(typestate)]
                machine $name {
                    context steps: u32;
                    inputs { Next(u32) }
                    $(state $from { on Next(by) => $to do { *steps += by } })*
                }
            }
        };
    }
    ring!(Lights: Red => Green, Green => Amber, Amber => Red);

    let mut steps = 0;
    let mut lights = Lights::start(&mut steps);
    lights.in_red().unwrap().next(2, &mut steps).next(3, &mut steps);
    assert_eq!((lights.state(), steps), (LightsState::Amber, 5));
}
