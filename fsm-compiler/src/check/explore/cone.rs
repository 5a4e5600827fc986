//! The part of a machine that can affect some states.
//!
//! What lies outside cannot change what the inside does, so a path through the inside is one of the
//! whole machine. The exceptions are overruns and finishing, which `verdict` deals with.

use super::Budget;
use crate::lower::{Program, Round, Test};
use crate::model::pattern::{Case, Judge, Trust};
use crate::model::{Model, ROOT, Raise, RuleId, StateId, Table};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Cone {
    /// A state is inside if each region around it is.
    pub states: Table<StateId, bool>,
    pub rules: Table<RuleId, bool>,
}

impl Cone {
    pub fn everything(model: &Model) -> Self {
        Self { states: model.states.filled(true), rules: model.rules.filled(true) }
    }

    /// It also has the `rule`, and all that can affect that.
    pub fn around(
        program: &Program,
        states: &[&StateId],
        rule: Option<RuleId>,
        judge: &mut Judge,
        budget: &mut Budget,
    ) -> Option<Self> {
        let model = &program.model;
        budget.spend(model.states.ids().len() + model.rules.ids().len())?;
        if model.states.values().all(|state| !state.is_parallel) {
            return Some(Self::everything(model));
        }
        let mut cone = Self { states: model.states.filled(false), rules: model.rules.filled(false) };
        states.iter().copied().chain([&ROOT]).for_each(|state| cone.add_state(model, *state));
        let mut inside = Vec::from_iter(rule);
        inside.iter().for_each(|rule| cone.add_rule(program, *rule));
        loop {
            let size = cone.size();
            for rule in model.rules.ids() {
                budget.spend(1 + inside.len() / 4)?;
                if !cone.rules[rule] && cone.is_affected_by(program, judge, rule, &inside) {
                    cone.add_rule(program, rule);
                    inside.push(rule);
                }
            }
            for state in model.states.ids() {
                if !cone.states[state]
                    && model[state].hooks.iter().any(|hook| is_heard(model, judge, &hook.raises, &inside))
                {
                    cone.add_state(model, state);
                }
            }
            if cone.size() == size {
                return Some(cone);
            }
        }
    }

    pub fn size(&self) -> usize {
        self.states.values().chain(self.rules.values()).filter(|inside| **inside).count()
    }

    pub fn is_partial(&self) -> bool {
        self.states.values().chain(self.rules.values()).any(|inside| !inside)
    }

    fn add_state(&mut self, model: &Model, state: StateId) {
        for region in model.lineage(state).filter(|state| *state == ROOT || model.is_region(*state)) {
            let mut open = Vec::from_iter((!self.states[region]).then_some(region));
            while let Some(state) = open.pop() {
                self.states[state] = true;
                open.extend(model[state].children.iter().filter(|_| !model[state].is_parallel));
            }
        }
    }

    fn add_rule(&mut self, program: &Program, rule: RuleId) {
        let (model, source) = (&program.model, program.model[rule].source);
        self.rules[rule] = true;
        // Any other rule has no active state left by the time that the machine is finished.
        let finished = model.is_always_active(source).then(|| model.done(ROOT)).flatten();
        let asked = program.all_tests(rule).filter_map(Test::cond).chain(&finished).flat_map(|cond| cond.states());
        asked
            .chain(program.courses(rule).flat_map(|course| &course.rests_in).copied())
            .chain([source])
            .for_each(|state| self.add_state(model, state));
    }

    fn is_affected_by(&self, program: &Program, judge: &mut Judge, rule: RuleId, inside: &[RuleId]) -> bool {
        let model = &program.model;
        model.changes(rule).any(|change| model.scopes(change).into_iter().any(|scope| self.states[scope]))
            || model[rule].branches.into_iter().any(|branch| is_heard(model, judge, &model[branch].raises, inside))
            || inside
                .iter()
                .any(|other| interferes(program, rule, *other) && program.may_share_input(judge, rule, *other))
    }

    /// Whether something outside could overrun a call while the inside is still settling.
    pub fn can_be_cut_short(&self, program: &Program) -> bool {
        let model = &program.model;
        let rules = |inside: bool| model.rules.ids().filter(move |rule| self.rules[*rule] == inside);
        let settles = |inside: bool| {
            let mut states = model.states.ids().filter(|state| self.states[*state] == inside);
            let is_step = |rule: RuleId| {
                program[rule].round == Round::Always
                    || model[rule].branches.into_iter().any(|it| !model[it].raises.is_empty())
            };
            rules(inside).any(|rule| is_step(rule) || (inside && program[rule].keeps()))
                || states.any(|state| model[state].hooks.iter().any(|hook| !hook.raises.is_empty()))
        };
        // Inputs that are raised inside but heard only outside take room in the queue too.
        let is_unheard = |raise: &Raise| {
            let (judge, raised) = (&mut Judge::new(model, Trust::Habits), raise.known.clone());
            let raised = raised.unwrap_or(Case::whole(raise.variant));
            rules(true).filter_map(|rule| model[rule].pattern()).all(|pattern| judge.pattern_excludes(pattern, &raised))
        };
        self.is_partial()
            && settles(true)
            && (settles(false) || model.all_raises().any(is_unheard))
            && program.may_overrun(&|_| true)
    }
}

fn is_heard(model: &Model, judge: &mut Judge, raises: &[Raise], rules: &[RuleId]) -> bool {
    raises.iter().any(|raise| {
        let mut patterns = rules.iter().filter_map(|rule| model[*rule].pattern());
        patterns.any(|pattern| !judge.pattern_excludes(pattern, &Case::whole(raise.variant)))
    })
}

/// Whether choosing `rule` can keep `other` from firing, or make it fire later, if they share an input.
fn interferes(program: &Program, rule: RuleId, other: RuleId) -> bool {
    let (model, round) = (&program.model, program[rule].round);
    let clashes =
        || program[rule].changes() && model.changes(other).any(|it| model.leaves_behind(it, model[rule].source));
    round == program[other].round
        && round != Round::Timer
        && (program.hides(rule, other) || program[rule].keeps() || program[other].keeps() || clashes())
}
