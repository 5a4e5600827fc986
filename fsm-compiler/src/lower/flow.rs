//! Where a rule can be chosen at all, judged from the chart alone.
//!
//! This never looks at combinations of regions, and errs only towards "it can".

use std::collections::BTreeSet;

use super::{Program, Round};
use crate::diagnostics::Binding;
use crate::model::pattern::{Case, Judge, Proviso};
use crate::model::{BranchId, Change, Cond, Entry, Model, ROOT, RuleId, StateId, Table};

/// A condition that leaves more states open than this counts as able to go either way.
const MAX_OPEN_STATES: usize = 6;

/// An innermost state in which a rule is never chosen, and what that rests on.
pub(super) struct MuteIn(StateId, Vec<Proviso>);

/// How much an answer may take for granted about the names in patterns.
#[derive(Clone, Copy, PartialEq)]
pub enum Credit {
    Nothing,
    /// That those bind which look as if they did. [`Program::bindings_in_doubt`] lists them.
    Bindings,
    /// All of Rust's habits of naming.
    Habits,
}

impl Credit {
    fn allows(self, provisos: &[Proviso]) -> bool {
        provisos.iter().all(|proviso| match self {
            Self::Nothing => false,
            Self::Bindings => matches!(proviso, Proviso::Binds(..)),
            Self::Habits => true,
        })
    }
}

pub(super) fn mutes(program: &Program) -> Table<RuleId, Vec<MuteIn>> {
    let model = &program.model;
    let of_rule = |rule: RuleId| {
        let mute = |leaf| Some(MuteIn(leaf, Rivals { program, rule, leaf }.keep_it_from_being_chosen()?));
        model.leaves(model[rule].source).filter_map(mute).collect()
    };
    model.rules.ids().map(of_rule).collect()
}

/// What a rule is up against while an innermost state is active.
struct Rivals<'p> {
    program: &'p Program,
    rule: RuleId,
    leaf: StateId,
}

impl Rivals<'_> {
    fn keep_it_from_being_chosen(&self) -> Option<Vec<Proviso>> {
        let model = &self.program.model;
        let may_hold = |cond| model.may_be(true, cond, self.leaf, &|_| true);
        if model.finishes(self.leaf) || !self.program[self.rule].conds().all(may_hold) {
            return Some(Vec::new());
        }
        let cases = model[self.rule].pattern().map_or(&[Case::ANY][..], |pattern| &pattern.cases);
        let is_listed =
            self.program[self.rule].round == Round::Input && !model.has_open_inputs && !model.variants.ids().is_empty();
        Judge::prove(model, &|judge| {
            cases.iter().all(|case| {
                self.take(judge, case)
                    || (is_listed
                        && *case == Case::ANY
                        && model.variants.ids().all(|it| self.take(judge, &Case::whole(it))))
            })
        })
    }

    /// Whether one that hides the rule is sure to be chosen for that case.
    fn take(&self, judge: &mut Judge, case: &Case) -> bool {
        let (model, order) = (&self.program.model, self.program.order(self.program[self.rule].round));
        let is_in_first_pass =
            || order.rules().next().is_some_and(|first| order.turn_of(first).pass == order.turn_of(self.rule).pass);
        for state in model.lineage(self.leaf) {
            if self.one_of_its_own_takes(judge, case, state, self.leaf) {
                return true;
            }
            // Within a pass, regions do not hide each other.
            if !model[state].is_parallel
                || (is_in_first_pass() && model.strictly_contains(state, model[self.rule].source))
            {
                continue;
            }
            for &region in &model[state].children {
                let is_rival = !model.contains(region, self.leaf) && order.region_hides(model, region, self.rule);
                if is_rival && self.something_in_it_takes(judge, case, region) {
                    return true;
                }
            }
        }
        false
    }

    /// Whether one of the state's own rules is sure to, while `active` is active.
    fn one_of_its_own_takes(&self, judge: &mut Judge, case: &Case, state: StateId, active: StateId) -> bool {
        let (program, model) = (self.program, &self.program.model);
        let rules = program.order(program[self.rule].round).rules_in(state);
        rules.take_while(|other| !program[*other].may_rest).any(|other| {
            program.hides(other, self.rule)
                && !program[other].can_be_stopped()
                && judge.attempt(&mut |judge| {
                    model[other].pattern().is_none_or(|pattern| judge.pattern_covers(pattern, case))
                        && program[other].conds().all(|cond| !model.may_be(false, cond, active, &|_| true))
                })
        })
    }

    /// Whether something in the state is sure to, whichever of its children is active.
    fn something_in_it_takes(&self, judge: &mut Judge, case: &Case, state: StateId) -> bool {
        let this = &self.program.model[state];
        self.one_of_its_own_takes(judge, case, state, state)
            || judge.attempt(&mut |judge| {
                let mut children = this.children.iter().map(|child| self.something_in_it_takes(judge, case, *child));
                if this.is_parallel {
                    children.any(|takes| takes)
                } else {
                    children.len() > 0 && children.all(|takes| takes)
                }
            })
    }
}

