//! One search for the claims that are still open, with some detail and in one way.

use super::Detail;
use super::goal::{Outlook, ways_to};
use super::path::{Path, Paths};
use super::reach::{Direction, Reach};
use super::set::Set;
use super::system::System;
use crate::check::explore::search::Overruns;
use crate::check::explore::verdict::Finding;
use crate::model::{StateId, Statement};

pub struct Attempt<'a, 's> {
    system: &'a System<'s>,
    way: Way,
    reach: Reach<'a, 's>,
    paths: Paths<'a, 's>,
    /// The detail that the next one needs.
    wanted: &'a mut Detail,
}

/// How a search goes. Each way is far the best for some charts.
#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    Sweeping(Direction),
    /// Only looks for a short path that breaks a `never`.
    ByDistance,
}

impl<'a, 's> Attempt<'a, 's> {
    pub fn new(system: &'a System<'s>, way: Way, wanted: &'a mut Detail) -> Self {
        let reach =
            Reach::new(system, if let Way::Sweeping(direction) = way { direction } else { Direction::Backward });
        Self { system, way, reach, paths: Paths::new(system), wanted }
    }

    /// Takes a claim with its place among them all. `None` if that is left to another way.
    pub fn judge(&mut self, nth: usize, claim: &Statement) -> Option<Finding> {
        let (system, none) = (self.system, self.system.point.at.none);
        let finding = match claim {
            _ if none.is_spoilt() => None,
            Statement::Never(cond) => {
                let breaches = system.settled & system.point.meets(cond);
                self.judge_never(breaches, |paths| paths.to(breaches))
            }
            Statement::NeverFrom(..) => {
                self.judge_never(none.or_any(system.moves().map(|it| it.crosses[nth])), |paths| paths.across(nth))
            }
            Statement::Reachable(goal) => (self.way != Way::ByDistance).then(|| self.judge_goal(*goal)),
        };
        finding.filter(|_| !none.is_spoilt())
    }

    fn judge_never(
        &mut self,
        breaches: Set<'s>,
        find: impl FnOnce(&mut Paths<'_, 's>) -> Option<Path>,
    ) -> Option<Finding> {
        match self.way {
            Way::ByDistance => Some(self.refute(find)).filter(|finding| matches!(finding, Finding::Fails(_))),
            _ if self.reach.has_any(breaches) => Some(self.refute(find)),
            _ => Some(Finding::Holds(Vec::new())),
        }
    }

    fn judge_goal(&mut self, goal: StateId) -> Finding {
        let mut traps = match ways_to(self.system, &mut self.reach, goal, Outlook::Worst) {
            Ok(inputs) => return Finding::Holds(inputs),
            Err(traps) => traps,
        };
        if !self.system.vague.is_empty() {
            let Err(surely) = ways_to(self.system, &mut self.reach, goal, Outlook::Best) else {
                self.want_detail(&mut |it, points| it.reach.has_any(points));
                return Finding::TooLarge;
            };
            traps = surely;
        }
        if self.reach.has_any(traps & self.system.point.may_be_finished()) {
            return Finding::NeedsAllRegions;
        }
        self.refute(|paths| paths.to(traps))
    }

    fn refute(&mut self, find: impl FnOnce(&mut Paths<'_, 's>) -> Option<Path>) -> Finding {
        if self.system.point.at.may_overrun == Overruns::Anywhere {
            return Finding::NeedsAllRegions;
        }
        match find(&mut self.paths) {
            Some(path) if !path.points.iter().any(|point| self.system.vague.has(point)) => {
                return Finding::Fails(path.deeds);
            }
            Some(path) => self.want_detail(&mut |_, points| path.points.iter().any(|point| points.has(point))),
            None => self.wanted.unwinds |= self.way != Way::ByDistance && !self.system.vague.is_spoilt(),
        }
        Finding::TooLarge
    }

    /// Asks for the detail that some points lack. The function says whether any of them is in a set.
    fn want_detail(&mut self, meets: &mut dyn FnMut(&mut Self, Set<'s>) -> bool) {
        let (system, at, mut wanted) = (self.system, self.system.point.at, self.wanted.clone());
        let unknown = system.point.has_unknown_order();
        let items = system.point.items().filter(|item| meets(self, unknown & system.point.keeps(*item)));
        wanted.ordered.extend(items.map(|item| at.layout.items[item].rule));
        if meets(self, system.uncounted) {
            wanted.steps = Some(at.model.options.max_steps);
        }
        if meets(self, system.spilled) {
            wanted.queue = at.model.options.queue.min(2 * at.detail.queue);
        }
        wanted.unwinds |= meets(self, system.made_up);
        if !at.none.is_spoilt() && wanted.is_affordable() {
            *self.wanted = wanted;
        }
    }
}
