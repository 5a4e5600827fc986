//! Which rule and branch the trace names, and what `#[fsm(explain)]` adds to it.

use fsm_runtime::{Trace, Why, state_machine};

use ThiefInput::*;

type Events = Vec<Trace<ThiefStateId>>;

const FIRST_LINE: u32 = line!();
state_machine! {
    #[fsm(explain, allow(warnings))]
    machine Thief {
        context events: Events;
        clock: ticks;
        inputs { Pick(u8), Weigh(f32), Hide, Run, Peek, Whistle, Wait(bool), Sneak, Quit, Spare }
        trace(event) { events.push(event) }
        stack 1;
        on Peek => push Peeking;
        force on Quit => Gone;

        state Lurking {
            on Pick(n) if n > 0 => match n { 1 => stay, _ => Running };
            on Weigh(weight) => best { weight - 5.0 => Hidden, weight => stay };
            on Hide in Hidden => Lurking;
            on Hide => Hidden;
            on Run => Running;
            ignore Whistle in Hidden;
            ignore Whistle;
            defer Wait(keep) for 2 if keep;
            on Sneak if false => Hidden;
            defer Sneak for 2;
        }
        state Hidden { cooldown 5; always => Lurking; }
        state Running { lock 5; on Run => Lurking; }
        overlay Peeking;
        final Gone;
    }
}

/// A thief that has had these inputs, and the events of the last.
fn thief_after(inputs: impl IntoIterator<Item = ThiefInput>) -> (Thief, Events) {
    let mut events = Events::new();
    let mut thief = Thief::start(&mut events);
    for input in inputs {
        events.clear();
        thief.handle(input, &mut events);
    }
    (thief, events)
}

/// The trigger of a rule, and how many lines into the chart it stands.
fn rule_at(index: usize) -> (&'static str, u32) {
    let rule = &Thief::CHART.rules()[index];
    (rule.trigger(), rule.line() - FIRST_LINE)
}

fn first_fired(input: ThiefInput) -> (&'static str, &'static str, Option<usize>) {
    let fired = thief_after([input]).1.into_iter().find_map(|event| match event {
        Trace::Fired { rule, index, branch, .. } => Some((rule_at(index).0, rule, branch)),
        _ => None,
    });
    fired.expect("a rule fires")
}

fn stopped(events: &Events) -> Vec<(&'static str, Why)> {
    let stops = events.iter().filter_map(|event| match *event {
        Trace::Stopped { index, why, .. } => Some((rule_at(index).0, why)),
        _ => None,
    });
    stops.collect()
}

