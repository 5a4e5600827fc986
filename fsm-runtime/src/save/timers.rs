//! Which of a state's clocks a saved one is.
//!
//! A timer is matched by all of its label, else by its keyword and target, else by its keyword alone. The
//! last two need to be the only ones of their kind that are left, in the save and in the chart.

use super::changes::{Dropped, Line};
use super::names::{Found, Hints, Trail};
use super::plan::{At, Plan, UNSET};
use super::refusal::Refusal;
use super::tables::{Clock, MACHINE};
use crate::engine::clock::{Reading, SPENT, WAITING};

/// A state of which more timers than this have changed at once has them all start anew.
const MOST_UNMATCHED: usize = 32;

/// A timer's label, taken apart: `after 20ms => Closed #2`.
#[derive(Clone, Copy)]
struct Label {
    is_every: bool,
    /// Format 1 leaves it out, unless two timers have no other difference.
    has_time: bool,
    /// A hash, as a save's text cannot be kept.
    target: u64,
}

impl Label {
    fn of(text: &str) -> Option<Self> {
        let unnumbered = text.rsplit_once(" #").filter(|(_, nth)| nth.parse::<u32>().is_ok()).map_or(text, |it| it.0);
        let (head, target) = unnumbered.split_once(" => ").unwrap_or((unnumbered, ""));
        let (keyword, time) = head.split_once(' ').unwrap_or((head, ""));
        let target = target
            .bytes()
            .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        matches!(keyword, "after" | "every").then_some(Self {
            is_every: keyword == "every",
            has_time: !time.is_empty(),
            target,
        })
    }

    fn has_kind_of(self, other: Self) -> bool {
        self.is_every == other.is_every
    }

    fn has_target_of(self, other: Self) -> bool {
        self.has_kind_of(other) && self.target == other.target
    }
}

/// What a label has been found to be.
#[derive(Clone, Copy)]
pub struct Labelled(Meaning);

#[derive(Clone, Copy)]
enum Meaning {
    /// With whether it is surely that clock, and not a namesake's.
    Clock(usize, bool),
    Unmatched(Label, Line),
    Gone,
}

/// Takes the saved clocks of one state.
pub struct Matcher {
    at: At,
    unmatched: [Option<(Label, Line, Reading)>; MOST_UNMATCHED],
    has_overflowed: bool,
}

impl Matcher {
    pub fn new(at: At) -> Self {
        Self { at, unmatched: [None; MOST_UNMATCHED], has_overflowed: false }
    }

    pub fn look_up(&self, plan: &mut Plan, text: &str) -> Labelled {
        let (tables, state) = (plan.tables, plan.state(self.at));
        let (clocks, label) = (tables.row(state).clocks, Label::of(text));
        let known = match text.strip_prefix(Clock::COOLDOWN_OF).filter(|_| state == MACHINE) {
            Some(name) => {
                let hints = Hints { fits: &|state| tables.cooldown(state).is_some(), is_listed: None };
                let Found::State(of) = Trail::default().follow(tables, name, &hints) else {
                    plan.journal.note(Dropped::Clock, state, text);
                    return Labelled(Meaning::Gone);
                };
                tables.cooldown(of.state).map(|nth| (nth, of.is_exact))
            }
            None => {
                let is_named = |clock: &Clock| !matches!(clock, Clock::Cooldown { .. }) && clock.label() == text;
                let short = label.filter(|label| !label.has_time);
                let alike = |short: Label| only(timers(clocks).filter(|(_, own)| own.has_target_of(short)));
                clocks.iter().position(is_named).or_else(|| Some(alike(short?)?.0)).map(|nth| (nth, true))
            }
        };
        Labelled(match known {
            Some((nth, is_sure)) => Meaning::Clock(nth, is_sure),
            None => {
                let line = plan.journal.note(Dropped::Clock, state, text);
                label.map_or(Meaning::Gone, |label| Meaning::Unmatched(label, line))
            }
        })
    }

    pub fn add(&mut self, plan: &mut Plan, Labelled(meaning): Labelled, reading: Reading) -> Result<(), Refusal> {
        match meaning {
            Meaning::Clock(nth, is_sure) if is_sure || plan.cell(self.at, nth) == UNSET => {
                self.set(plan, nth, reading)?
            }
            Meaning::Unmatched(label, line) => match self.unmatched.iter_mut().find(|place| place.is_none()) {
                Some(place) => *place = Some((label, line, reading)),
                None => self.has_overflowed = true,
            },
            _ => {}
        }
        Ok(())
    }

    /// Pairs off the timers that are left.
    pub fn finish(mut self, plan: &mut Plan) -> Result<(), Refusal> {
        let clocks = plan.tables.row(plan.state(self.at)).clocks;
        if self.has_overflowed {
            return Ok(());
        }
        for is_like in [Label::has_target_of, Label::has_kind_of] {
            for (nth, own) in timers(clocks) {
                let unset =
                    timers(clocks).filter(|(other, it)| is_like(own, *it) && plan.cell(self.at, *other) == UNSET);
                let saved = self.unmatched.iter_mut().filter(|saved| saved.is_some_and(|it| is_like(own, it.0)));
                let pair = only(saved).filter(|_| only(unset).is_some_and(|(other, _)| other == nth));
                if let Some((_, line, reading)) = pair.and_then(Option::take) {
                    plan.journal.strike(line);
                    self.set(plan, nth, reading)?;
                }
            }
        }
        Ok(())
    }

    /// What is left is cut to the full time, in case that has been shortened.
    fn set(&self, plan: &mut Plan, nth: usize, reading: Reading) -> Result<(), Refusal> {
        let Some(clock) = plan.tables.row(plan.state(self.at)).clocks.get(nth) else { return Ok(()) };
        let reading = match (clock, reading) {
            (Clock::Timer { can_wait: true, .. }, WAITING) | (Clock::Timer { can_be_spent: true, .. }, SPENT) => {
                reading
            }
            (Clock::Timer { .. }, WAITING) => 0,
            // Its rule now leaves the state, so there is no time of it to keep.
            (Clock::Timer { .. }, SPENT) => UNSET,
            (_, WAITING | SPENT) => return Err(Refusal::NoTime { state: plan.name(self.at), clock: clock.label() }),
            _ => clock.full().map_or(reading, |full| reading.min(full.into())),
        };
        plan.set_cell(self.at, nth, reading);
        Ok(())
    }
}

/// Each timer with its place among the clocks.
fn timers(clocks: &[Clock]) -> impl Iterator<Item = (usize, Label)> {
    clocks.iter().enumerate().filter_map(|(nth, clock)| Some((nth, Label::of(clock.label())?)))
}

fn only<T>(mut all: impl Iterator<Item = T>) -> Option<T> {
    all.next().filter(|_| all.next().is_none())
}
