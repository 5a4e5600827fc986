//! Runs the Rust inside a chart.

use std::cell::Cell;
use std::collections::BTreeMap;

use super::{Data, Interpreter};
use crate::chart::{Binder, Block, Expr, Field, Id, Moment, Number, Raise, Slot, Time};
use crate::program::protocol::Input;

/// What a piece of code can see, besides the context.
#[derive(Default)]
pub struct Bindings {
    data: BTreeMap<Id, Data>,
    pub bound: Bound,
    /// An update hook's.
    dt: Option<u32>,
}

/// What each [`Binder`] of a rule has bound.
#[derive(Clone, Copy, Default)]
pub struct Bound([Option<u32>; Binder::ALL.len()]);

impl Bound {
    pub fn with(mut self, binder: Binder, value: u32) -> Self {
        self.0[binder as usize] = Some(value);
        self
    }
}

impl Bindings {
    fn field(&self, field: Field) -> &Cell<u32> {
        &self.data[&field.state][field.index]
    }
}

impl Interpreter<'_> {
    pub(super) fn bindings(&self, state: Id, bound: Bound) -> Bindings {
        let data = self.chart.lineage(state).map(|owner| (owner, self.active[&owner].data.clone())).collect();
        Bindings { data, bound, dt: None }
    }

    /// The fields of a state that is being entered: the given values, and otherwise the defaults.
    pub(super) fn fresh_data(&mut self, state: Id, values: &BTreeMap<Field, u32>) -> Data {
        let chart = self.chart;
        let around = chart.states[state].parent.filter(|_| chart.has_data(state));
        let around = around.map(|parent| self.bindings(parent, Bound::default())).unwrap_or_default();
        let value = |field: Field| match (values.get(&field), &chart.states[state].fields[field.index]) {
            (Some(&value), _) => value,
            (None, Some(default)) => self.evaluate(default, &around),
            (None, None) => panic!("{field:?} has neither a value nor a default"),
        };
        chart.fields_of(state).map(value).map(Cell::new).collect()
    }

    pub(super) fn run_hook(&mut self, state: Id, moment: Moment, dt: Option<u32>) {
        for hook in self.chart.states[state].hooks.iter().filter(|hook| hook.moment == moment) {
            let bindings = Bindings { dt, ..self.bindings(state, Bound::default()) };
            self.run_block(hook.block.as_ref(), &bindings);
            self.raise_all(&hook.raises, &bindings);
        }
    }

    pub(super) fn run_block(&mut self, block: Option<&Block>, bindings: &Bindings) {
        let Some(block) = block else { return };
        let fields = bindings.data.keys().flat_map(|&state| self.chart.fields_of(state));
        let fields = fields.filter(|field| !block.unseen.contains(field)).map(|field| bindings.field(field).get());
        let shown = block.shown.iter().map(|number| self.read(number, bindings));
        let logged: Vec<u32> = fields.chain(shown).chain(bindings.dt).collect();
        self.world.log(&block.label, &logged);
        match block.bump {
            Some(Slot::Dial(dial)) => self.world.dials[dial] += 1,
            Some(Slot::Field(field)) => bindings.field(field).set(bindings.field(field).get() + 1),
            None => {}
        }
    }

    pub(super) fn raise_all(&mut self, raises: &[Raise], bindings: &Bindings) {
        for raise in raises {
            self.raise(match raise {
                Raise::Plain(input) => *input,
                Raise::Hit(number) => match self.throw(Input::PAYLOADS as usize) {
                    Some(payload) => Input::Hit(payload as u32),
                    None => Input::Hit(self.read(number, bindings) % Input::PAYLOADS),
                },
            });
        }
    }

    /// Evaluates a time that is written in `state`.
    pub(super) fn measure(&mut self, time: &Time, state: Id) -> u32 {
        match time {
            Time::Literal(length) => *length,
            Time::Computed { expr, least } => {
                self.evaluate(expr, &self.bindings(state, Bound::default())) % Time::SPREAD + least
            }
        }
    }

    pub(super) fn evaluate(&mut self, expr: &Expr, bindings: &Bindings) -> u32 {
        let value = self.read(&expr.number, bindings);
        expr.label.as_ref().map_or(value, |label| self.world.note(label, value))
    }

    pub(super) fn read(&self, number: &Number, bindings: &Bindings) -> u32 {
        match *number {
            Number::Literal(value) => value,
            Number::Read(Slot::Dial(dial)) => self.world.dials[dial],
            Number::Read(Slot::Field(field)) => bindings.field(field).get(),
            Number::AboveDial { dial, by } => self.world.dials[dial] + by,
            Number::Bound(binder) => bindings.bound.0[binder as usize].expect("the rule binds it"),
            Number::Is(ref cond) => cond.holds(&|state| self.facts(state).is_active).into(),
            Number::TimeIn(state) => self.facts(state).time_in,
            Number::CooldownLeft(state) => self.facts(state).cooldown_left,
        }
    }
}
