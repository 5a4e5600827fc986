//! An instance as it was at one moment.

use serde::Serialize;

use super::{At, Life, ViewQuery};
use crate::recording::{Event, Holdings, MachineId, StepId, split_after};

#[derive(Serialize)]
pub struct Moment<'r> {
    machine: MachineId,
    label: String,
    #[serde(flatten)]
    at: At,
    line: usize,
    /// The latest moment.
    end: At,
    active: &'r [usize],
    paused: &'r [usize],
    /// The rules of the last step in which any fired, each with its branch, and when that was.
    fired: Vec<(usize, Option<usize>)>,
    fired_at: Option<At>,
    /// The states that this step entered, though they may have been left again.
    entered: Vec<usize>,
    #[serde(flatten)]
    holdings: Holdings,
}

pub(super) fn locate(life: Life, asked: &ViewQuery) -> At {
    let (instance, steps) = (life.instance, &life.instance.steps);
    let time = asked.time.map(|time| time as u64);
    let step = match (asked.step, time, asked.line) {
        (Some(step), ..) => step,
        (_, Some(time), _) => steps.partition_point(|step| step.time <= time).saturating_sub(1),
        (.., Some(line)) => steps.partition_point(|step| step.line <= line).saturating_sub(1),
        _ => steps.len() - 1,
    };
    let step = step.min(steps.len() - 1);
    let (first, last) = (steps[step].time, steps.get(step + 1).map_or(instance.time, |next| next.time));
    let is_latest = asked.step.is_none() && asked.line.is_none();
    let at = At { step, time: time.unwrap_or(if is_latest { last } else { first }).clamp(first, last) };
    let at = go(life, at, &instance.eventful, asked.by);
    go(life, at, &instance.changing, asked.by_changes)
}

/// From between two stops, the first step back is to the one before.
fn go(life: Life, at: At, stops: &[StepId], by: isize) -> At {
    let (mut earlier, later) = split_after(stops, at.step);
    if earlier.last() == Some(&at.step) && life.at(at.step).time == at.time {
        earlier = &earlier[..earlier.len() - 1];
    }
    let stop = match by {
        0 => None,
        1.. => later.get(by.unsigned_abs() - 1).or(later.last()),
        _ => earlier.get(earlier.len().saturating_sub(by.unsigned_abs())),
    };
    stop.map_or(at, |stop| life.at(*stop))
}

pub(super) fn moment(life: Life, at: At) -> Moment {
    let (instance, step) = (life.instance, &life.instance.steps[at.step]);
    let firing = split_after(&instance.firing, at.step).0.last().copied();
    let events = || firing.into_iter().flat_map(|step| instance.entries(step)).map(|entry| entry.event);
    Moment {
        machine: instance.machine,
        label: instance.label(),
        at,
        line: step.line,
        end: At { step: instance.steps.len() - 1, time: instance.time },
        active: &step.states.active,
        paused: &step.states.paused,
        fired: events()
            .filter_map(|it| if let Event::Fired(rule, branch) = it { Some((rule, branch)) } else { None })
            .collect(),
        fired_at: firing.map(|step| life.at(step)),
        entered: events().filter_map(|it| if let Event::Entered(state) = it { Some(state) } else { None }).collect(),
        holdings: instance.holdings(at.step),
    }
}
