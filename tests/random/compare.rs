//! Compiles charts with the macro, plays their scripts, and compares each step with the interpreter's.

use std::fmt::Debug;

use crate::case::{Case, Failure};
use crate::chart::{Chart, Moment, name};
use crate::print::{self, join};
use crate::program::protocol::{Format, Job, Report, Swap};
use crate::script::Script;
use crate::support::Scratch;

const FORMATS: [Format; 4] = [Format::Json, Format::JsonValue, Format::Ron, Format::Postcard];

/// How many lines of a log are shown on each side of a difference.
const CONTEXT: usize = 12;

/// Returns the first failure of each case that has one. `purpose` names the scratch folder.
pub fn compare(purpose: &str, cases: &[Case]) -> Vec<Failure> {
    let Some(first) = cases.first() else { return Vec::new() };
    let charts: Vec<&Chart> = cases.iter().map(|case| &case.chart).collect();
    let program = Scratch::new(&format!("{purpose}-{}-{}", first.batch_name(), cases.len()), &print::program(&charts));
    match program.build() {
        Ok(()) => {
            let check = |(index, case): (usize, &Case)| play(&program, index, case).err().map(|it| case.failure(it));
            cases.iter().enumerate().filter_map(check).collect()
        }
        Err(errors) if cases.len() == 1 => vec![first.failure(format!("does not compile:\n{errors}"))],
        Err(_) => cases.chunks(cases.len().div_ceil(2)).flat_map(|half| compare(purpose, half)).collect(),
    }
}

fn play(program: &Scratch, index: usize, case: &Case) -> Result<(), String> {
    let plays: Vec<(&Script, Swap)> =
        case.scripts.iter().flat_map(|script| swaps(&case.chart, script).map(move |swap| (script, swap))).collect();
    let jobs = plays.iter().map(|&(script, swap)| Job { chart: index, swap, steps: script.steps.clone() });
    let output = program.run(&join(jobs.map(|job| serde_json::to_string(&job).expect("a job is plain data")), "\n"))?;
    assert_eq!(output.lines().count(), plays.len(), "the program answers every job");

    for ((script, swap), line) in plays.into_iter().zip(output.lines()) {
        let reports: Vec<Report> = serde_json::from_str(line).expect("each line is a list of reports");
        assert_eq!(reports.len(), script.steps.len(), "the program reports every step");
        if let Some(step) = (0..reports.len()).find(|&step| reports[step] != script.expected[step]) {
            return Err(describe(script, swap, step, &reports[step]));
        }
        check_balance(&case.chart, &reports)?;
    }
    Ok(())
}

/// A script is played as it is, on a fresh clone at every step, and on a freshly loaded save at every step.
fn swaps(chart: &Chart, script: &Script) -> impl Iterator<Item = Swap> + use<> {
    let mut swaps = vec![Swap::Nothing];
    if !script.is_heavy {
        swaps.push(Swap::Clone);
        swaps.extend(FORMATS.into_iter().filter(|_| chart.saves).map(Swap::Save));
    }
    swaps.into_iter()
}

/// Checks that each enter has exactly one exit after it, in the states that log both.
fn check_balance(chart: &Chart, reports: &[Report]) -> Result<(), String> {
    for (id, state) in chart.states.iter().enumerate() {
        let label = |moment| Some(format!("{} ", state.hook(moment)?.block.as_ref()?.label));
        let (Some(enter), Some(exit)) = (label(Moment::Enter), label(Moment::Exit)) else { continue };
        let mut lines = reports.iter().flat_map(|report| &report.log);
        let open = lines.try_fold(0, |open: usize, line| {
            (open + usize::from(line.starts_with(&enter))).checked_sub(line.starts_with(&exit).into())
        });
        if open != Some(0) {
            return Err(format!("the enters and exits of {} do not pair up", name(id)));
        }
    }
    Ok(())
}

pub fn describe(script: &Script, swap: Swap, step: usize, found: &Report) -> String {
    let expected = &script.expected[step];
    let steps = script.steps.iter().zip(&script.expected).take(step + 1);
    let steps = steps.map(|(step, Report { outcome, view, .. })| {
        format!("    {step:?} {} {:?} over {:?}", outcome.as_deref().unwrap_or("-"), view.active, view.paused)
    });
    let agreed = found.log.iter().zip(&expected.log).take_while(|(found, expected)| found == expected).count();
    let excerpt = |log: &[String]| log.iter().skip(agreed.saturating_sub(CONTEXT)).take(2 * CONTEXT).cloned().collect();
    let differences = [
        difference::<Vec<String>>("log", &excerpt(&expected.log), &excerpt(&found.log)),
        difference("forgotten", &expected.forgotten, &found.forgotten),
        difference("outcome", &expected.outcome, &found.outcome),
        difference("view", &expected.view, &found.view),
        difference("complaint", &expected.complaint, &found.complaint),
    ];
    format!(
        "with {swap:?} swapped in, the last of these steps differs:\n{}\n{}",
        join(steps, "\n"),
        differences.concat()
    )
}

fn difference<T: PartialEq + Debug>(what: &str, expected: &T, found: &T) -> String {
    if expected == found {
        return String::new();
    }
    format!("{what}\n    interpreter: {expected:?}\n    machine:     {found:?}\n")
}
