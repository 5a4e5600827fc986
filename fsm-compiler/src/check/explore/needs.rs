//! What a path takes for granted. The search lets each guard go either way, and each lock and cooldown be over.

use super::alphabet::Fit;
use super::choose::Chooser;
use super::graph::{Graph, Origin};
use super::point::Point;
use super::story::{Deed, Event};
use crate::lower::{Round, Test};
use crate::model::{BranchId, RuleId, StateId};

/// In words and in order.
pub fn needs(chooser: Chooser, graph: &Graph, last: &Origin) -> Vec<String> {
    let (program, model, mut all, mut visited) = (chooser.program, &chooser.program.model, Vec::new(), Vec::new());
    for (from, deeds) in graph.edges(last) {
        let (mut step, point) = (Vec::new(), from.map(|from| &*graph.vertices[from].point));
        let letter = match deeds.first() {
            Some(Deed::Begins(Event::Input(letter)) | Deed::Raises(letter) | Deed::Offers(letter)) => Some(*letter),
            _ => None,
        };
        let is_always =
            |deed: &Deed| matches!(deed, Deed::Fires(it) if program[model[*it].rule].round == Round::Always);
        if let Some(point) = point.filter(|it| !it.is_at_rest() && !deeds.iter().any(is_always)) {
            step.extend(false_guards(chooser, point, Round::Always, |_| true));
        }
        for deed in deeds.iter() {
            match (*deed, point) {
                (Deed::Enters(state), _) => visited.push(state),
                (Deed::Picks(state, arm), _) => {
                    step.extend(model[state].initial.as_ref().map(|initial| {
                        format!("`initial {}` takes `{}`", initial.text, initial.arms[arm].text.whole())
                    }))
                }
                (Deed::Fires(branch), Some(point)) => {
                    let (rule, own) = (model[branch].rule, &model[branch].text.guard);
                    let is_rival =
                        |other| program.hides(other, rule) && chooser.alphabet.fit(letter, other) == Fit::Yes;
                    step.extend(false_guards(chooser, point, program[rule].round, is_rival));
                    step.extend([&model[rule].text.guard, own].into_iter().flatten().map(|it| format!("`{it}`")));
                    step.extend(clocks(chooser, point, &visited, branch));
                }
                _ => {}
            }
        }
        step.dedup();
        all.append(&mut step);
    }
    let counted =
        |run: &[String]| if run.len() == 1 { run[0].clone() } else { format!("{} ({} times)", run[0], run.len()) };
    all.chunk_by(|one, other| one == other).map(counted).collect()
}

/// For those of a round's rules that would otherwise fire here.
fn false_guards(chooser: Chooser, point: &Point, round: Round, counts: impl Fn(RuleId) -> bool) -> Vec<String> {
    let Chooser { program, cone, .. } = chooser;
    let would_fire =
        |rule| chooser.try_rule(point, rule).0.iter().any(|it| !it.branch.is_some_and(|it| chooser.rests(point, it)));
    let rules = point.active().flat_map(|it| program.order(round).rules_in(it.state));
    let rules = rules.filter(|rule| cone.rules[*rule] && counts(*rule) && would_fire(*rule));
    rules.filter_map(|rule| Some(format!("`{}` is false", program.model[rule].text.guard.as_ref()?))).collect()
}

/// The locks and the cooldowns that may be running. A timer waits for those by itself.
fn clocks(chooser: Chooser, point: &Point, visited: &[StateId], branch: BranchId) -> Vec<String> {
    let (program, model, mut running) = (chooser.program, &chooser.program.model, Vec::new());
    let rule = &program[model[branch].rule];
    for test in rule.tests.iter().chain(&program[branch].tests).filter(|_| rule.round != Round::Timer) {
        match test {
            Test::Unlocked(locks) => {
                let holders = locks.holders(model, model[model[branch].rule].source);
                running.extend(holders.filter(|it| point.is_active(*it)).map(|it| ("lock", it)));
            }
            Test::Cooled(states) => {
                let left = states.iter().filter(|it| visited.contains(it) && !point.is_active(**it));
                running.extend(left.map(|it| ("cooldown", *it)));
            }
            _ => {}
        }
    }
    running.into_iter().map(|(clock, state)| format!("the {clock} of `{}` has ended", model[state].path)).collect()
}
