//! The part of a machine that can affect some states.
//!
//! What lies outside cannot change what the inside does, so a path through the inside is one of the
//! whole machine. The exceptions are overruns and finishing, which `claims` deals with.

use super::Budget;
use crate::model::{Case, Model, ROOT, Raise, Round, Rule, RuleId, StateId, Trigger};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Cone {
    /// A state is inside if each region around it is.
    pub states: Vec<bool>,
    pub rules: Vec<bool>,
}

impl Cone {
    pub fn everything(model: &Model) -> Self {
        Self { states: vec![true; model.states.len()], rules: vec![true; model.rules.len()] }
    }

    pub fn around(model: &Model, states: &[&StateId], budget: &mut Budget) -> Option<Self> {
        budget.spend(model.states.len() + model.rules.len())?;
        if model.states.iter().all(|state| !state.parallel) {
            return Some(Self::everything(model));
        }
        let mut cone = Self { states: vec![false; model.states.len()], rules: vec![false; model.rules.len()] };
        states.iter().copied().chain([&ROOT]).for_each(|state| cone.add_state(model, *state));
        let mut inside: Vec<&Rule> = Vec::new();
        loop {
            let size = cone.size();
            for (id, rule) in model.rules.iter().enumerate() {
                budget.spend(1 + inside.len() / 4)?;
                if !cone.rules[id] && cone.is_affected_by(model, rule, &inside) {
                    cone.add_rule(model, id);
                    inside.push(rule);
                }
            }
            for (id, state) in model.states.iter().enumerate() {
                if state.hooks.iter().any(|hook| is_heard(&hook.raises, &inside)) {
                    cone.add_state(model, id);
                }
            }
            if cone.size() == size {
                return Some(cone);
            }
        }
    }

    pub fn size(&self) -> usize {
        self.states.iter().chain(&self.rules).filter(|inside| **inside).count()
    }

    pub fn is_partial(&self) -> bool {
        self.states.contains(&false) || self.rules.contains(&false)
    }

    fn add_state(&mut self, model: &Model, state: StateId) {
        for region in model.lineage(state).filter(|state| *state == ROOT || model.is_region(*state)) {
            let mut open = Vec::from_iter((!self.states[region]).then_some(region));
            while let Some(state) = open.pop() {
                self.states[state] = true;
                open.extend(model[state].children.iter().filter(|_| !model[state].parallel));
            }
        }
    }

    fn add_rule(&mut self, model: &Model, id: RuleId) {
        let rule = &model.rules[id];
        self.rules[id] = true;
        let done = matches!(rule.trigger, Trigger::Done).then(|| model.done(rule.source)).flatten();
        // Any other rule has no active state left by the time that the machine is finished.
        let finished = model.is_always_active(rule.source).then(|| model.done(ROOT)).flatten();
        let asked = rule.cond.iter().chain(&done).chain(&finished).flat_map(|cond| cond.states());
        asked
            .chain(rule.rests_in().iter().copied())
            .chain([rule.source])
            .for_each(|state| self.add_state(model, state));
    }

    fn is_affected_by(&self, model: &Model, rule: &Rule, inside: &[&Rule]) -> bool {
        rule.change().is_some_and(|change| model.scopes(change).into_iter().any(|scope| self.states[scope]))
            || is_heard(&rule.raises, inside)
            || inside.iter().any(|other| interferes(model, rule, other))
    }

    /// Whether something outside could overrun a call while the inside is still settling.
    pub fn can_be_cut_short(&self, model: &Model) -> bool {
        let settles = |inside: bool| {
            let mut rules = model.rules.iter().zip(&self.rules).filter(|(_, is_inside)| **is_inside == inside);
            let mut states = model.states.iter().zip(&self.states).filter(|(_, is_inside)| **is_inside == inside);
            rules.any(|(rule, _)| rule.round() == Round::Always || !rule.raises.is_empty() || (inside && rule.defers()))
                || states.any(|(state, _)| state.hooks.iter().any(|hook| !hook.raises.is_empty()))
        };
        // Inputs that are raised inside but heard only outside take room in the queue too.
        let is_unheard = |raise: &Raise| {
            let mut rules = model.rules.iter().zip(&self.rules);
            !rules.any(|(rule, inside)| *inside && is_heard(std::slice::from_ref(raise), &[rule]))
        };
        self.is_partial() && settles(true) && (settles(false) || model.all_raises().any(is_unheard))
    }
}

fn is_heard(raises: &[Raise], rules: &[&Rule]) -> bool {
    let mut patterns = rules.iter().filter_map(|rule| rule.pattern());
    !raises.is_empty()
        && patterns.any(|pattern| raises.iter().any(|raise| pattern.may_match(&Case::whole(raise.variant))))
}

/// Whether choosing `rule` can keep `other` from firing, or make it fire later.
fn interferes(model: &Model, rule: &Rule, other: &Rule) -> bool {
    let compete = rule.round() == other.round() && rule.round() != Round::Timer;
    if !compete || rule.pattern().zip(other.pattern()).is_some_and(|(a, b)| !a.overlaps(b)) {
        return false;
    }
    let hides = match (rule.force, other.force) {
        (false, false) => model.contains(other.source, rule.source),
        (true, true) => model.contains(rule.source, other.source),
        (forced, _) => forced,
    };
    let clashes =
        rule.change().is_some() && other.change().is_some_and(|change| model.leaves_behind(change, rule.source));
    hides || clashes || rule.defers() || other.defers()
}
