//! What is left of history and of the kept inputs.

use std::collections::BTreeSet;

use super::revive::Reviver;
use super::tree::Node;
use crate::chart::{Alternative, Chart, Fate, Id, Pattern, Response, Rule, Time, Trigger};
use crate::interpreter::Interpreter;
use crate::interpreter::kept::Kept;

impl Reviver<'_> {
    pub(super) fn carry_history(&mut self, old: &Interpreter) {
        let (before, after) = (&self.patch.old, &self.patch.new);
        for (&owner, inside) in old.history.iter().filter(|(_, inside)| !inside.is_empty()) {
            let Some(was_deep) = before.memory_is_deep(owner) else { continue };
            let Some(heir) = self.heir_or_refuse(owner) else { continue };
            let Some(is_deep) = after.memory_is_deep(heir) else { continue };
            let is_innermost = |state: Id| before.children(state).count() == 0;
            let saved =
                inside.iter().filter(|&&it| if was_deep { is_innermost(it) } else { before.parent(it) == owner });

            let mut tree = Node::new(heir);
            for state in BTreeSet::from_iter(saved.copied()) {
                let fits =
                    |&it: &Id| after.is_inside(it, heir) && after.overlay_around(it) == after.overlay_around(heir);
                let is_kept = self.heir_or_refuse(state).filter(fits).and_then(|it| tree.reach(after, it)).is_some();
                self.note(if is_kept { "a remembered state" } else { "a remembered state that is dropped" }, true);
            }
            let goals = tree.goals(after);
            let remembered = if is_deep { after.entries(heir, &goals) } else { after.children_for(heir, &goals) };
            // An `initial match` does not pick for a memory.
            let is_complete = |&state: &Id| {
                after.children(state).count() == 0 || after.children(state).any(|it| remembered.contains(&it))
            };
            if !goals.is_empty() && (!is_deep || remembered.iter().chain([&heir]).all(is_complete)) {
                self.new.history.insert(heir, remembered);
            }
        }
    }

    pub(super) fn carry_kept_inputs(&mut self, old: &Interpreter) {
        for &kept in &old.kept {
            let carried = self.carry(kept);
            self.note(if carried.is_some() { "a kept input" } else { "a kept input that is dropped" }, true);
            self.new.kept.extend(carried);
        }
    }

    fn carry(&self, kept: Kept) -> Option<Kept> {
        let (before, after) = (&self.patch.old, &self.patch.new);
        let (Fate::Kept(state) | Fate::Replaced(state)) = self.patch.fates[kept.item.0] else { return None };
        let rules = &after.states[state].rules;
        let index = (0..rules.len()).find(|&index| label(after, (state, index)) == label(before, kept.item))?;
        let lifetime = match rules[index].response {
            Response::Defer(Some(Time::Literal(lifetime))) => Some(lifetime),
            Response::Defer(Some(_)) => Some(kept.lifetime?),
            _ => None,
        };
        let is_orphan = kept.is_orphan && kept.lifetime.is_none();
        let can_wait =
            lifetime.map_or(is_orphan || self.new.topmost_visits().contains_key(&state), |it| kept.age <= it);
        let has_room = self.new.kept.iter().all(|other| other.item != (state, index));
        let mut kept = kept;
        (kept.item, kept.lifetime, kept.is_orphan) = ((state, index), lifetime, is_orphan);
        (can_wait && has_room && rules[index].trigger.matches(kept.input)).then_some(kept)
    }
}

/// The variants of a `defer`, and how many earlier ones of its state have the same.
fn label(chart: &Chart, (state, index): (Id, usize)) -> Option<(BTreeSet<String>, usize)> {
    let rules = &chart.states[state].rules;
    let own = variants(&rules[index])?;
    let earlier = rules[..index].iter().filter(|rule| variants(rule).as_ref() == Some(&own)).count();
    Some((own, earlier))
}

fn variants(rule: &Rule) -> Option<BTreeSet<String>> {
    let (Trigger::Input(pattern), Response::Defer(_)) = (&rule.trigger, &rule.response) else { return None };
    let name = |alternative: &Alternative| match alternative {
        Alternative::Plain(input) => format!("{input:?}"),
        Alternative::Carrying(carrier, _) => format!("{carrier:?}"),
    };
    Some(match pattern {
        Pattern::Any => BTreeSet::new(),
        Pattern::OneOf(alternatives) => alternatives.iter().map(name).collect(),
        Pattern::Bind(_) => ["Hit".to_owned()].into(),
    })
}
