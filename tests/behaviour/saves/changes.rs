//! What becomes of a save after its chart has changed.

use fsm_runtime::{Machine, state_machine};
use serde::{Deserialize, Serialize};

use super::{assert_refused, reload};

/// Declares one version of a chart.
macro_rules! version {
    ($name:ident $(($($fields:tt)*))? { $($items:tt)* }) => {
        fsm_runtime::state_machine! {
            #[derive(Debug, serde::Serialize, serde::Deserialize)]
            #[fsm(allow(warnings))]
            machine $name $(($($fields)*))? {
                clock: ticks;
                #[derive(Debug, serde::Serialize, serde::Deserialize)]
                inputs { Go, Back }
                $($items)*
            }
        }
    };
}

fn active(machine: &impl Machine) -> String {
    machine.active().map(|state| state.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn states_added_reordered_or_moved() {
    version!(Old { state A(n: u8 = 7); state B; });
    version!(Reordered { state C; state B; state A(n: u8 = 0); });
    version!(Wrapped { state B; state Parent { state C; state A(n: u8 = 0); } });
    let old = Old::start();
    assert_eq!(reload::<Reordered>(&old).unwrap().as_a().unwrap().n, 7);
    let wrapped = reload::<Wrapped>(&old).unwrap();
    assert_eq!(active(&wrapped), "Parent A");
    assert_refused(reload::<Old>(&wrapped), "unknown state `Parent`");
}

#[test]
fn states_added_load_in_postcard_too() {
    version!(Old { state A(n: u8 = 7); });
    version!(New { state B; state A(n: u8 = 0); });
    let new: New = postcard::from_bytes(&postcard::to_allocvec(&Old::start()).unwrap()).unwrap();
    assert_eq!(new.as_a().unwrap().n, 7);
}

#[test]
fn a_new_parent_with_a_timer_or_new_children() {
    version!(Old { state A; });
    version!(Timed { state Parent { after 5 => A; state A; } });
    version!(Split { state A { state First; state Second; } });
    assert_refused(reload::<Timed>(&Old::start()), "lacks the timer or lock `after => A` of `Parent`");
    assert_refused(reload::<Split>(&Old::start()), "no state inside `A`");
}

#[test]
fn fields_added_or_removed() {
    version!(Old { state A(n: u8 = 7) { state B; } });
    version!(New(#[serde(default)] own: u8 = 1) {
        state A(#[serde(default)] added: u8 = 1, n: u8 = 0) { state B(#[serde(default)] first: u8 = 1); }
    });
    version!(Strict { state A(n: u8 = 0) { state B(first: u8 = 1); } });
    let new = reload::<New>(&Old::start()).unwrap();
    assert_eq!((new.data().own, new.as_a().unwrap().added, new.as_b().unwrap().first), (0, 0, 0));
    assert_eq!(reload::<Old>(&new).unwrap().as_a().unwrap().n, 7);
    assert_refused(reload::<Strict>(&Old::start()), "no data for `B`: missing field `first`");
}

#[test]
fn a_tuned_timer_keeps_what_is_left_up_to_its_new_time() {
    version!(Old { state A { after 100 => B; } state B; });
    version!(Longer { state A { after 100000 if true => B; } state B; });
    version!(Shorter { state A { after 10 => B; } state B; });
    let mut old = Old::start();
    old.update(30);
    assert_eq!(reload::<Longer>(&old).unwrap().time_left(LongerState::A), Some(70));
    assert_eq!(reload::<Shorter>(&old).unwrap().time_left(ShorterState::A), Some(10));
    assert_eq!(reload::<Old>(&Longer::start()).unwrap().time_left(OldState::A), Some(100));
}

#[test]
fn timers_reordered_added_removed_or_retargeted() {
    version!(Old { state A { every 9 do {} after 5 => B; } state B; });
    version!(Reordered { state A { after 5 => B; every 9 do {} } state B; });
    version!(Added { state A { lock 1; after 5 => B; every 9 do {} } state B; });
    version!(Removed { state A { after 5 => B; } state B; });
    version!(Retargeted { state A { every 9 do {} after 5 => A; } state B; });
    version!(Elsewhere { state A { every 9 do {} after 5 => B; } state B { after 1 => A; } });
    let old = Old::start();
    assert_eq!(reload::<Reordered>(&old).unwrap().time_left(ReorderedState::A), Some(5));
    assert_eq!(reload::<Elsewhere>(&old).unwrap().time_left(ElsewhereState::A), Some(5));
    assert_refused(reload::<Added>(&old), "lacks the timer or lock `lock` of `A`");
    assert_refused(reload::<Removed>(&old), "unknown timer or lock `every`");
    assert_refused(reload::<Retargeted>(&old), "unknown timer or lock `after => B`");
}

#[test]
fn a_timers_values_are_no_part_of_its_label() {
    version!(Old { state A { after 5 => B(n: 1); } state B(n: u8); });
    version!(New { state A { after 5 => B(n: 2); } state B(n: u8); });
    assert_eq!(reload::<New>(&Old::start()).unwrap().time_left(NewState::A), Some(5));
}

#[test]
fn regions_reordered_added_or_removed() {
    version!(Old { region L { state A; } region R { state B; } });
    version!(Reordered { region R { state B; } region Empty; region L { state A; } });
    version!(Added { region L { state A; } region R { state B; } region New { state C; } });
    assert_eq!(active(&reload::<Reordered>(&Old::start()).unwrap()), "R B Empty L A");
    assert_refused(reload::<Added>(&Old::start()), "no state inside `New`");
    assert_refused(reload::<Old>(&Added::start()), "unknown state `New`");
}

#[test]
fn history_added_removed_or_deepened() {
    version!(Shallow {
        state P { on Go => Out; initial Y; state A; state B { state X; state Y; } } state Out { on Back => history P; }
    });
    version!(Deep {
        state P { on Go => Out; initial Y; state A; state B { state X; state Y; } } state Out { on Back => deep history P; }
    });
    version!(Without { state P { state A; state B { state X; state Y; } } state Out { on Back => P; } });
    fn back<M: fsm_runtime::Drive<()>>(machine: Result<M, String>, input: M::Input) -> String {
        let mut machine = machine.unwrap();
        machine.handle(input, &mut ());
        active(&machine)
    }
    let (mut shallow, mut deep) = (Shallow::start(), Deep::start());
    shallow.handle(ShallowInput::Go);
    deep.handle(DeepInput::Go);
    assert_eq!(back(reload::<Deep>(&shallow), DeepInput::Back), "P B X");
    assert_eq!(back(reload::<Shallow>(&deep), ShallowInput::Back), "P B X");
    assert_eq!(back(reload::<Without>(&deep), WithoutInput::Back), "P A");
    assert_eq!(back(reload::<Deep>(&reload::<Without>(&deep).unwrap()), DeepInput::Back), "P B Y");
}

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
    assert_refused(reload::<Removed>(&old), "unknown item `A: defer Go`");
}

#[test]
fn a_state_that_became_an_overlay_or_stopped_being_one() {
    version!(Old { state A { on Go => push B; } overlay B; });
    version!(New { state A { on Go => B; } state B; });
    let (mut old, mut new) = (Old::start(), New::start());
    old.handle(OldInput::Go);
    new.handle(NewInput::Go);
    assert_refused(reload::<New>(&old), "cannot be active together");
    assert_refused(reload::<Old>(&new), "covers nothing");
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
