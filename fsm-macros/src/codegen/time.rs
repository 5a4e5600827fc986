//! Clocks: their types, moving them on, and firing timers.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::emitter::{Emitter, Frame, Helper};
use super::hooks::Loan;
use super::layout::Slot;
use super::visit::{Layers, Visit};
use super::{Plan, number};
use crate::model::{ROOT, Round, RuleId, StateId, Time, Trigger};
use crate::syntax::{HookKind, Rust};

impl Plan<'_> {
    fn counts_ticks(&self) -> bool {
        self.model.syntax.settings.ticks.is_some()
    }

    pub fn time_type(&self) -> TokenStream {
        if self.counts_ticks() { quote!(u32) } else { quote!(::core::time::Duration) }
    }

    /// The smallest type that holds this many units; the clock's own for an expression.
    pub fn count_type(&self, units: Option<u64>) -> TokenStream {
        let hidden = &self.hidden;
        match units.filter(|_| !self.counts_ticks()).map(u32::try_from) {
            None => self.time_type(),
            Some(Ok(_)) => quote!(#hidden::Nanos<u32>),
            Some(Err(_)) => quote!(#hidden::Nanos<u64>),
        }
    }

    pub fn time_of(&self, clock: Slot) -> Option<&Time<'_>> {
        match clock {
            Slot::Lock(state) => self.model[state].lock.as_ref(),
            Slot::Timer(rule) => self.model.rules[rule].time(),
            _ => None,
        }
    }

    /// Whether a clock is wrapped in the runtime's `Timer`.
    pub fn is_wrapped(&self, clock: Slot) -> bool {
        matches!(clock, Slot::Timer(rule) if self.layout.outlives_deadline(&self.model.rules[rule]))
    }

    /// Whether a clock has one of the runtime's types, and is no bare `u32` or `Duration`.
    fn has_methods(&self, clock: Slot) -> bool {
        self.is_wrapped(clock) || (!self.counts_ticks() && self.time_of(clock).is_some_and(|time| time.fixed.is_some()))
    }

    pub fn clock_type(&self, clock: Slot) -> TokenStream {
        let hidden = &self.hidden;
        let count = self.count_type(self.time_of(clock).and_then(|time| time.fixed));
        if self.is_wrapped(clock) { quote!(#hidden::Timer<#count>) } else { count }
    }

    /// A state's own lock, and then its timers.
    pub fn clocks_of(&self, state: StateId) -> Vec<Slot> {
        let timers = self.model.rules_in(state, Round::Timer).map(|(id, _)| Slot::Timer(id));
        self.model[state].lock.as_ref().map(|_| Slot::Lock(state)).into_iter().chain(timers).collect()
    }

    pub fn has_clocks(&self) -> bool {
        !self.timers.is_empty() || self.model.states.iter().any(|state| state.lock.is_some())
    }

    /// Whether `advance` can itself watch for deadlines, which saves an update a jump on the state.
    /// It can if no clock or hook comes before a timer, and nothing else cuts an update into slices.
    pub fn advance_watches(&self) -> bool {
        let model = self.model;
        let has_work =
            |state: StateId| !self.clocks_of(state).is_empty() || model[state].hook(HookKind::Update).is_some();
        let comes_first = |id: &RuleId| {
            let mut outer = model.lineage(model.rules[*id].source).skip(1);
            outer.all(|state| !has_work(state) && !model[state].parallel)
        };
        !self.timers.is_empty() && self.defers.is_empty() && self.timers.iter().all(comes_first)
    }

    /// The number of timers if one of them can be waiting or can have a time of zero, and otherwise zero.
    pub fn waits(&self) -> usize {
        let can_be_zero = |timer| self.time_of(timer).is_some_and(|time| time.fixed.is_none_or(|units| units == 0));
        let mut timers = self.timers.iter().map(|id| Slot::Timer(*id));
        if timers.any(|timer| self.is_wrapped(timer) || can_be_zero(timer)) { self.timers.len() } else { 0 }
    }
}

/// `200_000_000`.
pub fn units(value: u64) -> Literal {
    let mut digits = value.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, '_');
    }
    digits.parse().unwrap_or_else(|_| Literal::u64_unsuffixed(value))
}

