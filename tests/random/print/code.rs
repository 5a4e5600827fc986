//! Writes the Rust inside a chart.

use super::join;
use super::rules::cond;
use crate::chart::{
    Binder, Block, CHART, Chart, Clock, Expr, Guard, GuardForm, Hook, Id, Moment, Number, Raise, Slot, Text, Time,
};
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

    /// The name that this binds in the state's rules.
    pub fn binding(self, binder: Binder) -> String {
        match (binder, self.chart.states[self.state].names.binding) {
            (Binder::Input, Some(lender)) => data_name(self.chart, lender),
            (Binder::Input, None) => "payload".to_owned(),
            (Binder::Guard, _) => "found".to_owned(),
            (Binder::Arm, _) => "picked".to_owned(),
            (Binder::BranchGuard, _) => "extra".to_owned(),
        }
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

    pub fn number(self, number: &Number) -> String {
        match *number {
            Number::Literal(value) => self.literal(value),
            Number::Read(read) => self.passed(self.slot(read)),
            Number::AboveDial { dial, by } => {
                self.passed(format!("{} + {}", self.slot(Slot::Dial(dial)), self.literal(by)))
            }
            Number::Bound(binder) => self.passed(self.binding(binder)),
            Number::Is(ref asked) => format!("u32::from(self.is({}))", cond(self, asked)),
            Number::TimeIn(state) => format!("UNIT.count(self.time_in({}))", self.path(state)),
            Number::CooldownLeft(state) => format!("UNIT.count(self.cooldown_left({}))", self.path(state)),
        }
    }

    pub fn expr(self, expr: &Expr) -> String {
        let value = self.number(&expr.number);
        expr.label
            .as_ref()
            .map(|label| format!("{}.note({}, {value})", self.context(), self.label(label)))
            .unwrap_or(value)
    }

    /// ` if …`, or nothing.
    pub fn guard(self, guard: Option<&Guard>, binder: Binder) -> String {
        let Some(Guard { expr, modulus, below, form }) = guard else { return String::new() };
        let (value, name) = (self.expr(expr), self.binding(binder));
        match form {
            GuardForm::Plain => format!(" if {value} % {modulus} < {below}"),
            GuardForm::Let => format!(" if let {name} @ 0..{below} = {value} % {modulus}"),
            GuardForm::Chain => {
                format!(" if let Option::Some({name}) = u32::checked_add({value}, 0) && {name} % {modulus} < {below}")
            }
        }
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
            Raise::Hit(payload) => format!(" raise Hit({} % {})", self.number(payload), Input::PAYLOADS),
        };
        raises.iter().map(raise).collect()
    }

    /// The statements of a block. It logs the `argument` last.
    pub fn statements(self, block: &Block, argument: Option<String>) -> String {
        let fields = self.chart.visible_fields(self.state).into_iter().filter(|field| !block.unseen.contains(field));
        let fields = fields.map(|field| self.slot(Slot::Field(field)));
        let logged = join(fields.chain(block.shown.iter().map(|it| self.number(it))).chain(argument), ", ");
        let bump = block.bump.map(|bumped| format!(" {} += 1;", self.slot(bumped))).unwrap_or_default();
        format!("{}.log({}, &[{logged}]);{bump}", self.context(), self.passed(self.label(&block.label)))
    }

    pub fn hook_statements(self, hook: &Hook) -> Option<String> {
        let argument = (hook.moment == Moment::Update).then(|| "UNIT.count(dt)".to_owned());
        hook.block.as_ref().map(|block| self.statements(block, argument))
    }
}