impl Program {
    /// The innermost states of a rule's source in which it is never chosen.
    pub fn mute_leaves(&self, rule: RuleId, credit: Credit) -> Vec<StateId> {
        self.mutes[rule]
            .iter()
            .filter(|MuteIn(_, provisos)| credit.allows(provisos))
            .map(|MuteIn(leaf, _)| *leaf)
            .collect()
    }

    /// Those in which it may be.
    pub fn live_leaves(&self, rule: RuleId, credit: Credit) -> impl Iterator<Item = StateId> {
        let mute = self.mute_leaves(rule, credit);
        self.model.leaves(self.model[rule].source).filter(move |leaf| mute.binary_search(leaf).is_err())
    }

    /// What is taken for granted about these rules.
    pub(super) fn provisos(&self, rules: impl Iterator<Item = RuleId>, credit: Credit) -> Vec<Proviso> {
        let each = rules.flat_map(|rule| &self.mutes[rule]).map(|MuteIn(_, provisos)| provisos);
        Vec::from_iter(BTreeSet::from_iter(each.filter(|provisos| credit.allows(provisos)).flatten().cloned()))
    }

    /// The names that must bind for [`Credit::Bindings`] to be true.
    pub fn bindings_in_doubt(&self) -> Vec<Binding> {
        self.model.questions(&self.provisos(self.model.rules.ids(), Credit::Bindings)).unwrap_or_default()
    }

    /// The states that a branch may enter or resume.
    pub fn brings_about(&self, branch: BranchId, credit: Credit) -> BTreeSet<StateId> {
        let (model, mut states) = (&self.model, BTreeSet::new());
        let Some(change) = model[branch].change() else { return states };
        model.visit_change(change, &mut |state, _| _ = states.insert(state));
        let Change::Pop(overlay) = change else { return states };
        let (owner, pushes) = (model.parent(*overlay), &model[*overlay].pushed_by);
        if pushes.iter().any(|it| matches!(model[*it].change(), Some(Change::Replace(_)))) {
            // It may lie on whatever any overlay covered.
            for sibling in &model[owner].children {
                self.add_paused(&model[*sibling].pushed_by, credit, &mut states);
            }
        } else {
            self.add_paused(pushes, credit, &mut states);
        }
        states
    }

    /// Adds the states that the pushes among these branches may pause.
    fn add_paused(&self, branches: &[BranchId], credit: Credit, paused: &mut BTreeSet<StateId>) {
        let model = &self.model;
        for branch in branches.iter().map(|branch| &model[*branch]) {
            let (Some(Change::Push(Entry { state: owner, .. })), rule) = (branch.change(), branch.rule) else {
                continue;
            };
            for region in model.between(model[rule].source, *owner) {
                if model.is_region(region) {
                    for state in model.inside(model.parent(region)) {
                        if !model.contains(region, state) {
                            paused.insert(state);
                        }
                    }
                }
            }
            for leaf in self.live_leaves(rule, credit) {
                for state in model.between(leaf, *owner) {
                    paused.insert(state);
                }
            }
        }
    }
}

impl Model {
    /// Whether `cond` can have that `value` while `active` is active, if only `possible` states ever are.
    pub(crate) fn may_be(&self, value: bool, cond: &Cond, active: StateId, possible: &dyn Fn(StateId) -> bool) -> bool {
        // A region is active exactly when its parallel state is.
        let owner = |state: StateId| self.lineage(state).find(|state| !self.is_region(*state)).unwrap_or(ROOT);
        let is_open = |state: &StateId| {
            !self.contains(*state, active) && self.can_be_active_together(*state, active) && possible(*state)
        };
        let mut open: Vec<_> = cond.states().into_iter().map(owner).filter(is_open).collect();
        open.sort_unstable();
        open.dedup();
        open.len() > MAX_OPEN_STATES
            || (0..1_u32 << open.len()).any(|chosen| {
                let on = || open.iter().enumerate().filter(|(bit, _)| chosen >> bit & 1 == 1).map(|(_, state)| *state);
                let is_active = |state| on().chain([active]).any(|on| self.contains(owner(state), on));
                on().all(|a| on().all(|b| self.can_be_active_together(a, b))) && cond.holds(&is_active) == value
            })
    }
}
