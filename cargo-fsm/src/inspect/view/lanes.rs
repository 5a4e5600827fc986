//! The timeline, with no more detail than its pixels can show.

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::words::{Tone, tone};
use super::{At, Life, ViewQuery};
use crate::recording::{States, StepId};

const MAX_WIDTH: usize = 8192;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Axis {
    #[default]
    Time,
    Steps,
}

#[derive(Serialize)]
pub struct Lanes<'r> {
    /// It is in steps, too, if no game time has passed.
    axis: Axis,
    start: f64,
    span: f64,
    /// Where the moment is, and where the recording ends.
    cursor: f64,
    end: f64,
    /// Where each begins, and its place in `states`. It lasts until the next.
    cells: Vec<(f64, usize)>,
    /// The active and the paused ones.
    states: Vec<(&'r [usize], &'r [usize])>,
    marks: Vec<(f64, Tone)>,
}

pub(super) fn lanes<'r>(life: Life<'r>, at: At, asked: &ViewQuery) -> Lanes<'r> {
    let (instance, axis) = (life.instance, if life.instance.time == 0 { Axis::Steps } else { asked.axis });
    let place = |step: StepId| if axis == Axis::Time { instance.steps[step].time as f64 } else { step as f64 };
    let (cursor, end) = match axis {
        Axis::Time => (at.time as f64, instance.time as f64),
        Axis::Steps => (at.step as f64, instance.steps.len() as f64),
    };
    let span = asked.span.filter(|span| span.is_finite()).unwrap_or(end).max(1.0);
    let start = match asked.start.filter(|_| asked.span.is_some()) {
        Some(start) if (start..=start + span).contains(&cursor) => start,
        _ => (cursor - span / 2.0).min(end - span),
    };
    let (start, pixel) = (start.max(0.0), span / asked.width.clamp(1, MAX_WIDTH) as f64);

    // The last of some steps in each pixel.
    let thinned = |all: &'r [StepId], with_earlier: bool| {
        let inside = all.partition_point(|step| place(*step) < start).saturating_sub(with_earlier.into());
        let mut rest = &all[inside..];
        std::iter::from_fn(move || {
            let first = Some(place(*rest.first()?)).filter(|first| *first <= start + span)?;
            let border = (((first / pixel).floor() + 1.0) * pixel).max(first);
            let together;
            (together, rest) = rest.split_at(rest.partition_point(|step| place(*step) < border).max(1));
            together.last().map(|last| (first, *last))
        })
    };
    let mut states = IndexSet::<&States>::new();
    let cells = thinned(&instance.changing, true)
        .map(|(from, step)| (from, states.insert_full(&instance.steps[step].states).0));
    let cells = cells.collect();
    // A rule that fires is not to be hidden by one that is held back in the same pixel.
    let marks = thinned(&instance.eventful, false)
        .chain(thinned(&instance.firing, false))
        .filter_map(|(at, step)| Some((at, instance.entries(step).iter().map(|it| tone(it.event)).max()?)));
    let states = states.into_iter().map(|it| (&it.active[..], &it.paused[..])).collect();
    Lanes { axis, start, span, cursor, end, cells, states, marks: marks.collect() }
}
