//! A chart as JSON. The manual's page on `cargo fsm` describes the format.

use anyhow::Result;
use fsm_compiler::lower::Program;
use fsm_compiler::model::{ROOT, RuleId, StateId};
use fsm_runtime::chart::{self, Chart};
use proc_macro2::Span;
use serde::Serialize;

use super::{index, part_of, rank};
use crate::source::Files;

/// It goes up when a key is removed or changes its meaning.
const FORMAT: u32 = 1;

#[derive(Serialize)]
struct Document<'c> {
    format: u32,
    machine: State<'c>,
    states: Vec<State<'c>>,
    rules: Vec<Rule<'c>>,
}

#[derive(Serialize)]
struct Location<'c> {
    file: &'c str,
    line: usize,
}

#[derive(Serialize)]
struct State<'c> {
    name: &'c str,
    path: &'c str,
    kind: String,
    parent: Option<usize>,
    part: Option<&'c str>,
    #[serde(flatten)]
    location: Location<'c>,
    fields: Vec<Field<'c>>,
    initial: Vec<usize>,
    initial_pick: Option<String>,
    initial_branches: Vec<Branch>,
    lock: Option<&'c str>,
    cooldown: Option<&'c str>,
    raised_on_enter: Vec<&'c str>,
    raised_on_exit: Vec<&'c str>,
}

#[derive(Serialize)]
struct Field<'c> {
    name: &'c str,
    r#type: &'c str,
}

#[derive(Serialize)]
struct Rule<'c> {
    source: Option<usize>,
    #[serde(flatten)]
    location: Location<'c>,
    trigger: &'c str,
    round: String,
    order: usize,
    #[serde(flatten)]
    clauses: Clauses,
    pick: Option<String>,
    branches: Vec<Branch>,
}

#[derive(Serialize)]
struct Branch {
    label: &'static str,
    #[serde(flatten)]
    clauses: Clauses,
}

#[derive(Serialize)]
struct Clauses {
    condition: Option<&'static str>,
    guard: Option<&'static str>,
    effect: String,
    targets: Vec<Target>,
    raises: Vec<&'static str>,
}

#[derive(Serialize)]
struct Target {
    state: usize,
    history: Option<&'static str>,
    otherwise: Option<usize>,
}

/// A rule and a branch have the same methods for these.
macro_rules! clauses {
    ($of:expr) => {
        Clauses {
            condition: $of.condition(),
            guard: $of.guard(),
            effect: word($of.effect()),
            targets: $of.targets().map(|it| target(it, $of.otherwise(it))).collect(),
            raises: $of.raises().collect(),
        }
    };
}

struct Writer<'c> {
    program: &'c Program,
    chart: Chart,
    files: &'c Files,
}

pub fn json(program: &Program, files: &Files) -> Result<String> {
    let (model, writer) = (&program.model, Writer { program, chart: super::chart(program), files });
    let states = model.ids().map(|state| writer.state(state)).collect();
    let rules = model.rules.ids().zip(writer.chart.rules()).map(|(id, rule)| writer.rule(id, rule)).collect();
    Ok(serde_json::to_string_pretty(&Document { format: FORMAT, machine: writer.state(ROOT), states, rules })? + "\n")
}

impl<'c> Writer<'c> {
    fn location(&self, span: Span) -> Location<'c> {
        Location { file: self.files.name_of(span), line: span.start().line }
    }

    fn state(&self, id: StateId) -> State<'c> {
        let (model, chart, this) = (&self.program.model, &self.chart, &self.program.model[id]);
        State {
            name: &this.name,
            path: &this.path,
            kind: index(id).map_or("machine".to_owned(), |index| word(chart.states()[index].kind())),
            parent: this.parent.and_then(index),
            part: part_of(model, id),
            location: self.location(model.place_of(id).start),
            fields: this
                .fields
                .map(|field| Field { name: &model[field].name, r#type: &model[field].type_text })
                .collect(),
            initial: chart.initial_states(index(id)).collect(),
            initial_pick: chart.initial_pick(index(id)).map(|pick| pick.to_string()),
            initial_branches: chart.initial_branches(index(id)).iter().map(branch).collect(),
            lock: this.lock.as_ref().map(|time| time.text.as_str()),
            cooldown: this.cooldown.as_ref().map(|time| time.text.as_str()),
            raised_on_enter: chart.raised_on_enter(index(id)).collect(),
            raised_on_exit: chart.raised_on_exit(index(id)).collect(),
        }
    }

    fn rule(&self, id: RuleId, rule: &chart::Rule) -> Rule<'c> {
        Rule {
            source: rule.source(),
            location: self.location(self.program.model.source.rules[id].head.start),
            trigger: rule.trigger(),
            round: word(self.program[id].round),
            order: rank(self.program, id).0 + 1,
            clauses: clauses!(rule),
            pick: rule.pick().map(|pick| pick.to_string()),
            branches: rule.branches().iter().map(branch).collect(),
        }
    }
}

fn branch(branch: &chart::Branch) -> Branch {
    Branch { label: branch.label(), clauses: clauses!(branch) }
}

fn target(target: chart::Target, otherwise: Option<usize>) -> Target {
    let history = match target {
        chart::Target::History(_) => Some("shallow"),
        chart::Target::DeepHistory(_) => Some("deep"),
        _ => None,
    };
    Target { state: target.state(), history, otherwise }
}

/// The name of a variant, in lower case.
fn word(variant: impl std::fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}
