//! What the `trace` hook is told.

use std::fmt;

use super::choose::{Choice, Event};
use super::judge::Candidate;
use super::{Interpreter, Why};
use crate::chart::{Id, Response, name};

impl<'c> Interpreter<'c> {
    pub(super) fn trace(&mut self, event: fmt::Arguments) {
        if self.chart.traces {
            self.world.log.push(format!("traced: {event}"));
        }
    }

    fn number(&self, rule: Candidate) -> usize {
        self.chart.rule_number(rule.source, rule.index)
    }

    pub(super) fn trace_fired(&mut self, rule: Candidate, branch: Option<usize>) {
        let number = self.number(rule);
        self.trace(format_args!("fire rule {number} of {}, {branch:?}", name(rule.source)));
    }

    pub(super) fn trace_stopped(&mut self, rule: Candidate, why: Why) {
        self.gathered.stopped.insert((rule.source, rule.index, why));
        if self.chart.explains {
            let number = self.number(rule);
            self.trace(format_args!("hold back rule {number} of {}, {why:?}", name(rule.source)));
        }
    }

    /// Chooses, and tells of the rules that were held back.
    pub(super) fn choose_aloud(&mut self, event: Event) -> Choice<'c> {
        let choice = self.choose(event);
        choice.stopped.iter().for_each(|&(rule, why)| self.trace_stopped(rule, why));
        choice
    }

    pub(super) fn trace_not_taken(&mut self, why: Why, rule: Option<(Id, usize)>) {
        let number = rule.map(|(source, index)| self.chart.rule_number(source, index));
        self.trace(format_args!("not taken, {why:?}, {number:?}"));
    }

    /// Tells why a new input fired no rule.
    pub(super) fn trace_if_not_taken(&mut self, choice: &Choice) {
        if choice.fires() {
            return;
        }
        let taker = choice.keeper().or(choice.rules.first().map(|chosen| chosen.rule));
        let (why, rule) = match (taker, choice.stopped.first().filter(|_| !choice.chose_first)) {
            (Some(item), _) if matches!(item.rule.response, Response::Defer(_)) => (Why::Deferred, taker),
            (_, Some(&(rule, why))) => (why, Some(rule)),
            (Some(_), None) => (Why::Ignored, taker),
            (None, None) => (Why::NoRule, None),
        };
        self.trace_not_taken(why, rule.map(|rule| (rule.source, rule.index)));
    }
}
