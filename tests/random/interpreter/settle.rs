//! Settling, and its limits.

use super::choose::Event;
use super::{Interpreter, Outcome};
use crate::chart::MACHINE;
use crate::program::protocol::Input;

const MAX_STEPS: usize = 256;
const QUEUE: usize = 16;

impl Interpreter<'_> {
    /// In doubt, that is left to the caller, who has to follow each way in which a step can go.
    pub(super) fn settle(&mut self) {
        while self.dice.is_none() && self.settle_further() {}
    }

    /// Returns whether the call goes on.
    pub(super) fn settle_further(&mut self) -> bool {
        let goes_on = !self.must_stop() && self.take_step();
        if !goes_on && self.is_done(MACHINE) {
            self.forget(|_| true);
        }
        goes_on
    }

    /// Returns whether there was anything to do.
    fn take_step(&mut self) -> bool {
        let choice = self.choose_aloud(Event::Settle);
        if !choice.rules.is_empty() {
            if self.count_step() {
                self.fire_all(&choice);
            }
        } else if let Some(input) = self.call.raised.pop_front() {
            if self.count_step() {
                let choice = self.choose_aloud(Event::Input(input));
                self.take(input, &choice);
            }
        } else {
            return self.make_offers();
        }
        true
    }

    /// Returns whether the limit allows one more step.
    fn count_step(&mut self) -> bool {
        self.call.steps += 1;
        self.call.all_steps += 1;
        if self.call.steps > self.chart.max_steps.unwrap_or(MAX_STEPS) {
            self.note(Outcome::Overrun);
        }
        !self.must_stop()
    }

    pub(super) fn raise(&mut self, input: Input) {
        if self.call.raised.len() < self.chart.queue.unwrap_or(QUEUE) {
            self.call.raised.push_back(input);
            self.gathered.longest_queue = self.gathered.longest_queue.max(self.call.raised.len());
        } else {
            self.note(Outcome::Overrun);
        }
    }
}
