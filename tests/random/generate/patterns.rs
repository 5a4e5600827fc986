//! Random patterns over inputs.

use super::{Feature, Generator, spellings};
use crate::chart::{Alternative, Carrier, Looks, Pattern, Spelling};
use crate::program::protocol::Input;

impl Generator<'_> {
    /// `Hit`, and perhaps one more. Most patterns are about the last, so that they overlap.
    pub(super) fn carriers(&mut self) -> Vec<Carrier> {
        use Carrier::*;
        let second = self.uses(Feature::Overlaps, 60).then(|| self.pick([Load, Load, Load, Walk, Aim]));
        self.has(Feature::Payloads).then_some(Hit).into_iter().chain(second).collect()
    }

    pub(super) fn pattern(&mut self) -> Pattern {
        loop {
            let pattern = self.any_pattern();
            if !(self.has(Feature::Regions) && binds_beside_alias(&pattern)) {
                return pattern;
            }
        }
    }

    fn any_pattern(&mut self) -> Pattern {
        if self.uses(Feature::Payloads, 15) {
            return Pattern::Bind(if self.chance(45) { Vec::new() } else { self.spellings(Carrier::Hit) });
        }
        if self.chance(4) {
            return Pattern::Any;
        }
        let mut plain = Input::PLAIN;
        self.rng.shuffle(&mut plain);
        let payload_percent = if self.has(Feature::Overlaps) { 60 } else { 25 };
        let carrier = self.chart.carriers.last().copied();
        if let Some(carrier) = carrier.filter(|_| self.chance(payload_percent / 5)) {
            return Pattern::OneOf(vec![Alternative::Carrying(carrier, vec![self.pick(spellings::wide(carrier))])]);
        }
        let count = self.pick([1, 1, 1, 2]);
        let alternative = |input| match carrier.filter(|_| self.chance(payload_percent)) {
            Some(carrier) => Alternative::Carrying(carrier, self.spellings(carrier)),
            None => Alternative::Plain(input),
        };
        Pattern::OneOf(plain.into_iter().take(count).map(alternative).collect())
    }

    fn spellings(&mut self, carrier: Carrier) -> Vec<Spelling> {
        let is_honest = !self.uses(Feature::Aliases, 80);
        let mut options = spellings::narrow(carrier);
        options.retain(|spelling| (spelling.looks == Looks::Honest) == is_honest);
        self.rng.shuffle(&mut options);
        options.truncate(self.pick([1, 1, 1, 2]));
        options
    }
}

/// Whether a payload may be moved out of the input depends on whether two regions' patterns overlap. The compiler
/// may refuse a chart in which an alias misleads it about that.
fn binds_beside_alias(pattern: &Pattern) -> bool {
    let has = |looks| pattern.spellings().iter().any(|spelling| spelling.looks == looks);
    (matches!(pattern, Pattern::Bind(_)) || has(Looks::LikeBinding)) && has(Looks::LikeVariant)
}
