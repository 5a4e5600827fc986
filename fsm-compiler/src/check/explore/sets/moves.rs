//! All that can happen to a point next.

use super::layout::{OFFERING, OVERRUN, PICKING, SETTLED, SETTLING};
use super::set::Set;
use super::world::{Setting, World};
use crate::check::explore::alphabet::LetterId;
use crate::check::explore::search::Overruns;
use crate::check::explore::story::{Deed, Event};
use crate::lower::Round;
use crate::model::{Below, ROOT};

#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    Start,
    /// With whether the kept inputs are then offered, whatever has changed.
    Call(Event, bool),
    Finish,
    Always,
    /// With its place among the alphabet's.
    Raised(usize, LetterId),
    /// Begins a lap of offers, goes on with one, or ends the call.
    Lap,
    /// These three have an item. It is picked as the oldest, and then its input is offered or is too old.
    Pick(usize),
    Offer(usize, LetterId),
    Expire(usize),
    /// All that are left to offer are too old. This is no move of its own, but several of those three in a row.
    ExpireAll,
    /// The count of steps is at its end.
    Overrun,
    /// A region that is left out has overrun.
    Cut,
}

impl Setting<'_> {
    pub fn calls(self) -> Vec<Cause> {
        let (program, alphabet, keeps) = (self.chooser.program, self.chooser.alphabet, !self.layout.items.is_empty());
        let (mut events, mut is_listed) = (Vec::new(), vec![false; alphabet.letters.len()]);
        // Those of one region stay together, so that a search goes through all of it before the next.
        for state in self.model.states.ids() {
            let letters = alphabet.heard_in[state].iter().filter(|it| !std::mem::replace(&mut is_listed[**it], true));
            events.extend(letters.map(|letter| (Event::Input(*letter), false)));
            for timer in program.order(Round::Timer).rules_in(state).filter(|timer| self.chooser.cone.rules[*timer]) {
                let may_stay = keeps && program.courses(timer).any(|course| !course.changes());
                events.extend(
                    [(Event::Timer(timer), false)].into_iter().chain(may_stay.then_some((Event::Timer(timer), true))),
                );
            }
        }
        // The machine settles even after an input that nothing takes, and any one of those stands for all.
        events.extend(
            is_listed.iter().position(|it| !it).filter(|_| program.settles()).map(|it| (Event::Input(it), false)),
        );
        events.extend([(Event::Update, false), (Event::Wait, true)]);
        events.into_iter().map(|(event, offers)| Cause::Call(event, offers)).collect()
    }

    /// What can happen within a call.
    pub fn settlings(self) -> Vec<Cause> {
        let mut causes = vec![Cause::Finish, Cause::Always, Cause::Lap, Cause::Overrun];
        for (nth, raised) in self.chooser.alphabet.raised.iter().enumerate() {
            causes.extend(raised.letters.iter().map(|letter| Cause::Raised(nth, *letter)));
        }
        for (nth, item) in self.layout.items.iter().enumerate() {
            causes.extend(item.letters.iter().map(|letter| Cause::Offer(nth, *letter)).chain([Cause::Pick(nth)]));
            causes.extend(self.model[item.rule].time_to_keep().map(|_| Cause::Expire(nth)));
        }
        causes.extend((self.may_overrun == Overruns::Anywhere).then_some(Cause::Cut));
        if self.chooser.program.settles() { causes } else { Vec::new() }
    }
}

/// Where no `always` rule need be chosen, and where one can be.
#[derive(Clone, Copy)]
pub struct Always<'s> {
    pub may_be_quiet: Set<'s>,
    pub may_fire: Set<'s>,
}

