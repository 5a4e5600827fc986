//! Writes the code that a user would put beside a machine: its bare hooks, and the calls of its methods.

use super::{code, join};
use crate::chart::{Chart, Clock, Hook, Id, Kind, MACHINE, Moment};
use crate::program::protocol::Input;

pub fn hooks(chart: &Chart) -> String {
    let bare_hooks = |state: Id| chart.states[state].hooks.iter().filter(|hook| hook.is_bare);
    let methods = chart.ids().flat_map(|state| bare_hooks(state).map(move |hook| hook_method(chart, state, hook)));
    let methods = join(methods, "\n");
    if methods.is_empty() { methods } else { format!("impl GameHooks for World {{\n{methods}\n}}") }
}

fn hook_method(chart: &Chart, state: Id, hook: &Hook) -> String {
    let owners = chart.ids().filter(|&owner| chart.is_within(state, owner) && has_data(chart, owner));
    let mut parameters = vec!["&mut self".to_owned()];
    parameters.extend(owners.map(|owner| format!("{}: &mut {}", code::binding(owner), data_type(owner))));
    parameters.extend((hook.moment == Moment::Update).then(|| match chart.clock {
        Clock::Ticks => "dt: u32".to_owned(),
        Clock::Micros(_) => "dt: Duration".to_owned(),
    }));
    let method = format!("{}_{}", hook.moment.keyword(), code::binding(state));
    let statements = code::hook_statements(chart, state, hook).unwrap_or_default();
    format!("fn {method}({}) {{ let world = self; {statements} }}", parameters.join(", "))
}

pub fn subject(chart: &Chart) -> String {
    let world = if chart.has_context { "world" } else { "" };
    let (start, convert, view) = (start(chart, world), convert(chart), view(chart, world));
    let reloaded = "fn reloaded(&self, format: Format) -> Result<Self, String> { player::reload(self, format) }";
    let reloaded = if chart.saves { reloaded } else { "" };
    format!(
        "{convert}
        impl Subject for Game {{
            fn begin(world: &mut World) -> Self {{ {start} }}
            fn send(&mut self, input: Input, world: &mut World) -> fsm_runtime::Outcome {{
                self.handle(convert(input), {world})
            }}
            fn advance(&mut self, dt: u32, world: &mut World) -> fsm_runtime::Outcome {{
                self.update(UNIT * dt, {world})
            }}
            fn begin_again(&mut self, world: &mut World) {{ self.restart({world}) }}
            fn end(self, world: &mut World) {{ self.stop({world}) }}
            fn view(&self, world: &World) -> View {{ {view} }}
            {reloaded}
        }}"
    )
}

/// Starts the machine as the interpreter does: a field without a default is `GIVEN`.
fn start(chart: &Chart, world: &str) -> String {
    let defaults = &chart.states[MACHINE].fields;
    if defaults.iter().all(Option::is_some) {
        return format!("Self::start({world})");
    }
    let values = chart.fields_of(MACHINE).map(|field| {
        let value = defaults[field.index].as_ref().map_or("GIVEN".to_owned(), code::expr);
        format!("{}: {value}", code::field_name(field))
    });
    format!("Self::start_with(GameData {{ {} }}, {world})", join(values, ", "))
}

fn convert(chart: &Chart) -> String {
    if chart.borrows_inputs {
        return "fn convert(input: Input) -> Input { input }".to_owned();
    }
    let plain = join(Input::PLAIN.map(|input| format!("Input::{input:?} => GameInput::{input:?}")), ", ");
    let hit = if chart.has_payloads { "GameInput::Hit(payload)" } else { "unreachable!()" };
    format!("fn convert(input: Input) -> GameInput {{ match input {{ {plain}, Input::Hit(payload) => {hit} }} }}")
}

fn view(chart: &Chart, world: &str) -> String {
    let mut lines = vec![format!(
        "let mut view = View::default();
        view.is_finished = self.is_finished();
        for state in self.active() {{ view.active.push(player::number(&state)) }}
        for &state in GameStateId::ALL.iter() {{
            if self.is(state) {{ view.is.push(player::number(&state)) }}
            if let Some(left) = self.time_left(state) {{
                view.time_left.push((player::number(&state), UNIT.count(left)));
            }}
        }}
        for &input in &[{}] {{ if self.can(&convert(input), {world}) {{ view.can.push(input) }} }}",
        join(chart.inputs().map(|input| format!("Input::{input:?}")), ", ")
    )];
    if chart.ids().any(|state| chart.owns_stack(state)) {
        lines.push("for state in self.paused() { view.paused.push(player::number(&state)) }".to_owned());
    }
    let has_enum = |&state: &Id| (state == MACHINE || chart.kind(state) == Kind::Region) && chart.holds_states(state);
    lines.extend(chart.ids().filter(has_enum).map(|holder| view_innermost(chart, holder)));
    lines.extend(chart.ids().filter(|&state| has_data(chart, state)).map(|state| view_data(chart, state)));
    lines.join("\n") + "\nview"
}

fn view_innermost(chart: &Chart, holder: Id) -> String {
    let call = if holder == MACHINE { "self.state()".to_owned() } else { format!("self.s{holder}_state()") };
    let is_always_active = chart.lineage(holder).all(|state| state == MACHINE || chart.kind(state) == Kind::Region);
    let found = if is_always_active { format!("Some({call})") } else { call };
    format!("if let Some(state) = {found} {{ view.innermost.push(player::number(&GameStateId::from(state))) }}")
}

fn view_data(chart: &Chart, state: Id) -> String {
    let found = if state == MACHINE { "Some(self.data())".to_owned() } else { format!("self.as_s{state}()") };
    let fields = join(chart.fields_of(state).map(|field| format!("data.{}", code::field_name(field))), ", ");
    format!("if let Some(data) = {found} {{ view.data.push(({state}, vec![{fields}])) }}")
}

fn has_data(chart: &Chart, state: Id) -> bool {
    !chart.states[state].fields.is_empty()
}

fn data_type(state: Id) -> String {
    if state == MACHINE { "GameData".to_owned() } else { format!("GameS{state}") }
}
