//! Writes the code that a user would put beside a machine: its bare hooks, and the calls of its methods.

use super::code::{Code, snake_case};
use super::join;
use crate::chart::{Chart, Clock, Hook, Id, Kind, MACHINE, Moment, Spot};
use crate::program::protocol::Input;

pub fn hooks(chart: &Chart) -> String {
    let bare_hooks = |state: Id| chart.states[state].hooks.iter().filter(|hook| hook.is_bare);
    let methods = chart.ids().flat_map(|state| bare_hooks(state).map(move |hook| hook_method(chart, state, hook)));
    let methods = join(methods, "\n");
    if methods.is_empty() { methods } else { format!("impl GameHooks for World {{\n{methods}\n}}") }
}

fn hook_method(chart: &Chart, state: Id, hook: &Hook) -> String {
    let code = Code::in_chart(chart, state);
    let owners = chart.ids().filter(|&owner| chart.is_within(state, owner) && chart.has_data(owner));
    let mut parameters = vec!["&mut self".to_owned()];
    parameters.extend(owners.map(|owner| format!("{}: &mut {}", code.data(owner), data_type(chart, owner))));
    parameters.extend((hook.moment == Moment::Update).then(|| match chart.clock {
        Clock::Ticks => "dt: u32".to_owned(),
        Clock::Micros(_) => "dt: Duration".to_owned(),
    }));
    let method = format!("{}_{}", hook.moment.keyword(), snake_case(chart, state));
    let statements = code.hook_statements(hook).unwrap_or_default();
    format!("fn {method}({}) {{ let world = self; {statements} }}", parameters.join(", "))
}

pub fn subject(chart: &Chart) -> String {
    let world = if chart.has_context { "world" } else { "" };
    let (start, convert, view) = (start(chart, world), convert(chart), view(chart, world));
    let reloaded = "fn reloaded(&self, format: Format) -> Result<Self, String> { player::reload(self, format) }";
    let start_in = start_in(chart, world);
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
            {start_in}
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
        let value =
            defaults[field.index].as_ref().map_or("GIVEN".to_owned(), |it| Code::in_chart(chart, MACHINE).expr(it));
        format!("{}: {value}", chart.field_name(field))
    });
    format!("Self::start_with(GameData {{ {} }}, {world})", join(values, ", "))
}

fn start_in(chart: &Chart, world: &str) -> String {
    if chart.starts.is_empty() {
        return String::new();
    }
    let arms = chart.starts.iter().enumerate().map(|(index, spots)| {
        // One place stands alone, and any other number makes a tuple.
        format!("{index} => Self::start_in(({}), {world}),", join(spots.iter().map(|&it| spot(chart, it)), ", "))
    });
    format!(
        "fn begin_in(start: usize, world: &mut World) -> Result<Self, fsm_runtime::StartError> {{
            match start {{ {} _ => unreachable!() }}
        }}",
        join(arms, " ")
    )
}

fn spot(chart: &Chart, spot: Spot) -> String {
    match spot {
        Spot::Id(state) => format!("GameStateId::{}", chart.state_name(state)),
        Spot::Innermost(state) => {
            let region = chart.lineage(state).find(|&outer| chart.kind(outer) == Kind::Region);
            format!("Game{}State::{}", region.map_or("", |region| chart.state_name(region)), chart.state_name(state))
        }
        Spot::Data(state, first) => {
            let values =
                chart.fields_of(state).zip(first..).map(|(it, value)| format!("{}: {value}", chart.field_name(it)));
            format!("{} {{ {} }}", data_type(chart, state), join(values, ", "))
        }
    }
}

fn convert(chart: &Chart) -> String {
    if chart.borrows_inputs {
        return "fn convert(input: Input) -> Input { input }".to_owned();
    }
    let plain = Input::PLAIN.map(|input| format!("Input::{input:?} => GameInput::{input:?},"));
    let carriers = chart.carriers.iter().map(|it| format!("Input::{it:?}(payload) => GameInput::{it:?}(payload),"));
    let arms = join(plain.into_iter().chain(carriers), " ");
    format!("fn convert(input: Input) -> GameInput {{ match input {{ {arms} _ => unreachable!() }} }}")
}

fn view(chart: &Chart, world: &str) -> String {
    let mut lines = vec![format!(
        "let mut view = View::default();
        view.is_finished = self.is_finished();
        for state in self.active() {{ view.active.push(player::number(&state, NAMES)) }}
        for &state in GameStateId::ALL.iter() {{
            if self.is(state) {{ view.is.push(player::number(&state, NAMES)) }}
            if let Some(left) = self.time_left(state) {{
                view.time_left.push((player::number(&state, NAMES), UNIT.count(left)));
            }}
        }}
        for &input in &[{}] {{ if self.can(&convert(input), {world}) {{ view.can.push(input) }} }}",
        join(chart.inputs().map(input), ", ")
    )];
    if chart.ids().any(|state| chart.owns_stack(state)) {
        lines.push("for state in self.paused() { view.paused.push(player::number(&state, NAMES)) }".to_owned());
    }
    lines.extend(chart.clocked_states().into_iter().map(|state| {
        let asked = format!("self.time_in(GameStateId::{})", chart.state_name(state));
        format!("if let Some(time) = {asked} {{ view.time_in.push(({state}, UNIT.count(time))) }}")
    }));
    if chart.states.iter().any(|state| state.cooldown.is_some()) {
        let cooldowns = "for &state in GameStateId::ALL.iter() {
            let left = UNIT.count(self.cooldown_left(state));
            if left > 0 { view.cooldown_left.push((player::number(&state, NAMES), left)) }
        }";
        lines.push(cooldowns.to_owned());
    }
    let has_enum = |&state: &Id| (state == MACHINE || chart.kind(state) == Kind::Region) && chart.holds_states(state);
    lines.extend(chart.ids().filter(has_enum).map(|holder| view_innermost(chart, holder)));
    lines.extend(chart.ids().filter(|&state| chart.has_data(state)).map(|state| view_data(chart, state)));
    lines.join("\n") + "\nview"
}

fn input(input: Input) -> String {
    match input {
        Input::Load(ammo) => format!("Input::Load(Ammo::{ammo:?})"),
        _ => format!("Input::{input:?}"),
    }
}

fn view_innermost(chart: &Chart, holder: Id) -> String {
    let call = if holder == MACHINE {
        "self.state()".to_owned()
    } else {
        format!("self.{}_state()", snake_case(chart, holder))
    };
    let is_always_active = chart.lineage(holder).all(|state| state == MACHINE || chart.kind(state) == Kind::Region);
    let found = if is_always_active { format!("Some({call})") } else { call };
    format!("if let Some(state) = {found} {{ view.innermost.push(player::number(&GameStateId::from(state), NAMES)) }}")
}

fn view_data(chart: &Chart, state: Id) -> String {
    let found = if state == MACHINE {
        "Some(self.data())".to_owned()
    } else {
        format!("self.as_{}()", snake_case(chart, state))
    };
    let fields = join(chart.fields_of(state).map(|field| format!("data.{}", chart.field_name(field))), ", ");
    format!("if let Some(data) = {found} {{ view.data.push(({state}, vec![{fields}])) }}")
}

fn data_type(chart: &Chart, state: Id) -> String {
    format!("Game{}", if state == MACHINE { "Data" } else { chart.state_name(state) })
}
