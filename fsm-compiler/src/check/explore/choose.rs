//! Every set of rules that a round can choose at one point.

use super::Budget;
use super::alphabet::{Alphabet, CaseId, Fit, LetterId};
use super::cone::Cone;
use super::point::Point;
use crate::lower::{Program, Round, Test, Turn};
use crate::model::{RuleId, StateId};

/// Whether something holds: `None` if it can go either way.
pub type Maybe = Option<bool>;

#[derive(Clone, Default)]
pub struct Choice {
    /// In the order of choosing.
    pub rules: Vec<RuleId>,
    /// The cases that the input must not match for this to be the choice.
    pub past: Vec<CaseId>,
    /// Whether it needs the input to match a case that it only may match.
    pub is_a_guess: bool,
    resting: Vec<StateId>,
}

#[derive(Clone, Copy)]
pub struct Chooser<'c> {
    pub program: &'c Program,
    pub cone: &'c Cone,
    pub alphabet: &'c Alphabet,
}

impl Chooser<'_> {
    /// An empty choice means that nothing may be chosen.
    pub fn choose(
        &self,
        point: &Point,
        round: Round,
        letter: Option<LetterId>,
        budget: &mut Budget,
    ) -> Option<Vec<Choice>> {
        let (order, mut choices) = (self.program.order(round), vec![Choice::default()]);
        if order.is_empty() {
            return Some(choices);
        }
        budget.spend(2 + point.instances.len() / 2)?;
        let hears =
            |state: &StateId| letter.is_none_or(|letter| self.alphabet.heard_in[*state].binary_search(&letter).is_ok());
        for turn in order.turns_of(point.active().map(|instance| instance.state).filter(hears)) {
            let endings = self.take_turn(point, turn, letter);
            budget.spend(4 + turn.rules.len() + 4 * choices.len() * endings.len())?;
            for choice in std::mem::take(&mut choices) {
                let is_hidden = choice.rules.iter().any(|rule| self.program.hides(*rule, turn.rules[0]));
                if is_hidden || choice.resting.contains(&turn.state) {
                    choices.push(choice);
                } else {
                    choices.extend(endings.iter().map(|ending| choice.and(ending)));
                }
            }
        }
        Some(choices)
    }

    /// Every way in which one turn can end.
    fn take_turn(&self, point: &Point, turn: &Turn, letter: Option<LetterId>) -> Vec<Choice> {
        let (mut endings, mut passed) = (Vec::new(), Choice::default());
        for &rule in turn.rules.iter().filter(|rule| self.cone.rules[**rule]) {
            let cases = &self.alphabet.cases_of[rule];
            let fit_of = |case: &CaseId| letter.map_or(Fit::Yes, |letter| self.alphabet.letters[letter].fit(*case));
            let fit = cases.iter().map(fit_of).max().unwrap_or(Fit::Yes);
            if fit == Fit::No {
                continue;
            }
            let rests_in = &self.program[rule].rests_in;
            let rests = !rests_in.is_empty() && rests_in.iter().all(|state| point.is_active(*state));
            let passes = self.passes(point, rule, rests);
            if fit >= Fit::Maybe && passes != Some(false) {
                let mut ending = Choice { is_a_guess: fit == Fit::Maybe, ..passed.clone() };
                if rests {
                    ending.resting.push(turn.state)
                } else {
                    ending.rules.push(rule)
                }
                endings.push(ending);
            }
            match (fit, passes) {
                (Fit::Yes, Some(true)) => return endings,
                (_, Some(true)) => passed.past.extend(cases.iter().filter(|case| fit_of(case) != Fit::No)),
                _ => {}
            }
        }
        endings.push(passed);
        endings
    }

    /// Whether a rule passes all its tests.
    pub fn passes(&self, point: &Point, rule: RuleId, rests: bool) -> Maybe {
        let (model, mut passes) = (&self.program.model, Some(true));
        for test in &self.program[rule].tests {
            let result = match test {
                Test::Done(cond) | Test::In(cond) => Some(cond.holds(&|state| point.is_active(state))),
                Test::Guard(_) => None,
                Test::Unlocked(locks) => {
                    let may_lock =
                        |it: StateId| model[it].lock.is_some() && (!self.cone.states[it] || point.is_active(it));
                    (rests || !locks.scopes.iter().any(|scope| model.inside(*scope).any(may_lock))).then_some(true)
                }
                Test::Room { owner, .. } => Some(
                    point
                        .find(*owner)
                        .is_none_or(|at| point.children(model, at).len() <= self.program.stack_depths[*owner]),
                ),
            };
            match result {
                Some(false) => return result,
                None => passes = None,
                Some(true) => {}
            }
        }
        passes
    }
}

impl Choice {
    fn and(&self, later: &Self) -> Self {
        let mut both = self.clone();
        both.rules.extend_from_slice(&later.rules);
        both.past.extend_from_slice(&later.past);
        both.resting.extend_from_slice(&later.resting);
        both.is_a_guess |= later.is_a_guess;
        both
    }
}
