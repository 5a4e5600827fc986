//! States false claims. Each must be refused: by the macro with a path, or by rustc when a proof's premise is untrue.

use super::claim::{Claim, Reading};
use super::{invent, path};
use crate::case::{Case, Failure};
use crate::chart::{Carrier, Chart, Rule, Trigger};
use crate::compare::compare;
use crate::diagnose::{self, Module};
use crate::print::{self, join};
use crate::script::Script;
use crate::support::Diagnostic;

/// Patterns over the fields of a struct overlap in many ways, so few rules are enough to crowd a chart.
const MAX_STRUCT_PATTERNS: usize = 20;

/// A chart, with the claims that have drawn no error so far.
struct Trial {
    case: Case,
    open: Vec<Claim>,
    /// The paths of those that have.
    replays: Vec<Script>,
}

/// Returns the failures, and how many claims were made.
pub fn check(cases: Vec<Case>) -> (Vec<Failure>, usize) {
    let name = format!("false-claims-{}", cases[0].batch_name());
    let begin = |case| Trial { open: invent::false_claims(&case), case, replays: Vec::new() };
    let mut trials: Vec<Trial> = cases.into_iter().map(begin).filter(|trial| !trial.open.is_empty()).collect();
    let count = trials.iter().map(|trial| trial.open.len()).sum();

    // One error can keep rustc from looking for others, so a claim has passed only in a file without any.
    let (mut failures, mut replays) = (Vec::new(), Vec::new());
    while !trials.is_empty() {
        let modules =
            diagnose::check(&name, trials.iter().map(|trial| print::items(&trial.case.chart, &trial.texts())));
        if modules.iter().all(|module| module.errors().count() == 0) {
            failures.extend(trials.iter().map(Trial::failure_to_refuse));
            break;
        }
        for (mut trial, module) in std::mem::take(&mut trials).into_iter().zip(modules) {
            match trial.hear(&module) {
                Err(why) => failures.push(trial.case.failure(why)),
                Ok(()) if !trial.open.is_empty() => trials.push(trial),
                Ok(()) if !trial.replays.is_empty() => replays.push(Case { scripts: trial.replays, ..trial.case }),
                Ok(()) => {}
            }
        }
    }
    // The paths break the claims in the interpreter. This shows that they do in the compiled machines too.
    failures.extend(compare("replays", &replays));
    (failures, count)
}

impl Trial {
    fn texts(&self) -> Vec<String> {
        self.open.iter().map(|claim| claim.text(&self.case.chart)).collect()
    }

    fn failure_to_refuse(&self) -> Failure {
        let lines = self.open.iter().zip(self.texts()).map(|(claim, text)| {
            format!("assert {text}; was not refused, though it breaks in {} steps", self.known_steps(claim))
        });
        self.case.failure(join(lines, "\n"))
    }

    fn known_steps(&self, claim: &Claim) -> usize {
        claim.steps_to_break(&self.case, Reading::Lenient).expect("the claim is false")
    }

    /// Closes the claims that were refused. Every error must refuse one.
    fn hear(&mut self, module: &Module) -> Result<(), String> {
        let lines = module.lines().filter(|(_, line)| line.trim_start().starts_with("assert "));
        let lines: Vec<usize> = lines.map(|(number, _)| number).collect();
        let is_stray = |error: &&Diagnostic| !lines.iter().any(|&line| error.line == line || cites(error, line));
        if let Some(error) = module.errors().find(is_stray) {
            return Err(format!("does not compile:\n{}", error.rendered));
        }
        for (claim, line) in std::mem::take(&mut self.open).into_iter().zip(lines) {
            let with_path = module.errors().filter(|it| it.line == line).find_map(|it| path::read(&it.text));
            let complain = |why| format!("assert {}; {why}", claim.text(&self.case.chart));
            if let Some(path) = with_path {
                self.replays.extend(self.replay(&claim, &path).map_err(complain)?);
            } else if module.errors().any(|error| cites(error, line) && !error.text.contains("too large to decide")) {
                continue;
            } else if let Some(error) = module.errors().find(|error| error.line == line) {
                return Err(complain(format!("was refused without a path:\n{}", error.rendered)));
            } else {
                self.open.push(claim);
            }
        }
        Ok(())
    }

    /// Returns a refusal's path as a script, if the compiler can know all that the chart does.
    fn replay(&self, claim: &Claim, path: &[&str]) -> Result<Option<Script>, String> {
        let case = &self.case;
        let Some(graph) = case.graph.as_ref().filter(|_| has_clear_patterns(&case.chart)) else { return Ok(None) };
        let (shown, known) = (path.join(" → "), self.known_steps(claim));
        let steps = path::follow(case, graph, claim, path).ok_or(format!("is not broken by its path, {shown}"))?;
        if steps.len() > known {
            return Err(format!("can be broken in {known} steps, fewer than in its path, {shown}"));
        }
        Ok(Some(Script::of(&case.chart, &steps)))
    }
}

/// Whether the compiler knows what each pattern matches. Where very many overlap, it takes some overlaps as unknown.
pub fn has_clear_patterns(chart: &Chart) -> bool {
    let has_payload = |rule: &Rule| matches!(&rule.trigger, Trigger::Input(it) if !it.spellings().is_empty());
    let is_crowded = chart.rules().filter(|(_, rule)| has_payload(rule)).count() > MAX_STRUCT_PATTERNS;
    chart.has_honest_patterns() && !(is_crowded && chart.carriers.contains(&Carrier::Walk))
}

/// Whether an error says that it is about the claim on this line, wherever it points.
fn cites(error: &Diagnostic, line: usize) -> bool {
    let mut numbers =
        error.rendered.split("line ").skip(1).map(|rest| rest.split(|it: char| !it.is_ascii_digit()).next());
    error.rendered.contains("claim") && numbers.any(|number| number == Some(&line.to_string()))
}
