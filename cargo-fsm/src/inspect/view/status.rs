//! How the game is, and which machines and instances it has.

use serde::{Deserialize, Serialize};

use crate::description::Description;
use crate::inspect::{Phase, Session};
use crate::recording::{Event, Instance, InstanceId, MachineId};

/// The page has a search for the others.
const MAX_LISTED: usize = 300;

#[derive(Deserialize)]
pub struct StatusQuery {
    /// The one whose instances are listed.
    machine: Option<MachineId>,
    #[serde(default)]
    search: String,
}

#[derive(Serialize)]
pub struct Status<'s> {
    title: &'s str,
    phase: &'s Phase,
    lines: usize,
    damaged: usize,
    machines: Vec<Listed<'s>>,
    instances: Vec<Member>,
    /// How many more match the search.
    unlisted: usize,
}

#[derive(Serialize)]
struct Listed<'s> {
    name: &'s str,
    place: String,
    instances: usize,
    capped_at: Option<u64>,
}

#[derive(Serialize)]
struct Member {
    id: InstanceId,
    label: String,
    program: String,
    doing: String,
    /// These come last.
    is_left_behind: bool,
}

pub fn status<'s>(session: &'s Session, asked: &StatusQuery) -> Status<'s> {
    let (recording, search, mut instances) = (&session.recording, asked.search.trim().to_lowercase(), Vec::new());
    if let Some(machine) = asked.machine.and_then(|id| recording.machines.get(id)) {
        let all = machine.instances.iter().map(|id| (*id, &recording.instances[*id]));
        let members = all.filter(|(_, it)| !it.steps.is_empty()).map(|(id, it)| Member {
            id,
            label: it.label(),
            program: it.program.to_string(),
            doing: doing(&machine.description, it),
            is_left_behind: recording.is_left_behind(it),
        });
        instances.extend(
            members.filter(|it| format!("{} {} {}", it.label, it.doing, it.program).to_lowercase().contains(&search)),
        );
    }
    instances.sort_by_key(|it| it.is_left_behind);
    let machines = recording.machines.iter().map(|machine| Listed {
        name: &machine.description.machine.name,
        place: machine.description.machine.location.to_string(),
        instances: machine.instances.len(),
        capped_at: machine.capped_at,
    });
    let unlisted = instances.drain(instances.len().min(MAX_LISTED)..).len();
    let (lines, damaged) = (recording.lines, recording.damaged);
    Status {
        title: &session.title,
        phase: &session.phase,
        lines,
        damaged,
        machines: machines.collect(),
        instances,
        unlisted,
    }
}

/// Its innermost active states, as last seen.
fn doing(chart: &Description, instance: &Instance) -> String {
    let last = instance.steps.len() - 1;
    let active = &instance.steps[last].states.active;
    let innermost =
        active.iter().filter(|state| active.iter().all(|other| chart.states[*other].parent != Some(**state)));
    match instance.entries(last) {
        entries if entries.iter().any(|entry| entry.event == Event::Panic) => "panicked".to_owned(),
        entries if entries.iter().any(|entry| entry.event == Event::Stop) => "stopped".to_owned(),
        _ => Vec::from_iter(innermost.map(|state| chart.states[*state].path.as_str())).join(", "),
    }
}
