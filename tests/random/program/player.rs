//! Plays scripts on compiled machines.

use std::fmt::{Debug, Display};
use std::io;
use std::time::Duration;

use fsm_runtime::{Outcome, StartError, Trace, Why};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::protocol::{Format, Input, Job, REFUSAL, Report, Step, Swap, View, World};

/// A compiled machine, whatever its clock, inputs and context.
pub trait Subject: Clone + PartialEq + Debug {
    fn begin(world: &mut World) -> Self;
    fn send(&mut self, input: Input, world: &mut World) -> Outcome;
    fn advance(&mut self, dt: u32, world: &mut World) -> Outcome;
    fn begin_again(&mut self, world: &mut World);
    fn end(self, world: &mut World);
    fn view(&self, world: &World) -> View;

    fn begin_in(_: usize, _: &mut World) -> Result<Self, StartError> {
        panic!("this machine has no `start_in`")
    }

    fn reloaded(&self, _: Format) -> Result<Self, String> {
        Err("this machine cannot be saved".to_owned())
    }
}

pub type Player = fn(&Job) -> Vec<Report>;

/// Reads jobs from the standard input, and prints each one's reports.
pub fn serve(players: &[Player]) {
    for line in io::stdin().lines() {
        let job: Job = serde_json::from_str(&line.expect("the input is text")).expect("each line is a job");
        println!("{}", serde_json::to_string(&players[job.chart](&job)).expect("reports are plain data"));
    }
}

pub fn play<M: Subject>(job: &Job) -> Vec<Report> {
    let world = &mut World::default();
    play_on(M::begin(world), world, &job.steps, |machine| swap(machine, job.swap))
}

/// Plays on a machine that has started. `after_step` may complain of it, or put another in its place.
pub fn play_on<M: Subject>(
    mut machine: M,
    world: &mut World,
    steps: &[Step],
    mut after_step: impl FnMut(&mut M) -> Result<(), String>,
) -> Vec<Report> {
    let mut reports = Vec::new();
    for &step in steps {
        let (mut outcome, mut complaint) = (None, None);
        match step {
            Step::Start => {}
            Step::Handle(input) => outcome = Some(machine.send(input, world)),
            Step::Update(dt) => outcome = Some(machine.advance(dt, world)),
            Step::SplitUpdate(first, second) => {
                let (mut twin, twins_world) = (machine.clone(), &mut world.clone());
                twin.advance(first, twins_world);
                twin.advance(second, twins_world);
                outcome = Some(machine.advance(first + second, world));
                complaint = expect_equal("two updates", &twin, &machine).err();
            }
            Step::SetDial(dial, value) => world.dials[dial] = value,
            Step::Restart => machine.begin_again(world),
            Step::StartIn(start) => {
                machine.end(world);
                machine = M::begin_in(start, world).unwrap_or_else(|_| {
                    world.log(REFUSAL, &[]);
                    M::begin(world)
                });
            }
            Step::Stop => {
                machine.end(world);
                reports.push(report(world, None, View::default(), None));
                break;
            }
        }
        let complaint = complaint.or(after_step(&mut machine).err());
        let view = machine.view(world);
        reports.push(report(world, outcome, view, complaint));
    }
    reports
}

fn report(world: &mut World, outcome: Option<Outcome>, view: View, complaint: Option<String>) -> Report {
    let outcome = outcome.map(|outcome| format!("{outcome:?}"));
    Report { complaint, ..world.report(outcome, view) }
}

fn swap<M: Subject>(machine: &mut M, swap: Swap) -> Result<(), String> {
    let copy = match swap {
        Swap::Nothing => return Ok(()),
        Swap::Clone => machine.clone(),
        Swap::Save(format) => machine.reloaded(format).map_err(|error| format!("{error}, for {machine:?}"))?,
    };
    expect_equal("the copy", &copy, machine)?;
    *machine = copy;
    Ok(())
}

pub fn expect_equal<M: Subject>(what: &str, found: &M, expected: &M) -> Result<(), String> {
    if found == expected { Ok(()) } else { Err(format!("{what} gave {found:?}, not {expected:?}")) }
}

/// Saves a machine and loads it again.
pub fn reload<M: Serialize + DeserializeOwned>(machine: &M, format: Format) -> Result<M, String> {
    fn text(error: impl Display) -> String {
        error.to_string()
    }
    match format {
        Format::Json => serde_json::from_str(&serde_json::to_string(machine).map_err(text)?).map_err(text),
        Format::JsonValue => serde_json::from_value(serde_json::to_value(machine).map_err(text)?).map_err(text),
        Format::Ron => ron::from_str(&ron::to_string(machine).map_err(text)?).map_err(text),
        Format::Postcard => postcard::from_bytes(&postcard::to_allocvec(machine).map_err(text)?).map_err(text),
    }
}

/// Logs a traced event.
pub fn trace<Id: Display>(world: &mut World, event: Trace<Id>, names: &[&str]) {
    let name = |state: Option<Id>| format!("S{}", state.map_or(0, |state| number(&state, names)));
    let line = match event {
        Trace::Fired { source, index, branch, .. } => format!("fire rule {index} of {}, {branch:?}", name(source)),
        Trace::Stopped { source, index, why, .. } => format!("hold back rule {index} of {}, {why:?}", name(source)),
        Trace::NotTaken { why: Why::Forgotten, index, .. } => return world.forgotten.push(index),
        Trace::NotTaken { why, index, .. } => format!("not taken, {why:?}, {index:?}"),
        Trace::Entered(state) => format!("enter {}", name(Some(state))),
        Trace::Exited(state) => format!("exit {}", name(Some(state))),
        Trace::Paused(state) => format!("pause {}", name(Some(state))),
        Trace::Resumed(state) => format!("resume {}", name(Some(state))),
        Trace::Overrun => "overrun".to_owned(),
        _ => "something unknown".to_owned(),
    };
    world.log.push(format!("traced: {line}"));
}

/// A state's place among the names of all states, which are in written order.
pub fn number(state: &dyn Display, names: &[&str]) -> usize {
    let shown = state.to_string();
    names.iter().position(|name| *name == shown).expect("a state is shown by its name")
}

/// What a clock counts in.
pub trait Unit: Copy {
    /// How many of these make `time`.
    fn count(self, time: Self) -> u32;
}

impl Unit for u32 {
    fn count(self, time: Self) -> u32 {
        time / self
    }
}

impl Unit for Duration {
    fn count(self, time: Self) -> u32 {
        let count = u32::try_from(time.as_nanos() / self.as_nanos()).expect("every time is short");
        assert_eq!(self * count, time, "every time is a whole number of units");
        count
    }
}
