//! A recording, as far as it has been read. `file` hands it each `line`, and it sorts their `event`s by `instance`.

mod event;
mod file;
mod instance;
mod line;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

pub use event::{Event, Why};
pub use file::Reader;
use indexmap::IndexSet;
pub use instance::{Entry, Instance, States, StepId, split_after};
use line::{Counts, Line};
pub use line::{Holdings, Reading};

use crate::description::{Description, Subject};

const FORMAT: u64 = 1;
/// About a second.
const QUIET_PULSES: usize = 10;

/// Places in the lists of a [`Recording`].
pub type MachineId = usize;
pub type InstanceId = usize;
pub type TextId = usize;

pub struct Machine {
    pub description: Arc<Description>,
    pub instances: Vec<InstanceId>,
    /// How many instances were recorded at a time, if there were more.
    pub capped_at: Option<u64>,
    /// In any instance, recorded or not.
    pub fired: HashSet<Subject>,
    /// How many pulses the recording had when time last passed for an instance.
    updated: usize,
}

/// What one process means by its numbers.
#[derive(Default)]
struct Process {
    program: Arc<str>,
    machines: HashMap<u64, MachineId>,
    instances: HashMap<u32, InstanceId>,
}

#[derive(Default)]
pub struct Recording {
    pub machines: Vec<Machine>,
    pub instances: Vec<Instance>,
    /// The inputs, as they print.
    pub texts: IndexSet<String>,
    pub lines: usize,
    /// How many of those could not be read.
    pub damaged: usize,
    pulses: usize,
    processes: HashMap<u64, Process>,
    /// The machines' JSON. Processes that have the same share the machine.
    descriptions: IndexSet<String>,
    states: HashSet<Arc<States>>,
}

impl Recording {
    /// Whether others of its machine have gone on for a while without it. A machine cannot tell that it is dropped.
    pub fn is_left_behind(&self, instance: &Instance) -> bool {
        instance.heard + QUIET_PULSES < self.machines[instance.machine].updated
    }

    fn add_line(&mut self, bytes: &[u8]) {
        let bytes = bytes.strip_prefix(file::BYTE_ORDER_MARK).unwrap_or(bytes).trim_ascii();
        if !bytes.is_empty() {
            let line = std::str::from_utf8(bytes).ok().and_then(|text| serde_json::from_str(text).ok());
            self.lines += 1;
            self.damaged += usize::from(line.and_then(|line| self.add(line)).is_none());
        }
    }

    /// `None` if the line makes no sense.
    fn add(&mut self, line: Line) -> Option<()> {
        if let Some(format) = line.fsm_recording {
            self.processes.remove(&line.process);
            let process = Process { program: line.program?.into(), ..Process::default() };
            return (format == FORMAT).then(|| _ = self.processes.insert(line.process, process));
        } else if line.chart.is_some() {
            return self.add_to_machine(line);
        } else if line.instance.is_some() {
            return self.add_to_instance(line);
        }
        self.pulses += 1;
        for (time, counts, members) in line.pulse {
            for member in members {
                let id = *self.processes.get(&line.process)?.instances.get(&member)?;
                self.advance(id, self.instances[id].time.saturating_add(time), Some(counts.clone()));
            }
        }
        Some(())
    }

    fn add_to_machine(&mut self, line: Line) -> Option<()> {
        let process = self.processes.get_mut(&line.process)?;
        if let Some(json) = line.description.map(|it| it.get()) {
            if !self.descriptions.contains(json) {
                let (description, (instances, capped_at, fired, updated)) =
                    (Description::read(json).ok()?.into(), Default::default());
                self.machines.push(Machine { description, instances, capped_at, fired, updated });
            }
            process.machines.insert(line.chart?, self.descriptions.insert_full(json.to_owned()).0);
        }
        let id = *process.machines.get(&line.chart?)?;
        let machine = &mut self.machines[id];
        machine.capped_at = machine.capped_at.max(line.capped_at);
        machine.fired.extend(line.first.filter(|it| it.fits(&machine.description)).and_then(|it| it.subject()));
        if let Some(number) = line.instance {
            process.instances.insert(number, self.instances.len());
            machine.instances.push(self.instances.len());
            let mut instance = Instance::default();
            (instance.machine, instance.number, instance.program) =
                (id, machine.instances.len(), process.program.clone());
            self.instances.push(instance);
        }
        Some(())
    }

    fn add_to_instance(&mut self, line: Line) -> Option<()> {
        let id = *self.processes.get(&line.process)?.instances.get(&line.instance?)?;
        if line.name.is_some() {
            self.instances[id].name = line.name;
            return Some(());
        }
        let chart = &self.machines[self.instances[id].machine].description;
        let mut named = line.active.iter().chain(&line.paused).flatten();
        (named.all(|state| *state < chart.states.len()) && line.events.iter().all(|it| it.fits(chart))).then_some(())?;
        self.advance(id, line.time?, line.again);
        let known = &self.processes.get(&line.process)?.instances;
        let events = line.events.into_iter().map(|event| match event {
            Event::Copy(other) => Event::Copy(known.get(&other).map_or(0, |it| self.instances[*it].number as u32)),
            _ => event.map(|text| self.texts.insert_full(text).0),
        });
        let (events, instance) = (events.collect(), &mut self.instances[id]);
        let mut states = instance.steps.last().map(|step| step.states.clone()).unwrap_or_default();
        if line.active.is_some() || line.paused.is_some() {
            let active = line.active.unwrap_or_else(|| states.active.clone());
            let new = States { active, paused: line.paused.unwrap_or_else(|| states.paused.clone()) };
            states = self.states.get(&new).cloned().unwrap_or_else(|| new.into());
            self.states.insert(states.clone());
        }
        let holdings = [line.data, line.clocks, line.kept, line.history].map(|part| part.map(|it| it.get()));
        instance.add_step(self.lines, events, states, holdings);
        Some(())
    }

    fn advance(&mut self, id: InstanceId, time: u64, counts: Option<Counts>) {
        let instance = &mut self.instances[id];
        if time > instance.time {
            (instance.time, self.machines[instance.machine].updated) = (time, self.pulses);
        }
        instance.heard = self.pulses;
        match counts {
            None | Some(Counts::Alike(0)) => {}
            Some(Counts::Alike(more)) => instance.count_alike(more),
            Some(Counts::Each(each)) => {
                instance.count(
                    each.into_iter().map(|(event, more)| (event.map(|text| self.texts.insert_full(text).0), more)),
                );
            }
        }
    }
}
