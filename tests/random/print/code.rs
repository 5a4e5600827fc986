//! Writes the Rust inside a chart.

use super::join;
use crate::chart::{Block, Chart, Clock, Expr, Field, Guard, Hook, Id, MACHINE, Moment, Number, Raise, Slot, Time};
use crate::program::protocol::Input;

/// The name by which code knows a state's data.
pub fn binding(state: Id) -> String {
    if state == MACHINE { "game".to_owned() } else { format!("s{state}") }
}

pub fn field_name(field: Field) -> String {
    if field.has_shared_name() { "shared".to_owned() } else { format!("own{}", field.state) }
}

fn slot(slot: Slot) -> String {
    match slot {
        Slot::Dial(dial) => format!("world.dials[{dial}]"),
        Slot::Field(field) => format!("{}.{}", binding(field.state), field_name(field)),
    }
}

fn number(number: Number) -> String {
    match number {
        Number::Literal(value) => value.to_string(),
        Number::Read(read) => slot(read),
        Number::Payload => "payload".to_owned(),
    }
}

pub fn expr(expr: &Expr) -> String {
    let value = number(expr.number);
    expr.label.as_ref().map(|label| format!("world.note({label:?}, {value})")).unwrap_or(value)
}

pub fn guard(guard: Guard) -> String {
    format!("{} % {} < {}", number(guard.number), guard.modulus, guard.below)
}

pub fn time(time: &Time, clock: Clock) -> String {
    match (time, clock) {
        (Time::Literal(length), Clock::Ticks) => length.to_string(),
        (Time::Literal(length), Clock::Micros(unit)) => match length * unit {
            micros @ 1_000_000.. => format!("{}s", f64::from(micros) / 1e6),
            micros if micros % 1000 == 0 => format!("{}ms", micros / 1000),
            micros => format!("{micros}us"),
        },
        (Time::Computed { expr: value, least }, _) => format!("UNIT * ({} % {} + {least})", expr(value), Time::SPREAD),
    }
}

pub fn raises(raises: &[Raise]) -> String {
    let raise = |raise: &Raise| match raise {
        Raise::Plain(input) => format!(" raise {input:?}"),
        Raise::Hit(payload) => format!(" raise Hit({} % {})", number(*payload), Input::PAYLOADS),
    };
    raises.iter().map(raise).collect()
}

/// The statements of a block in `state`. It logs the `argument` after the data.
pub fn statements(chart: &Chart, state: Id, block: &Block, argument: Option<&str>) -> String {
    let fields = chart.visible_fields(state).into_iter().map(|field| slot(Slot::Field(field)));
    let logged = join(fields.chain(argument.map(str::to_owned)), ", ");
    let bump = block.bump.map(|bumped| format!(" {} += 1;", slot(bumped))).unwrap_or_default();
    format!("world.log({:?}, &[{logged}]);{bump}", block.label)
}

pub fn hook_statements(chart: &Chart, state: Id, hook: &Hook) -> Option<String> {
    let argument = (hook.moment == Moment::Update).then_some("UNIT.count(dt)");
    hook.block.as_ref().map(|block| statements(chart, state, block, argument))
}
