//! Where several regions can choose in one step.

use std::collections::BTreeSet;

use super::{Program, Round};
use crate::diagnostics::Diagnostics;
use crate::model::pattern::Judge;
use crate::model::{Payload, RuleId, StateId, Table, VariantId};

impl Program {
    /// Whether two regions can choose in the same step of a round.
    pub fn is_contested(&self, round: Round) -> bool {
        self.model.states.values().filter(|state| state.is_parallel).any(|state| {
            let mut earlier = BTreeSet::new();
            state.children.iter().map(|region| self.heard_in(*region, round)).any(|mut own| {
                let clashes = own.iter().any(|&(pass, variant)| match variant {
                    Some(_) => earlier.contains(&(pass, variant)) || earlier.contains(&(pass, None)),
                    None => earlier.iter().any(|(other, _)| *other == pass),
                });
                earlier.append(&mut own);
                clashes
            })
        })
    }

    /// The passes in which a region may choose, each with the variant for which; `None` is any.
    fn heard_in(&self, region: StateId, round: Round) -> BTreeSet<(usize, Option<VariantId>)> {
        let (model, mut heard) = (&self.model, BTreeSet::new());
        let is_no_constant =
            |variant: &VariantId| !model.has_open_inputs || model[*variant].payload != Payload::Nothing;
        for rule in model.rules_within(region).filter(|rule| self[*rule].round == round) {
            let pass = self.order(round).turn_of(rule).pass;
            match model[rule].pattern() {
                Some(pattern) => heard.extend(pattern.cases.iter().map(|it| (pass, it.variant.filter(is_no_constant)))),
                None => _ = heard.insert((pass, None)),
            }
        }
        heard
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
                && !program.drops(first, second)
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
