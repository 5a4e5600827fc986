//! Replays a counterexample on an interpreter in doubt, which needs no graph and so can take any chart.

use std::cmp::Reverse;
use std::collections::{BTreeSet, VecDeque};

use super::claim::Claim;
use super::path;
use super::story::{self, Told};
use crate::chart::{Chart, Id, MACHINE, Trigger};
use crate::interpreter::{Cause, Effect, Interpreter};
use crate::program::protocol::Step;

/// A replay is given up after this many steps, in all the ways that it tries.
const MAX_EFFORT: usize = 5_000;

/// The search for a way out of a trap stops after this many.
const MAX_ESCAPE_EFFORT: usize = 150;

pub enum Replay {
    Breaks,
    /// It ends where no way to the goal was found, but there were too many to try.
    SeemsToBreak,
    TooLong,
}

struct Replayer<'r> {
    chart: &'r Chart,
    claim: &'r Claim,
    calls: &'r [Told<'r>],
    /// The ways that are still to be followed, the next one last.
    open: Vec<Way<'r>>,
}

/// A machine after a step of one of the calls.
struct Way<'c> {
    machine: Interpreter<'c>,
    effect: Effect,
    call: usize,
    /// How many of the rules that the call tells of had fired before the step.
    heard: usize,
}

/// Looks for a run that makes these calls, fires the rules that they tell of, and breaks the claim in the last.
pub fn replay(chart: &Chart, claim: &Claim, calls: &[Told]) -> Result<Replay, String> {
    let mut replayer = Replayer { chart, claim, calls, open: Vec::new() };
    replayer.begin(&Interpreter::new(chart), 0);
    replayer.open.iter_mut().for_each(|Way { effect, .. }| effect.entries.push((MACHINE, effect.active[1..].to_vec())));
    replayer.run()
}

impl<'r> Replayer<'r> {
    fn run(&mut self) -> Result<Replay, String> {
        let (mut seen, mut made) = (BTreeSet::new(), 0);
        while let Some(Way { machine, effect, call, heard }) = self.open.pop().filter(|_| seen.len() < MAX_EFFORT) {
            let (told, is_last) = (&self.calls[call], call + 1 == self.calls.len());
            let Some(heard) = self.hear(told, heard, &effect) else { continue };
            let is_all_heard = heard == told.entries.len();
            // A path against a `never from` is told only up to the rule that breaks it.
            if is_last
                && is_all_heard
                && matches!(*self.claim, Claim::NeverFrom(from, to) if effect.firings.contains(&(from, to)))
            {
                return Ok(Replay::Breaks);
            } else if !seen.insert((call, heard, machine.stage())) {
                continue;
            } else if !machine.is_at_rest() {
                self.add(machine.go_on_in_doubt(), call, heard);
            } else if is_all_heard && (told.overruns != effect.is_settled || story::has_regions(self.chart)) {
                made = made.max(call + 1);
                if !is_last {
                    self.begin(&machine, call + 1);
                } else if let Some(replay) = self.breach_at_rest(&machine, &effect) {
                    return Ok(replay);
                }
            }
        }
        if seen.len() >= MAX_EFFORT {
            return Ok(Replay::TooLong);
        }
        Err(format!("does not break it, and {made} of its {} calls can be made as they are told", self.calls.len()))
    }

    fn begin(&mut self, machine: &Interpreter<'r>, call: usize) {
        let causes = machine.causes().into_iter().filter(|&cause| self.is_called(cause, self.calls[call].word));
        self.add(causes.flat_map(|cause| machine.begin_in_doubt(cause)).collect(), call, 0);
    }

    /// Those that fire what is told, and little else, are followed first.
    fn add(&mut self, mut ways: Vec<(Interpreter<'r>, Effect)>, call: usize, heard: usize) {
        ways.sort_by_cached_key(|(_, it)| (self.hear(&self.calls[call], heard, it), Reverse(it.entries.len())));
        self.open.extend(ways.into_iter().map(|(machine, effect)| Way { machine, effect, call, heard }));
    }

    fn breach_at_rest(&self, machine: &Interpreter, effect: &Effect) -> Option<Replay> {
        let is_active = |state| effect.active.contains(&state);
        match self.claim {
            _ if !effect.is_settled => None,
            Claim::Never(cond) if cond.holds(&is_active) => Some(Replay::Breaks),
            Claim::Reachable(goal) if !effect.is_finished && !is_active(*goal) => trap(machine, *goal),
            _ => None,
        }
    }

    /// How many of the told rules have fired after a step. `None` if one has that the line should have told.
    fn hear(&self, told: &Told, heard: usize, effect: &Effect) -> Option<usize> {
        effect.entries.iter().try_fold(heard, |heard, entry| {
            let fits = told.entries.get(heard).is_some_and(|it| story::fits(self.chart, it, entry));
            (fits || told.is_abridged || story::has_regions(self.chart)).then_some(heard + usize::from(fits))
        })
    }

    fn is_called(&self, cause: Cause, word: &str) -> bool {
        match cause {
            Cause::Start => word == "start",
            Cause::Input(input) => path::is_called(Step::Handle(input), word),
            Cause::Update => word == "update",
            Cause::Wait => word == "wait",
            Cause::Timer(source, index) => match self.chart.states[source].rules[index].trigger {
                Trigger::After(_) => word == "after",
                _ => word == "every",
            },
        }
    }
}

/// `None` if the machine can still get to `goal`, if only for one step.
fn trap(start: &Interpreter, goal: Id) -> Option<Replay> {
    let (mut open, mut seen, mut effort) = (VecDeque::from([start.clone()]), BTreeSet::from([start.stage()]), 0);
    while let Some(machine) = open.pop_front() {
        let ways = if machine.is_at_rest() {
            machine.causes().into_iter().flat_map(|cause| machine.begin_in_doubt(cause)).collect()
        } else {
            machine.go_on_in_doubt()
        };
        effort += ways.len();
        if ways.iter().any(|(_, effect)| effect.active.contains(&goal)) {
            return None;
        } else if effort > MAX_ESCAPE_EFFORT {
            return Some(Replay::SeemsToBreak);
        }
        open.extend(ways.into_iter().map(|(after, _)| after).filter(|after| seen.insert(after.stage())));
    }
    Some(Replay::Breaks)
}
