//! Every set of rules that a round can choose at one point.

use super::Budget;
use super::alphabet::{Alphabet, CaseId, Fit, LetterId};
use super::cone::Cone;
use super::point::Point;
use crate::lower::{Extent, Program, Round, Test, Turn};
use crate::model::{BranchId, RuleId, StateId};

/// Whether something holds: `None` if it can go either way.
pub type Maybe = Option<bool>;

/// A rule, an `ignore` or a `defer` that is chosen, with the branch that will win.
#[derive(Clone, Copy)]
pub struct Chosen {
    pub rule: RuleId,
    pub branch: Option<BranchId>,
    /// What it counts as until it fires.
    pub extent: Extent,
}

#[derive(Clone, Default)]
pub struct Choice {
    /// In the order of choosing.
    pub rules: Vec<Chosen>,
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
                let is_hidden = choice.rules.iter().any(|chosen| self.program.hides(chosen.rule, turn.rules[0]));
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
            let fit = self.alphabet.fit(letter, rule);
            if fit == Fit::No {
                continue;
            }
            let (ways, passes) = self.try_rule(point, rule);
            for chosen in ways.into_iter().filter(|_| fit >= Fit::Maybe) {
                let mut ending = Choice { is_a_guess: fit == Fit::Maybe, ..passed.clone() };
                let rests = |branch| self.program[rule].may_rest && self.rests(point, branch);
                if chosen.branch.is_some_and(rests) {
                    ending.resting.push(turn.state)
                } else {
                    ending.rules.push(chosen)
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

    pub fn rests(&self, point: &Point, branch: BranchId) -> bool {
        let rests_in = &self.program[branch].rests_in;
        !rests_in.is_empty() && rests_in.iter().all(|state| point.is_active(*state))
    }

    /// Every way in which a rule can be chosen, and whether it passes its tests.
    pub fn try_rule(&self, point: &Point, rule: RuleId) -> (Vec<Chosen>, Maybe) {
        let (program, this) = (self.program, &self.program.model[rule]);
        let passes =
            self.passes(point, &program[rule].tests, this.only_branch().is_some_and(|it| self.rests(point, it)));
        let chosen = |branch| Chosen { rule, branch, extent: program[rule].extent };
        match passes {
            Some(false) => (Vec::new(), passes),
            _ if this.is_weighed() => {
                let (ways, is_open) = self.weigh(point, rule);
                (ways, both(passes, is_open))
            }
            _ if this.branches.is_empty() => (vec![chosen(None)], passes),
            _ => (this.branches.map(Some).map(chosen).collect(), passes),
        }
    }

    /// Any option that may be open can win. Also returns whether one is open.
    fn weigh(&self, point: &Point, rule: RuleId) -> (Vec<Chosen>, Maybe) {
        let (program, model) = (self.program, &self.program.model);
        let is_open =
            |it: BranchId| both(self.passes(point, &program[it].tests, self.rests(point, it)), model[it].is_heavy());
        let mut options = Vec::from_iter(model[rule].branches.map(|option| (option, is_open(option))));
        options.retain(|(_, is_open)| *is_open != Some(false));
        // Which others are open matters only for a clash with another region.
        let mut others = vec![Extent::of_staying(model[rule].source)];
        for &(option, is_open) in options.iter().filter(|_| program.is_contested[rule]) {
            let without = if is_open == Some(true) { std::mem::take(&mut others) } else { others.clone() };
            for extent in without.into_iter().map(|extent| extent.and(program[option].extent)) {
                others.extend((!others.contains(&extent)).then_some(extent));
            }
        }
        let mut ways = Vec::new();
        for &(winner, _) in &options {
            let known = ways.len();
            for extent in others.iter().map(|extent| extent.and(program[winner].extent)) {
                let is_new = ways[known..].iter().all(|way: &Chosen| way.extent != extent);
                ways.extend(is_new.then_some(Chosen { rule, branch: Some(winner), extent }));
            }
        }
        let is_sure = options.iter().any(|(_, is_open)| is_open.is_some());
        (ways, (is_sure || options.is_empty()).then_some(is_sure))
    }

    fn passes(&self, point: &Point, tests: &[Test], rests: bool) -> Maybe {
        let (model, mut passes) = (&self.program.model, Some(true));
        for test in tests {
            let result = match test {
                Test::Done(cond) | Test::In(cond) => Some(cond.holds(&|state| point.is_active(state))),
                Test::Guard(_) => None,
                Test::Unlocked(locks) => {
                    let may_lock =
                        |it: StateId| model[it].lock.is_some() && (!self.cone.states[it] || point.is_active(it));
                    (rests || !locks.scopes.iter().any(|scope| model.inside(*scope).any(may_lock))).then_some(true)
                }
                Test::Cooled(states) => {
                    states.iter().all(|state| point.is_active(*state) && !model.may_have_copies(*state)).then_some(true)
                }
                Test::Room { owner, .. } => Some(
                    point
                        .find(*owner)
                        .is_none_or(|at| point.children(model, at).len() <= self.program.stack_depths[*owner]),
                ),
                // `weigh` has the last word.
                Test::Open { .. } => Some(true),
            };
            passes = both(passes, result);
            if passes == Some(false) {
                break;
            }
        }
        passes
    }
}

fn both(one: Maybe, other: Maybe) -> Maybe {
    if one == Some(false) || other == Some(false) { Some(false) } else { one.and(other) }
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