impl<'s> World<'s> {
    pub fn always(mut self) -> Always<'s> {
        let choice = self.choose(Round::Always, None);
        let fires = self.any_of(&choice);
        Always { may_be_quiet: (!fires).for_some_choices(), may_fire: fires.for_some_choices() }
    }

    /// Makes a move, and returns where it can be made.
    pub fn make(&mut self, cause: Cause, always: Always<'s>) -> Set<'s> {
        let (layout, all) = (self.at.layout, self.constant(true));
        let (is_settling, is_finished) = (self.is(layout.phase, SETTLING), self.is_finished());
        let (goes_on, is_queued) =
            (is_settling - is_finished, layout.queue.first().map_or(self.at.none, |it| self.is_set(*it)));
        let has_spilled = self.is_set(layout.spilled);
        let is_possible = match cause {
            Cause::Start => {
                self.tell(all, Deed::Begins(Event::Start));
                self.begin(true);
                self.enter(ROOT, &Below::Usual, None, all);
                all
            }
            Cause::Call(event, offers) => {
                let is_at_rest = self.is(layout.phase, SETTLED) | self.is(layout.phase, OVERRUN);
                self.tell(all, Deed::Begins(event));
                self.begin(offers);
                (is_at_rest - is_finished) & self.call(event, offers)
            }
            Cause::Finish => {
                self.items().for_each(|item| self.forget(item, all));
                self.rest(SETTLED, all);
                is_settling & is_finished
            }
            Cause::Always => {
                let (may_step, choice) = (self.count_step(), self.choose(Round::Always, None));
                self.fire_all(&choice);
                goes_on & may_step & self.any_of(&choice)
            }
            Cause::Raised(nth, letter) => {
                let is_first = self.is(layout.queue[0], nth + 1) | (has_spilled - is_queued);
                let is_next = goes_on & always.may_be_quiet & is_first & self.count_step();
                layout.queue.windows(2).for_each(|pair| self.copy(pair[0], pair[1], all));
                self.set(layout.queue[layout.queue.len() - 1], 0, all);
                self.tell(all, Deed::Raises(letter));
                self.take_input(letter, None);
                is_next
            }
            Cause::Lap => {
                self.lap();
                (goes_on & always.may_be_quiet) - is_queued
            }
            Cause::Pick(item) => {
                let older =
                    self.items().filter_map(|other| Some(self.is_older(other, item)? & self.is_unoffered(other)));
                let is_next = (self.is(layout.phase, PICKING) & self.is_unoffered(item)) - self.at.none.or_any(older);
                self.arbitrary = all;
                self.set(layout.phase, OFFERING + item, all);
                is_next
            }
            Cause::Offer(item, letter) => {
                let place = layout.items[item].letters.binary_search(&letter).map_or(0, |place| place + 1);
                let is_next = self.go_on_with(item) & self.is(layout.items[item].letter, place);
                self.tell(all, Deed::Offers(letter));
                self.take_input(letter, Some(item));
                is_next
            }
            Cause::Expire(item) => {
                self.tell(all, Deed::Expires(layout.items[item].rule));
                self.forget(item, all);
                self.go_on_with(item)
            }
            Cause::ExpireAll => {
                let mut is_next = self.is(layout.phase, PICKING);
                for item in self.items().rev() {
                    match self.at.model[layout.items[item].rule].time_to_keep() {
                        Some(_) => self.forget(item, self.is_unoffered(item)),
                        None => is_next -= self.is_unoffered(item),
                    }
                }
                self.set(layout.phase, SETTLING, all);
                is_next
            }
            Cause::Overrun | Cause::Cut => {
                let is_at_end = self.at.detail.steps.map_or(self.at.none, |last| self.is(layout.steps, last));
                self.overflowed = all;
                let may_overflow = has_spilled & self.constant(self.at.detail.steps.is_some());
                let passes_limit = (is_at_end & (always.may_fire | is_queued | has_spilled)) | may_overflow;
                if cause == Cause::Cut { is_settling } else { goes_on & passes_limit }
            }
        };
        self.tell(self.overflowed, Deed::Overruns);
        self.rest(OVERRUN, self.overflowed);
        is_possible
    }

    /// At rest all this is zero. Saying so keeps the relation small.
    fn begin(&mut self, offers: bool) {
        let (layout, all) = (self.at.layout, self.constant(true));
        self.rest(SETTLING, all);
        self.set(layout.changed, usize::from(offers), all);
    }

    fn call(&mut self, event: Event, offers: bool) -> Set<'s> {
        let (program, keeps_any) = (self.at.chooser.program, self.keeps_any());
        match event {
            Event::Start => {}
            Event::Input(letter) => self.take_input(letter, None),
            Event::Update => {
                let choice = self.choose(Round::Update, None);
                self.fire_all(&choice);
            }
            Event::Timer(timer) => {
                let runs = self.is_active(self.at.model[timer].source) - self.is_set(self.at.layout.spent[timer]);
                let mut choice = self.try_rule(timer);
                // The offers at the end of the slice go on with this timer's count of steps.
                choice.retain(|(chosen, _)| !offers || chosen.branch.is_some_and(|it| !program[it].changes()));
                choice.iter_mut().for_each(|(_, when)| *when &= runs);
                self.fire_all(&choice);
                return if offers { keeps_any & self.any_of(&choice) } else { self.any_of(&choice) };
            }
            Event::Wait => return keeps_any | self.constant(program.settles_at_cooldowns()),
        }
        self.constant(true)
    }

    fn take_input(&mut self, letter: LetterId, from: Option<usize>) {
        let choice = self.choose(Round::Input, Some(letter));
        self.dispose(letter, from, &choice);
        self.fire_all(&choice);
    }

    /// Returns where another step is allowed. A count that ends before the machine's limit stays at its end.
    fn count_step(&mut self) -> Set<'s> {
        let Some(last) = self.at.detail.steps else { return self.constant(true) };
        let is_at_end = self.is(self.at.layout.steps, last);
        let mut carry = !is_at_end;
        for bit in self.at.layout.steps.bits() {
            (self.bits[bit], carry) = (!self.bits[bit].iff(carry), self.bits[bit] & carry);
        }
        self.constant(last < self.at.model.options.max_steps) | !is_at_end
    }

    fn lap(&mut self) {
        let (layout, changed) = (self.at.layout, self.is_set(self.at.layout.changed));
        layout.items.iter().for_each(|item| self.set(item.offered, 0, changed));
        self.set(layout.spilled, 0, self.constant(true));
        self.set(layout.lap, 1, changed);
        self.set(layout.changed, 0, changed);
        let offers = self.is_set(layout.lap) & self.at.none.or_any(self.items().map(|item| self.is_unoffered(item)));
        self.set(layout.phase, PICKING, offers);
        self.rest(SETTLED, !offers);
    }

    fn go_on_with(&mut self, item: usize) -> Set<'s> {
        let is_picked = self.is(self.at.layout.phase, OFFERING + item);
        self.set(self.at.layout.phase, SETTLING, self.constant(true));
        is_picked
    }

    /// Clears all that lasts only for one call.
    fn rest(&mut self, phase: usize, when: Set<'s>) {
        let layout = self.at.layout;
        let offered = layout.items.iter().map(|item| item.offered);
        for field in offered.chain(layout.queue.iter().copied()).chain([
            layout.changed,
            layout.lap,
            layout.steps,
            layout.spilled,
        ]) {
            self.set(field, 0, when);
        }
        self.set(layout.phase, phase, when);
    }
}
