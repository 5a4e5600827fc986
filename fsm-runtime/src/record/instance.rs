//! What has been written of one instance, so that nothing is written twice.

use core::mem;
use core::time::Duration;
use std::format;
use std::string::String;
use std::time::Instant;
use std::vec::Vec;

use super::event::Event;
use super::json::{List, add};
use super::look::{Look, later};

/// While nothing happens, the data is looked at this often, by the game's clock or by the real one.
const LOOK_EVERY: Duration = Duration::from_millis(100);
const LOOK_EVERY_TICKS: u64 = 6;
/// An event does not count as going on once this many calls have been without it.
const MAX_GAP: u64 = 64;
/// An input that comes again before the next update keeps its place in the order so many times.
const WARM_UP: u8 = 8;

/// A call, or one slice of an update.
pub struct Step {
    pub events: Vec<Event>,
    pub dt: u128,
    pub ends_frame: bool,
}

impl Step {
    fn has_input(&self) -> bool {
        self.events.iter().any(|event| matches!(event, Event::Input(..)))
    }
}

/// An event that has come in each frame since it was written.
struct Streak {
    event: Event,
    /// When it last came.
    frame: u64,
    call: u64,
    /// How often it has been written in full.
    written: u8,
    /// How often it has come since its count was written.
    unwritten: u64,
}

pub struct Instance {
    pub name: Option<String>,
    pub last_call: Instant,
    pub has_stopped: bool,
    /// The sum of its `dt`s, and how much of that has been written.
    time: u64,
    written_time: u64,
    frames: u64,
    calls: u64,
    streaks: Vec<Streak>,
    counted: Vec<Event>,
    look: Look,
    looked_at: (u64, Instant),
}

impl Instance {
    pub fn new(now: Instant) -> Self {
        let (name, has_stopped, time, written_time, frames, calls, streaks, counted, look) = Default::default();
        Self {
            name,
            last_call: now,
            has_stopped,
            time,
            written_time,
            frames,
            calls,
            streaks,
            counted,
            look,
            looked_at: (0, now),
        }
    }

    /// The game time after the step, if the machine should then be looked at.
    pub fn wants_look(&self, step: &Step, is_in_ticks: bool, now: Instant) -> Option<u64> {
        let (time, (then, real)) = (later(self.time, step.dt), self.looked_at);
        let period = if is_in_ticks { LOOK_EVERY_TICKS } else { LOOK_EVERY.as_nanos() as u64 };
        let is_due = time - then >= period || now.saturating_duration_since(real) >= LOOK_EVERY;
        (is_due || step.has_input() || step.events.iter().any(|event| self.streak_of(event).is_none())).then_some(time)
    }

    fn streak_of(&self, event: &Event) -> Option<usize> {
        let is_routine = |it: &Streak| event.is_polled() || it.frame < self.frames || it.written >= WARM_UP;
        self.streaks.iter().position(|streak| streak.event == *event && self.goes_on(streak) && is_routine(streak))
    }

    fn goes_on(&self, streak: &Streak) -> bool {
        streak.frame + 1 >= self.frames && streak.call + MAX_GAP >= self.calls
    }

    /// The members of the step's line, if there is anything new to write.
    pub fn take(&mut self, mut step: Step, look: Option<Look>, now: Instant) -> Option<String> {
        (self.time, self.last_call, self.has_stopped) =
            (later(self.time, step.dt), now, step.events.contains(&Event::Stop));
        let look = if self.has_stopped { Some(Look::default()) } else { look };
        let is_calm = step.events.iter().all(Event::can_repeat);
        // An input is told with all that it has done, or not at all.
        let may_count = is_calm
            && (!step.has_input()
                || look.as_ref().is_none_or(|look| look.data == self.look.data)
                    && step.events.iter().all(|event| self.streak_of(event).is_some()));
        step.events.retain(|event| !((may_count || event.is_polled()) && self.count(event)));

        let changes = look.as_ref().map(|look| look.changes_since(&self.look)).unwrap_or_default();
        let line = (!step.events.is_empty() || !changes.is_empty()).then(|| {
            let (_, again) = self.take_unwritten();
            let mut line = format!(r#""t":{}"#, self.time);
            let events = List::of(&step.events);
            again.iter().for_each(|counts| add(&mut line, format_args!(r#","again":{counts}"#)));
            let events = (!events.is_empty()).then_some(("events", &events));
            events
                .into_iter()
                .chain(changes)
                .for_each(|(key, list)| add(&mut line, format_args!(r#","{key}":{list}"#)));
            self.begin_streaks(step.events, is_calm);
            line
        });
        if let Some(look) = look {
            (self.look, self.looked_at) = (look, (self.time, now));
        }
        (self.frames, self.calls) = (self.frames + u64::from(step.ends_frame), self.calls + 1);
        line
    }

    /// Adds an event to its streak, if it has one.
    fn count(&mut self, event: &Event) -> bool {
        let (frame, call) = (self.frames, self.calls);
        let streak = self.streak_of(event).and_then(|place| self.streaks.get_mut(place));
        streak.map(|it| (it.frame, it.call, it.unwritten) = (frame, call, it.unwritten + 1)).is_some()
    }

    /// After a change of state, an input or a rule that comes again is news.
    fn begin_streaks(&mut self, events: Vec<Event>, is_calm: bool) {
        let mut streaks = mem::take(&mut self.streaks);
        streaks.retain(|it| self.goes_on(it) && (is_calm || it.event.is_polled()));
        for event in events.into_iter().filter(|event| is_calm || event.is_polled()) {
            let last = streaks.iter().position(|streak| streak.event == event).map(|place| streaks.remove(place));
            let written = last.map_or(1, |last| last.written.saturating_add(1));
            streaks.push(Streak { event, frame: self.frames, call: self.calls, written, unwritten: 0 });
        }
        self.streaks = streaks;
    }

    /// The game time and the counts that have not been written, which now count as written. Where the events are those
    /// that were counted last, and each has come as often, the counts are just that number.
    pub fn take_unwritten(&mut self) -> (u64, Option<String>) {
        let time = self.time - mem::replace(&mut self.written_time, self.time);
        let counted = self.streaks.iter().filter(|streak| streak.unwritten > 0);
        let Some(first) = counted.clone().next().map(|streak| streak.unwritten) else { return (time, None) };
        let events = counted.clone().map(|streak| &streak.event);
        let counts = if counted.clone().all(|streak| streak.unwritten == first) && events.clone().eq(&self.counted) {
            format!("{first}")
        } else {
            self.counted = events.cloned().collect();
            format!("{}", List::of(counted.map(|streak| format!("[{},{}]", streak.event, streak.unwritten))))
        };
        self.streaks.iter_mut().for_each(|streak| streak.unwritten = 0);
        (time, Some(counts))
    }
}
