//! Limits, and extreme times.

use std::time::Duration;

use fsm_runtime::{Outcome, Trace, state_machine};

#[test]
fn settling_stops_at_the_limit_and_the_machine_stays_usable() {
    state_machine! {
        #[fsm(max_steps = 10)]
        machine Spin {
            context left: u32;
            inputs { Go }
            state Rest { on Go => Turning; }
            state Turning { always if *left > 0 => Turning do { *left -= 1 } always => Rest; }
        }
    }

    let mut left = 15;
    let mut spin = Spin::start(&mut left);
    assert_eq!((spin.handle(SpinInput::Go, &mut left), left), (Outcome::Overrun, 5));
    assert_eq!(spin.update(Duration::ZERO, &mut left), Outcome::Changed);
    assert_eq!((spin.state(), left), (SpinState::Rest, 0));
    assert_eq!(spin.handle(SpinInput::Go, &mut 9), Outcome::Changed, "ten steps are within the limit");
}

#[test]
fn a_full_queue_is_dropped() {
    state_machine! {
        #[fsm(queue = 2, allow(dead_end))]
        machine Echo {
            context heard: u32;
            inputs { Two, Three, Ping }
            state A { on Two raise Ping raise Ping; on Three raise Ping raise Ping raise Ping; on Ping do { *heard += 1 } }
        }
    }

    let mut heard = 0;
    let mut echo = Echo::start(&mut heard);
    assert_eq!((echo.handle(EchoInput::Three, &mut heard), heard), (Outcome::Overrun, 0));
    assert_eq!((echo.handle(EchoInput::Two, &mut heard), heard), (Outcome::Handled, 2));
}

#[test]
fn an_overrun_in_start_is_told_to_trace() {
    state_machine! {
        machine Restless {
            context last: Option<Trace<RestlessStateId>>;
            trace(event) { *last = Some(event) }
            state A { always if last.is_some() => A; }
        }
    }

    let mut last = None;
    let _ = Restless::start(&mut last);
    assert_eq!(last, Some(Trace::Overrun));
}

state_machine! {
    #[fsm(allow(dead_end))]
    machine Beat(period: Duration, beats: u32 = 0) { state On { every beat.period do { beat.beats += 1 } } }
}

#[test]
fn the_longest_update_stops_at_the_limit_of_timers() {
    let mut beat = Beat::start_with(BeatData { period: Duration::from_millis(1), beats: 0 });
    assert_eq!((beat.update(Duration::MAX), beat.data().beats), (Outcome::Overrun, 65_536));
    assert_eq!(beat.update(Duration::from_millis(3)), Outcome::Handled);
}

#[test]
fn a_computed_period_of_zero_does_not_hang() {
    let mut beat = Beat::start_with(BeatData { period: Duration::ZERO, beats: 0 });
    assert_eq!(beat.update(Duration::from_millis(1)), Outcome::Overrun);
    beat.data_mut().period = Duration::from_secs(1);
    assert_eq!(beat.update(Duration::ZERO), Outcome::Handled, "the timer is not lost");
    assert_eq!(beat.time_left(BeatState::On), Some(Duration::from_secs(1)));
}

#[test]
fn the_longest_update_reaches_the_hooks_in_full() {
    state_machine! {
        machine Wait {
            context total: Duration;
            inputs { Go }
            update(dt) { *total += dt }
            defer Go;
            state A { lock 1s; after 2s => B; }
            state B { after Duration::MAX => A; }
        }
    }

    let mut total = Duration::ZERO;
    let mut wait = Wait::start(&mut total);
    wait.handle(WaitInput::Go, &mut total);
    assert_eq!((wait.update(Duration::MAX, &mut total), total), (Outcome::Changed, Duration::MAX));
    assert_eq!(wait.time_left(WaitState::B), Some(Duration::from_secs(2)));
}

#[test]
fn times_at_the_edges_of_small_integers_are_exact() {
    state_machine! {
        machine Edges {
            clock: ticks;
            state A { after 255 => B; }
            state B { after 256 => C; }
            state C { after 65536 => D; }
            state D { after 4294967295 => A; }
        }
    }

    let mut edges = Edges::start();
    for time in [255, 256, 65_536, u32::MAX] {
        assert_eq!([edges.update(time - 1), edges.update(1)], [Outcome::Ignored, Outcome::Changed]);
    }
    edges.update(u32::MAX);
    assert_eq!(edges.time_left(EdgesState::D), Some(255 + 256 + 65_536));
}

#[derive(Default)]
struct Times {
    now: u32,
    spins: u32,
    rings: Vec<u32>,
}

