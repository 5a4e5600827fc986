//! What can follow a step, and whether that can go on until a limit stops it.

use super::{Duty, Moment, Program, Round, Test};
use crate::model::{Change, Raise, RuleId, StateId, Table, Time};

/// A machine that may take more steps than this in one call counts as able to overrun.
const MAX_COUNTED: usize = 1024;

impl Program {
    /// Whether any rule or hook raises an input.
    pub fn raises(&self) -> bool {
        self.raises
    }

    /// Whether settling has anything to count: `always` rules, or raised inputs.
    pub fn has_steps(&self) -> bool {
        self.raises() || !self.order(Round::Always).is_empty()
    }

    /// Whether anything can follow a step: settling, or an offer of kept inputs.
    pub fn settles(&self) -> bool {
        self.has_steps() || !self.keepers.is_empty()
    }

    /// Whether the machine may settle in the middle of an update, at the end of a cooldown.
    pub(crate) fn settles_at_cooldowns(&self) -> bool {
        self.order(Round::Always).rules().flat_map(|rule| self.all_tests(rule)).any(|it| matches!(it, Test::Cooled(_)))
    }

    /// Whether a timer can be due again in the slice in which it was tried: it may wait, or have a time of zero.
    pub fn timers_may_stay_due(&self) -> bool {
        let may_be_zero = |timer: RuleId| self.model[timer].time().and_then(Time::fixed).is_none_or(|it| it == 0);
        self.order(Round::Timer).rules().any(|timer| self[timer].outlives_deadline() || may_be_zero(timer))
    }

    /// Whether an `on update` rule can itself start or uncover a timer that is due.
    pub fn polling_may_leave_timers_due(&self) -> bool {
        let pops = |rule: RuleId| self.model.changes(rule).any(|it| matches!(it, Change::Pop(_)));
        !self.order(Round::Timer).is_empty()
            && (self.timers_may_stay_due() || self.order(Round::Update).rules().any(pops))
    }

    /// Whether settling may pass the limit of steps or of the queue, if only the `eligible` rules fire.
    ///
    /// It bounds how often each rule can fire in one call, and raises the bounds until they agree.
    pub(crate) fn may_overrun(&self, eligible: &dyn Fn(RuleId) -> bool) -> bool {
        let model = &self.model;
        let is_always = |rule: &RuleId| self[*rule].round == Round::Always;
        let rules: Vec<_> = model.rules.ids().filter(|rule| eligible(*rule)).collect();
        if rules.iter().any(|rule| is_always(rule) && !model.exits_its_source(*rule)) {
            return true;
        }
        let mut firings = model.rules.filled(0);
        // Without a cycle, each `always` rule and each `raise` is at most one link of a chain of causes.
        for _ in 0..2 * (self.order(Round::Always).rules().count() + model.all_raises().count() + 1) {
            let visits = self.visits(&firings);
            let raised = self.raised(&rules, &firings, &visits);
            let heard = |rule: RuleId| {
                let hears =
                    |variant| model.has_open_inputs || model[rule].pattern().is_some_and(|it| it.mentions(variant));
                raised.iter().filter(|(raise, _)| hears(raise.variant)).map(|(_, count)| count).sum::<usize>()
            };
            let raises: usize = raised.iter().map(|(_, count)| count).sum();
            if raises > model.options.queue.min(MAX_COUNTED) {
                return true;
            }
            let mut next = model.rules.filled(0);
            for &rule in rules.iter().filter(|rule| self[**rule].fires()) {
                next[rule] = match self[rule].round {
                    Round::Always => visits[model[rule].source],
                    Round::Input => heard(rule) + self.keepers.len(),
                    Round::Update | Round::Timer => 0,
                };
            }
            let steps = raises + rules.iter().copied().filter(is_always).map(|rule| next[rule]).sum::<usize>();
            let is_too_many = steps > model.options.max_steps.min(MAX_COUNTED);
            if is_too_many || next == firings {
                return is_too_many;
            }
            firings = next;
        }
        true
    }

    /// How often each state may be active anew while the machine settles, the first time included.
    fn visits(&self, firings: &Table<RuleId, usize>) -> Table<StateId, usize> {
        let (model, mut visits) = (&self.model, self.model.states.filled(1));
        for branch in model.branches.values().filter(|branch| firings[branch.rule] > 0) {
            let rule = branch.rule;
            match branch.change() {
                Some(Change::Pop(overlay)) => {
                    model.inside(model.parent(*overlay)).for_each(|it| visits[it] += firings[rule])
                }
                Some(change) => model.visit_change(change, &mut |state, _| visits[state] += firings[rule]),
                None => {}
            }
        }
        visits
    }

    /// Each `raise`, with how often it may run. The step that begins the call may run any once more.
    fn raised(
        &self,
        rules: &[RuleId],
        firings: &Table<RuleId, usize>,
        visits: &Table<StateId, usize>,
    ) -> Vec<(&Raise, usize)> {
        let (model, mut raised) = (&self.model, Vec::new());
        for &rule in rules {
            raised.extend(
                model[rule].branches.flat_map(|branch| &model[branch].raises).map(|raise| (raise, firings[rule] + 1)),
            );
        }
        for state in model.states.ids() {
            // Paused copies are exited too.
            let overlays = model.lineage(state).filter(|outer| model.is_overlay(*outer));
            let copies = overlays.fold(1, |copies, it| MAX_COUNTED.min(copies * self.stack_depths[model.parent(it)]));
            for (moment, count) in [(Moment::Enter, visits[state]), (Moment::Exit, visits[state] + copies)] {
                let each = self.routine(state, moment).iter();
                raised.extend(
                    each.filter_map(|duty| if let Duty::Raise(raise) = duty { Some((raise, count)) } else { None }),
                );
            }
        }
        raised
    }
}
