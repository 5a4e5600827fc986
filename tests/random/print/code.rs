//! Writes the Rust inside a chart.

use super::join;
use crate::chart::{Block, CHART, Chart, Clock, Expr, Guard, Hook, Id, Moment, Number, Raise, Slot, Text, Time};
use crate::program::protocol::Input;

/// A state's name in snake case, as it stands in the names of methods.
pub fn snake_case(chart: &Chart, state: Id) -> String {
    snake(chart.state_name(state))
}

fn snake(name: &str) -> String {
    let letters = name.char_indices().flat_map(|(place, letter)| {
        (place > 0 && letter.is_uppercase()).then_some('_').into_iter().chain(letter.to_lowercase())
    });
    letters.collect()
}

/// The name by which code knows a state's data.
pub fn data_name(chart: &Chart, state: Id) -> String {
    identifier(chart.state_name(state))
}

/// A name in snake case, as a variable.
pub fn identifier(name: &str) -> String {
    match snake(name).as_str() {
        "move" => "r#move".to_owned(),
        "super" => "super_".to_owned(),
        name => name.to_owned(),
    }
}

/// Writes the code that stands in one state.
#[derive(Clone, Copy)]
pub struct Code<'c> {
    pub chart: &'c Chart,
    pub state: Id,
    pub text: Text,
}

impl<'c> Code<'c> {
    /// Code that stands in the chart itself, and in no part.
    pub fn in_chart(chart: &'c Chart, state: Id) -> Self {
        Self { chart, state, text: CHART }
    }

    /// The name that the state's patterns bind.
    pub fn payload(self) -> String {
        let lender = self.chart.states[self.state].names.binding;
        lender.map_or("payload".to_owned(), |lender| data_name(self.chart, lender))
    }

    /// Passes a value through the state's free function, if it has one.
    fn passed(self, value: String) -> String {
        let lender = self.chart.states[self.state].names.function;
        lender.map(|lender| format!("{}({value})", data_name(self.chart, lender))).unwrap_or(value)
    }

    fn slot(self, slot: Slot) -> String {
        match slot {
            Slot::Dial(dial) => format!("{}.dials[{dial}]", self.context()),
            Slot::Field(field) => format!("{}.{}", self.data(field.state), self.chart.field_name(field)),
        }
    }

    fn number(self, number: Number) -> String {
        match number {
            Number::Literal(value) => self.literal(value),
            Number::Read(read) => self.passed(self.slot(read)),
            Number::AboveDial { dial, by } => {
                self.passed(format!("{} + {}", self.slot(Slot::Dial(dial)), self.literal(by)))
            }
            Number::Payload => self.passed(self.payload()),
        }
    }

    pub fn expr(self, expr: &Expr) -> String {
        let value = self.number(expr.number);
        expr.label
            .as_ref()
            .map(|label| format!("{}.note({}, {value})", self.context(), self.label(label)))
            .unwrap_or(value)
    }

    pub fn guard(self, guard: Guard) -> String {
        format!("{} % {} < {}", self.number(guard.number), guard.modulus, guard.below)
    }

    pub fn time(self, time: &Time) -> String {
        if let Time::Literal(length) = time
            && let Some(constant) = self.time_constant(*length)
        {
            return constant;
        }
        match (time, self.chart.clock) {
            (Time::Literal(length), Clock::Ticks) => length.to_string(),
            (Time::Literal(length), Clock::Micros(unit)) => match length * unit {
                micros @ 1_000_000.. => format!("{}s", f64::from(micros) / 1e6),
                micros if micros % 1000 == 0 => format!("{}ms", micros / 1000),
                micros => format!("{micros}us"),
            },
            (Time::Computed { expr, least }, _) => format!("UNIT * ({} % {} + {least})", self.expr(expr), Time::SPREAD),
        }
    }

    pub fn raises(self, raises: &[Raise]) -> String {
        let raise = |raise: &Raise| match raise {
            Raise::Plain(input) => format!(" raise {input:?}"),
            Raise::Hit(payload) => format!(" raise Hit({} % {})", self.number(*payload), Input::PAYLOADS),
        };
        raises.iter().map(raise).collect()
    }

    /// The statements of a block. It logs the `argument` after the data.
    pub fn statements(self, block: &Block, argument: Option<String>) -> String {
        let fields = self.chart.visible_fields(self.state).into_iter().filter(|field| !block.unseen.contains(field));
        let fields = fields.map(|field| self.slot(Slot::Field(field)));
        let logged = join(fields.chain(argument), ", ");
        let bump = block.bump.map(|bumped| format!(" {} += 1;", self.slot(bumped))).unwrap_or_default();
        format!("{}.log({}, &[{logged}]);{bump}", self.context(), self.passed(self.label(&block.label)))
    }

    pub fn hook_statements(self, hook: &Hook) -> Option<String> {
        let argument = (hook.moment == Moment::Update).then(|| "UNIT.count(dt)".to_owned());
        hook.block.as_ref().map(|block| self.statements(block, argument))
    }
}
