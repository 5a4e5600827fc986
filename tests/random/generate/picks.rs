//! Random `match`, `random` and `best`.

use super::code::Site;
use super::{Feature, Generator};
use crate::chart::{
    Action, Arm, Binder, Chart, Cond, Guard, GuardForm, Id, MACHINE, Match, RESIDUES, Rule, Target, Trigger, Weighing,
    Weight, Weighted,
};

const TRIES: usize = 12;

/// What could stop a branch.
#[derive(PartialEq, Default)]
pub struct Obstacles {
    locks: Vec<Id>,
    cooldowns: Vec<Id>,
    stack: Option<Id>,
}

impl Generator<'_> {
    /// The arms for a rule that has all but its response. Whatever can stop one of them stops them all.
    pub(super) fn match_for(&mut self, site: Site, rule: &Rule) -> Option<Match<Action>> {
        let mut shared = None;
        self.matching(site, true, |generator, site| {
            (0..TRIES).find_map(|_| {
                let action = generator.branch(site, &rule.trigger)?;
                let found = obstacles(&generator.chart, site.state, rule, action.target.as_ref());
                let fits = shared.as_ref().is_none_or(|shared| *shared == found);
                shared.get_or_insert(found);
                fits.then_some(action)
            })
        })
    }

    pub(super) fn matching<T>(
        &mut self,
        site: Site,
        allows_let: bool,
        mut then: impl FnMut(&mut Self, Site) -> Option<T>,
    ) -> Option<Match<T>> {
        let (scrutinee, mut arms) = (self.expr(site, "match"), Vec::new());
        for later in (0..self.pick([1, 2, 2, 2, 2, 3, 3])).rev() {
            let binds = self.chance(45);
            let site = site.behind(Binder::Arm, binds);
            let guard = self.guard(site, 30).filter(|_| later > 0).map(|guard| Guard {
                expr: self.labelled(guard.expr.number, "arm guard".to_owned()),
                form: if allows_let { guard.form } else { GuardForm::Plain },
                ..guard
            });
            let least = self.rng.u32(..RESIDUES - 1);
            let takes_all = later == 0 || (guard.is_some() && self.chance(40));
            let range = (!takes_all).then(|| (least, least + self.rng.u32(..2)));
            let then = then(self, site.behind(Binder::BranchGuard, guard.as_ref().is_some_and(Guard::binds)))?;
            arms.push(Arm { range, binds, guard, then });
        }
        Some(Match { scrutinee, arms })
    }

    pub(super) fn weighing(&mut self, site: Site, trigger: &Trigger) -> Option<Weighing> {
        let roll = self.chance(50).then(|| self.expr(site, "roll"));
        let options: Option<Vec<_>> = (0..self.pick([1, 2, 2, 2, 3, 3])).map(|_| self.option(site, trigger)).collect();
        let mut options = options?;
        if self.profile.is_certain() {
            // Claims take every open option as possible, so at most one is open.
            let cond = self.cond();
            let mut conds = vec![Cond::Not(cond.clone().into()), cond];
            for option in &mut options {
                option.cond = conds.pop();
                option.weight = Weight::Literal(if option.cond.is_some() { 1.0 } else { 0.0 });
            }
        }
        Some(Weighing { roll, options })
    }

    fn option(&mut self, site: Site, trigger: &Trigger) -> Option<Weighted> {
        let computed = self.variable(site).filter(|_| self.uses(Feature::Guards, 50)).map(Weight::Computed);
        let weight =
            computed.unwrap_or_else(|| Weight::Literal(self.pick([1.0, 1.0, 1.0, 2.0, 2.0, 3.0, 0.5, 0.5, 0.0])));
        let (cond, guard) = (self.uses(Feature::Conditions, 25).then(|| self.cond()), self.guard(site, 25));
        let site = site.behind(Binder::BranchGuard, guard.as_ref().is_some_and(Guard::binds));
        let action = (0..TRIES).find_map(|_| self.branch(site, trigger))?;
        Some(Weighted { weight, cond, guard, action })
    }

    fn branch(&mut self, site: Site, trigger: &Trigger) -> Option<Action> {
        self.action(site, if matches!(trigger, Trigger::Always | Trigger::Done) { 100 } else { 80 })
    }
}

pub fn obstacles(chart: &Chart, source: Id, rule: &Rule, target: Option<&Target>) -> Obstacles {
    let Some(target) = target else { return Obstacles::default() };
    let scopes = chart.scopes(source, target);
    let inside = scopes.iter().flat_map(|&scope| chart.descendants(scope));
    let mut locks: Vec<Id> = inside.filter(|&it| rule.heeds_locks() && chart.states[it].lock.is_some()).collect();
    // Factoring may give the machine one more child, with a copy of any of these locks.
    locks.extend((!locks.is_empty() && scopes == [MACHINE]).then_some(MACHINE));
    Obstacles {
        locks,
        cooldowns: if rule.force { Vec::new() } else { chart.cooldowns_on(target) },
        stack: matches!(target, Target::Push(_)).then_some(scopes[0]),
    }
}
