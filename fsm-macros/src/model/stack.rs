//! How deep each stack can get.

use std::collections::{BTreeMap, BTreeSet};

use super::{Builder, Change, Model, Rule, StateId, Trigger};

/// A stack is stored inline, so a huge one would only overflow the real stack.
const MAX_STACK: usize = 1024;

/// A way for the top of a stack to change. The owner stands for its uncovered children.
struct Step<'m, 'a> {
    from: StateId,
    to: StateId,
    /// One for a push, and zero for a replacement.
    rise: usize,
    rule: &'m Rule<'a>,
}

impl<'a> Model<'a> {
    /// Whether `owner` may have an overlay on its stack while `source` is active.
    pub fn may_be_covered(&self, owner: StateId, source: StateId) -> bool {
        source == owner || self.is_overlay(self.child_towards(owner, source))
    }

    fn steps(&self, owner: StateId) -> Vec<Step<'_, 'a>> {
        let mut steps = Vec::new();
        for rule in self.rules_within(owner) {
            let (scope, rise) = match rule.change() {
                Some(Change::Push(scope)) if scope.state == owner => (scope, 1),
                Some(Change::Replace(scope)) if scope.state == owner => (scope, 0),
                _ => continue,
            };
            let layer =
                |leaf| Some(self.child_towards(owner, leaf)).filter(|child| self.is_overlay(*child)).unwrap_or(owner);
            let layers: BTreeSet<_> = self.live_leaves(rule).map(layer).collect();
            steps.extend(layers.into_iter().map(|from| Step { from, to: self.pushed(scope), rise, rule }));
        }
        steps
    }

    /// The most overlays that can be stacked, or else a push that can repeat without end.
    fn depth(&self, owner: StateId) -> Result<usize, &Rule<'a>> {
        // The owner's own `after` fires once, wherever the stack is.
        let is_once = |step: &Step| step.rule.source == owner && matches!(step.rule.trigger, Trigger::After(_));
        let (once, steps): (Vec<_>, Vec<_>) = self.steps(owner).into_iter().partition(is_once);
        let once: BTreeMap<_, _> = once.iter().map(|step| (std::ptr::from_ref(step.rule), step.to)).collect();
        let mut from: BTreeMap<StateId, Vec<&Step>> = BTreeMap::new();
        steps.iter().for_each(|step| from.entry(step.from).or_default().push(step));
        let reached = |start: StateId| {
            let (mut seen, mut open) = (BTreeSet::from([start]), vec![start]);
            while let Some(layer) = open.pop() {
                open.extend(from.get(&layer).into_iter().flatten().map(|step| step.to).filter(|to| seen.insert(*to)));
            }
            seen
        };
        let highest = |start: StateId| {
            // No stack without a cycle is higher than the number of overlays.
            let bound = self.overlays(owner).count().min(MAX_STACK);
            let (mut height, mut open) = (BTreeMap::from([(start, 0)]), vec![start]);
            while let Some(layer) = open.pop() {
                for step in from.get(&layer).into_iter().flatten() {
                    let next = height[&layer] + step.rise;
                    if next > bound {
                        let layers = reached(start);
                        let repeats = |step: &&Step| {
                            step.rise > 0 && layers.contains(&step.from) && reached(step.to).contains(&step.from)
                        };
                        return Err(steps.iter().find(repeats).unwrap_or(step).rule);
                    } else if height.get(&step.to).is_none_or(|known| *known < next) {
                        height.insert(step.to, next);
                        open.push(step.to);
                    }
                }
            }
            Ok(height.into_values().max().unwrap_or(0))
        };
        once.values().try_fold(highest(owner)?, |depth, overlay| Ok(depth + 1 + highest(*overlay)?))
    }
}

impl Builder<'_, '_> {
    pub(super) fn size_stacks(&mut self) {
        for owner in 0..self.model.states.len() {
            let has_overlays = self.model.overlays(owner).next().is_some();
            let depth = match self.model[owner].decl.stack {
                Some((place, _)) if !has_overlays && self.model.whole => {
                    let cause = format!("`{}` has no overlay, so it has no stack", self.model[owner].name);
                    self.broken(place, cause, "write `stack` in the state whose children the overlays are")
                }
                _ if !has_overlays => None,
                Some((_, depth @ 1..=MAX_STACK)) => Some(depth),
                Some((place, _)) => {
                    self.broken(place, format!("a stack holds 1 to {MAX_STACK} overlays"), "write `stack 4;`")
                }
                None => self.computed_depth(owner),
            };
            self.model.states[owner].stack = if has_overlays { depth.unwrap_or(1).max(1) } else { 0 };
        }
    }

    fn computed_depth(&mut self, owner: StateId) -> Option<usize> {
        let model = &self.model;
        let lacks_a_rule = |state: StateId| model[state].rules.len() < model[state].decl.rules.len();
        match model.depth(owner) {
            Ok(depth) => Some(depth),
            // A rule that was left out may be the one that hides this push.
            Err(_) if model.syntax.lost.is_some() || model.subtree(owner).any(lacks_a_rule) => None,
            Err(rule) => {
                let name = &model[owner].name;
                let cause = format!("`{}` can repeat without end, so the stack has no bound", rule.decl.text());
                let help = format!(
                    "write `stack N;` in `{name}`, or keep the rule from firing in the overlay, as with `ignore`"
                );
                self.broken(rule.decl.place, cause, help)
            }
        }
    }
}
