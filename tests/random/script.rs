//! Random scripts, with what the interpreter says that each step does.

use fastrand::Rng;

use crate::chart::{Chart, Moment, Response, Trigger, Weighted};
use crate::interpreter::{Effect, Interpreter};
use crate::program::protocol::{Report, Step, World};

const LENGTH: usize = 60;
const BRIEF_LENGTH: usize = 20;

/// A script that logs more than this is cut short. A chart that loops shows nothing new after a while.
const MAX_LOG: usize = 5_000;

#[derive(Default)]
pub struct Script {
    pub steps: Vec<Step>,
    pub expected: Vec<Report>,
    pub effects: Vec<Effect>,
    /// Whether it loops so much that playing it again would be slow.
    pub is_heavy: bool,
}

impl Script {
    /// Starts the machine, takes these steps, and stops it.
    pub fn of(chart: &Chart, steps: &[Step]) -> Self {
        let mut steps = steps.iter().copied();
        Self::record(chart, |_| steps.next())
    }

    pub fn random(chart: &Chart, rng: &mut Rng) -> Self {
        Self::up_to(LENGTH, chart, rng)
    }

    pub fn brief(chart: &Chart, rng: &mut Rng) -> Self {
        Self::up_to(BRIEF_LENGTH, chart, rng)
    }

    fn up_to(length: usize, chart: &Chart, rng: &mut Rng) -> Self {
        let can_split = promises_splitting(chart);
        Self::record(chart, |script| {
            let never_overran = script.effects.iter().all(|effect| effect.is_settled);
            let last = script.expected.last().filter(|_| script.steps.len() < length && !script.is_heavy)?;
            Some(random_step(chart, last, can_split && never_overran, rng))
        })
    }

    fn record(chart: &Chart, mut next_step: impl FnMut(&Self) -> Option<Step>) -> Self {
        let mut script = Self::default();
        let mut interpreter = Interpreter::new(chart);
        script.add(Step::Start, &mut interpreter);
        while let Some(step) = next_step(&script) {
            script.add(step, &mut interpreter);
            if interpreter.gave_up() {
                return Self { is_heavy: true, ..Self::of(chart, &script.steps[1..script.steps.len() - 1]) };
            }
        }
        script.add(Step::Stop, &mut interpreter);
        script
    }

    fn add(&mut self, step: Step, interpreter: &mut Interpreter) {
        let report = interpreter.perform(step);
        let effect = interpreter.effect();
        // The parts of an update may end elsewhere if a limit drops some of its time, or a timer waits for a slice.
        self.steps.push(match step {
            Step::SplitUpdate(first, second) if interpreter.has_overrun || effect.has_waited => {
                Step::Update(first + second)
            }
            _ => step,
        });
        self.expected.push(report);
        self.effects.push(effect);
        let logged: usize = self.expected.iter().map(|report| report.log.len()).sum();
        self.is_heavy |= logged > MAX_LOG || interpreter.ran_out_of_timers();
    }
}

pub fn random_step(chart: &Chart, last: &Report, can_split: bool, rng: &mut Rng) -> Step {
    let any_input = rng.choice(chart.inputs().collect::<Vec<_>>()).expect("there are inputs");
    let dt = if rng.bool() { rng.u32(..3) } else { rng.u32(..12) };
    match rng.u32(..100) {
        0..40 if last.view.is_finished => Step::Restart,
        0..2 => Step::Restart,
        2..8 if !chart.starts.is_empty() => Step::StartIn(rng.usize(..chart.starts.len())),
        2..12 => Step::SetDial(rng.usize(..World::DIALS), rng.u32(..12)),
        12..45 if can_split => Step::SplitUpdate(dt, rng.u32(..8)),
        12..45 => Step::Update(dt),
        45..70 => Step::Handle(rng.choice(&last.view.can).copied().unwrap_or(any_input)),
        _ => Step::Handle(any_input),
    }
}

/// Whether `update(a); update(b)` must end where `update(a + b)` does, as long as no timer waits.
fn promises_splitting(chart: &Chart) -> bool {
    let mut hooks = chart.states.iter().flat_map(|state| &state.hooks);
    let counts_slices = hooks.any(|hook| hook.moment == Moment::Update && hook.bumps());
    !counts_slices
        && chart.rules().all(|(_, rule)| match (&rule.trigger, &rule.response) {
            (Trigger::Update, _) | (_, Response::Defer(_)) => false,
            (_, Response::Weigh(weighing)) if weighing.options.iter().any(Weighted::is_guarded) => false,
            _ => rule.guard.is_none(),
        })
}
