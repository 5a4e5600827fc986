//! Kept inputs. Their order is known only for some pairs of items, and can otherwise be either.

use super::set::Set;
use super::world::World;
use crate::check::explore::alphabet::{Fit, LetterId};
use crate::check::explore::choose::Chosen;
use crate::check::explore::story::Deed;
use crate::model::RuleId;

impl<'s> World<'s> {
    pub fn items(&self) -> std::ops::Range<usize> {
        0..self.at.layout.items.len()
    }

    pub fn keeps(&self, item: usize) -> Set<'s> {
        self.is_set(self.at.layout.items[item].letter)
    }

    pub fn keeps_any(&self) -> Set<'s> {
        self.at.none.or_any(self.items().map(|item| self.keeps(item)))
    }

    pub fn is_unoffered(&self, item: usize) -> Set<'s> {
        self.keeps(item) - self.is_set(self.at.layout.items[item].offered)
    }

    /// Where both keep an input: whether the first one's is the older, if that is known.
    pub fn is_older(&self, item: usize, other: usize) -> Option<Set<'s>> {
        let is_second = self.is_set(*self.at.layout.order.get(&(item.min(other), item.max(other)))?);
        Some(if item > other { is_second } else { !is_second })
    }

    /// The same, and either way if it is not.
    fn may_be_older(&mut self, item: usize, other: usize, when: Set<'s>) -> Set<'s> {
        self.is_older(item, other).unwrap_or_else(|| {
            self.arbitrary |= when & self.keeps(other);
            self.either(self.at.model[self.at.layout.items[other].rule].source)
        })
    }

    /// Where two items keep inputs whose order is not known.
    pub fn has_unknown_order(&self) -> Set<'s> {
        let [mut one, mut two, mut unordered] = [self.at.none; 3];
        for item in self.items().rev() {
            let (keeps, is_ordered) =
                (self.keeps(item), self.at.detail.ordered.contains(&self.at.layout.items[item].rule));
            (one, two, unordered) = (one | keeps, two | (one & keeps), unordered | (keeps - self.constant(is_ordered)));
        }
        two & unordered
    }

    pub fn release(&mut self, rule: RuleId, when: Set<'s>) {
        for item in self.items().filter(|item| self.at.layout.items[*item].rule == rule) {
            self.set(self.at.layout.items[item].exited, 1, when & self.keeps(item));
        }
    }

    pub fn forget(&mut self, item: usize, when: Set<'s>) {
        let (layout, this) = (self.at.layout, &self.at.layout.items[item]);
        let pairs = layout.order.iter().filter(|((one, other), _)| [*one, *other].contains(&item)).map(|it| *it.1);
        pairs.chain([this.letter, this.exited, this.offered]).for_each(|field| self.set(field, 0, when));
    }

    /// Keeps an input or uses it up, as the `choice` says. It comes `from` an item if it is a kept one.
    pub fn dispose(&mut self, letter: LetterId, from: Option<usize>, choice: &[(Chosen, Set<'s>)]) {
        let (program, layout) = (self.at.chooser.program, self.at.layout);
        let firing = choice.iter().filter(|(chosen, _)| program[chosen.rule].fires()).map(|(_, when)| *when);
        let (mut free, mut kept) = (!self.at.none.or_any(firing), self.at.none);
        for &(Chosen { rule, .. }, chosen) in choice.iter().filter(|(chosen, _)| program[chosen.rule].keeps()) {
            let when = free & chosen;
            (free, kept) = (free - when, kept | when);
            self.tell(when, Deed::Keeps(rule));
            self.items()
                .filter(|item| layout.items[*item].rule == rule)
                .for_each(|item| self.keep(item, letter, from, when));
        }
        // An input that is kept may meet any pattern later.
        if self.at.chooser.alphabet.letters[letter].cases_with(Fit::Elsewhere).next().is_some() {
            self.doubted |= kept;
        }
        if let Some(from) = from {
            let waits = !(self.any_of(choice) | self.is_set(layout.items[from].exited));
            self.set(layout.items[from].offered, 1, waits);
            self.forget(from, !(kept | waits));
        }
    }

    /// An input that an item passes on keeps its place in the line. Of two in one item, the older is lost.
    fn keep(&mut self, item: usize, letter: LetterId, from: Option<usize>, chosen: Set<'s>) {
        let (layout, this, giver) = (self.at.layout, &self.at.layout.items[item], from.filter(|from| *from != item));
        let when = giver.map_or(chosen, |from| chosen - (self.keeps(item) & self.may_be_older(from, item, chosen)));
        self.set(this.letter, this.letters.binary_search(&letter).map_or(0, |place| place + 1), when);
        self.set(this.exited, 0, when);
        self.copy(this.offered, layout.lap, when);
        for other in self.items().filter(|other| from != Some(item) && from != Some(*other)) {
            let Some(&field) = layout.order.get(&(item.min(other), item.max(other))) else { continue };
            let is_older = giver.map_or(self.at.none, |from| self.may_be_older(from, other, when));
            self.write(field, &[self.keeps(other) & if item > other { is_older } else { !is_older }], when);
        }
        giver.into_iter().for_each(|from| self.forget(from, chosen));
    }
}
