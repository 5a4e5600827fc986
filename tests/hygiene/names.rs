//! Names that are keywords, or that generated code might want for itself.

use fsm_runtime::{Outcome, state_machine};
use serde::{Deserialize, Serialize};

#[test]
fn states_and_inputs_named_like_keywords() {
    state_machine! {
        #[derive(Serialize, Deserialize)]
        #[fsm(typestate)]
        machine Loop(r#in: u8 = 1) {
            inputs { Break, Return, Crate }
            state Move(r#type: u8 = 2) { on Break => Super(r#fn: r#move.r#type + r#loop.r#in); }
            state Super(r#fn: u8) { on Return => Gen(state: super_.r#fn); }
            state Gen(state: u8) { on Crate if r#gen.state == 3 => Move; }
        }
    }

    let mut machine = Loop::start();
    let back: r#loop::Gen<'_> = machine.in_move().unwrap().r#break().r#return();
    assert_eq!(back.crate_(), Outcome::Changed);
}

#[test]
fn states_and_inputs_named_like_the_prelude_and_the_runtime() {
    state_machine! {
        #[derive(Debug, Serialize, Deserialize)]
        #[fsm(typestate)]
        machine Machine {
            inputs { Some(u8), None, Ok, Err, Default, Clone }
            state None { on Some(n) => Some(n); }
            state Some(n: u8) { on None => Option; }
            state Option { on Ok => Outcome; }
            state Outcome { on Err => Err; }
            state Err { on Default => Error; }
            state Error { on Clone => Machine2; }
            state Machine2 { on _ => Link; }
            final Link;
        }
    }

    let mut machine = Machine::start();
    machine.in_none().unwrap().some(1).none().ok().err().default();
    assert_eq!("Error".parse(), Ok(MachineStateId::from(machine.state())));
}

#[test]
fn data_and_bindings_named_like_generated_locals() {
    state_machine! {
        #[derive(Serialize, Deserialize)]
        machine Busy {
            context input: Vec<u32>;
            clock: ticks;
            #[derive(Serialize, Deserialize)]
            inputs { Go(u32, u32), Later }
            state Run(n: u32 = 1) {
                state Dt(n: u32 = 2) {
                    update(outcome) { input.push(outcome + dt.n) }
                    state Kept(n: u32 = 3) {
                        defer Later;
                        on Go(chosen, state) => Save(n: chosen + state + run.n + dt.n + kept.n);
                    }
                    state Save(n: u32) { state Part(n: u32 = 4) { state Paused(n: u32 = 5) { after save.n + part.n + paused.n => Kept; } } }
                }
            }
        }
    }

    let mut seen = Vec::new();
    let mut busy = Busy::start(&mut seen);
    busy.handle(BusyInput::Go(10, 20), &mut seen);
    busy.update(5, &mut seen);
    let busy: Busy = serde_json::from_str(&serde_json::to_string(&busy).unwrap()).unwrap();
    assert_eq!((seen, busy.time_left(BusyStateId::Paused)), (vec![7], Some(40)));
}

#[test]
fn a_binding_hides_the_context_and_data_only_in_its_own_rule() {
    state_machine! {
        machine Shade {
            context world: Vec<u8>;
            inputs { Go(u8, u8) }
            state A(n: u8 = 1) { exit { world.push(a.n) } on Go(world, a) if world > a => B(sum: world + a); }
            state B(sum: u8, seen: usize = world.len()) { enter { world.push(b.sum) } on Go(b, _) if b == 0 => A; }
        }
    }

    let mut world = Vec::new();
    let mut shade = Shade::start(&mut world);
    shade.handle(ShadeInput::Go(5, 2), &mut world);
    assert_eq!((world, shade.as_b().map(|b| b.seen)), (vec![1, 7], Some(1)));
}

#[test]
fn functions_named_like_generated_locals_can_be_called() {
    fn input() -> u32 {
        1
    }
    fn run() -> u32 {
        2
    }
    fn dt() -> u32 {
        3
    }
    fn state() -> u32 {
        4
    }
    fn outcome() -> u32 {
        5
    }
    state_machine! {
        machine Caller {
            context sum: u32;
            clock: ticks;
            inputs { Go }
            state A { on Go if input() == 1 => B do { *sum += input() + run() + state() + outcome() } }
            state B { on update if dt() == 3 => A raise Go; }
        }
    }

    let mut sum = 0;
    let mut caller = Caller::start(&mut sum);
    caller.handle(CallerInput::Go, &mut sum);
    caller.update(9, &mut sum);
    assert_eq!(sum, 24);
}

#[test]
fn words_of_the_language_as_names_in_rust() {
    struct Words {
        on: bool,
        raise: bool,
        after: u32,
    }
    state_machine! {
        machine Talk {
            context state: Words;
            clock: ticks;
            inputs { Say(u32), Update, Done }
            state A { on Say(pop) if state.on && state.raise => B(history: pop) raise Update; }
            state B(history: u32) { on Update do { state.after += b.history } on Done => A; after state.after => A; }
        }
    }

    let mut words = Words { on: true, raise: true, after: 2 };
    let mut talk = Talk::start(&mut words);
    talk.handle(TalkInput::Say(3), &mut words);
    assert_eq!((words.after, talk.time_left(TalkState::B)), (5, Some(2)));
}

#[test]
fn names_outside_ascii() {
    state_machine! {
        #[derive(Serialize, Deserialize)]
        #[fsm(typestate)]
        machine Tür {
            inputs { Öffnen, 閉める }
            state 閉 { on Öffnen => ÜberAll(größe: 2); }
            state ÜberAll(größe: u8) { on 閉める if über_all.größe == 2 => 閉; }
        }
    }

    let mut tür = Tür::start();
    assert_eq!(tür.in_閉().unwrap().öffnen().閉める(), Outcome::Changed);
    assert_eq!(TürStateId::ÜberAll.name(), "ÜberAll");
}
