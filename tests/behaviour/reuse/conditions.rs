//! `cfg` and `cfg_attr` inside a chart. Here `test` holds.

use fsm_runtime::{Outcome, state_machine};

state_machine! {
    #[cfg(not(test))]
    machine M { state Gone { enter { no_such_function() } } }
}

state_machine! {
    #[cfg_attr(test, derive(Debug), cfg_attr(all(test, true), derive(Clone), fsm(exhaustive)))]
    #[cfg_attr(not(test), derive(NoSuchTrait))]
    machine M {
        #[cfg(test)]
        context log: Vec<&'static str>;
        #[cfg(not(test))]
        context log: NoSuchType;
        inputs { Go(#[cfg(any())] NoSuchType, u8), #[cfg(not(test))] Cheat, #[cfg(test)] Back }
        #[cfg(not(test))]
        initial Nowhere;
        #[cfg(not(test))]
        state Start: NoSuchPart;
        #[cfg(test)]
        state Start {
            #[cfg(not(test))]
            enter { log.push("off") }
            #[cfg(test)]
            enter { log.push("on") }
            #[cfg(not(test))]
            on Go(..) | Cheat => Nowhere;
            on Go(n) => Run(#[cfg(not(test))] spare: 0, #[cfg(test)] speed: n);
            ignore Back;
        }
        state Run(speed: u8, #[cfg_attr(test, cfg(false))] spare: NoSuchType) {
            on _ => Start;
            state Walk;
        }
        #[cfg(not(test))]
        state Swim { state Walk; }
        #[cfg(not(test))]
        assert never Start;
    }
}

#[test]
fn what_is_off_is_gone() {
    let log = &mut Vec::new();
    let mut machine = M::start(log).clone();
    assert_eq!(machine.handle(MInput::Go(3), log), Outcome::Changed);
    assert_eq!((&log[..], machine.as_run().map(|MRun { speed }| *speed)), (&["on"][..], Some(3)));
}

#[test]
fn a_state_that_is_off_still_shares_its_name() {
    assert_eq!(MStateId::ALL, [MStateId::Start, MStateId::Run, MStateId::RunWalk]);
}

#[test]
fn a_part_and_its_use_have_conditions_too() {
    state_machine! {
        part Flags(#[cfg(test)] const N: u8, #[cfg(not(test))] const N: NoSuchType) {
            context log;
            #[cfg(not(test))]
            use no_such_crate::*;
            enter {
                #[cfg(not(test))]
                no_such_function();
                log.push(if cfg!(test) { N } else { 0 })
            }
            #[cfg(test)]
            state On;
            #[cfg(not(test))]
            state Off: NoSuchPart;
        }
    }
    state_machine! {
        #[fsm(allow(dead_end))]
        machine User: Flags(#[cfg(test)] N: 7, #[cfg(not(test))] N: 8) {
            context log: Vec<u8>;
            #[cfg(not(test))]
            in Off { enter; }
        }
    }
    let log = &mut Vec::new();
    assert_eq!((User::start(log).state(), &log[..]), (UserState::On, &[7][..]));
}
