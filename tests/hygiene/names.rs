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

#[test]
fn names_that_are_alike_once_they_are_glued_together() {
    state_machine! {
        machine Glue {
            context next: u32;
            clock: ticks;
            inputs { Go }
            state Wall(jump_speed: u32 = *next + 1) { on Go => WallJump; }
            state WallJump(speed: u32 = *next + 2) { on Go => New(lock: 3, after: 4); }
            state New(lock: u32, after: u32) { lock *next + 5; after *next + 6 => Wall; }
        }
    }

    let mut glue = Glue::start(&mut 10);
    assert_eq!(glue.as_wall().map(|wall| wall.jump_speed), Some(11));
    glue.handle(GlueInput::Go, &mut 10);
    assert_eq!(glue.as_wall_jump().map(|jump| jump.speed), Some(12));
    glue.handle(GlueInput::Go, &mut 10);
    assert_eq!(
        (glue.as_new().map(|new| (new.lock, new.after)), glue.time_left(GlueState::New)),
        (Some((3, 4)), Some(16))
    );
}

#[test]
fn data_hides_a_function_only_in_its_own_state() {
    fn dash() -> u32 {
        1
    }
    fn arms() -> u32 {
        10
    }
    state_machine! {
        #[fsm(allow(dead_end))]
        machine Body {
            context sum: u32;
            inputs { Outer, Inner, Both }
            region Legs {
                state Ground {
                    on Outer if dash() == 1 do { *sum += dash() }
                    state Dash(left: u32 = dash() + 100) { on Inner do { *sum += dash.left + arms() } }
                }
            }
            region Arms(reach: u32 = 1000) { on Both do { *sum += arms.reach + dash() } }
        }
    }

    let mut sum = 0;
    let mut body = Body::start(&mut sum);
    [BodyInput::Outer, BodyInput::Inner, BodyInput::Both]
        .into_iter()
        .for_each(|input| _ = body.handle(input, &mut sum));
    assert_eq!(sum, 1113);
}

#[test]
fn private_names_leave_room_for_the_users_own() {
    state_machine! {
        machine Game {
            inputs { Pause }
            state Active { state Playing { on Pause => push Paused; } overlay Paused { enter {} on Pause => pop; } }
        }
    }
    state_machine! { machine GameOver { final Shown(score: u8 = 7) { enter { shown.score += 1 } } } }
    impl GameOver {
        fn on_enter_shown(&self) -> Option<u8> {
            self.as_shown().map(|shown| shown.score)
        }
    }

    assert_eq!(
        (Game::start().handle(GameInput::Pause), GameOver::start().on_enter_shown()),
        (Outcome::Changed, Some(8))
    );
}

#[test]
fn a_name_that_is_no_use_of_the_data_draws_no_warning() {
    struct Clip {
        run: u8,
    }
    state_machine! {
        machine Runner {
            context clip: Clip;
            inputs { Go }
            state Run(speed: u8 = 1) {
                enter { *clip = Clip { run: 3 } }
                exit { let run = 2; clip.run += run }
                on Go if [1].iter().any(|run| *run > 0) => Run do { _ = stringify!(run.speed) }
            }
        }
    }

    let mut clip = Clip { run: 0 };
    Runner::start(&mut clip).stop(&mut clip);
    assert_eq!(clip.run, 5);
}

#[test]
fn a_constant_may_be_named_like_a_unit_of_time() {
    #[allow(non_upper_case_globals)]
    const nanos: u32 = 5;
    state_machine! { machine Fuse { state Lit { after 1s if nanos > 0 => Out; } final Out; } }
    let mut fuse = Fuse::start();
    fuse.update(core::time::Duration::from_secs(1));
    assert!(fuse.is_finished());
}
