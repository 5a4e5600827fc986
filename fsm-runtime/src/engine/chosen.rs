//! The rules that a machine's regions chose for one step.

use super::run::Run;
use crate::Outcome;

/// Up to `N` rules, in the order of their regions, and what else was chosen.
pub struct Chosen<R, const N: usize> {
    rules: [Option<(R, Extent)>; N],
    len: usize,
    choices: usize,
    defer: Option<usize>,
    blocked: bool,
}

/// The states that a rule stands on and exits, numbered in written order: `(first, end)`.
///
/// `first` is the earlier of its source and the first state that it exits. `end` is just past the
/// last state that it exits, or zero if it has no target.
type Extent = (u16, u16);

impl<R: Copy, const N: usize> Chosen<R, N> {
    pub const NOTHING: Self = Self { rules: [None; N], len: 0, choices: 0, defer: None, blocked: false };

    #[inline]
    pub fn rule(&mut self, rule: R, extent: Extent) {
        if let Some(place) = self.rules.get_mut(self.len) {
            *place = Some((rule, extent));
        }
        self.len += 1;
        self.choices += 1;
    }

    #[inline]
    pub fn ignore(&mut self) {
        self.choices += 1;
    }

    #[inline]
    pub fn defer(&mut self, item: usize) {
        self.defer = self.defer.or(Some(item));
        self.choices += 1;
    }

    /// How many rules, `ignore`s and `defer`s have been chosen.
    #[inline]
    pub fn count(&self) -> usize {
        self.choices
    }

    #[inline]
    pub fn has_rules(&self) -> bool {
        self.len > 0
    }

    /// Notes that a rule's pattern matched, but its conditions stopped it.
    #[inline]
    pub fn block(&mut self) {
        self.blocked = true;
    }

    /// The outcome of an input for which no rule and no `defer` was chosen.
    #[inline]
    pub fn refusal(&self) -> Outcome {
        if self.blocked { Outcome::Blocked } else { Outcome::Ignored }
    }

    /// Deals with an input for which no rule was chosen: the first `defer` keeps it, or else an
    /// `ignore` uses it up.
    #[inline]
    pub fn leave<I, const QUEUE: usize>(&self, input: I, run: &mut Run<I, QUEUE>) -> Outcome {
        match self.defer {
            Some(item) => return run.defer(item, input),
            None if self.choices == 0 => run.hand_back(input),
            None => {}
        }
        self.refusal()
    }

    /// Fires the rules in order, but for those whose states an earlier one has exited.
    ///
    /// Later rules stand further on in written order, so one clashes exactly if it reaches back
    /// before the end of what has been exited.
    #[inline]
    pub fn fire_each(&self, mut fire: impl FnMut(R) -> Outcome) -> Outcome {
        let (mut outcome, mut exited_to) = (Outcome::Ignored, 0);
        for (rule, (first, end)) in self.rules.iter().map_while(|chosen| *chosen) {
            if first >= exited_to {
                exited_to = exited_to.max(end);
                outcome = outcome.and(fire(rule));
            }
        }
        outcome
    }
}
