//! Some input rules that are tried one after another, seen as the arms of one `match`.

use super::{Effect, Program};
use crate::model::pattern::{Judge, Trust};
use crate::model::{RuleId, StateId};

#[derive(Default)]
pub struct Lineup {
    /// Without those whose every input an inner or outer state's rule is proved to take first.
    pub contenders: Vec<Contender>,
    /// If nothing is chosen, an input is `Blocked` if it matches one of these.
    pub stopped: Vec<RuleId>,
}

pub struct Contender {
    pub rule: RuleId,
    /// Whether earlier ones may leave it nothing, so that rustc could call its pattern unreachable.
    pub may_be_covered: bool,
    /// For an `ignore`: an input that it takes is `Blocked` if it matches one of these.
    pub stopped: Vec<RuleId>,
}

impl Program {
    /// `rules` are in the order in which they are tried while `at` is active.
    pub fn lineup(&self, rules: &[RuleId], at: StateId) -> Lineup {
        let (model, mut lineup, mut untested) = (&self.model, Lineup::default(), Vec::<RuleId>::new());
        let (proof, guess) = (&mut Judge::new(model, Trust::Tokens), &mut Judge::new(model, Trust::Habits));
        let is_taken = |judge: &mut Judge, rule: RuleId, by: &mut dyn Iterator<Item = &RuleId>| {
            let by: Vec<_> = by.filter_map(|other| model[*other].pattern()).collect();
            let mut cases = model[rule].pattern().into_iter().flat_map(|pattern| &pattern.cases);
            cases.all(|case| by.iter().any(|other| judge.pattern_covers(other, case)))
        };
        for &rule in rules {
            if is_taken(proof, rule, &mut untested.iter().filter(|other| model[**other].source != model[rule].source)) {
                continue;
            }
            let mut stopped = Vec::new();
            if matches!(self[rule].effect, Effect::Ignore) {
                stopped.extend(lineup.stopped.iter().filter(|other| self.may_share_input(proof, **other, rule)));
            }
            let may_be_covered = untested.iter().any(|other| self.may_share_input(guess, *other, rule));
            lineup.contenders.push(Contender { rule, may_be_covered, stopped });
            if self[rule].tests.is_empty() || self.tests_in(rule, at).is_empty() {
                untested.push(rule);
            } else if self[rule].fires() && !is_taken(proof, rule, &mut lineup.stopped.iter()) {
                lineup.stopped.push(rule);
            }
        }
        lineup.stopped.retain(|rule| !is_taken(proof, *rule, &mut untested.iter()));
        lineup
    }
}
