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
