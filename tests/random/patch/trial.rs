//! One loading of one save, with what the interpreter says that it must do.

use fastrand::Rng;

use super::format_1;
use crate::chart::{Chart, Patch};
use crate::compare::describe;
use crate::interpreter::{Interpreter, Loading, Reason, Verdict};
use crate::program::loader::{FORMATS, Task};
use crate::program::protocol::{Format, Report, Step, Swap};
use crate::script::{Script, random_step};

/// How many steps a loaded machine plays.
const STEPS: usize = 6;

/// Each with words of its message, and what a census calls it.
pub const REASONS: [(Reason, &str, &str); 7] = [
    (Reason::UnknownState, "write `#[fsm(was = ", "a refusal of an unknown state"),
    (Reason::Apart, "cannot be active together", "a refusal of states that are apart"),
    (Reason::Overfull, "an overfull stack", "a refusal of an overfull stack"),
    (Reason::NoValue, "give the field a default", "a refusal of a field without a value"),
    (Reason::MayBeRenamed, "and has one that is gone", "a refusal of a field that may be renamed"),
    (Reason::Reshaped, "has other fields", "a refusal of other fields in postcard"),
    (Reason::NeedsContext, "needs the context", "a refusal for want of the context"),
];

pub struct Trial {
    pub task: Task,
    pub verdict: Verdict,
    how: Loading,
    format: Format,
    /// The save in JSON, for people to read.
    shown: String,
    script: Script,
    /// Format 1 does not say whether an unknown state stood inside one that a `was` or a `removed` names.
    may_drop_unknown: bool,
}

impl Trial {
    /// Those of one moment: each format, by both ways of loading.
    pub fn all(patch: &Patch, old: &Interpreter, saves: &[Vec<u8>], rng: &mut Rng) -> Vec<Self> {
        let (json, converted) = (&saves[0], format_1::convert(&saves[0]));
        let saves = FORMATS.into_iter().zip(saves).map(|(format, save)| (format, save, false));
        let has_past = patch.new.states.iter().any(|it| !it.names.was.is_empty() || !it.names.removed.is_empty());
        let mut trials = Vec::new();
        for (format, save, is_format_1) in saves.chain([(Format::Json, &converted, true)]) {
            for is_bare in [true, false] {
                let how = Loading { is_format_1, has_field_names: format != Format::Postcard, is_bare };
                let (verdict, new, report) = old.load(patch, how);
                let may_drop_unknown = is_format_1 && has_past && verdict.reasons.contains(&Reason::UnknownState);
                let length = if verdict.reasons.is_empty() || may_drop_unknown { STEPS } else { 0 };
                let script = play_on(&patch.new, new, report, length, rng);
                let task =
                    Task::Load { save: save.clone(), format, dials: old.dials(), is_bare, steps: script.steps.clone() };
                let shown = String::from_utf8_lossy(if is_format_1 { save } else { json }).into_owned();
                trials.push(Self { task, verdict, how, format, shown, script, may_drop_unknown });
            }
        }
        trials
    }

    pub fn judge(&self, answer: &Result<Vec<Report>, String>) -> Result<(), String> {
        let Self { verdict: Verdict { reasons, excuses, .. }, how, format, shown, script, .. } = self;
        let fault = match answer {
            Err(message) => {
                let mut allowed = REASONS
                    .iter()
                    .filter(|(it, ..)| reasons.contains(it) || excuses.contains(it) || self.may_drop_unknown);
                // Postcard loses the text.
                let is_due = allowed.any(|(_, words, _)| *format == Format::Postcard || message.contains(words));
                (!is_due).then(|| format!("is refused, where the reasons are {reasons:?}: {message}"))
            }
            Ok(reports) if self.may_drop_unknown => reports.iter().find_map(|report| report.complaint.clone()),
            Ok(_) if !reasons.is_empty() => Some(format!("loads, in spite of {reasons:?}")),
            Ok(reports) => {
                assert_eq!(reports.len(), script.steps.len(), "the program reports every step");
                let step = (0..reports.len()).find(|&step| reports[step] != script.expected[step]);
                step.map(|step| format!("loads, but {}", describe(script, Swap::Nothing, step, &reports[step])))
            }
        };
        fault.map_or(Ok(()), |fault| Err(format!("{shown}\nIn {format:?}, with {how:?}, this save {fault}")))
    }
}

/// A script whose start is the load.
fn play_on(chart: &Chart, mut machine: Interpreter, mut report: Report, length: usize, rng: &mut Rng) -> Script {
    let (mut script, mut step) = (Script::default(), Step::Start);
    while !machine.gave_up() {
        script.steps.push(step);
        step = random_step(chart, &report, false, rng);
        script.expected.push(report);
        if script.steps.len() > length || machine.has_overrun {
            break;
        }
        report = machine.perform(step);
    }
    script
}
