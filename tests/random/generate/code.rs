//! Random guards, blocks, values and times.

use super::queries::Timing;
use super::{Feature, Generator};
use crate::chart::{Binder, Block, Cond, Expr, Field, Guard, GuardForm, Id, MACHINE, Number, Raise, Slot, Time, name};
use crate::program::protocol::{Input, World};

/// Where code stands.
#[derive(Clone, Copy)]
pub struct Site {
    pub state: Id,
    pub timing: Timing,
    /// By binder.
    is_bound: [bool; Binder::ALL.len()],
}

impl Site {
    pub fn new(state: Id, timing: Timing) -> Self {
        Self { state, timing, is_bound: Default::default() }
    }

    /// The site behind something that `binds` or does not.
    pub fn behind(mut self, binder: Binder, binds: bool) -> Self {
        self.is_bound[binder as usize] = binds;
        self
    }

    fn bindings(self) -> impl Iterator<Item = Number> {
        Binder::ALL.into_iter().filter(move |&binder| self.is_bound[binder as usize]).map(Number::Bound)
    }
}

impl Generator<'_> {
    /// Something that code in `state` can reach, if there is anything.
    fn slot(&mut self, state: Id) -> Option<Slot> {
        let dials = (0..World::DIALS).filter(|_| self.chart.has_context).map(Slot::Dial);
        let slots: Vec<Slot> = dials.chain(self.chart.visible_fields(state).into_iter().map(Slot::Field)).collect();
        self.try_pick(slots)
    }

    fn maybe_query(&mut self, site: Site, percent: u32) -> Option<Number> {
        if self.uses(Feature::Queries, percent) { self.query(site) } else { None }
    }

    pub(super) fn variable(&mut self, site: Site) -> Option<Number> {
        let binding = self.try_pick(site.bindings()).filter(|_| self.chance(60));
        binding.or_else(|| self.maybe_query(site, 25)).or_else(|| self.slot(site.state).map(Number::Read))
    }

    fn number(&mut self, site: Site) -> Number {
        let variable = self.variable(site).filter(|_| self.chance(80));
        variable.unwrap_or_else(|| Number::Literal(self.rng.u32(..5)))
    }

    pub(super) fn labelled(&mut self, number: Number, label: String) -> Expr {
        Expr { number, label: self.chance(self.hook_percent).then_some(label) }
    }

    /// No two fields read the context alike, so one that gets another's default shows.
    pub(super) fn default_value(&mut self, Field { state, index }: Field) -> Expr {
        let mut around = self.chart.visible_fields(state);
        around.retain(|field| field.state != state);
        let number = if !around.is_empty() && self.uses(Feature::Inheritance, 50) {
            Number::Read(Slot::Field(self.pick(around)))
        } else if let Some(query) = self.maybe_query(Site::new(state, Timing::Entry), 20).filter(|_| state != MACHINE) {
            query
        } else if self.chart.has_context && self.chance(65) {
            Number::AboveDial { dial: self.rng.usize(..World::DIALS), by: (2 * state + index) as u32 }
        } else {
            Number::Literal(self.rng.u32(..5))
        };
        self.labelled(number, format!("default {}.{index}", name(state)))
    }

    pub(super) fn expr(&mut self, site: Site, label: &str) -> Expr {
        let number = self.number(site);
        self.labelled(number, label.to_owned())
    }

    /// A guard, this often if the chart has guards.
    pub(super) fn guard(&mut self, site: Site, percent: u32) -> Option<Guard> {
        let (modulus, below) = self.pick([(2, 1), (3, 1), (3, 2), (4, 1)]);
        let form =
            if self.uses(Feature::Lets, 45) { self.pick([GuardForm::Let, GuardForm::Chain]) } else { GuardForm::Plain };
        let number = self.variable(site).filter(|_| self.uses(Feature::Guards, percent))?;
        Some(Guard { expr: Expr { number, label: None }, modulus, below, form })
    }

    pub(super) fn cond(&mut self) -> Cond {
        self.cond_over(&self.chart.ids().skip(1).collect::<Vec<_>>())
    }

    pub(super) fn cond_over(&mut self, states: &[Id]) -> Cond {
        match self.rng.u32(..10) {
            0..3 => Cond::Not(Box::new(self.cond_over(states))),
            3 => Cond::And(Box::new(self.cond_over(states)), Box::new(self.cond_over(states))),
            4 => Cond::Or(Box::new(self.cond_over(states)), Box::new(self.cond_over(states))),
            _ => Cond::In(self.pick(states.iter().copied())),
        }
    }

    pub(super) fn block(&mut self, site: Site, label: String) -> Option<Block> {
        self.chance(self.hook_percent).then(|| Block {
            label,
            shown: site.bindings().chain(self.maybe_query(site, 45)).collect(),
            bump: self.slot(site.state).filter(|_| self.chance(35)),
            unseen: Vec::new(),
        })
    }

    /// A time that logs its evaluation, if it is computed and has a `purpose` to log.
    pub(super) fn time(&mut self, site: Site, purpose: Option<&str>) -> Time {
        let least = if self.uses(Feature::ZeroTimes, 25) { 0 } else { 1 };
        match self.variable(site).filter(|_| self.chance(30)) {
            None if least == 0 => Time::Literal(0),
            None => Time::Literal(self.rng.u32(1..8)),
            Some(number) => match purpose {
                Some(purpose) => {
                    Time::Computed { expr: self.labelled(number, format!("{purpose} {}", name(site.state))), least }
                }
                None => Time::Computed { expr: Expr { number, label: None }, least },
            },
        }
    }

    pub(super) fn raises(&mut self, site: Site, percent: u32) -> Vec<Raise> {
        let count = if self.uses(Feature::Floods, percent) {
            self.rng.usize(2..6)
        } else if self.uses(Feature::Raises, percent) {
            self.pick([1, 1, 1, 2, 3])
        } else {
            0
        };
        (0..count).map(|_| self.raise(site)).collect()
    }

    fn raise(&mut self, site: Site) -> Raise {
        // The compiler does not work out a raised payload, so it would leave a chart in doubt.
        if !self.profile.is_certain() && self.uses(Feature::Payloads, 25) {
            Raise::Hit(self.number(site))
        } else {
            Raise::Plain(self.pick(Input::PLAIN))
        }
    }
}
