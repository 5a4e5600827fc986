//! What is left of a candidate's tests where one state is known to be active.

use super::candidate::{cooldowns, locks};
use super::{Program, Test};
use crate::model::{Cond, Model, ROOT, RuleId, StateId};

impl Program {
    /// A rule's tests while `at`, its source or a state inside that, is active. Those that are sure to
    /// pass are left out, and one that is sure to fail is a condition that never holds.
    pub fn tests_in(&self, rule: RuleId, at: StateId) -> Vec<Test> {
        self.left_of(&self[rule].tests, at)
    }

    /// The same for any tests, such as an option's.
    pub fn left_of(&self, tests: &[Test], at: StateId) -> Vec<Test> {
        let (model, mut left) = (&self.model, Vec::new());
        for test in tests {
            left.extend(match *test {
                Test::Done(ref cond) => model.cond_in(cond, at).map(Test::Done),
                Test::In(ref cond) => model.cond_in(cond, at).map(Test::In),
                Test::Guard(code) => Some(Test::Guard(code)),
                Test::Unlocked(ref all) => locks(model, at, &all.scopes).map(Test::Unlocked),
                Test::Cooled(ref states) => cooldowns(model, at, states.iter().copied()).map(Test::Cooled),
                Test::Open { is_sure } => Some(Test::Open { is_sure }),
                Test::Room { owner, has_limit } => {
                    model.may_be_covered(owner, at).then_some(Test::Room { owner, has_limit })
                }
            });
        }
        left
    }

    /// Whether the rule's first test is sure to fail there, so that none of its code runs.
    pub fn fails_in(&self, rule: RuleId, at: StateId) -> bool {
        match self[rule].tests.first() {
            Some(Test::Done(cond) | Test::In(cond)) => self.model.cond_in(cond, at).is_some_and(|it| it.is_never()),
            _ => false,
        }
    }
}

impl Model {
    /// What remains to be asked of a condition while `at` is active; `None` if it holds.
    pub fn cond_in(&self, cond: &Cond, at: StateId) -> Option<Cond> {
        let never = Some(Cond::Any(Vec::new()));
        match cond {
            Cond::In(state) => {
                // A region is active exactly when its parallel state is.
                let owner = self.lineage(*state).find(|state| !self.is_region(*state)).unwrap_or(ROOT);
                let asked = if self.can_be_active_together(owner, at) { Some(Cond::In(owner)) } else { never };
                asked.filter(|_| !self.contains(owner, at))
            }
            Cond::Not(inner) => match self.cond_in(inner, at) {
                None => never,
                Some(inner) => (!inner.is_never()).then(|| Cond::Not(Box::new(inner))),
            },
            Cond::All(parts) | Cond::Any(parts) => {
                let (is_all, mut open) = (matches!(cond, Cond::All(_)), Vec::new());
                for part in parts {
                    match self.cond_in(part, at) {
                        None if is_all => {}
                        None => return None,
                        Some(part) if !part.is_never() => open.push(part),
                        Some(_) if is_all => return never,
                        Some(_) => {}
                    }
                }
                match (open.len(), is_all) {
                    (0, true) | (1, _) => open.pop(),
                    (_, true) => Some(Cond::All(open)),
                    (_, false) => Some(Cond::Any(open)),
                }
            }
        }
    }
}

impl Cond {
    fn is_never(&self) -> bool {
        matches!(self, Self::Any(parts) if parts.is_empty())
    }
}
