//! Where an input is certain to lead.

use super::{Below, Case, Change, Model, ROOT, Round, Rule, StateId, VariantId};
use crate::syntax::HookKind;

impl Model<'_> {
    /// The state that is sure to be active after `variant` is taken in `state`; the innermost that
    /// can be named. `None` if a condition, a lock, a region, history, the stack or settling has a say.
    pub fn certain_successor(&self, state: StateId, variant: VariantId) -> Option<StateId> {
        let rule = self.certain_rule(state, &Case::whole(variant))?;
        let (next, exited, entered) = match rule.change() {
            None => (state, Vec::new(), Vec::new()),
            Some(Change::Go(scopes)) => {
                let [scope] = scopes.as_slice() else { return None };
                let entered = self.only_path(scope.state, &scope.below)?;
                let exited: Vec<_> = self.between(state, scope.state).chain(self.inside(state)).collect();
                if exited.iter().any(|state| self.is_overlay(*state)) {
                    return None;
                }
                (*entered.last()?, exited, entered)
            }
            Some(_) => return None,
        };
        let raises = |states: &[StateId], kind| {
            states.iter().filter_map(|state| self[*state].hook(kind)).any(|hook| !hook.raises.is_empty())
        };
        let settles = !rule.raises.is_empty()
            || raises(&exited, HookKind::Exit)
            || raises(&entered, HookKind::Enter)
            || self.around_and_inside(next).any(|state| self.rules_in(state, Round::Always).next().is_some())
            || (rule.change().is_some() && self.may_hear_kept_input(next));
        let has_regions = |state| self.around_and_inside(state).any(|state| self[state].parallel);
        (!settles && !has_regions(state) && !has_regions(next)).then_some(next)
    }

    fn around_and_inside(&self, state: StateId) -> impl Iterator<Item = StateId> {
        self.lineage(state).chain(self.inside(state))
    }

    /// The rule that is sure to be chosen, whichever of the states inside `state` is active.
    fn certain_rule(&self, state: StateId, case: &Case) -> Option<&Rule<'_>> {
        let matching = |state, force| {
            let rules = self.rules_in(state, Round::Input).map(|(_, rule)| rule);
            rules.filter(move |rule| {
                rule.force == force && rule.pattern().is_some_and(|pattern| pattern.may_match(case))
            })
        };
        let outwards: Vec<_> = self.lineage(state).collect();
        let forced = outwards.iter().rev().flat_map(|state| matching(*state, true));
        let inner = self.inside(state).flat_map(|state| matching(state, true).chain(matching(state, false)));
        let first = forced.chain(inner).chain(outwards.iter().flat_map(|state| matching(*state, false))).next()?;
        let may_be_finished = self.leaves(state).any(|leaf| self.is_final(leaf) && self.parent(leaf) == ROOT);
        let is_sure = first.fires()
            && first.is_unconditional()
            && first.pattern()?.covers(case)
            && self.contains(first.source, state);
        (is_sure && !may_be_finished).then_some(first)
    }

    /// The states entered, outermost first, if they are certain and a single line.
    fn only_path(&self, state: StateId, below: &Below) -> Option<Vec<StateId>> {
        match self.certain(state, below) {
            [] if self[state].children.is_empty() => Some(Vec::new()),
            [entry] => Some([vec![entry.state], self.only_path(entry.state, &entry.below)?].concat()),
            _ => None,
        }
    }

    fn may_hear_kept_input(&self, state: StateId) -> bool {
        let kept = || self.rules.iter().filter(|rule| rule.defers()).filter_map(Rule::pattern);
        let rules =
            self.lineage(state).flat_map(|state| self.rules_in(state, Round::Input)).filter(|(_, rule)| rule.fires());
        rules.filter_map(|(_, rule)| rule.pattern()).any(|pattern| kept().any(|kept| kept.overlaps(pattern)))
    }
}
