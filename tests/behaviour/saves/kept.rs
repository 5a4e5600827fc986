//! What becomes of a kept input after the chart has changed.

use fsm_runtime::state_machine;
use serde::{Deserialize, Serialize};

use super::{changes, json, read, reload, reload_by_name};

#[test]
fn a_defer_tuned_or_removed() {
    version!(Old { state A { defer Go for 10; on Back => B; } state B { on Go => C; } state C; });
    version!(Longer { state A { defer Go for 1000; on Back => B; } state B { on Go => C; } state C; });
    version!(Shorter { state A { defer Go for 2; on Back => B; } state B { on Go => C; } state C; });
    version!(Removed { state A; });
    let mut old = Old::start();
    old.handle(OldInput::Go);
    old.update(5);
    let (mut longer, mut shorter) = (reload::<Longer>(&old).unwrap(), reload::<Shorter>(&old).unwrap());
    longer.update(500);
    longer.handle(LongerInput::Back);
    shorter.handle(ShorterInput::Back);
    assert_eq!((longer.state(), shorter.state()), (LongerState::C, ShorterState::B));
    assert_eq!(json(&reload::<Removed>(&old).unwrap()), json(&Removed::start()));
    assert_eq!(changes(&read::<Removed>(&old)), ["the machine drops the input kept by `/A: defer Go`"]);
}

#[test]
fn a_kept_input_that_the_new_chart_would_have_taken_at_once_is_forgotten() {
    state_machine! {
        #[derive(Serialize)]
        machine Old {
            clock: ticks;
            #[derive(Serialize)]
            inputs { Jump, Land }
            state Falling { defer Jump for 9; on Land => Stunned; }
            state Stunned { on Land => Standing; }
            state Standing { on Jump => Falling; }
        }
    }
    state_machine! {
        #[derive(Serialize, Deserialize)]
        machine New {
            clock: ticks;
            #[derive(Serialize, Deserialize)]
            inputs { Jump, Land }
            state Falling { defer Jump for 9; on Land => Stunned; }
            state Stunned { on Land => Standing; ignore Jump; }
            state Standing { on Jump => Falling; }
        }
    }
    let mut old = Old::start();
    old.handle(OldInput::Jump);
    old.handle(OldInput::Land);
    let mut new: New = reload(&old).unwrap();
    old.handle(OldInput::Land);
    new.handle(NewInput::Land);
    assert_eq!((old.state(), new.state()), (OldState::Falling, NewState::Standing));
}

#[test]
fn a_kept_input_follows_its_renamed_state() {
    version!(Old { state A { defer Go; } });
    version!(New { #[fsm(was = "A")] state Z { defer Go; on Back => B; } state B { on Go => C; } state C; });
    let mut old = Old::start();
    old.handle(OldInput::Go);
    let mut new = reload::<New>(&old).unwrap();
    new.handle(NewInput::Back);
    assert_eq!(new.state(), NewState::C);
}

#[test]
fn an_input_cannot_wait_for_the_exit_of_a_state_that_has_been_left() {
    version!(Old { state A { defer Go for 9; on Back => B; } state B; });
    version!(New { state A { defer Go; on Back => B; } state B; });
    let mut old = Old::start();
    old.handle(OldInput::Go);
    old.handle(OldInput::Back);
    assert!(json(&reload::<New>(&old).unwrap()).contains(r#""kept":[]"#));
    assert_eq!(changes(&read::<New>(&old)), ["`A` drops the input kept by `defer Go`"]);
}

#[test]
fn inputs_reordered_or_changed() {
    macro_rules! with_inputs {
        ($name:ident { $($inputs:tt)* } $($defer:tt)*) => {
            state_machine! {
                #[derive(Serialize, Deserialize)]
                #[fsm(allow(warnings))]
                machine $name { #[derive(Serialize, Deserialize)] inputs { $($inputs)* } state A { $($defer)* } }
            }
        };
    }
    with_inputs!(Old { Hit(u8), Heal(u8) } defer Hit(_););
    with_inputs!(Appended { Hit(u8), Heal(u16), Jump } defer Hit(_););
    with_inputs!(Swapped { Heal(u8), Hit(u8) } defer Hit(_););
    with_inputs!(Wider { Hit(i32), Heal(u8) } defer Hit(_););
    with_inputs!(Gone { Heal(u8) });
    let mut old = Old::start();
    old.handle(OldInput::Hit(3));
    assert_eq!(json(&reload::<Appended>(&old).unwrap()), json(&old));
    assert_eq!(json(&reload_by_name::<Swapped>(&old).unwrap()), json(&old));
    assert_eq!(json(&reload_by_name::<Wider>(&old).unwrap()), json(&old));
    assert_eq!(json(&reload::<Gone>(&old).unwrap()), json(&Gone::start()));
}
