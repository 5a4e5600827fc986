//! The `trace` hook, and the log.

use fsm_runtime::{Log, Trace, state_machine};

use LiftInput::*;

type Lines = Log<LiftStateId, 8>;

const FIRST_LINE: u32 = line!();
state_machine! {
    #[fsm(allow(dead_rule))]
    machine Lift {
        context log: Lines;
        clock: ticks;
        inputs { Call(u8), Alarm, Open, Music, Later, Cut, Spin }
        trace(event) { log.push(event) }
        force on Cut => Fallen;
        stack 1;

        state Waiting {
            on Call(floor) if floor < 9 => Moving;
            on Open in Moving => Waiting;
            on Alarm => push Ringing;
            on Spin raise Spin;
            ignore Music;
            defer Later for 2;
        }
        state Moving { lock 5; on Open => Waiting; }
        overlay Ringing { on Alarm => push Ringing; on Open => pop; }
        final Fallen;
    }
}

/// The lines that the last input logs.
fn lines(inputs: impl IntoIterator<Item = LiftInput>) -> String {
    let mut log = Lines::new();
    let mut lift = Lift::start(&mut log);
    for input in inputs {
        log.clear();
        lift.handle(input, &mut log);
    }
    log.to_string()
}

#[test]
fn a_rule_and_what_it_does() {
    let (call, alarm) = (FIRST_LINE + 12, FIRST_LINE + 14);
    let fired = format!("fire `on Call(floor) if floor < 9 => Moving` of Waiting (line {call})");
    assert_eq!(lines([Call(1)]), format!("{fired}\nexit Waiting\nenter Moving\n"));
    let fired = format!("fire `on Alarm => push Ringing` of Waiting (line {alarm})");
    assert_eq!(lines([Alarm]), format!("{fired}\npause Waiting\nenter Ringing\n"));
    assert!(lines([Alarm, Open]).ends_with("exit Ringing\nresume Waiting\n"));
    assert!(lines([Cut]).starts_with("fire `force on Cut => Fallen` of the machine"));
}

#[test]
fn each_reason_why_an_input_is_not_taken() {
    assert_eq!(lines([Call(1), Music]), "Music not taken: no rule for it\n");
    assert_eq!(lines([Call(9)]), "Call not taken: a guard failed\n");
    assert_eq!(lines([Open]), "Open not taken: an `in` condition failed\n");
    assert_eq!(lines([Call(1), Open]), "Open not taken: a lock holds\n");
    assert_eq!(lines([Alarm, Alarm]), "Alarm not taken: the stack is full\n");
    assert_eq!(lines([Music]), "Music not taken: ignored\n");
    assert_eq!(lines([Later]), "Later not taken: deferred\n");
    assert_eq!(lines([Cut, Cut]), "Cut not taken: the machine is finished\n");
}

#[test]
fn a_kept_input_is_silent_until_it_is_forgotten() {
    let mut log = Lines::new();
    let mut lift = Lift::start(&mut log);
    lift.handle(Later, &mut log);
    log.clear();
    for _ in 0..5 {
        lift.update(1, &mut log);
    }
    assert_eq!(log.to_string(), "Later not taken: deferred, and now forgotten\n");
}

#[test]
fn the_log_keeps_the_last_events() {
    let overrun = lines([Spin]);
    assert_eq!(overrun.lines().count(), 8);
    assert!(overrun.lines().last().unwrap().starts_with("overrun"));

    let mut nothing = Log::<LiftStateId, 0>::new();
    nothing.push(Trace::Overrun);
    assert!(nothing.is_empty());
}
