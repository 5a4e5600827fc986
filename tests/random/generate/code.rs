//! Random guards, blocks, values and times.

use super::{Feature, Generator};
use crate::chart::{Block, Cond, Expr, Field, Guard, Id, Number, Raise, Slot, Time, name};
use crate::program::protocol::{Input, World};

impl Generator<'_> {
    /// Something that code in `state` can reach, if there is anything.
    fn slot(&mut self, state: Id) -> Option<Slot> {
        let dials = (0..World::DIALS).filter(|_| self.chart.has_context).map(Slot::Dial);
        let slots: Vec<Slot> = dials.chain(self.chart.visible_fields(state).into_iter().map(Slot::Field)).collect();
        self.try_pick(slots)
    }

    fn variable(&mut self, state: Id, binds: bool) -> Option<Number> {
        if binds && self.chance(60) { Some(Number::Payload) } else { self.slot(state).map(Number::Read) }
    }

    fn number(&mut self, state: Id, binds: bool) -> Number {
        let variable = self.variable(state, binds).filter(|_| self.chance(80));
        variable.unwrap_or_else(|| Number::Literal(self.rng.u32(..5)))
    }

    fn labelled(&mut self, number: Number, label: String) -> Expr {
        Expr { number, label: self.chance(self.hook_percent).then_some(label) }
    }

    /// No two fields read the context alike, so one that gets another's default shows.
    pub(super) fn default_value(&mut self, Field { state, index }: Field) -> Expr {
        let number = if self.chart.has_context && self.chance(65) {
            Number::AboveDial { dial: self.rng.usize(..World::DIALS), by: (2 * state + index) as u32 }
        } else {
            Number::Literal(self.rng.u32(..5))
        };
        self.labelled(number, format!("default {}.{index}", name(state)))
    }

    pub(super) fn value(&mut self, source: Id, binds: bool) -> Expr {
        let number = self.number(source, binds);
        self.labelled(number, "value".to_owned())
    }

    pub(super) fn guard(&mut self, state: Id, binds: bool) -> Option<Guard> {
        let (modulus, below) = self.pick([(2, 1), (3, 1), (3, 2), (4, 1)]);
        self.variable(state, binds).map(|number| Guard { number, modulus, below })
    }

    pub(super) fn cond(&mut self) -> Cond {
        match self.rng.u32(..10) {
            0..3 => Cond::Not(Box::new(self.cond())),
            3 => Cond::And(Box::new(self.cond()), Box::new(self.cond())),
            4 => Cond::Or(Box::new(self.cond()), Box::new(self.cond())),
            _ => Cond::In(self.rng.usize(1..self.chart.states.len())),
        }
    }

    pub(super) fn block(&mut self, state: Id, label: String) -> Option<Block> {
        self.chance(self.hook_percent).then(|| Block {
            label,
            bump: self.slot(state).filter(|_| self.chance(35)),
            unseen: Vec::new(),
        })
    }

    /// A time that logs its evaluation, if it is computed and has a `purpose` to log.
    pub(super) fn time(&mut self, state: Id, purpose: Option<&str>) -> Time {
        let least = if self.uses(Feature::ZeroTimes, 25) { 0 } else { 1 };
        match self.slot(state).map(Number::Read).filter(|_| self.chance(30)) {
            None if least == 0 => Time::Literal(0),
            None => Time::Literal(self.rng.u32(1..8)),
            Some(number) => match purpose {
                Some(purpose) => {
                    Time::Computed { expr: self.labelled(number, format!("{purpose} {}", name(state))), least }
                }
                None => Time::Computed { expr: Expr { number, label: None }, least },
            },
        }
    }

    pub(super) fn raises(&mut self, state: Id, binds: bool, percent: u32) -> Vec<Raise> {
        let count = if self.uses(Feature::Raises, percent) { self.pick([1, 1, 1, 2, 3]) } else { 0 };
        (0..count).map(|_| self.raise(state, binds)).collect()
    }

    fn raise(&mut self, state: Id, binds: bool) -> Raise {
        // The compiler does not work out a raised payload, so it would leave a chart in doubt.
        if !self.profile.is_certain() && self.uses(Feature::Payloads, 25) {
            Raise::Hit(self.number(state, binds))
        } else {
            Raise::Plain(self.pick(Input::PLAIN))
        }
    }
}