state_machine! {
    #[fsm(allow(dead_end))]
    machine Mill(zeros: u32, overruns: u32 = 0) {
        context times: Times;
        clock: ticks;
        trace(event) { mill.overruns += u32::from(event == Trace::Overrun) }
        update(dt) { times.now += dt }
        every 4 do { times.rings.push(times.now) }
        state Turning { every 7 * u32::from(times.spins >= mill.zeros) do { times.spins += 1 } }
    }
}

/// A mill whose inner timer has a period of zero for its first `zeros` beats.
fn mill(zeros: u32) -> (Mill, Times) {
    let mut times = Times::default();
    (Mill::start_with(MillData { zeros, overruns: 0 }, &mut times), times)
}

#[test]
fn a_period_of_zero_does_not_stop_other_timers() {
    let (mut mill, mut times) = mill(u32::MAX);
    assert_eq!((mill.update(10, &mut times), mill.data().overruns), (Outcome::Overrun, 1));
    assert_eq!((times.now, times.spins), (10, 65_536 + 3), "one more beat in each of three slices");
    assert_eq!((mill.update(2, &mut times), mill.data().overruns), (Outcome::Overrun, 2));
    assert_eq!((times.rings, mill.time_left(MillState::Turning)), (vec![4, 8, 12], Some(0)));
}

#[test]
fn a_burst_of_zero_periods_within_the_limit_is_no_overrun() {
    let (mut mill, mut times) = mill(65_000);
    assert_eq!(mill.update(10, &mut times), Outcome::Handled);
    assert_eq!((times.spins, times.rings), (65_001, vec![4, 8]));
}

#[test]
fn a_stalled_timer_cuts_slices_again_once_it_has_a_period() {
    let (mut mill, mut times) = mill(65_537);
    assert_eq!(mill.update(13, &mut times), Outcome::Overrun);
    assert_eq!((times.spins, mill.time_left(MillState::Turning)), (65_538, Some(5)), "beats at 4 and 11");
}

#[test]
fn the_longest_update_ends_though_a_period_is_zero() {
    let (mut mill, mut times) = mill(u32::MAX);
    assert_eq!((mill.update(u32::MAX, &mut times), mill.data().overruns), (Outcome::Overrun, 1));
    assert_eq!((times.spins, times.rings.len()), (65_536 + 32_768, 32_768));
}

#[test]
fn real_periods_with_short_bursts_stop_at_the_limit_of_timers() {
    state_machine! {
        #[fsm(allow(dead_end))]
        machine Salvo {
            context shots: u32;
            clock: ticks;
            state On { every u32::from(shots.is_multiple_of(10)) do { *shots += 1 } }
        }
    }

    let mut shots = 0;
    assert_eq!((Salvo::start(&mut shots).update(u32::MAX, &mut shots), shots), (Outcome::Overrun, 65_536));
}

#[test]
fn a_cycle_of_zero_times_does_not_stop_other_regions() {
    state_machine! {
        machine Pair {
            context pause: u32;
            clock: ticks;
            region Flicker { state A { after *pause => B; } state B { after *pause => A; } }
            region Stutter { state C { after *pause => C; } }
            region Fuse { state Lit { after 3 => Fizzing; } state Fizzing { after 9 => Lit; } }
        }
    }

    let mut pair = Pair::start(&mut 0);
    assert_eq!((pair.update(5, &mut 0), pair.time_left(PairStateId::Fizzing)), (Outcome::Overrun, Some(7)));
    assert_eq!((pair.update(1, &mut 50), pair.time_left(PairStateId::C)), (Outcome::Changed, Some(49)));
}

#[test]
fn a_literal_zero_that_a_guard_repeats_does_not_stop_a_timer_due_at_that_moment() {
    state_machine! {
        machine Retry {
            context stuck: bool;
            clock: ticks;
            after 2 => Failed;
            state Idle { on update => Sending; }
            state Sending { after 0 => Checking; }
            state Checking { always if *stuck => Sending; }
            final Failed;
        }
    }

    let mut retry = Retry::start(&mut true);
    assert_eq!((retry.update(2, &mut true), retry.state()), (Outcome::Overrun, RetryState::Failed));
}

#[test]
fn a_stall_that_on_update_begins_is_an_overrun() {
    state_machine! {
        #[fsm(allow(dead_end))]
        machine Late {
            context pause: u32;
            clock: ticks;
            state Idle { on update => Busy; }
            state Busy { every *pause do {} }
        }
    }

    assert_eq!(Late::start(&mut 0).update(1, &mut 0), Outcome::Overrun);
}
