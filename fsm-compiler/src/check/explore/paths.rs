//! The shortest way to make a branch fire, or to enter a state.

use std::collections::BTreeMap;

use super::Budget;
use super::alphabet::Alphabet;
use super::choose::Chooser;
use super::cone::Cone;
use super::search::{Overruns, explore};
use super::story::{Deed, Event, in_short};
use crate::lower::Program;
use crate::model::pattern::{Judge, Trust};
use crate::model::{BranchId, Model, ROOT, StateId};

/// For each cone: a second or two of an optimised tool.
const WORK: usize = 60_000_000;

/// How a machine gets somewhere from its start.
#[derive(Clone, Debug, PartialEq)]
pub enum Path {
    /// By these calls, which are as few as can be.
    Found {
        /// `start → Jump → after 300ms`.
        calls: String,
        /// What code must say on the way, each once: a guard in backticks, or what an `initial match` picks.
        guards: Vec<String>,
    },
    /// It cannot.
    Impossible,
    /// The search has given up.
    TooLarge,
}

/// One for each of the `branches`, and then one for each of the `states`.
pub fn paths(program: &Program, branches: &[BranchId], states: &[StateId]) -> Vec<Path> {
    let (model, mut by_cone) = (&program.model, BTreeMap::<Cone, Vec<(usize, Deed)>>::new());
    let entry = |state: &StateId| if *state == ROOT { Deed::Begins(Event::Start) } else { Deed::Enters(*state) };
    let deeds = Vec::from_iter(branches.iter().copied().map(Deed::Fires).chain(states.iter().map(entry)));
    let mut paths = vec![Path::TooLarge; deeds.len()];
    for (place, deed) in deeds.into_iter().enumerate() {
        let (states, rule) = match deed {
            Deed::Fires(branch) => (None, Some(model[branch].rule)),
            Deed::Enters(state) => (Some(state), None),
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
        let graph = explore(Chooser { program, cone, alphabet }, Overruns::Own, &[], &deeds, budget);
        for ((place, _), first) in wanted.iter().zip(&graph.breaches) {
            paths[*place] = match first.as_ref().map(|origin| graph.path(origin)) {
                Some(deeds) => {
                    Path::Found { calls: in_short(program, alphabet, &deeds), guards: guards(model, &deeds) }
                }
                None if graph.is_complete => Path::Impossible,
                None => Path::TooLarge,
            };
        }
    }
    paths
}

fn guards(model: &Model, deeds: &[Deed]) -> Vec<String> {
    let mut all = Vec::new();
    for deeds in deeds.chunk_by(|_, next| matches!(next, Deed::Enters(_))) {
        let (mut needs, mut holders, mut named) = (Vec::new(), vec![ROOT], Vec::new());
        if let Deed::Fires(branch) = deeds[0] {
            let guards = [&model[model[branch].rule].text.guard, &model[branch].text.guard];
            needs.extend(guards.into_iter().flatten().map(|guard| format!("`{guard}`")));
            named.extend(model[branch].transition.iter().flat_map(|it| &it.targets).map(|target| target.state));
            holders.clone_from(&named);
        }
        for deed in deeds {
            let Deed::Enters(state) = *deed else { continue };
            let picking =
                holders.iter().filter(|it| model.picks_start(**it)).filter_map(|it| model[*it].initial.as_ref());
            let mut picking = picking.filter(|initial| initial.arms.iter().any(|arm| arm.targets.contains(&state)));
            let picked = picking.next().filter(|_| !named.iter().any(|target| model.contains(state, *target)));
            needs.extend(picked.map(|initial| format!("`initial {}` picks `{}`", initial.text, model[state].path)));
            holders.push(state);
        }
        needs.into_iter().for_each(|need| all.extend((!all.contains(&need)).then_some(need)));
    }
    all
}