impl Emitter<'_> {
    /// A clock at its full time.
    pub fn new_clock(&mut self, clock: Slot) -> TokenStream {
        let (plan, hidden) = (self.plan, &self.plan.hidden);
        let Some((state, time)) = plan.layout.owner(clock).zip(plan.time_of(clock)) else { return TokenStream::new() };
        let count = match time.fixed.map(units) {
            Some(ticks) if plan.counts_ticks() => quote!(#ticks),
            Some(nanoseconds) => quote!(#hidden::Nanos(#nanoseconds)),
            None => self.evaluate(&format!("time_of_{}", plan.names.slot(clock)), state, time.written),
        };
        if plan.is_wrapped(clock) { quote!(#hidden::Timer::Running(#count)) } else { count }
    }

    /// Calls the helper function that evaluates a time's expression.
    pub fn evaluate(&mut self, name: &str, state: StateId, time: &Rust) -> TokenStream {
        let call = self.call(&format_ident!("{name}"), Frame::HELPER, None, |emitter| {
            let aliases = emitter.lend(&[time], Loan { mutable_data: false, ..Loan::mutable(state, &[]) });
            Helper { body: quote!(#aliases #time), result: Some(emitter.plan.time_type()), ..Helper::default() }
        });
        call.unwrap_or_default()
    }

    pub fn set_timer(&mut self, id: RuleId, variant: TokenStream) -> TokenStream {
        let hidden = &self.plan.hidden;
        self.store(vec![(Slot::Timer(id), quote!(#hidden::Timer::#variant))])
    }

    pub fn restart_timer(&mut self, id: RuleId) -> TokenStream {
        let value = self.new_clock(Slot::Timer(id));
        self.store(vec![(Slot::Timer(id), value)])
    }

    /// Moves the active states' clocks on by `dt`, and runs their `update` hooks. If `watchful`,
    /// it first returns `false` where a timer falls due.
    pub fn advance(&mut self, watchful: bool) -> TokenStream {
        let (plan, hidden, dt) = (self.plan, &self.plan.hidden, &self.plan.names.locals.dt);
        let watch = |emitter: &mut Self, clock| {
            let reading = emitter.reading(clock);
            quote!(if unless_due && #reading.is_due_within(#dt) { return false; })
        };
        let advance = |emitter: &mut Self, clock| {
            if plan.has_methods(clock) {
                let clock = emitter.path(clock);
                return quote!(#clock.advance(#dt););
            }
            let clock = emitter.reference(clock, true);
            quote!(#hidden::Count::advance(#clock, #dt);)
        };
        let visit = Visit {
            layers: Layers::Active,
            last_region_first: false,
            weight: &|state| usize::from(plan.model[state].hook(HookKind::Update).is_some()),
            around: &|emitter, chain, inside| {
                let clocks = plan.clocks_of(chain[0]);
                let timers = clocks.iter().filter(|clock| watchful && matches!(clock, Slot::Timer(_)));
                let mut code: TokenStream = timers.map(|timer| watch(emitter, *timer)).collect();
                code.extend(clocks.iter().map(|clock| advance(emitter, *clock)));
                code.extend(chain.iter().rev().map(|state| emitter.hook(*state, HookKind::Update, Some(quote!(#dt)))));
                code.extend(inside);
                code
            },
        };
        self.visit(ROOT, &visit)
    }

    /// Calls `reading` or `is_over` on a clock.
    pub fn ask_clock(&mut self, clock: Slot, method: TokenStream) -> TokenStream {
        if self.plan.has_methods(clock) {
            let clock = self.path(clock);
            return quote!(#clock.#method());
        }
        let (hidden, clock) = (&self.plan.hidden, self.place(clock));
        quote!(#hidden::Count::#method(#clock))
    }

    pub fn reading(&mut self, clock: Slot) -> TokenStream {
        self.ask_clock(clock, quote!(reading))
    }

    /// Shows every clock to `see`.
    pub fn show_clocks(&mut self) -> TokenStream {
        let (plan, hidden, locals) = (self.plan, &self.plan.hidden, &self.plan.names.locals);
        let (see, paused) = (&locals.see, &locals.paused);
        let order: std::collections::HashMap<_, _> =
            plan.timers.iter().enumerate().map(|(order, id)| (*id, order)).collect();
        let visit = Visit {
            layers: Layers::BottomUp,
            last_region_first: false,
            weight: &|_| 0,
            around: &|emitter, chain, inside| {
                let state = chain[0];
                let sightings = plan.clocks_of(state).into_iter().map(|clock| {
                    let reading = emitter.reading(clock);
                    let Slot::Timer(id) = clock else { return quote!(lock(#reading, #paused)) };
                    let order = number(order[&id]);
                    let id = (state != ROOT).then(|| plan.id(state));
                    if id.is_some() {
                        quote!(timer(#id, #order, #reading, #paused))
                    } else {
                        quote!(machine_timer(#order, #reading))
                    }
                });
                quote!(#(#see(#hidden::Sighting::#sightings);)* #inside)
            },
        };
        let code = self.visit(ROOT, &visit);
        quote!(let #paused = false; #code)
    }

    /// The arms that fire each timer, by its number.
    pub fn timer_arms(&mut self) -> TokenStream {
        let (plan, outcome) = (self.plan, &self.plan.outcome);
        let ignored = &quote!(#outcome::Ignored);
        let arm = |(order, &id): (usize, &RuleId)| {
            let rule = &plan.model.rules[id];
            let unless_held = plan.layout.is_conditional(rule).then(|| {
                self.frame.mutable = false;
                let test = self.in_state(rule.source, ignored, |emitter| {
                    let test = emitter.test(rule, false, None);
                    quote!(let holds = #test;)
                });
                self.frame.mutable = true;
                let put_off = self.in_state(rule.source, ignored, |emitter| match rule.trigger {
                    Trigger::After(_) => emitter.set_timer(id, quote!(Waiting)),
                    _ => emitter.restart_timer(id),
                });
                quote!(#test if !holds { #put_off return #ignored; })
            });
            let (order, fire) = (number(order), self.fire(id, rule.source, false));
            quote!(#order => { #unless_held #fire })
        };
        plan.timers.iter().enumerate().map(arm).collect()
    }
}
