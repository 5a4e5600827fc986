//! The rows of the log around a moment.

use std::collections::HashMap;

use serde::Serialize;

use super::words::{CODE, Tone, tone, verb};
use super::{At, Life, ViewQuery};
use crate::description::Subject;
use crate::recording::{Entry, Event, StepId, split_after};

const MAX_ROWS: usize = 5000;
const LATER_ROWS: usize = 12;
/// An overrun has hundreds.
const MAX_LINES: usize = 60;

#[derive(Serialize)]
pub struct Log {
    rows: Vec<Row>,
    has_earlier: bool,
}

#[derive(Serialize)]
struct Row {
    #[serde(flatten)]
    at: At,
    lines: Vec<Line>,
}

#[derive(Serialize)]
struct Line {
    tone: Tone,
    verb: &'static str,
    text: String,
    rule: Option<usize>,
    count: u64,
}

pub(super) fn log(life: Life, at: At, asked: &ViewQuery) -> Log {
    let (filter, mut verdicts) = (asked.filter.to_lowercase(), HashMap::new());
    let words = Vec::from_iter(filter.split_whitespace());
    let is_shown = |entry: &&Entry| !(asked.hide_held && matches!(entry.event, Event::Held(..)));
    let mut matches = |event: Event| {
        words.is_empty()
            || *verdicts.entry(event).or_insert_with(|| {
                let text = format!("{} {}", verb(event), life.sentence(event, None)).replace(CODE, "").to_lowercase();
                words.iter().all(|word| text.contains(word))
            })
    };
    let mut is_wanted =
        |step: &&StepId| life.instance.entries(**step).iter().filter(is_shown).any(|it| matches(it.event));
    let ((earlier, later), count) = (split_after(&life.instance.eventful, at.step), asked.rows.min(MAX_ROWS));
    let mut steps = Vec::from_iter(earlier.iter().rev().filter(&mut is_wanted).take(count + 1));
    let has_earlier = steps.drain(steps.len().min(count)..).len() > 0 && count < MAX_ROWS;
    steps.reverse();
    steps.extend(later.iter().filter(is_wanted).take(LATER_ROWS));
    let row = |step: &StepId| Row {
        at: life.at(*step),
        lines: lines(life, *step, life.instance.entries(*step).iter().filter(is_shown)),
    };
    Log { rows: steps.into_iter().map(row).collect(), has_earlier }
}

/// States that are entered or left together share a line.
fn lines<'e>(life: Life, step: StepId, entries: impl Iterator<Item = &'e Entry>) -> Vec<Line> {
    let mut lines = Vec::<Line>::new();
    for &Entry { event, count, .. } in entries {
        let (verb, text) = (verb(event), life.sentence(event, Some(step)));
        let rule = if let Some(Subject::Rule(rule, _)) = event.subject() { Some(rule) } else { None };
        match lines.last_mut().filter(|last| last.verb == verb && event.state().is_some()) {
            Some(last) => last.text = format!("{}, {text}", last.text),
            None => lines.push(Line { tone: tone(event), verb, text, rule, count }),
        }
    }
    if lines.len() > MAX_LINES {
        let middle = MAX_LINES / 2..lines.len() - MAX_LINES / 2 + 1;
        let text = format!("{} more lines", middle.len());
        lines.splice(middle, [Line { tone: Tone::Plain, verb: "…", text, rule: None, count: 1 }]);
    }
    lines
}
