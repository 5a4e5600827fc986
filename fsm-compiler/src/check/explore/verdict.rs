//! Decides claims, each on the smallest part of the machine that is enough, and by the quickest method.

use std::collections::BTreeMap;

use super::alphabet::Alphabet;
use super::choose::Chooser;
use super::cone::Cone;
use super::search::{self, Overruns};
use super::story::{Deed, tell};
use super::{Budget, sets};
use crate::lower::Program;
use crate::model::Statement;
use crate::model::pattern::{Judge, Proviso, Trust};

pub enum Verdict {
    /// With what the proof takes for granted: about `names` in patterns, sorted, and that some `inputs` exist.
    Holds {
        names: Vec<Proviso>,
        inputs: Vec<Proviso>,
    },
    Fails(String),
    TooLarge,
}

/// What one method finds in one cone.
#[derive(Clone)]
pub enum Finding {
    /// With the inputs that it needs to exist.
    Holds(Vec<Proviso>),
    Fails(Vec<Deed>),
    NeedsAllRegions,
    TooLarge,
}

/// In the order in which they are spent. Each is for all cones together.
pub struct Budgets {
    /// For finding the cones and their alphabets.
    pub setup: Budget,
    /// For short searches by points.
    pub glances: Budget,
    pub sets: Budget,
    pub points: Budget,
}

/// The most that one glance takes, and how much more for each state and rule.
const GLANCE: (usize, usize) = (100_000, 100);

pub fn decide(program: &Program, claims: &[&Statement], trust: Trust, budgets: &mut Budgets) -> Vec<Verdict> {
    let mut verdicts: Vec<_> = claims.iter().map(|_| Some(Verdict::TooLarge)).collect();
    let (mut by_cone, mut of_cones) = (BTreeMap::<Cone, Vec<usize>>::new(), Vec::new());
    for (index, claim) in claims.iter().enumerate() {
        let mut judge = Judge::new(&program.model, trust);
        if let Some(cone) = Cone::around(program, &claim.names(), None, &mut judge, &mut budgets.setup) {
            by_cone.entry(cone).or_default().push(index);
        }
        of_cones.push(judge.into_provisos());
    }
    // A verdict of `None` depends on the regions that were left out.
    let mut decide_all = |cone: &Cone, may_overrun, indices: &[usize], verdicts: &mut [Option<Verdict>]| {
        let claims: Vec<_> = indices.iter().map(|index| claims[*index]).collect();
        let alphabet = claims.first().and_then(|_| Alphabet::new(&program.model, cone, trust, &mut budgets.setup));
        let Some(alphabet) = &alphabet else { return };
        for (index, finding) in
            indices.iter().zip(find(Chooser { program, cone, alphabet }, may_overrun, &claims, budgets))
        {
            verdicts[*index] = match finding {
                Finding::Holds(inputs) => Some(Verdict::Holds { names: alphabet.provisos.clone(), inputs }),
                Finding::Fails(deeds) => Some(Verdict::Fails(tell(program, alphabet, &deeds))),
                Finding::NeedsAllRegions => None,
                Finding::TooLarge => Some(Verdict::TooLarge),
            };
        }
    };
    // Small cones go first, so that one huge claim does not use up the others' budget.
    let mut cones = Vec::from_iter(by_cone);
    cones.sort_by_key(|(cone, _)| cone.size());
    for (cone, mut indices) in cones {
        decide_all(&cone, Overruns::Own, &indices, &mut verdicts);
        if !cone.can_be_cut_short(program) {
            continue;
        }
        // A region that was left out may overrun a call, and so stop the others halfway. What holds
        // even if that can happen anywhere is proved. A path, to a goal or to a breach, needs guards that can prevent it.
        let is_unavoidable = program.may_overrun(&|rule| cone.rules[rule] || program.model[rule].guard.is_none());
        let holds = |verdict: &Option<Verdict>| matches!(verdict, Some(Verdict::Holds { .. }));
        for index in indices.iter().filter(|_| is_unavoidable) {
            verdicts[*index].take_if(|verdict| matches!(verdict, Verdict::Fails(_)));
        }
        indices.retain(|index| holds(&verdicts[*index]));
        indices.iter().for_each(|index| verdicts[*index] = None);
        indices.retain(|index| !(is_unavoidable && matches!(claims[*index], Statement::Reachable(_))));
        decide_all(&cone, Overruns::Anywhere, &indices, &mut verdicts);
        indices.iter().for_each(|index| {
            verdicts[*index] = verdicts[*index].take().filter(|it| matches!(it, Verdict::Holds { .. }))
        });
    }
    let unsure: Vec<_> = (0..verdicts.len()).filter(|index| verdicts[*index].is_none()).collect();
    decide_all(&Cone::everything(&program.model), Overruns::Own, &unsure, &mut verdicts);

    let with_cone = |(verdict, mut of_cone): (Option<Verdict>, Vec<Proviso>)| match verdict {
        Some(Verdict::Holds { mut names, inputs }) => {
            names.append(&mut of_cone);
            names.sort();
            names.dedup();
            Verdict::Holds { names, inputs }
        }
        other => other.unwrap_or(Verdict::TooLarge),
    };
    verdicts.into_iter().zip(of_cones).map(with_cone).collect()
}

/// Gives each method the claims that the earlier ones have left.
fn find(chooser: Chooser, may_overrun: Overruns, claims: &[&Statement], budgets: &mut Budgets) -> Vec<Finding> {
    let mut findings = vec![Finding::TooLarge; claims.len()];
    let mut ask = |method: fn(Chooser, Overruns, &[&Statement], &mut Budget) -> Vec<Finding>,
                   budget: &mut Budget,
                   is_open: fn(&Finding) -> bool| {
        let open = Vec::from_iter((0..claims.len()).filter(|index| is_open(&findings[*index]) && budget.0 > 0));
        if !open.is_empty() {
            let found = method(chooser, may_overrun, &Vec::from_iter(open.iter().map(|index| claims[*index])), budget);
            let decided = open.into_iter().zip(found).filter(|(_, finding)| !matches!(finding, Finding::TooLarge));
            decided.for_each(|(index, finding)| findings[index] = finding);
        }
    };
    let share = budgets.glances.0.min(GLANCE.0 + GLANCE.1 * chooser.cone.size());
    let mut glance = Budget(share);
    ask(search::search, &mut glance, |finding| matches!(finding, Finding::TooLarge));
    budgets.glances.0 -= share - glance.0;
    ask(sets::search, &mut budgets.sets, |finding| matches!(finding, Finding::TooLarge));
    // By points, a proof may need fewer inputs to exist, and rustc might not confirm the others.
    ask(search::search, &mut budgets.points, |finding| match finding {
        Finding::Holds(inputs) => !inputs.is_empty(),
        other => matches!(other, Finding::TooLarge),
    });
    findings
}
