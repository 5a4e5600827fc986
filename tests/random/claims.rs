//! States claims that a script has shown to be false. The compiler must refuse every one.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use fastrand::Rng;

use crate::case::{Case, Failure};
use crate::chart::Id;
use crate::compare::compare;
use crate::generate::Profile;
use crate::print::{self, join};
use crate::program::protocol::{Input, Step};
use crate::script::Script;
use crate::support::{Diagnostic, Scratch};

/// How many claims of each kind are made about a chart.
const CLAIMS: usize = 3;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// The machine never settles with exactly these states active.
    Never(Vec<Id>),
    NeverFrom(Id, Id),
}

/// A false claim, with the fewest steps after the start in which a script broke it.
type Refuted = (Claim, usize);

/// How the compiler answered.
#[derive(Default)]
pub struct Tally {
    pub with_path: AtomicUsize,
    pub too_large: AtomicUsize,
}

pub fn check(cases: Vec<Case>, tally: &Tally) -> Vec<Failure> {
    let mut source = print::prelude();
    let mut stated = Vec::new();
    for (index, case) in cases.iter().enumerate() {
        let claims = false_claims(case);
        let texts: Vec<String> = claims.iter().map(|(claim, _)| claim.text(case)).collect();
        source += &print::module(index, &print::items(&case.chart, &texts));
        let numbered = (1..).zip(source.lines()).filter(|(_, line)| line.trim_start().starts_with("assert "));
        let lines: Vec<usize> = numbered.map(|(number, _)| number).collect();
        stated.push(lines[lines.len() - claims.len()..].iter().copied().zip(claims).collect::<Vec<_>>());
    }
    let diagnostics = Scratch::new(&format!("claims-{}", cases[0].seed), &source).check();

    let (mut failures, mut replays) = (Vec::new(), Vec::new());
    for (case, claims) in cases.into_iter().zip(stated) {
        let judged = claims.iter().map(|(line, refuted)| {
            let refusal = diagnostics.iter().find(|it| it.is_error && it.line == *line);
            judge(&case, refuted, refusal, tally).map_err(|why| format!("assert {}; {why}", refuted.0.text(&case)))
        });
        match judged.filter_map(Result::transpose).collect::<Result<Vec<Script>, String>>() {
            Ok(scripts) if scripts.is_empty() => {}
            Ok(scripts) => replays.push(Case { scripts, ..case }),
            Err(why) => failures.push(case.failure(why)),
        }
    }
    // The paths break the claims in the interpreter. This shows that they do in the compiled machines too.
    failures.extend(compare("replays", &replays));
    failures
}

/// Checks the compiler's answer to a claim. Returns its path as a script, if the chart lets it be replayed.
fn judge(
    case: &Case,
    (claim, known_steps): &Refuted,
    refusal: Option<&Diagnostic>,
    tally: &Tally,
) -> Result<Option<Script>, String> {
    let text = &refusal.ok_or(format!("was not refused, though a script breaks it in {known_steps} steps"))?.text;
    if text.contains("too large to decide") {
        tally.too_large.fetch_add(1, Ordering::Relaxed);
        return Ok(None);
    }
    let path = path(text).ok_or(format!("was refused without a path: {text}"))?;
    tally.with_path.fetch_add(1, Ordering::Relaxed);
    if case.profile != Profile::Certain {
        return Ok(None);
    }

    let steps: Option<Vec<Step>> = path.iter().map(|word| step(word)).collect();
    let script = Script::of(&case.chart, &steps.ok_or(format!("has a path with an unknown step: {text}"))?);
    if !breaks(&script, path.len()).any(|broken| broken == *claim) {
        return Err(format!("is not broken by the reported path: {text}"));
    }
    if path.len() > *known_steps {
        return Err(format!("can be broken in {known_steps} steps, fewer than in the reported path: {text}"));
    }
    Ok(Some(script))
}

/// The steps of `start → Jump → Fire`, wherever it stands in a message.
fn path(text: &str) -> Option<Vec<&str>> {
    let (_, steps) = text.split_once("start →").or_else(|| text.contains("start").then_some(("", "")))?;
    let steps = steps.lines().next().unwrap_or_default().split('→');
    Some(steps.filter_map(|step| step.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty())).collect())
}

fn step(word: &str) -> Option<Step> {
    let input = Input::PLAIN.into_iter().find(|input| format!("{input:?}") == word);
    input.map(Step::Handle).or((word == "update").then_some(Step::Update(1)))
}

/// The claims that one step of a script breaks.
fn breaks(script: &Script, step: usize) -> impl Iterator<Item = Claim> {
    let firings = script.firings[step].iter().map(|&(from, to)| Claim::NeverFrom(from, to));
    firings.chain([Claim::Never(script.expected[step].view.active.clone())])
}

/// Of each kind, the claim that took longest to break, and some others.
fn false_claims(case: &Case) -> Vec<Refuted> {
    let mut fewest_steps = BTreeMap::new();
    for script in &case.scripts {
        let mut since_start = 0;
        for index in (0..script.settled_steps).filter(|&index| script.steps[index] != Step::Stop) {
            since_start = if matches!(script.steps[index], Step::Start | Step::Restart) { 0 } else { since_start + 1 };
            for claim in breaks(script, index) {
                let fewest = fewest_steps.entry(claim).or_insert(since_start);
                *fewest = since_start.min(*fewest);
            }
        }
    }
    let rng = &mut Rng::with_seed(case.seed);
    let kinds: (Vec<Refuted>, _) = fewest_steps.into_iter().partition(|(claim, _)| matches!(claim, Claim::Never(_)));
    let sample = |mut claims: Vec<Refuted>| {
        claims.sort_by_key(|&(_, steps)| steps);
        let hardest = claims.pop();
        rng.shuffle(&mut claims);
        hardest.into_iter().chain(claims).take(CLAIMS)
    };
    [kinds.0, kinds.1].into_iter().flat_map(sample).collect()
}

impl Claim {
    fn text(&self, case: &Case) -> String {
        match self {
            Self::Never(active) => {
                let is_innermost = |state: &&Id| case.chart.children(**state).next().is_none();
                format!(
                    "never {}",
                    join(
                        active.iter().filter(is_innermost).map(|&state| case.chart.state_name(state).to_owned()),
                        " & "
                    )
                )
            }
            Self::NeverFrom(from, to) => {
                format!("never from {} to {}", case.chart.state_name(*from), case.chart.state_name(*to))
            }
        }
    }
}
