//! Where several regions can choose in one step.

use std::collections::{BTreeMap, BTreeSet};

use super::{Program, Round};
use crate::diagnostics::Diagnostics;
use crate::model::pattern::Judge;
use crate::model::{Payload, RuleId, Table, VariantId};

/// In which passes another region's rule counts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Passes {
    Same,
    Other,
}

/// What a rule listens for: a round, a pass and a variant, which is `None` for any.
type Call = (Round, usize, Option<VariantId>);

/// For each rule, whether a rule of another region may answer the same input, update or settling.
pub(super) fn overheard(program: &Program, passes: Passes) -> Table<RuleId, bool> {
    let (model, mut overheard) = (&program.model, program.model.rules.filled(false));
    let passes_of = Round::ALL.map(|round| program.order(round).passes());
    for state in model.states.values().filter(|state| state.is_parallel) {
        let mut calls = Vec::new();
        for &region in &state.children {
            for rule in model.rules_within(region).filter(|rule| program[*rule].round != Round::Timer) {
                calls.extend(calls_of(program, rule).into_iter().map(|call| (call, region, rule)));
            }
        }
        // The first and the last region that listen for each variant, and for anything at all.
        let mut listeners = BTreeMap::new();
        for &((round, pass, variant), region, _) in &calls {
            for key in [(round, pass, Some(variant)), (round, pass, None)] {
                listeners.entry(key).or_insert((region, region)).1 = region;
            }
        }
        for ((round, own, variant), region, rule) in calls {
            for &pass in passes_of[round as usize].iter().filter(|pass| (**pass == own) == (passes == Passes::Same)) {
                for rival in [variant.map(Some), Some(None)] {
                    overheard[rule] |= listeners.get(&(round, pass, rival)).is_some_and(|it| *it != (region, region));
                }
            }
        }
    }
    overheard
}

fn calls_of(program: &Program, rule: RuleId) -> Vec<Call> {
    let (model, round) = (&program.model, program[rule].round);
    let pass = program.order(round).turn_of(rule).pass;
    let is_no_constant = |variant: &VariantId| !model.has_open_inputs || model[*variant].payload != Payload::Nothing;
    match model[rule].pattern() {
        Some(pattern) => pattern.cases.iter().map(|it| (round, pass, it.variant.filter(is_no_constant))).collect(),
        None => vec![(round, pass, None)],
    }
}

impl Program {
    /// Whether two regions can choose in the same step of a round.
    pub fn is_round_contested(&self, round: Round) -> bool {
        self.order(round).rules().any(|rule| self.is_contested[rule])
    }

    /// Whether one walk over the states can do for all passes of a round. It can unless a region must
    /// wait for what another chooses in an earlier pass.
    pub fn walks_once(&self, round: Round) -> bool {
        self.order(round).passes().len() < 2 || {
            let waits = overheard(self, Passes::Other);
            self.order(round).rules().all(|rule| !waits[rule])
        }
    }
}

pub(super) fn binds_in_place(program: &Program, sink: &mut Diagnostics) -> Table<RuleId, bool> {
    let (model, mut in_place) = (&program.model, program.model.rules.filled(false));
    let binds = |rule: &RuleId| program[*rule].fires() && model[*rule].pattern().is_some_and(|pattern| pattern.binds());
    let mut binders: Vec<_> = program.order(Round::Input).rules().filter(binds).collect();
    binders.iter().for_each(|rule| in_place[*rule] = model[*rule].pattern().is_some_and(|pattern| !pattern.moves));
    binders.retain(|rule| model.lineage(model[*rule].source).any(|state| model.is_region(state)));
    let mut shared = BTreeSet::new();
    let mut doubts = Vec::new();
    for (index, &first) in binders.iter().enumerate() {
        for &second in &binders[index + 1..] {
            if model.are_orthogonal(model[first].source, model[second].source)
                && !program.hides(first, second)
                && !program.surely_drops(first, second)
            {
                match Judge::prove(model, &|judge| !program.may_share_input(judge, first, second)) {
                    None => shared.extend([first, second]),
                    Some(provisos) => doubts.extend((!provisos.is_empty()).then_some((first, provisos))),
                }
            }
        }
    }
    for &rule in &shared {
        in_place[rule] = true;
        if model[rule].pattern().is_some_and(|pattern| pattern.mutates) {
            let cause = "`ref mut` would change an input that a rule of another region binds too";
            sink.error(model.source.rules[rule].head, cause, "bind with `ref`, or bind a `Copy` value with `mut`");
        }
    }
    // A rule that takes or changes the input leaves nothing for a later region.
    for (rule, provisos) in doubts {
        if !shared.contains(&rule) && model[rule].pattern().is_some_and(|pattern| pattern.moves || pattern.mutates) {
            model.oblige(&provisos, "as it does not bind with `ref`, the rule", model.source.rules[rule].head, sink);
        }
    }
    in_place
}