fn not_taken(events: &Events) -> Vec<(Why, Option<(&'static str, u32)>)> {
    let refusals = events.iter().filter_map(|event| match *event {
        Trace::NotTaken { index, why, .. } => Some((why, index.map(rule_at))),
        _ => None,
    });
    refusals.collect()
}

#[test]
fn fired_names_the_rule_and_the_branch() {
    assert_eq!(first_fired(Run), ("on Run", "on Run => Running", None));
    assert_eq!(first_fired(Pick(1)), ("on Pick(n)", "on Pick(n) if n > 0 => stay", Some(0)));
    assert_eq!(first_fired(Pick(2)), ("on Pick(n)", "on Pick(n) if n > 0 => Running", Some(1)));
    assert_eq!(first_fired(Weigh(1.0)), ("on Weigh(weight)", "on Weigh(weight) => stay", Some(1)));
}

#[test]
fn not_taken_names_the_first_rule_that_was_stopped_or_the_ignore() {
    assert_eq!(not_taken(&thief_after([Hide, Hide]).1), [(Why::Condition, Some(("on Hide", 15)))]);
    assert_eq!(not_taken(&thief_after([Whistle]).1), [(Why::Ignored, Some(("ignore Whistle", 19)))]);
}

#[test]
fn not_taken_names_no_rule_where_there_is_none() {
    assert_eq!(not_taken(&thief_after([Spare]).1), [(Why::NoRule, None)]);
    assert_eq!(not_taken(&thief_after([Quit, Quit]).1), [(Why::Finished, None)]);
}

#[test]
fn not_taken_names_the_defer_that_keeps_or_kept_the_input() {
    let defer = Some(("defer Wait(keep) for 2", 20));
    let (mut thief, mut events) = thief_after([Wait(true), Wait(true)]);
    thief.update(3, &mut events);
    assert_eq!(not_taken(&events), [(Why::Forgotten, defer), (Why::Deferred, defer), (Why::Forgotten, defer)]);
}

#[test]
fn each_reason_for_which_a_rule_is_held_back() {
    assert_eq!(stopped(&thief_after([Pick(0)]).1), [("on Pick(n)", Why::Guard)]);
    assert_eq!(stopped(&thief_after([Weigh(0.0)]).1), [("on Weigh(weight)", Why::NoOption)]);
    assert_eq!(stopped(&thief_after([Run, Run]).1), [("on Run", Why::Lock)]);
    assert_eq!(stopped(&thief_after([Peek, Peek]).1), [("on Peek", Why::FullStack)]);
    assert_eq!(stopped(&thief_after([Hide, Hide]).1), [("on Hide", Why::Condition), ("on Hide", Why::Cooldown)]);
}

#[test]
fn a_rule_that_is_held_back_is_told_of_before_the_one_that_fires() {
    let events = thief_after([Hide]).1;
    assert!(matches!(events[..2], [Trace::Stopped { source: Some(ThiefStateId::Lurking), .. }, Trace::Fired { .. }]));
}

#[test]
fn an_ignore_a_defer_and_a_closed_option_are_not_held_back() {
    for input in [Whistle, Wait(false), Weigh(1.0)] {
        assert_eq!(stopped(&thief_after([input]).1), []);
    }
}

#[test]
fn each_offer_of_a_kept_input_is_explained() {
    let mut thief = thief_after([Sneak]).0;
    let events = &mut Events::new();
    thief.update(1, events);
    assert_eq!(stopped(events), [("on Sneak", Why::Guard)]);
}

#[test]
fn the_lines_that_they_display_as() {
    let lines = |events: Events| Vec::from_iter(events.iter().map(ToString::to_string));
    let (peek, hide, weigh) = (FIRST_LINE + 9, FIRST_LINE + 16, FIRST_LINE + 14);
    assert_eq!(
        lines(thief_after([Hide, Hide]).1)[1],
        format!("hold back `on Hide => Hidden` of Lurking (line {hide}): a cooldown is running")
    );
    assert_eq!(
        lines(thief_after([Peek, Peek]).1)[0],
        format!("hold back `on Peek => push Peeking` of the machine (line {peek}): the stack is full")
    );
    let no_option = lines(thief_after([Weigh(0.0)]).1);
    assert!(no_option[0].ends_with(&format!("of Lurking (line {weigh}): no option is open")), "{no_option:?}");
    assert_eq!(no_option[1], "Weigh not taken: no option is open");
}

#[test]
fn rules_without_an_input_are_explained_when_their_trigger_comes() {
    state_machine! {
        #[fsm(explain)]
        machine Oven {
            context held: Vec<&'static str>;
            clock: ticks;
            trace(event) { if let Trace::Stopped { index, .. } = event { held.push(Oven::CHART.rules()[index].trigger()) } }
            state Baking {
                on update if false => Off;
                every 2 if false => Off;
                after 3 if false => Off;
                on done if false => Off;
                state Warming { always if false => Off; after 5 => Ready; }
                final Ready;
            }
            final Off;
        }
    }

    let held = &mut vec![];
    let mut oven = Oven::start(held);
    assert_eq!(*held, ["always"]);
    let mut tick = || {
        held.clear();
        oven.update(1, held);
        held.sort_unstable();
        held.dedup();
        held.join(", ")
    };
    assert_eq!(tick(), "always, on update");
    assert_eq!(tick(), "always, every 2, on update");
    assert_eq!(tick(), "after 3, always, on update");
    assert_eq!(tick(), "after 3, always, every 2, on update");
    assert_eq!(tick(), "after 3, always, on done, on update");
}

#[test]
fn the_first_test_that_fails_gives_the_reason() {
    state_machine! {
        #[fsm(explain, allow(warnings))]
        machine Order {
            context reasons: Vec<Why>;
            clock: ticks;
            inputs { Go }
            trace(event) { if let Trace::Stopped { why, .. } = event { reasons.push(why) } }
            stack 1;
            state Start { always => push Cold; }
            overlay Cold { cooldown 9; always => Top; }
            overlay Top {
                lock 1;
                on Go in Start if false => push Cold;
                on Go if false => push Cold;
                on Go if let Some(()) = None => push Cold;
                on Go if let Some(()) = None => push Top;
                on Go if let Some(()) = None => best { 0 => stay };
            }
        }
    }

    use Why::*;
    let reasons = &mut vec![];
    let mut order = Order::start(reasons);
    order.handle(OrderInput::Go, reasons);
    assert_eq!(*reasons, [Condition, Guard, Lock, Lock, Guard]);
    order.update(1, reasons);
    reasons.clear();
    order.handle(OrderInput::Go, reasons);
    assert_eq!(*reasons, [Condition, Guard, Cooldown, FullStack, Guard]);
}

#[test]
fn each_region_and_each_use_of_a_part_is_explained() {
    state_machine! {
        part Latch { state Shut { on Push(force) if force > 5 => Open; } final Open; }
    }
    state_machine! {
        #[fsm(explain)]
        machine Doors {
            context held: Vec<(Option<DoorsStateId>, Option<usize>)>;
            inputs { Push(u8) }
            trace(event) {
                if let Trace::Stopped { source, index, .. } = event { held.push((source, Doors::CHART.rules()[index].source())) }
            }
            region Front: Latch;
            region Rear: Latch;
        }
    }

    let held = &mut vec![];
    Doors::start(held).handle(DoorsInput::Push(1), held);
    assert_eq!(*held, [(Some(DoorsStateId::FrontShut), Some(1)), (Some(DoorsStateId::RearShut), Some(4))]);
}

#[test]
fn without_explain_only_the_input_is_told_of() {
    state_machine! {
        machine Quiet {
            context lines: Vec<String>;
            clock: ticks;
            inputs { Go }
            trace(event) { lines.push(event.to_string()) }
            state Hot { cooldown 5; always => Cold; }
            state Cold { on Go => Hot; on update => Hot; }
        }
    }

    let (mut quiet, lines) = (Quiet::start(&mut vec![]), &mut vec![]);
    quiet.update(1, lines);
    quiet.handle(QuietInput::Go, lines);
    assert_eq!(*lines, ["Go not taken: a cooldown is running"]);
}

#[test]
fn a_rule_is_held_back_once_however_many_sides_of_its_pattern_match() {
    fsm_runtime::state_machine! {
        #[fsm(explain)]
        machine Gate {
            context stops: u32;
            clock: ticks;
            inputs { Hit(u32, u32) }
            trace(event) { *stops += u32::from(matches!(event, fsm_runtime::Trace::Stopped { .. })) }
            state Shut { lock 1; on Hit(2, _) | Hit(_, 2) => Open; }
            final Open;
        }
    }
    let stops = &mut 0;
    Gate::start(stops).handle(GateInput::Hit(2, 2), stops);
    assert_eq!(*stops, 1);
}
