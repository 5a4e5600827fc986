//! The shortest way to make a branch fire, or an `initial match` take an arm.

use std::collections::BTreeMap;

use super::Budget;
use super::alphabet::Alphabet;
use super::choose::Chooser;
use super::cone::Cone;
use super::needs::needs;
use super::search::{Overruns, explore};
use super::story::{Deed, in_short};
use crate::lower::Program;
use crate::model::pattern::{Judge, Trust};
use crate::model::{BranchId, ROOT, StateId};

/// For each cone: a second or two of an optimised tool.
const WORK: usize = 60_000_000;

/// How a machine gets somewhere from its start.
#[derive(Clone, Debug, PartialEq)]
pub enum Path {
    /// By these calls, which are as few as can be.
    Found {
        /// `start → Jump → after 300ms`.
        calls: String,
        /// What else must hold on the way, in order: what code says, and which clocks have run out.
        needs: Vec<String>,
    },
    /// It cannot.
    Impossible,
    /// The search has given up.
    TooLarge,
}

/// One for each of the `branches`, and then one for each of the `arms`, which has its state and its place there.
pub fn paths(program: &Program, branches: &[BranchId], arms: &[(StateId, usize)]) -> Vec<Path> {
    let (model, mut by_cone) = (&program.model, BTreeMap::<Cone, Vec<(usize, Deed)>>::new());
    let picks = arms.iter().map(|(state, arm)| Deed::Picks(*state, *arm));
    let deeds = Vec::from_iter(branches.iter().copied().map(Deed::Fires).chain(picks));
    let mut paths = vec![Path::TooLarge; deeds.len()];
    for (place, deed) in deeds.into_iter().enumerate() {
        let (states, rule) = match deed {
            Deed::Fires(branch) => (None, Some(model[branch].rule)),
            Deed::Picks(state, _) => (Some(state).filter(|it| *it != ROOT), None),
            _ => (None, None),
        };
        let (judge, budget) = (&mut Judge::new(model, Trust::Habits), &mut Budget(WORK));
        if let Some(cone) = Cone::around(program, &Vec::from_iter(&states), rule, judge, budget) {
            by_cone.entry(cone).or_default().push((place, deed));
        }
    }
    for (cone, wanted) in &by_cone {
        let (budget, deeds) = (&mut Budget(WORK), Vec::from_iter(wanted.iter().map(|(_, deed)| *deed)));
        let Some(alphabet) = &Alphabet::new(model, cone, Trust::Habits, budget) else { continue };
        let chooser = Chooser { program, cone, alphabet };
        let graph = explore(chooser, Overruns::Own, &[], &deeds, budget);
        for ((place, _), first) in wanted.iter().zip(&graph.breaches) {
            paths[*place] = match first {
                Some(last) => Path::Found {
                    calls: in_short(program, alphabet, &graph.path(last)),
                    needs: needs(chooser, &graph, last),
                },
                None if graph.is_complete => Path::Impossible,
                None => Path::TooLarge,
            };
        }
    }
    paths
}
