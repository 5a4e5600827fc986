//! Which branch a rule takes when it fires.

use super::Interpreter;
use super::code::Bindings;
use super::judge::{Chosen, Open};
use crate::chart::{Binder, Match, RESIDUES, Response, Weighing};
use crate::program::protocol::roll;

impl Interpreter<'_> {
    /// Returns the branch, unless the rule is a plain one, and adds what that binds.
    pub(super) fn pick(&mut self, chosen: &Chosen, bindings: &mut Bindings) -> Option<usize> {
        let winner = match &chosen.rule.rule.response {
            Response::Match(choice) => return Some(self.take_arm(choice, bindings)),
            Response::Weigh(_) if self.dice.is_some() => chosen.best(),
            Response::Weigh(Weighing { roll: None, .. }) => chosen.best(),
            Response::Weigh(Weighing { roll: Some(expr), .. }) => {
                draw(&chosen.open, roll(self.evaluate(expr, bindings)))
            }
            Response::Fire(_) | Response::Ignore | Response::Defer(_) => return None,
        };
        bindings.bound = winner.bound;
        Some(winner.index)
    }

    pub(super) fn take_arm<T>(&mut self, choice: &Match<T>, bindings: &mut Bindings) -> usize {
        let value = self.evaluate(&choice.scrutinee, bindings) % RESIDUES;
        bindings.bound = bindings.bound.with(Binder::Arm, value);
        if let Some(arm) = self.throw(choice.arms.len()) {
            bindings.bound = bindings.bound.with(Binder::BranchGuard, 0);
            return arm;
        }
        for (index, arm) in choice.arms.iter().enumerate() {
            if arm.range.is_some_and(|(least, greatest)| !(least..=greatest).contains(&value)) {
                continue;
            }
            let Some(guard) = &arm.guard else { return index };
            if let Some(found) = guard.judge(self.evaluate(&guard.expr, bindings)) {
                bindings.bound = bindings.bound.with(Binder::BranchGuard, found);
                return index;
            }
        }
        unreachable!("the last arm takes everything")
    }
}

fn draw<'c>(open: &[Open<'c>], roll: f32) -> Open<'c> {
    let mark = roll * open.iter().map(|option| option.weight).sum::<f32>();
    let mut sum = 0.0;
    let passes_the_mark = |option: &&Open| {
        sum += option.weight;
        sum > mark
    };
    *open.iter().find(passes_the_mark).or(open.last()).expect("an option is open")
}
