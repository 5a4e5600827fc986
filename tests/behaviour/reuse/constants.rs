//! A part's `const` fields: their values, their types, and their names in saves.

use fsm_runtime::{Outcome, state_machine};
use serde::{Deserialize, Serialize};

#[test]
fn a_constant_may_share_its_name_with_a_generic_parameter() {
    const BASE: u32 = 3;
    state_machine! {
        part Attack(const DAMAGE: u32, const DELAY: u32 = 4) { context log; enter { log.push((DAMAGE, DELAY)) } }
    }
    state_machine! { part Grunt(const DELAY: u32, const MORE: u32) { state Bite: Attack(DAMAGE: MORE, DELAY); } }
    state_machine! {
        machine Wolf<const DELAY: u32> {
            context log: Vec<(u32, u32)>;
            region A: Attack(DAMAGE: DELAY) { final Only; }
            region B: Grunt(DELAY: BASE, MORE: DELAY) { in Bite { on update => Bite; } }
            region C: Grunt(DELAY: 7, MORE: DELAY) { in Bite { on update => Bite; } }
        }
    }
    let mut log = Vec::new();
    Wolf::<100>::start(&mut log);
    assert_eq!(log, [(100, 4), (100, 3), (100, 7)]);
}

#[test]
fn a_default_means_the_parts_constant_and_a_literal_keeps_its_type() {
    state_machine! {
        part Bits(const M: usize = N, const N: usize = 20, bytes: [u8; M.div_ceil(8)] = [0; M.div_ceil(8)]) { final A; }
    }
    state_machine! { machine Wide<const N: usize>: Bits {} }
    assert_eq!(Wide::<99>::start().data().bytes, [0; 3]);
}

#[test]
fn a_save_loads_after_a_constant_time_has_changed() {
    state_machine! { part Burn(const FAST: u32, const SLOW: u32) { state A { every FAST do {} every SLOW do {} on update => A; } } }
    state_machine! { #[derive(Serialize)] machine Old: Burn(FAST: 10, SLOW: 60) { clock: ticks; } }
    state_machine! {
        #[derive(Serialize, Deserialize)]
        machine New<const N: u32>: Burn(FAST: N + 1, SLOW: 70) { clock: ticks; }
    }
    let save = serde_json::to_string(&Old::start()).unwrap();
    assert!(save.contains(r#""every FAST":{"left":10}"#), "{save}");
    assert_eq!(serde_json::to_string(&serde_json::from_str::<New<11>>(&save).unwrap()).unwrap(), save);
    assert!(New::<11>::CHART.mermaid().to_string().contains("every SLOW"));
}

#[test]
fn each_use_keeps_the_inputs_of_its_own_constant() {
    state_machine! { part Hold(const KEY: u8) { defer Key(KEY); } }
    state_machine! {
        machine M {
            inputs { Key(u8), Go }
            state One: Hold(KEY: 1) { on Go => Two; }
            state Two: Hold(KEY: 2) { on Go => Open; }
            state Open { on Key(2) => Over; }
            final Over;
        }
    }
    let mut machine = M::start();
    machine.handle(MInput::Go);
    assert_eq!(machine.handle(MInput::Key(2)), Outcome::Deferred);
    machine.handle(MInput::Go);
    assert_eq!(machine.state(), MState::Over);
}
