//! Where a round chooses each rule.

use super::set::Set;
use super::world::World;
use crate::check::explore::alphabet::{Fit, LetterId};
use crate::check::explore::choose::{Chooser, Chosen};
use crate::lower::{Extent, Round, Test, Turn};
use crate::model::{BranchId, RuleId, StateId};

/// In the order of choosing.
pub type Choice<'s> = Vec<(Chosen, Set<'s>)>;

/// Where something surely holds, and where it may.
#[derive(Clone, Copy)]
struct Maybe<'s> {
    sure: Set<'s>,
    possible: Set<'s>,
}

impl<'s> World<'s> {
    pub fn choose(&mut self, round: Round, letter: Option<LetterId>) -> Choice<'s> {
        let (Chooser { program, cone, alphabet }, model) = (self.at.chooser, self.at.model);
        let hears =
            |state: StateId| letter.is_none_or(|letter| alphabet.heard_in[state].binary_search(&letter).is_ok());
        let (mut choice, mut resting) = (Choice::new(), model.states.filled(self.at.none));
        // One rule of each turn that has chosen, which hides what any of them would.
        let mut earlier = Vec::<(RuleId, Set)>::new();
        self.at.none.spend(model.states.ids().len());
        for turn in program.order(round).turns_of(model.states.ids().filter(|it| cone.states[*it] && hears(*it))) {
            self.at.none.spend(2 * earlier.len());
            let hiding = earlier.iter().filter(|(rule, _)| program.hides(*rule, turn.rules[0])).map(|(_, when)| *when);
            let (open, known) = (self.is_active(turn.state) - resting[turn.state].or_any(hiding), choice.len());
            resting[turn.state] |= self.take_turn(turn, letter, open, &mut choice);
            earlier.push((turn.rules[0], self.any_of(&choice[known..])));
        }
        choice
    }

    pub fn any_of(&self, choice: &[(Chosen, Set<'s>)]) -> Set<'s> {
        self.at.none.or_any(choice.iter().map(|(_, when)| *when))
    }

    /// Returns where its state rests.
    fn take_turn(
        &mut self,
        turn: &Turn,
        letter: Option<LetterId>,
        mut open: Set<'s>,
        choice: &mut Choice<'s>,
    ) -> Set<'s> {
        let (Chooser { program, cone, alphabet }, mut resting) = (self.at.chooser, self.at.none);
        for &rule in turn.rules.iter().filter(|rule| cone.rules[**rule]) {
            let fits = letter
                .iter()
                .flat_map(|it| alphabet.cases_of[rule].iter().map(|case| alphabet.letters[*it].fit(*case)));
            let fit = fits.max().unwrap_or(Fit::Yes);
            if fit == Fit::No || open.is_empty() {
                continue;
            }
            let (passes, options) = self.passes_rule(rule);
            let chosen = match fit {
                Fit::Yes => open & self.settle(turn.state, passes),
                Fit::Maybe => open & passes.possible & self.either(turn.state),
                _ => self.at.none,
            };
            open -= chosen;
            if fit != Fit::Yes {
                self.guessed |= chosen;
                self.doubted |= open & passes.sure;
            }
            for (way, mut when) in self.ways(rule, chosen, &options) {
                if let Some(branch) = way.branch.filter(|_| program[rule].may_rest) {
                    resting |= when & self.rests(branch);
                    when -= self.rests(branch);
                }
                choice.extend((!when.is_empty()).then_some((way, when)));
            }
        }
        resting
    }

    /// Every way in which a timer can fire.
    pub fn try_rule(&mut self, rule: RuleId) -> Choice<'s> {
        let (passes, options) = self.passes_rule(rule);
        self.ways(rule, passes.possible, &options)
    }

    /// Lets what is not sure go either way.
    fn settle(&mut self, state: StateId, Maybe { sure, possible }: Maybe<'s>) -> Set<'s> {
        if sure == possible { sure } else { sure | (possible & self.either(state)) }
    }

    /// Also returns where each of its options is open.
    fn passes_rule(&self, rule: RuleId) -> (Maybe<'s>, Vec<Maybe<'s>>) {
        let (program, model, this) = (self.at.chooser.program, self.at.model, &self.at.model[rule]);
        let mut passes = self.passes(&program[rule].tests, this.only_branch());
        let is_open = |option: BranchId| {
            let (Maybe { sure, possible }, is_heavy) =
                (self.passes(&program[option].tests, Some(option)), model[option].is_heavy());
            Maybe {
                sure: sure & self.constant(is_heavy == Some(true)),
                possible: possible & self.constant(is_heavy != Some(false)),
            }
        };
        let options = Vec::from_iter(this.branches.filter(|_| this.is_weighed()).map(is_open));
        if this.is_weighed() {
            passes.sure &= self.at.none.or_any(options.iter().map(|option| option.sure));
            passes.possible &= self.at.none.or_any(options.iter().map(|option| option.possible));
        }
        (passes, options)
    }

    /// Splits where a rule is chosen by the branch that wins, and by what it counts as until then.
    fn ways(&mut self, rule: RuleId, when: Set<'s>, options: &[Maybe<'s>]) -> Choice<'s> {
        let (program, this) = (self.at.chooser.program, &self.at.model[rule]);
        let chosen = |branch, extent| Chosen { rule, branch, extent };
        if this.branches.is_empty() {
            return vec![(chosen(None, program[rule].extent), when)];
        }
        let open =
            this.branches.enumerate().map(|(nth, _)| options.get(nth).map_or(self.constant(true), |it| it.possible));
        let winners = self.one_of(this.source, when, &Vec::from_iter(open));
        if !this.is_weighed() {
            return this.branches.map(|branch| chosen(Some(branch), program[rule].extent)).zip(winners).collect();
        }
        // Which others are open matters only for a clash with another region.
        let mut others = vec![(Extent::of_staying(this.source), self.constant(true))];
        for (option, is_open) in this.branches.zip(options).filter(|_| program.is_contested[rule]) {
            let is_open = self.settle(this.source, *is_open);
            for (extent, when) in std::mem::take(&mut others) {
                join(&mut others, extent, when - is_open);
                join(&mut others, extent.and(program[option].extent), when & is_open);
            }
        }
        let mut ways = Choice::new();
        for (winner, wins) in this.branches.zip(winners) {
            let mut extents = Vec::new();
            others
                .iter()
                .for_each(|(extent, when)| join(&mut extents, extent.and(program[winner].extent), wins & *when));
            ways.extend(extents.into_iter().map(|(extent, when)| (chosen(Some(winner), extent), when)));
        }
        ways
    }

    pub fn rests(&self, branch: BranchId) -> Set<'s> {
        let rests_in = &self.at.chooser.program[branch].rests_in;
        rests_in.iter().fold(self.constant(!rests_in.is_empty()), |all, state| all & self.is_active(*state))
    }

    /// Locks do not stop a `branch` that rests.
    fn passes(&self, tests: &[Test], branch: Option<BranchId>) -> Maybe<'s> {
        let (model, cone, all) = (self.at.model, self.at.chooser.cone, self.constant(true));
        let (exactly, at_least) = (|holds| (holds, holds), |holds| (holds, all));
        let each = tests.iter().map(|test| match test {
            Test::Done(cond) | Test::In(cond) => exactly(self.meets(cond)),
            Test::Guard(_) => at_least(self.at.none),
            Test::Unlocked(locks) => {
                self.at.none.spend(locks.scopes.iter().map(|scope| model.inside(*scope).len()).sum());
                let locked =
                    locks.scopes.iter().flat_map(|scope| model.inside(*scope)).filter(|it| model[*it].lock.is_some());
                let may_lock =
                    self.at.none.or_any(locked.map(|it| if cone.states[it] { self.is_active(it) } else { all }));
                at_least(branch.map_or(self.at.none, |branch| self.rests(branch)) | !may_lock)
            }
            Test::Cooled(states) => at_least(
                states
                    .iter()
                    .fold(all, |all, it| all & self.is_active(*it) & self.constant(!model.may_have_copies(*it))),
            ),
            Test::Room { owner, .. } => exactly(!(self.is_active(*owner) & self.is_full(*owner))),
            Test::Open { .. } => exactly(all),
        });
        each.fold(Maybe { sure: all, possible: all }, |both, (sure, possible)| Maybe {
            sure: both.sure & sure,
            possible: both.possible & possible,
        })
    }
}

/// Adds to the condition that a list has for an extent.
pub fn join<'s>(list: &mut Vec<(Extent, Set<'s>)>, extent: Extent, when: Set<'s>) {
    when.spend(list.len());
    match list.iter_mut().find(|(other, _)| *other == extent) {
        Some((_, known)) => *known |= when,
        None => list.extend((!when.is_empty()).then_some((extent, when))),
    }
}
