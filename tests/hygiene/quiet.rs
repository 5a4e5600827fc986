//! Sound code in a chart gets no warning, also where the expansion repeats it.
#![deny(warnings)]

use fsm_runtime::{Outcome, state_machine};

#[test]
fn a_guard_that_is_a_function_of_its_own() {
    const BOSS: u8 = 9;
    state_machine! {
        #[derive(serde::Serialize, serde::Deserialize)]
        machine Armour {
            #[derive(serde::Serialize, serde::Deserialize)]
            inputs { Hit(u8), Heal(Option<u8>), #[serde(skip)] Spot(&'static u8) }
            state Whole {
                on Hit(damage) if matches!(damage, 1 | 2) => Dented;
                defer Spot(&BOSS);
            }
            #[allow(unused_variables)]
            state Dented {
                on Hit(damage) if damage > 1 => Whole;
                on Heal(amount) if amount.and_then(|it| it.checked_add(1)?.checked_add(1)).is_some() => Whole;
            }
        }
    }

    let mut armour = Armour::start();
    let outcomes = [ArmourInput::Hit(3), ArmourInput::Hit(2), ArmourInput::Heal(Some(1))].map(|it| armour.handle(it));
    assert_eq!(outcomes, [Outcome::Blocked, Outcome::Changed, Outcome::Changed]);
}

#[test]
fn an_allow_covers_every_copy_of_a_pattern() {
    #[allow(dead_code)]
    enum Pad {
        #[deprecated]
        Old,
        New,
    }
    state_machine! {
        #[allow(non_snake_case)]
        machine Menu {
            context sum: u8;
            inputs { Plug(Pad), Key(u8), Turn(u8) }
            state Open {
                on Key(_) => Shut;
                on Plug(_) => Open;
                state First {
                    #[allow(deprecated)]
                    on Plug(Pad::Old) if *sum > 0 => Second;
                    on Key(keyCode) => Second do { *sum += keyCode }
                    on Turn(N) if N > 1 do { *sum += N }
                }
                #[allow(deprecated)]
                state Second { ignore Plug(Pad::Old); on Turn(_) => Shut; }
            }
            state Shut { on Key(_) => First; }
            assert reachable Shut;
            assert never from First to Shut;
        }
    }

    let mut sum = 0;
    let mut menu = Menu::start(&mut sum);
    _ = [MenuInput::Turn(2), MenuInput::Plug(Pad::New), MenuInput::Key(3)].map(|input| menu.handle(input, &mut sum));
    assert_eq!((menu.state(), sum), (MenuState::Second, 5));
}

#[test]
fn a_block_may_end_in_an_item() {
    state_machine! {
        machine Counter {
            context count: u8;
            inputs { Go }
            state Idle { on Go => Done do { *count = one(); fn one() -> u8 { 1 } } }
            final Done;
        }
    }

    let mut count = 0;
    Counter::start(&mut count).handle(CounterInput::Go, &mut count);
    assert_eq!(count, 1);
}
