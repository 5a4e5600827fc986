//! The inputs that `defer` keeps.

use std::mem;

use super::choose::Event;
use super::judge::Candidate;
use super::{Interpreter, Why};
use crate::chart::{Id, Response};
use crate::program::protocol::Input;

#[derive(Clone, Copy)]
pub struct Kept {
    /// Greater for newer inputs.
    serial: usize,
    pub(super) input: Input,
    /// The state and the place in it of the `defer` that keeps it.
    pub(super) item: (Id, usize),
    pub(super) age: u32,
    pub(super) lifetime: Option<u32>,
    /// Whether the item's state has been exited since the item last chose the input.
    pub(super) is_orphan: bool,
}

impl Kept {
    pub(super) fn without_times(&self) -> (Input, (Id, usize), bool) {
        (self.input, self.item, self.is_orphan)
    }
}

impl Interpreter<'_> {
    pub(super) fn keep(&mut self, input: Input, keeper: Candidate) {
        self.inputs_kept_so_far += 1;
        let (item, lifetime) = ((keeper.source, keeper.index), self.lifetime(keeper));
        self.store(Kept { serial: self.inputs_kept_so_far, input, item, age: 0, lifetime, is_orphan: false });
    }

    fn lifetime(&mut self, keeper: Candidate) -> Option<u32> {
        let Response::Defer(Some(time)) = &keeper.rule.response else { return None };
        Some(self.measure(time, keeper.source))
    }

    /// Gives an input to its item, which holds only the newest.
    fn store(&mut self, kept: Kept) {
        self.kept.push(kept);
        self.kept.sort_by_key(|kept| kept.serial);
        let newest = self.kept.iter().rfind(|other| other.item == kept.item).map(|other| other.serial);
        self.forget(|other| other.item == kept.item && Some(other.serial) != newest);
        self.forget_expired();
    }

    pub(super) fn forget(&mut self, is_lost: impl Fn(&Kept) -> bool) {
        let (lost, kept) = mem::take(&mut self.kept).into_iter().partition(is_lost);
        self.kept = kept;
        lost.into_iter().for_each(|kept| self.trace_forgotten(kept));
    }

    fn trace_forgotten(&mut self, Kept { item: (source, index), .. }: Kept) {
        if self.chart.traces {
            self.world.forgotten.push(Some(self.chart.rule_number(source, index)));
        }
    }

    pub(super) fn age_kept_inputs(&mut self, length: u32) {
        self.kept.iter_mut().for_each(|kept| kept.age += length);
        self.forget_expired();
    }

    fn forget_expired(&mut self) {
        self.forget(|kept| kept.lifetime.is_some_and(|lifetime| kept.age > lifetime));
    }

    pub(super) fn orphan_kept_inputs(&mut self, exited: Id) {
        self.kept.iter_mut().filter(|kept| kept.item.0 == exited).for_each(|kept| kept.is_orphan = true);
    }

    pub(super) fn line_up_offers(&mut self) {
        self.call.offers = self.kept.iter().map(|kept| kept.serial).collect();
    }

    /// The places among the kept inputs of those that are in line.
    pub(super) fn places_in_line(&self) -> Vec<usize> {
        self.call.offers.iter().filter_map(|&serial| self.kept.iter().position(|kept| kept.serial == serial)).collect()
    }

    /// Offers the kept inputs that are in line until one fires a rule. Returns whether one did.
    pub(super) fn make_offers(&mut self) -> bool {
        if mem::take(&mut self.call.has_changed) {
            self.line_up_offers();
        }
        while let Some(serial) = self.call.offers.pop_front() {
            if let Some(place) = self.kept.iter().position(|kept| kept.serial == serial) {
                let kept = self.kept.remove(place);
                let has_expired = kept.lifetime.is_some() && self.toss() == Some(true);
                if !has_expired && self.offer(kept) {
                    return true;
                }
            }
        }
        false
    }

    /// Returns whether a rule fired.
    fn offer(&mut self, kept: Kept) -> bool {
        let choice = self.choose_aloud(Event::Input(kept.input));
        self.gathered.has_raced |=
            self.dice.is_none() && choice.fires() && self.kept.iter().any(|it| self.can(it.input));
        self.fire_all(&choice);
        if let Some(keeper) = choice.keeper() {
            let item = (keeper.source, keeper.index);
            self.gathered.has_passed_on |= item != kept.item;
            let lifetime = if item == kept.item { kept.lifetime } else { self.lifetime(keeper) };
            if self.kept.iter().any(|other| other.item == item && other.serial > kept.serial) {
                // The new item never gets to keep it.
                self.trace_forgotten(kept);
            } else {
                self.store(Kept { item, lifetime, is_orphan: false, ..kept });
            }
        } else if !choice.rules.is_empty() {
            if !choice.fires() {
                self.trace_not_taken(Why::Ignored, Some(kept.item));
            }
        } else if kept.lifetime.is_some() || !kept.is_orphan {
            self.store(kept);
        } else {
            self.trace_forgotten(kept);
        }
        choice.fires()
    }
}
