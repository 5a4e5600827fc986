//! The `trace` hook, and the log.

use fsm_runtime::{Log, Outcome, Trace, Why, state_machine};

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

type Refusals = Vec<(&'static str, Why)>;

state_machine! {
    #[fsm(queue = 1)]
    machine Inbox {
        context refusals: Refusals;
        clock: ticks;
        inputs { Mail(u8), Ping, Next, Back, Mute, Close, Crash }
        trace(event) { if let Trace::NotTaken { input, why, .. } = event { refusals.push((input, why)) } }
        on Close => Closed;
        on Crash => Closed raise Next raise Next;
        on Mute => Muted;

        state Apart { defer Ping for 9; defer Mail(_) for 9; on Next => Together; }
        state Together { defer Mail(_) | Ping; on Back => Apart; }
        state Muted { ignore Mail(_); }
        final Closed;
    }
}

/// An inbox that has had these inputs, and the refusals of the last.
fn inbox_after(inputs: impl IntoIterator<Item = InboxInput>) -> (Inbox, Refusals) {
    let mut refusals = Refusals::new();
    let mut inbox = Inbox::start(&mut refusals);
    for input in inputs {
        refusals.clear();
        inbox.handle(input, &mut refusals);
    }
    (inbox, refusals)
}

#[test]
fn a_kept_input_that_a_newer_one_replaces_is_forgotten() {
    use InboxInput::*;
    assert_eq!(inbox_after([Ping]).1, [("Ping", Why::Deferred)]);
    assert_eq!(inbox_after([Ping, Ping]).1, [("Ping", Why::Forgotten), ("Ping", Why::Deferred)]);
    assert_eq!(inbox_after([Next, Mail(1), Ping]).1, [("Mail", Why::Forgotten), ("Ping", Why::Deferred)]);
}

#[test]
fn of_two_kept_inputs_that_are_passed_to_one_defer_the_older_is_forgotten() {
    use InboxInput::*;
    assert_eq!(inbox_after([Mail(1), Next]).1, []);
    assert_eq!(inbox_after([Mail(1), Ping, Next]).1, [("Mail", Why::Forgotten)]);
    assert_eq!(inbox_after([Ping, Mail(1), Next]).1, [("Ping", Why::Forgotten)]);
}

#[test]
fn a_kept_input_that_is_passed_to_a_defer_with_a_newer_one_is_forgotten() {
    state_machine! {
        machine Desk {
            context refusals: Refusals;
            inputs { Old, New, Leave }
            trace(event) { if let Trace::NotTaken { input, why, .. } = event { refusals.push((input, why)) } }
            defer Old | New;
            state In { defer Old; on Leave => Out; }
            state Out { on Leave => In; }
        }
    }

    let mut refusals = Refusals::new();
    let mut desk = Desk::start(&mut refusals);
    for input in [DeskInput::Old, DeskInput::New, DeskInput::Leave, DeskInput::Leave] {
        desk.handle(input, &mut refusals);
    }
    assert_eq!(refusals, [("Old", Why::Deferred), ("New", Why::Deferred), ("Old", Why::Forgotten)]);
}

const BOTH_FORGOTTEN: [(&str, Why); 2] = [("Mail", Why::Forgotten), ("Ping", Why::Forgotten)];

#[test]
fn a_machine_that_finishes_forgets_its_kept_inputs_once_and_oldest_first() {
    for (last, outcome) in [(InboxInput::Close, Outcome::Changed), (InboxInput::Crash, Outcome::Overrun)] {
        let (mut inbox, mut refusals) = (inbox_after([InboxInput::Mail(1), InboxInput::Ping]).0, Refusals::new());
        assert_eq!(inbox.handle(last, &mut refusals), outcome);
        assert_eq!(refusals, BOTH_FORGOTTEN);
        inbox.update(20, &mut refusals);
        inbox.stop(&mut refusals);
        assert_eq!(refusals, BOTH_FORGOTTEN);
    }
}

#[test]
fn stop_and_restart_forget_the_kept_inputs() {
    let keeping = || (inbox_after([InboxInput::Mail(1), InboxInput::Ping]).0, Refusals::new());
    let (inbox, mut refusals) = keeping();
    inbox.stop(&mut refusals);
    assert_eq!(refusals, BOTH_FORGOTTEN);

    let (mut inbox, mut refusals) = keeping();
    inbox.restart(&mut refusals);
    inbox.update(20, &mut refusals);
    assert_eq!(refusals, BOTH_FORGOTTEN);
}

#[test]
fn a_kept_input_that_an_ignore_takes_is_traced_as_ignored() {
    assert_eq!(inbox_after([InboxInput::Mail(1), InboxInput::Mute]).1, [("Mail", Why::Ignored)]);
}
