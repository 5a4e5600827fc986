//! Patches charts, and loads the saves of each old machine into the new one.
//!
//! From the patch alone, the interpreter says whether a save must be refused and why, or else what machine it gives.

mod census;
mod format_1;
mod trial;

use fastrand::Rng;
use serde::de::DeserializeOwned;

use crate::case::{Case, Failure};
use crate::census::Census;
use crate::chart::{Id, MACHINE, Patch};
use crate::generate::{self, Sightings};
use crate::interpreter::Interpreter;
use crate::print;
use crate::program::loader::Task;
use crate::program::protocol::{Report, Step};
use crate::support::Scratch;
use trial::Trial;

/// There is one save for this many steps.
const STEPS_PER_SAVE: usize = 8;

/// Returns the first failure of each case that has one.
pub fn check(cases: &[Case], census: &Census) -> Vec<Failure> {
    let patches: Vec<Patch> = cases.iter().map(patch).collect();
    let name = format!("patch-{}-{}", cases[0].batch_name(), cases.len());
    let program = Scratch::new(&name, &print::patch_program(&patches.iter().collect::<Vec<_>>()));
    let failure = |index: usize, what: String| {
        let Patch { new, edits, .. } = &patches[index];
        cases[index].failure(format!("With {edits:?}, it becomes\n{}{what}", print::machine(new, &[])))
    };
    match program.build() {
        Ok(()) => {
            let check = |index| load_all(&program, index, &cases[index], &patches[index], census).err();
            (0..cases.len()).filter_map(|index| Some(failure(index, check(index)?))).collect()
        }
        Err(errors) if cases.len() == 1 => vec![failure(0, format!("does not compile:\n{errors}"))],
        Err(_) => cases.chunks(cases.len().div_ceil(2)).flat_map(|half| check(half, census)).collect(),
    }
}

fn patch(case: &Case) -> Patch {
    let (chart, scripts) = (&case.chart, case.scripts.iter());
    let active: Vec<Id> = scripts.clone().flat_map(|it| &it.effects).flat_map(|it| &it.active).copied().collect();
    let paused = scripts.flat_map(|script| &script.expected).flat_map(|it| &it.view.paused).copied().collect();
    let has_history = |state: Id| state != MACHINE && chart.memory_is_deep(chart.parent(state)).is_some();
    let remembered = chart.ids().filter(|&state| has_history(state) && active.contains(&state)).collect();
    generate::patch(chart, case.seed, &Sightings { active, paused, remembered }, &mut Rng::with_seed(case.seed))
}

fn load_all(program: &Scratch, index: usize, case: &Case, patch: &Patch, census: &Census) -> Result<(), String> {
    let tasks: Vec<Task> = case.scripts.iter().map(|script| Task::Save(script.steps.clone())).collect();
    let saves: Vec<Vec<Vec<Vec<u8>>>> = ask(program, index, tasks.iter())?;

    let (rng, mut trials) = (&mut Rng::with_seed(case.seed), Vec::new());
    for (script, saves) in case.scripts.iter().zip(saves) {
        let mut old = Interpreter::new(&patch.old);
        for (&step, saves) in script.steps.iter().zip(saves) {
            old.perform(step);
            if step != Step::Stop && (trials.is_empty() || rng.usize(..STEPS_PER_SAVE) == 0) {
                trials.extend(Trial::all(patch, &old, &saves, rng));
            }
        }
    }

    let answers: Vec<Result<Vec<Report>, String>> = ask(program, index, trials.iter().map(|trial| &trial.task))?;
    let refused = answers.iter().filter(|answer| answer.is_err()).count();
    println!("seed {}: {} saves load, and {refused} are refused", case.seed, answers.len() - refused);
    census.count(census::take(patch, &trials));
    trials.iter().zip(&answers).try_for_each(|(trial, answer)| trial.judge(answer))
}

fn ask<'t, T: DeserializeOwned>(
    program: &Scratch,
    index: usize,
    tasks: impl Iterator<Item = &'t Task>,
) -> Result<Vec<T>, String> {
    let lines: Vec<String> =
        tasks.map(|task| serde_json::to_string(&(index, task)).expect("a task is plain data")).collect();
    let output = program.run(&lines.join("\n"))?;
    assert_eq!(output.lines().count(), lines.len(), "the program answers every task");
    Ok(output.lines().map(|line| serde_json::from_str(line).expect("each line is an answer")).collect())
}
