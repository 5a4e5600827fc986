//! Runs a chart as a claim sees it: guards, timers, locks and cooldowns go either way, and code picks any branch.
//!
//! Dice decide each of those. A call is made a step at a time, and each step with every throw.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::choose::Event;
use super::code::Bound;
use super::judge::Candidate;
use super::observe::Situation;
use super::{Call, Effect, Interpreter, Outcome};
use crate::chart::{Id, MACHINE};
use crate::program::protocol::Input;

#[derive(Default)]
pub struct Dice {
    /// The side that is up on each, and how many it has.
    throws: RefCell<Vec<(usize, usize)>>,
    used: Cell<usize>,
}

/// What begins a call.
#[derive(Clone, Copy)]
pub enum Cause {
    Start,
    Input(Input),
    Update,
    /// By its state and its place there.
    Timer(Id, usize),
    /// The end of a slice.
    Wait,
}

/// All that decides the future of a machine in doubt, also in the middle of a call.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Stage {
    situation: Situation,
    raised: Vec<Input>,
    in_line: Vec<usize>,
    steps: usize,
    has_changed: bool,
    has_overrun: bool,
    is_at_rest: bool,
}

impl Dice {
    fn throw(&self, sides: usize) -> usize {
        let (mut throws, nth) = (self.throws.borrow_mut(), self.used.replace(self.used.get() + 1));
        if nth == throws.len() {
            throws.push((0, sides));
        }
        throws[nth].0
    }

    /// Sets up the next way in which they can fall, if there is one.
    fn advance(&self) -> bool {
        let mut throws = self.throws.borrow_mut();
        self.used.set(0);
        while throws.pop_if(|(side, sides)| *side + 1 >= *sides).is_some() {}
        throws.last_mut().map(|(side, _)| *side += 1).is_some()
    }
}

impl Interpreter<'_> {
    /// `None` unless the interpreter is in doubt.
    pub(super) fn throw(&self, sides: usize) -> Option<usize> {
        self.dice.as_ref().map(|dice| dice.throw(sides))
    }

    pub(super) fn toss(&self) -> Option<bool> {
        self.throw(2).map(|side| side == 1)
    }

    /// All that can begin a call now.
    pub fn causes(&self) -> Vec<Cause> {
        if self.active.is_empty() {
            return vec![Cause::Start];
        }
        let timers =
            self.active.iter().flat_map(|(&id, visit)| visit.timers.keys().map(move |&it| Cause::Timer(id, it)));
        let all = self.chart.inputs().map(Cause::Input).chain(timers).chain([Cause::Update, Cause::Wait]);
        all.filter(|_| !self.is_done(MACHINE)).collect()
    }

    /// Every way in which the first step of a call can go.
    pub fn begin_in_doubt(&self, cause: Cause) -> Vec<(Self, Effect)> {
        self.in_every_way(|it| {
            it.call = Call::default();
            match cause {
                Cause::Start => it.start(),
                Cause::Input(input) => it.handle(input),
                Cause::Update => it.fire_all(&it.choose(Event::Update)),
                Cause::Timer(source, index) => it.ring(source, index),
                Cause::Wait => it.line_up_offers(),
            }
        })
    }

    /// Every way in which the next step can go, of a call that is not at rest.
    pub fn go_on_in_doubt(&self) -> Vec<(Self, Effect)> {
        self.in_every_way(|it| {
            if !it.settle_further() {
                it.call = Call { outcome: it.call.outcome, is_at_rest: true, ..Call::default() };
            }
        })
    }

    pub fn is_at_rest(&self) -> bool {
        self.call.is_at_rest
    }

    pub fn stage(&self) -> Stage {
        Stage {
            situation: self.situation(),
            raised: self.call.raised.iter().copied().collect(),
            in_line: self.places_in_line(),
            steps: self.call.steps,
            has_changed: self.call.has_changed,
            has_overrun: self.call.outcome == Outcome::Overrun,
            is_at_rest: self.call.is_at_rest,
        }
    }

    fn ring(&mut self, source: Id, index: usize) {
        let rule = &self.chart.states[source].rules[index];
        if let Ok(chosen) = self.judge(Candidate { source, index, rule, bound: Bound::default() }) {
            self.visit(source).timers.remove(&index);
            self.fire(&chosen);
        }
        // It may be the last timer of its slice.
        if !self.kept.is_empty() && self.toss() == Some(true) {
            self.line_up_offers();
        }
    }

    fn in_every_way(&self, step: impl Fn(&mut Self)) -> Vec<(Self, Effect)> {
        let (dice, mut ways) = (Rc::new(Dice::default()), Vec::new());
        while ways.is_empty() || dice.advance() {
            let mut after = Self { dice: Some(Rc::clone(&dice)), ..self.clone() };
            step(&mut after);
            let effect = after.effect();
            ways.push((after, effect));
        }
        ways
    }
}
