//! Decides claims on whole sets of points, which are held as decision diagrams.
//!
//! `layout` says which bits a point has. A `world` is all points at once, on which `choose`, `fire`, `stack` and `kept` run
//! the lowered program for each of the `moves`. That gives a `system` of relations. An `attempt` asks what they
//! `reach`, from where they lead to a `goal`, and for a `path` that is a counterexample.
//!
//! The layout leaves out some [`Detail`] at first, which only adds paths. So a `never` that holds without it is true, and so is a
//! `reachable` that holds whatever the detail is. A counterexample counts only if it needs none of it, and its end is a trap
//! even with the added paths. In any other case the search begins anew with more.

mod attempt;
mod choose;
mod fire;
mod goal;
mod kept;
mod layout;
mod moves;
mod neighbours;
mod path;
mod reach;
mod set;
mod stack;
mod system;
mod table;
mod world;

use std::cell::RefCell;
use std::collections::BTreeSet;

use attempt::{Attempt, Way};
use layout::{Layout, remembering_over};
use reach::Direction;
use set::Set;
use system::System;
use table::Table;
use world::Setting;

use super::Budget;
use super::choose::Chooser;
use super::search::Overruns;
use super::story::watched;
use super::verdict::Finding;
use crate::model::{ROOT, RuleId, Statement};

/// How much of a point is known.
#[derive(Clone, PartialEq)]
pub struct Detail {
    /// The `defer` items among whose inputs the order is.
    ordered: BTreeSet<RuleId>,
    /// How far the steps of a call are counted, if they can reach its limit. Past that it may overrun anywhere.
    steps: Option<usize>,
    /// How many of the raised inputs that wait are known.
    queue: usize,
    /// Whether it is known what covered overlays remember when their stack is emptied at once.
    unwinds: bool,
}

/// That of the first search, which is enough for most charts.
const FIRST_ORDERED: usize = 3;
const FIRST_STEPS: usize = 15;
const FIRST_QUEUE: usize = 3;
const MAX_ORDERED: usize = 8;
const MAX_STEPS: usize = 1024;

impl Detail {
    /// More would only use up the budget.
    fn is_affordable(&self) -> bool {
        self.ordered.len() <= MAX_ORDERED && self.steps <= Some(MAX_STEPS)
    }
}

/// The ways to search take turns, each with at most so much work.
const TURNS: [(Way, usize); 5] = [
    (Way::Sweeping(Direction::Backward), 500_000),
    (Way::Sweeping(Direction::Forward), 2_500_000),
    (Way::ByDistance, 1_500_000),
    (Way::Sweeping(Direction::Backward), 7_000_000),
    (Way::Sweeping(Direction::Forward), usize::MAX),
];

/// Finds what it can about each claim.
pub fn search(chooser: Chooser, may_overrun: Overruns, claims: &[&Statement], budget: &mut Budget) -> Vec<Finding> {
    let (program, model) = (chooser.program, &chooser.program.model);
    let items = BTreeSet::from_iter(program.keepers.iter().map(|it| it.rule).filter(|it| chooser.cone.rules[*it]));
    let mut detail = Detail {
        ordered: if items.len() <= FIRST_ORDERED { items } else { BTreeSet::new() },
        steps: (program.has_steps() && program.may_overrun(&|_| true))
            .then_some(FIRST_STEPS.min(model.options.max_steps)),
        queue: if chooser.alphabet.raised.is_empty() { 0 } else { FIRST_QUEUE.min(model.options.queue) },
        unwinds: model
            .states
            .ids()
            .all(|owner| program.stack_depths[owner] < 2 || remembering_over(model, owner).count() == 0),
    };
    let (mut findings, finished) = (vec![Finding::TooLarge; claims.len()], model.done(ROOT));
    while budget.spend(4 * (model.states.ids().len() + model.rules.ids().len())).is_some()
        && let Some(layout) = &Layout::new(chooser, &detail)
    {
        let table = RefCell::new(Table::new(layout.bits, budget.0));
        let (none, watched, finished) = (Set::empty(&table), &watched(claims), finished.as_ref());
        let system =
            &System::new(Setting { chooser, model, layout, detail: &detail, may_overrun, watched, finished, none });
        let wanted = take_turns(system, &table, claims, &mut findings);
        budget.0 = table.borrow().work;
        if wanted == detail {
            break;
        }
        detail = wanted;
    }
    findings
}

/// Replaces the findings that are still too large. Returns the detail that is needed for those that stay so.
fn take_turns(system: &System, table: &RefCell<Table>, claims: &[&Statement], findings: &mut [Finding]) -> Detail {
    let (size, mut left, mut wanted) = (table.borrow().len(), table.borrow().work, system.point.at.detail.clone());
    let mut open = Vec::from_iter((0..claims.len()).filter(|claim| matches!(findings[*claim], Finding::TooLarge)));
    // These take longest, and must not keep a short counterexample from being found.
    open.sort_by_key(|claim| matches!(claims[*claim], Statement::Reachable(_)));
    for (way, most) in TURNS {
        // Only a search from the start serves several claims at once.
        let together = if way == Way::Sweeping(Direction::Backward) { 1 } else { usize::MAX };
        let groups = open.len().div_ceil(together);
        // Claims that are searched one by one leave at least half of the work to later turns.
        let most = if together == 1 { most.min(left / (2 * groups.max(1))) } else { most };
        for group in std::mem::take(&mut open).chunks(together) {
            let share = left.min(most);
            table.borrow_mut().work = share;
            let mut attempt = Attempt::new(system, way, &mut wanted);
            for &claim in group {
                match attempt.judge(claim, claims[claim]) {
                    Some(finding) => findings[claim] = finding,
                    None => open.push(claim),
                }
            }
            left -= share - table.borrow().work;
            if table.borrow().work == 0 && left > 0 {
                table.borrow_mut().truncate(size);
            }
        }
    }
    table.borrow_mut().work = left;
    wanted
}
