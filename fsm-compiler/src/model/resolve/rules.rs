//! Resolves each rule's trigger and conditions, and refuses the combinations that mean nothing.

use std::collections::BTreeSet;

use super::Resolver;
use super::code::{Role, Site};
use super::guards::Readers;
use super::options::Host;
use crate::model::{
    Attributes, Branch, BranchSource, Change, Ids, ROOT, Response, Rule, RuleSource, RuleText, StateId, Trigger,
};
use crate::syntax;

/// The runtime ranks kept inputs in 14 bits.
const MAX_DEFERS: usize = 16_000;

type Branches = Vec<(Branch, BranchSource)>;

impl Resolver<'_, '_> {
    pub(super) fn add_rules(&mut self, source: StateId) {
        let start = self.model.rules.next_id();
        for decl in &self.declarations[source].rules {
            match self.rule(source, decl).filter(|(rule, ..)| self.has_room_for(rule, decl)) {
                Some((rule, written, branches)) => {
                    self.model.rules.push(rule);
                    self.model.source.rules.push(written);
                    branches.into_iter().for_each(|(branch, written)| self.add_branch(branch, written));
                }
                None => (self.model.is_whole, self.model.states[source].lost_a_rule) = (false, true),
            }
        }
        self.model.states[source].rules = Ids { start, end: self.model.rules.next_id() };
    }

    /// Looks at every part before it gives up, as each may have a mistake of its own.
    fn rule(&mut self, source: StateId, decl: &syntax::Rule) -> Option<(Rule, RuleSource, Branches)> {
        self.read(decl.mark.origin);
        let lints = self.read_attrs(&decl.attrs, Host::Rule, self.model[source].lints);
        let attributes = Attributes::of(&decl.attrs);
        let mut allows = self.model.allows_in(source);
        allows.extend(attributes.allows.clone());
        let outside = Site { state: source, origin: decl.mark.origin, bound: &BTreeSet::new(), allows: &allows };
        let (mut pattern, mut bound) = (None, BTreeSet::new());
        let trigger = match &decl.trigger {
            syntax::Trigger::Input(written) => self.pattern(decl, written).map(|(resolved, written, names)| {
                (pattern, bound) = (Some(written), names);
                Trigger::Input(resolved)
            }),
            syntax::Trigger::Update => Some(Trigger::Update),
            syntax::Trigger::Done => Some(Trigger::Done),
            syntax::Trigger::Always => Some(Trigger::Always),
            syntax::Trigger::After(time) => Some(Trigger::After(self.time(time, outside))),
            syntax::Trigger::Every(time) => Some(Trigger::Every(self.time(time, outside))),
        };
        let is_meaningful = self.is_meaningful(source, decl);
        let mut cond_names = Vec::new();
        let cond = decl.cond.as_ref().map(|cond| self.cond(cond, source, &mut cond_names).ok_or(())).transpose();
        let (readers, matched) = (Readers::of(decl), Site { bound: &bound, ..outside });
        let (guard, bound) = self.guard(decl.guard.as_ref(), Role::Guard, matched, &|name| readers.after_guard(name));
        let inside = Site { bound: &bound, ..outside };
        let pick = decl.pick.as_ref().map(|pick| self.pick(pick, &decl.branches, inside));
        let branches = Vec::from_iter(decl.branches.iter().map(|branch| self.branch(branch, inside, &mut cond_names)));
        let response = match &decl.response {
            syntax::Response::Fire => Response::Fire,
            syntax::Response::Ignore => Response::Ignore,
            syntax::Response::Defer(time) => Response::Defer(time.as_ref().map(|time| self.time(time, outside))),
        };
        is_meaningful?;
        let (branches, first): (Vec<_>, _) =
            (branches.into_iter().collect::<Option<_>>()?, self.model.branches.ids().len());
        let only_target = || decl.branches.first()?.target.as_ref().map(syntax::Target::text);
        let rule = Rule {
            source,
            mark: decl.mark,
            is_forced: decl.force.is_some(),
            trigger: trigger?,
            cond: cond.ok()?,
            guard,
            text: RuleText {
                trigger: decl.trigger_text(),
                cond: decl.cond.as_ref().map(syntax::Cond::text),
                guard: decl.guard.as_ref().map(syntax::Rust::text),
                target: decl.pick.as_ref().map(syntax::Pick::text).or_else(only_target),
            },
            response,
            pick,
            branches: Ids::new(first, first + branches.len()),
            lints,
        };
        Some((
            rule,
            RuleSource { place: decl.place, head: decl.head, cond_names, attributes, allows, pattern },
            branches,
        ))
    }

    fn add_branch(&mut self, branch: Branch, written: BranchSource) {
        let id = self.model.branches.push(branch);
        self.model.source.branches.push(written);
        if let Some(Change::Push(scope) | Change::Replace(scope)) = self.model[id].change() {
            let overlay = self.model.pushed(scope);
            self.model.states[overlay].pushed_by.push(id);
        }
    }

    fn has_room_for(&mut self, rule: &Rule, decl: &syntax::Rule) -> bool {
        if !matches!(rule.response, Response::Defer(_)) {
            return true;
        }
        self.defers += 1;
        if self.defers == MAX_DEFERS + 1 {
            self.diagnostics.error(
                decl.head,
                "a machine may have 16,000 `defer` items",
                "move some into a parent state",
            );
        }
        self.defers <= MAX_DEFERS
    }

    fn is_meaningful(&mut self, source: StateId, decl: &syntax::Rule) -> Option<()> {
        use syntax::Trigger::{Always, Done, Input, Update};
        let takes_force = matches!((&decl.trigger, &decl.response), (Input(_) | Update, syntax::Response::Fire));
        if let Some(force) = decl.force.filter(|_| !takes_force) {
            let help = "remove it: timers, `always` and `on done` pass locks anyway";
            return self.broken(force, "only `on Input` and `on update` take `force`", help);
        }
        let stay = decl.branches.iter().find(|branch| branch.target.is_none());
        let help = match decl.trigger {
            Done if source == ROOT => {
                let help =
                    "a done machine is finished: ask `is_finished()`, or wrap its states in one that has this rule";
                return self.broken(decl.head, "the machine itself has no `on done`", help);
            }
            Always | Done if decl.pick.is_some() => {
                let cause = format!("`{}` cannot `stay`: it would fire for ever", decl.trigger_text());
                let help = "lead to a state, or move the test into the rule's `if`";
                return stay.map_or(Some(()), |branch| self.broken(branch.head, cause, help));
            }
            Update if stay.is_some() && decl.pick.is_none() => {
                "add `=> State`; code for every update goes in `update(dt) { … }`"
            }
            Always | Done if stay.is_some() => "add `=> State`; without one it would fire for ever",
            _ => return Some(()),
        };
        self.broken(decl.head, format!("`{}` needs a target", decl.trigger_text()), help)
    }
}
