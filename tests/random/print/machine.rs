//! Writes a chart in the macro's language.

use super::code::Code;
use super::rules::{initial, rule};
use super::{factored, join};
use crate::chart::{Chart, Clock, Hook, Id, Kind, MACHINE, Moment};

/// What goes between the braces of `state_machine!`.
pub fn machine(chart: &Chart, claims: &[String]) -> String {
    if let Some(factoring) = &chart.factoring {
        return factored::machine(chart, factoring, claims);
    }
    let mut body = settings(chart, variants(chart));
    body.extend(items(chart, MACHINE));
    body.extend(claims.iter().map(|claim| format!("assert {claim};")));

    let (head, [options, derive]) = (format!("pub machine Game{}", fields(chart, MACHINE)), attributes(chart));
    format!("#[{options}]\n#[{derive}]\n{}\n", braced(&head, body).join("\n"))
}

/// The machine's `fsm` and `derive`, without their brackets.
pub fn attributes(chart: &Chart) -> [String; 2] {
    let limits = [("max_steps", chart.max_steps), ("queue", chart.queue)];
    let limits = join(limits.iter().filter_map(|(limit, value)| Some(format!(", {limit} = {}", (*value)?))), "");
    let flags = [
        (", nested", chart.is_nested),
        (", timed", chart.states[MACHINE].is_timed),
        (", explain", chart.explains),
        (", start_in", !chart.starts.is_empty()),
    ];
    let flags: String = flags.into_iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| flag).collect();
    let past: String = past(chart, MACHINE).map(|option| format!(", {option}")).collect();
    [format!("fsm(allow(warnings){limits}{flags}{past})"), derive(chart)]
}

/// What a state says of an earlier chart.
fn past(chart: &Chart, state: Id) -> impl Iterator<Item = String> {
    let names = &chart.states[state].names;
    let was = names.was.iter().map(|old| format!("was = {old:?}"));
    was.chain(names.removed.iter().map(|old| format!("removed = {old:?}")))
}

fn derive(chart: &Chart) -> String {
    let serde = if chart.saves { ", serde::Serialize, serde::Deserialize" } else { "" };
    format!("derive(Debug, Clone, PartialEq{serde})")
}

pub fn variants(chart: &Chart) -> Vec<String> {
    let carriers = chart.carriers.iter().map(|carrier| format!("{carrier:?}({})", carrier.payload_type()));
    ["A", "B", "C", "D"].map(str::to_owned).into_iter().chain(carriers).collect()
}

/// The lines that only a machine has.
pub fn settings(chart: &Chart, variants: Vec<String>) -> Vec<String> {
    let mut lines = Vec::new();
    lines.extend(chart.has_context.then(|| "context world: World;".to_owned()));
    lines.push(if chart.borrows_inputs {
        "inputs: Input;".to_owned()
    } else {
        format!("#[{}] inputs {{ {} }}", derive(chart), join(variants, ", "))
    });
    lines.extend(matches!(chart.clock, Clock::Ticks).then(|| "clock: ticks;".to_owned()));
    lines.extend(chart.traces.then(|| "trace(event) { player::trace(world, event, NAMES) }".to_owned()));
    lines
}

pub fn braced(head: &str, body: Vec<String>) -> Vec<String> {
    let indented = body.into_iter().map(|line| format!("    {line}"));
    [format!("{head} {{")].into_iter().chain(indented).chain(["}".to_owned()]).collect()
}

fn keyword(kind: Kind) -> &'static str {
    match kind {
        Kind::State => "state",
        Kind::Region => "region",
        Kind::Overlay => "overlay",
        Kind::Final => "final",
    }
}

fn state(chart: &Chart, id: Id) -> Vec<String> {
    declaration(chart, id, &format!("{}{}", chart.state_name(id), fields(chart, id)), items(chart, id))
}

/// A state, given what stands between its keyword and its braces, and what stands inside those.
pub fn declaration(chart: &Chart, id: Id, head: &str, body: Vec<String>) -> Vec<String> {
    let head = format!("{} {head}", keyword(chart.kind(id)));
    let mut lines = Vec::from_iter(chart.states[id].is_timed.then(|| "#[fsm(timed)]".to_owned()));
    lines.extend(past(chart, id).map(|option| format!("#[fsm({option})]")));
    lines.extend(if body.is_empty() { vec![head + ";"] } else { braced(&head, body) });
    lines
}

fn fields(chart: &Chart, state: Id) -> String {
    let declarations = chart.fields_of(state).map(|field| {
        let default = chart.states[state].fields[field.index].as_ref().map(|it| Code::in_chart(chart, state).expr(it));
        format!("{}: u32{}", chart.field_name(field), prefixed(" = ", default))
    });
    parenthesised(join(declarations, ", "))
}

fn items(chart: &Chart, id: Id) -> Vec<String> {
    let (written, code) = (&chart.states[id], Code::in_chart(chart, id));
    let mut own = Vec::new();
    own.extend(written.initial.iter().flat_map(|it| initial(code, it)));
    own.extend(written.stack.map(|depth| format!("stack {depth};")));
    own.extend(written.hooks.iter().map(|it| hook(code, it)));
    own.extend(written.rules.iter().flat_map(|it| rule(chart, id, it)));
    own.extend(written.lock.as_ref().map(|lock| format!("lock {};", code.time(lock))));
    own.extend(written.cooldown.as_ref().map(|time| format!("cooldown {};", code.time(time))));
    let children = chart.children(id).flat_map(|child| state(chart, child));
    // Whether a state's own items come before or after its children must not matter.
    if id % 4 == 3 { children.chain(own).collect() } else { own.into_iter().chain(children).collect() }
}

pub fn hook(code: Code, hook: &Hook) -> String {
    let (keyword, raises) = (hook.moment.keyword(), code.raises(&hook.raises));
    match code.hook_statements(hook).filter(|_| !hook.is_bare) {
        Some(statements) if hook.moment == Moment::Update => format!("update(dt) {{ {statements} }}"),
        Some(statements) => format!("{keyword} {{ {statements} }}{raises};"),
        None => format!("{keyword}{raises};"),
    }
}

pub fn prefixed(prefix: &str, text: Option<String>) -> String {
    text.map(|text| format!("{prefix}{text}")).unwrap_or_default()
}

pub fn parenthesised(text: String) -> String {
    if text.is_empty() { text } else { format!("({text})") }
}
