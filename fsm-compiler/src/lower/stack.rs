//! How deep each stack can get.

use std::collections::{BTreeMap, BTreeSet};

use super::{Credit, Operation, Program};
use crate::diagnostics::Diagnostics;
use crate::model::{BranchId, Change, MAX_STACK, StateId, Table};

/// A way for the top of a stack to change. The owner stands for its uncovered children.
struct Shift {
    from: StateId,
    to: StateId,
    /// One for a push, and zero for a replacement.
    rise: usize,
    branch: BranchId,
}

/// Each state's depth, and whether all could be worked out.
pub(super) fn depths(program: &Program, sink: &mut Diagnostics) -> (Table<StateId, usize>, bool) {
    let (model, mut is_bounded) = (&program.model, true);
    let depths = model.states.ids().map(|owner| match model[owner].stack_limit {
        _ if !model.has_stack(owner) => 0,
        Some(limit) => limit,
        None => {
            let depth = confirmed_depth(program, owner, sink);
            is_bounded &= depth.is_some();
            depth.unwrap_or(1).max(1)
        }
    });
    (depths.collect(), is_bounded)
}

/// Takes no more for granted than it needs to find any bound: spare room on a stack does no harm.
fn confirmed_depth(program: &Program, owner: StateId, sink: &mut Diagnostics) -> Option<usize> {
    let (model, name) = (&program.model, &program.model[owner].path);
    let bound = |credit| depth(program, owner, credit).map(|depth| (depth, credit));
    let found = bound(Credit::Nothing).or_else(|_| bound(Credit::Bindings)).or_else(|_| bound(Credit::Habits));
    match found {
        Ok((_, credit)) => {
            for rule in BTreeSet::from_iter(pushes(program, owner).map(|(branch, ..)| model[branch].rule)) {
                let (provisos, place) = (program.provisos([rule].into_iter(), credit), model.source.rules[rule].head);
                model.oblige(&provisos, &format!("without a `stack N` in `{name}`, the rule"), place, sink);
            }
        }
        // A rule that was left out may be the one that hides this push.
        Err(_) if !model.is_parsed_whole || model.subtree(owner).any(|state| model[state].lost_a_rule) => {}
        Err(branch) => {
            let cause = format!("`{}` can repeat without end, so the stack has no bound", model.text_of(branch));
            let help =
                format!("write `stack N;` in `{name}`, or keep the rule from firing in the overlay, as with `ignore`");
            sink.error(model.source.rules[model[branch].rule].place, cause, help);
        }
    }
    found.ok().map(|(depth, _)| depth)
}

/// The branches that put an overlay on the owner's stack: with the overlay, and how much higher that makes it.
fn pushes(program: &Program, owner: StateId) -> impl Iterator<Item = (BranchId, StateId, usize)> {
    let model = &program.model;
    model.rules_within(owner).flat_map(|rule| model[rule].branches).filter_map(move |branch| {
        match model[branch].change()? {
            Change::Push(scope) if scope.state == owner => Some((branch, model.pushed(scope), 1)),
            Change::Replace(scope) if scope.state == owner => Some((branch, model.pushed(scope), 0)),
            _ => None,
        }
    })
}

fn shifts(program: &Program, owner: StateId, credit: Credit) -> Vec<Shift> {
    let model = &program.model;
    let layer = |leaf| Some(model.child_towards(owner, leaf)).filter(|child| model.is_overlay(*child)).unwrap_or(owner);
    let each = pushes(program, owner).flat_map(|(branch, to, rise)| {
        let layers: BTreeSet<_> = program.live_leaves(model[branch].rule, credit).map(layer).collect();
        layers.into_iter().map(move |from| Shift { from, to, rise, branch })
    });
    each.collect()
}

/// The most overlays that can be stacked, or else a push that can repeat without end.
fn depth(program: &Program, owner: StateId, credit: Credit) -> Result<usize, BranchId> {
    // The owner's own `after` fires once, wherever the stack is.
    let is_once = |shift: &Shift| {
        program.model.source_of(shift.branch) == owner
            && program[shift.branch].operations.iter().any(|operation| matches!(operation, Operation::Spend(_)))
    };
    let (once, shifts): (Vec<_>, Vec<_>) = shifts(program, owner, credit).into_iter().partition(is_once);
    let once: BTreeMap<_, _> = once.iter().map(|shift| (shift.branch, shift.to)).collect();
    let mut from: BTreeMap<StateId, Vec<&Shift>> = BTreeMap::new();
    shifts.iter().for_each(|shift| from.entry(shift.from).or_default().push(shift));
    let reached = |start: StateId| {
        let (mut seen, mut open) = (BTreeSet::from([start]), vec![start]);
        while let Some(layer) = open.pop() {
            open.extend(from.get(&layer).into_iter().flatten().map(|shift| shift.to).filter(|to| seen.insert(*to)));
        }
        seen
    };
    let highest = |start: StateId| {
        // No stack without a cycle is higher than the number of overlays.
        let bound = program.model.overlays(owner).count().min(MAX_STACK);
        let (mut height, mut open) = (BTreeMap::from([(start, 0)]), vec![start]);
        while let Some(layer) = open.pop() {
            for shift in from.get(&layer).into_iter().flatten() {
                let next = height[&layer] + shift.rise;
                if next > bound {
                    let layers = reached(start);
                    let repeats = |shift: &&Shift| {
                        shift.rise > 0 && layers.contains(&shift.from) && reached(shift.to).contains(&shift.from)
                    };
                    return Err(shifts.iter().find(repeats).unwrap_or(shift).branch);
                } else if height.get(&shift.to).is_none_or(|known| *known < next) {
                    height.insert(shift.to, next);
                    open.push(shift.to);
                }
            }
        }
        Ok(height.into_values().max().unwrap_or(0))
    };
    once.values().try_fold(highest(owner)?, |depth, overlay| Ok(depth + 1 + highest(*overlay)?))
}
