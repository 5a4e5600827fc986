//! Resolves each rule's trigger and conditions, and refuses the combinations that mean nothing.

use super::pattern::{MAX_WAYS, ways};
use super::{Builder, Host, ROOT, Response, Rule, StateId, Trigger};
use crate::syntax;

/// The runtime ranks kept inputs in 14 bits.
const MAX_DEFERS: usize = 16_000;

impl<'a> Builder<'a, '_> {
    pub(super) fn add_rules(&mut self, source: StateId) {
        let start = self.model.rules.len();
        for decl in &self.model[source].decl.rules {
            match self.rule(source, decl) {
                Some(rule) => self.model.rules.push(rule),
                None => self.model.whole = false,
            }
        }
        self.model.states[source].rules = start..self.model.rules.len();
    }

    /// Looks at every part before it gives up, as each may have a mistake of its own.
    fn rule(&mut self, source: StateId, decl: &'a syntax::Rule) -> Option<Rule<'a>> {
        let lints = self.read_attrs(&decl.attrs, Host::Rule, self.model[source].lints);
        let trigger = self.trigger(decl);
        let is_meaningful = self.is_meaningful(source, decl);
        let cond = decl.cond.as_ref().map(|cond| self.cond(cond).ok_or(())).transpose();
        let transition = decl.target.as_ref().map(|target| self.transition(source, decl, target).ok_or(())).transpose();
        let raises = self.raises(&decl.raises);
        let response = match &decl.response {
            syntax::Response::Fire => Response::Fire,
            syntax::Response::Ignore => Response::Ignore,
            syntax::Response::Defer(time) => Response::Defer(time.as_ref().map(|time| self.time(time))),
        };
        is_meaningful?;
        let force = decl.force.is_some();
        let trigger = trigger?;
        let cond = cond.ok()?;
        let transition = transition.ok()?;
        let rule =
            Rule { decl, source, force, trigger, cond, response, transition, raises, mute_in: Vec::new(), lints };
        if rule.defers() {
            self.defers += 1;
            if self.defers > MAX_DEFERS + 1 {
                return None;
            } else if self.defers > MAX_DEFERS {
                return self.broken(
                    decl.head,
                    "a machine may have 16,000 `defer` items",
                    "move some into a parent state",
                );
            }
        }
        Some(rule)
    }

    fn trigger(&mut self, decl: &'a syntax::Rule) -> Option<Trigger<'a>> {
        Some(match &decl.trigger {
            syntax::Trigger::Input(written) => {
                let pattern = self.pattern(written)?;
                if decl.guard.is_some() && !pattern.bindings.is_empty() && ways(pattern.pat.clone()).is_none() {
                    let cause = format!("this pattern can bind its names in more than {MAX_WAYS} ways");
                    return self.broken(written.place, cause, "bind the whole payload, and take it apart in the guard");
                }
                Trigger::Input(Box::new(pattern))
            }
            syntax::Trigger::Update => Trigger::Update,
            syntax::Trigger::Done => Trigger::Done,
            syntax::Trigger::Always => Trigger::Always,
            syntax::Trigger::After(time) => Trigger::After(self.time(time)),
            syntax::Trigger::Every(time) => Trigger::Every(self.time(time)),
        })
    }

    fn is_meaningful(&mut self, source: StateId, decl: &syntax::Rule) -> Option<()> {
        use syntax::Trigger::{Always, Done, Input, Update};
        let takes_force = matches!((&decl.trigger, &decl.response), (Input(_) | Update, syntax::Response::Fire));
        if let Some(force) = decl.force.filter(|_| !takes_force) {
            let help = "remove it: timers, `always` and `on done` pass locks anyway";
            return self.broken(force, "only `on Input` and `on update` take `force`", help);
        }
        let help = match decl.trigger {
            Done if source == ROOT => {
                let help =
                    "a done machine is finished: ask `is_finished()`, or wrap its states in one that has this rule";
                return self.broken(decl.head, "the machine itself has no `on done`", help);
            }
            Update if decl.target.is_none() => "add `=> State`; code for every update goes in `update(dt) { … }`",
            Always | Done if decl.target.is_none() => "add `=> State`; without one it would fire for ever",
            _ => return Some(()),
        };
        self.broken(decl.head, format!("`{}` needs a target", decl.trigger_text()), help)
    }
}
