//! What the page shows. `page/types.d.ts` has the same types.
//!
//! The `status` lists what there is. The rest is about one instance at one `moment`: its `lanes`, its `log`, and `why`
//! a rule or a state has fared as it has, for which the `ledger` is drawn up. Both tell it in `words`.

mod lanes;
mod ledger;
mod log;
mod moment;
mod status;
mod why;
mod words;

use serde::{Deserialize, Serialize};
pub use status::{StatusQuery, status};

use crate::description::Description;
use crate::recording::{Instance, InstanceId, Recording, StepId};

#[derive(Deserialize)]
pub struct ViewQuery {
    instance: InstanceId,
    /// The moment, by the first of these that is given. With none it is the latest.
    step: Option<StepId>,
    time: Option<f64>,
    line: Option<usize>,
    /// How far to go from there, in steps that have events, or else in those that change a state.
    #[serde(default)]
    by: isize,
    #[serde(default)]
    by_changes: isize,
    /// The timeline's window, which moves to keep the moment in it. Without a `span` it has everything.
    #[serde(default)]
    axis: lanes::Axis,
    start: Option<f64>,
    span: Option<f64>,
    #[serde(default)]
    width: usize,
    /// How many rows of the log up to the moment, and which.
    #[serde(default)]
    rows: usize,
    #[serde(default)]
    filter: String,
    #[serde(default)]
    hide_held: bool,
    /// What to explain.
    rule: Option<usize>,
    state: Option<usize>,
}

#[derive(Serialize)]
pub struct View<'r> {
    moment: moment::Moment<'r>,
    lanes: lanes::Lanes<'r>,
    log: log::Log,
    why: Option<why::Answer>,
}

/// One instance, and what it refers to.
#[derive(Clone, Copy)]
struct Life<'r> {
    recording: &'r Recording,
    chart: &'r Description,
    instance: &'r Instance,
}

/// A moment. Its time may lie after its step's, and before the next one's.
#[derive(Clone, Copy, Serialize)]
struct At {
    step: StepId,
    time: u64,
}

impl Life<'_> {
    fn at(self, step: StepId) -> At {
        At { step, time: self.instance.steps[step].time }
    }
}

pub fn view<'r>(recording: &'r Recording, asked: &ViewQuery) -> Option<View<'r>> {
    let instance = recording.instances.get(asked.instance).filter(|instance| !instance.steps.is_empty())?;
    let life = Life { recording, chart: &recording.machines[instance.machine].description, instance };
    let at = moment::locate(life, asked);
    let why = match (asked.rule, asked.state) {
        (Some(rule), _) if rule < life.chart.rules.len() => Some(why::of_rule(life, at, rule)),
        (_, Some(state)) if state < life.chart.states.len() => Some(why::of_state(life, at, state)),
        _ => None,
    };
    Some(View {
        moment: moment::moment(life, at),
        lanes: lanes::lanes(life, at, asked),
        log: log::log(life, at, asked),
        why,
    })
}
