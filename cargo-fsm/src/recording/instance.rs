//! All that one instance has done, indexed so that any moment is found at once.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::line::Holdings;
use super::{Event, MachineId};

/// A place among an instance's steps.
pub type StepId = usize;

#[derive(Default, PartialEq, Eq, Hash)]
pub struct States {
    pub active: Vec<usize>,
    pub paused: Vec<usize>,
}

/// A call, a slice of one, or a change of the data.
#[derive(Clone, Default)]
pub struct Step {
    pub time: u64,
    /// Orders the steps of all instances.
    pub line: usize,
    entries: Range<usize>,
    pub states: Arc<States>,
    /// Where the JSON of its data, clocks, kept inputs and history is.
    holdings: [Range<u32>; 4],
}

pub struct Entry {
    pub event: Event,
    /// How many times it has come in a row, and when the last was counted.
    pub count: u64,
    pub until: u64,
}

#[derive(Default)]
pub struct Instance {
    pub machine: MachineId,
    /// Among that machine's, from one.
    pub number: usize,
    pub program: Arc<str>,
    pub name: Option<String>,
    /// The latest game time.
    pub time: u64,
    /// How many pulses the recording had when it was last heard of.
    pub heard: usize,
    pub steps: Vec<Step>,
    /// The steps that have any event, those in which a rule fired, and those that changed the states.
    pub eventful: Vec<StepId>,
    pub firing: Vec<StepId>,
    pub changing: Vec<StepId>,
    entries: Vec<Entry>,
    /// The last entry of each event that can be counted.
    latest: HashMap<Event, usize>,
    counted: Vec<Event>,
    json: String,
}

impl Instance {
    pub(super) fn add_step(
        &mut self,
        line: usize,
        events: Vec<Event>,
        states: Arc<States>,
        holdings: [Option<&str>; 4],
    ) {
        let (id, last) = (self.steps.len(), self.steps.last().cloned().unwrap_or_default());
        self.eventful.extend((!events.is_empty()).then_some(id));
        self.firing.extend(events.iter().any(|event| matches!(event, Event::Fired(..))).then_some(id));
        self.changing
            .extend((id == 0 || states != last.states || events.iter().any(|it| it.state().is_some())).then_some(id));
        let entries = self.entries.len()..self.entries.len() + events.len();
        for event in events {
            if event.state().is_none() {
                self.latest.insert(event, self.entries.len());
            }
            self.entries.push(Entry { event, count: 1, until: self.time });
        }
        let mut step = Step { time: self.time, line, entries, states, holdings: last.holdings };
        for (place, json) in step.holdings.iter_mut().zip(holdings) {
            let Some(json) = json else { continue };
            // A file is smaller than 4 GiB.
            *place = self.json.len() as u32..(self.json.len() + json.len()) as u32;
            self.json.push_str(json);
        }
        self.steps.push(step);
    }

    pub(super) fn count(&mut self, each: impl Iterator<Item = (Event, u64)>) {
        self.counted.clear();
        for (event, more) in each {
            self.counted.push(event);
            self.add_to_count(event, more);
        }
    }

    /// Counts the same events as last time.
    pub(super) fn count_alike(&mut self, more: u64) {
        (0..self.counted.len()).for_each(|nth| self.add_to_count(self.counted[nth], more));
    }

    fn add_to_count(&mut self, event: Event, more: u64) {
        if let Some(entry) = self.latest.get(&event).map(|place| &mut self.entries[*place]) {
            (entry.count, entry.until) = (entry.count.saturating_add(more), self.time);
        }
    }

    pub fn entries(&self, step: StepId) -> &[Entry] {
        &self.entries[self.steps[step].entries.clone()]
    }

    /// What is damaged is left empty.
    pub fn holdings(&self, step: StepId) -> Holdings {
        fn read<T: serde::de::DeserializeOwned>(json: &str) -> Vec<T> {
            serde_json::from_str(json).unwrap_or_default()
        }
        let [data, clocks, kept, history] =
            self.steps[step].holdings.clone().map(|place| &self.json[place.start as usize..place.end as usize]);
        Holdings { data: read(data), clocks: read(clocks), kept: read(kept), history: read(history) }
    }

    pub fn label(&self) -> String {
        self.name.clone().unwrap_or_else(|| format!("#{}", self.number))
    }
}

/// Splits a sorted list of steps after those up to this one.
pub fn split_after(steps: &[StepId], step: StepId) -> (&[StepId], &[StepId]) {
    steps.split_at(steps.partition_point(|other| *other <= step))
}
