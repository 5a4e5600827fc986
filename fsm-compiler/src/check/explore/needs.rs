//! What a path takes for granted. The search lets each guard go either way, and each lock and cooldown be over.

use super::alphabet::{Fit, LetterId};
use super::choose::Chooser;
use super::graph::{Graph, Origin};
use super::point::Point;
use super::story::{Deed, Event};
use crate::lower::{Round, Test};
use crate::model::{BranchId, RuleId, StateId};

/// In words, in order, and each once.
pub fn needs(chooser: Chooser, graph: &Graph, last: &Origin) -> Vec<String> {
    let (model, mut all, mut visited) = (&chooser.program.model, Vec::new(), Vec::new());
    for (from, deeds) in graph.edges(last) {
        let point = from.map(|from| &*graph.vertices[from].point);
        let letter = match deeds.first() {
            Some(Deed::Begins(Event::Input(letter)) | Deed::Raises(letter) | Deed::Offers(letter)) => Some(*letter),
            _ => None,
        };
        for deed in deeds.iter() {
            let mut needs = Vec::new();
            match (*deed, point) {
                (Deed::Enters(state), _) => visited.push(state),
                (Deed::Picks(state, arm), _) => {
                    needs.extend(model[state].initial.as_ref().map(|initial| {
                        format!("`initial {}` takes `{}`", initial.text, initial.arms[arm].text.whole())
                    }))
                }
                (Deed::Fires(branch), Some(point)) => {
                    let (rule, own) = (model[branch].rule, &model[branch].text.guard);
                    needs.extend(rivals(chooser, point, letter, rule).map(|guard| format!("`{guard}` is false")));
                    needs.extend([&model[rule].text.guard, own].into_iter().flatten().map(|it| format!("`{it}`")));
                    needs.extend(clocks(chooser, point, &visited, branch));
                }
                _ => {}
            }
            needs.into_iter().for_each(|need| all.extend((!all.contains(&need)).then_some(need)));
        }
    }
    all
}

/// The guards of the rules that would otherwise be chosen in its place.
fn rivals<'c>(
    chooser: Chooser<'c>,
    point: &Point,
    letter: Option<LetterId>,
    rule: RuleId,
) -> impl Iterator<Item = &'c str> {
    let Chooser { program, alphabet, cone } = chooser;
    let fits = move |other: RuleId| {
        let mut cases = alphabet.cases_of[other].iter().peekable();
        letter.is_none_or(|it| cases.peek().is_none() || cases.any(|case| alphabet.letters[it].fit(*case) == Fit::Yes))
    };
    let others = point.active().flat_map(move |it| program.order(program[rule].round).rules_in(it.state));
    others
        .filter(move |other| cone.rules[*other] && program.hides(*other, rule) && fits(*other))
        .filter(move |other| !chooser.try_rule(point, *other).0.is_empty())
        .filter_map(|other| program.model[other].text.guard.as_deref())
}

/// The locks and the cooldowns that may be running. A timer waits for those by itself.
fn clocks(chooser: Chooser, point: &Point, visited: &[StateId], branch: BranchId) -> Vec<String> {
    let (program, model, mut running) = (chooser.program, &chooser.program.model, Vec::new());
    let rule = &program[model[branch].rule];
    for test in rule.tests.iter().chain(&program[branch].tests).filter(|_| rule.round != Round::Timer) {
        match test {
            Test::Unlocked(locks) => {
                let inside = locks.scopes.iter().flat_map(|scope| model.inside(*scope));
                running.extend(
                    inside.filter(|it| model[*it].lock.is_some() && point.is_active(*it)).map(|it| ("lock", it)),
                );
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
