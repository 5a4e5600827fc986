//! What stands before the braces of a state or a part: the name, the fields, and the values of a use.

use super::Writer;
use crate::chart::{CHART, Clock, Field, Id, Text, Time};
use crate::print::machine::{parenthesised, prefixed};

/// The default of a part's field whose use gives it a value.
const BEATEN_DEFAULT: u32 = 99;

/// The default of `KEY`.
const USUAL_KEY: u32 = 5;

impl Writer<'_> {
    pub(super) fn state_head(self, state: Id) -> String {
        let placement = &self.factoring.states[state];
        let fields = self.fields(state, self.text).map(|field| self.declaration(field, self.default(field)));
        let fields = self.list(state, fields.collect(), "absent: Absent");
        format!("{}{fields}{}", placement.name, prefixed(": ", placement.part.map(|part| self.usage(state, part))))
    }

    pub(super) fn part_head(self) -> String {
        let user = self.factoring.user(self.text);
        let time = if matches!(self.chart.clock, Clock::Ticks) { "u32" } else { "Duration" };
        let constants = [
            "const TAG: &str = \"\"".to_owned(),
            format!("const KEY: u32 = {USUAL_KEY}"),
            format!("const WAIT: {time}"),
        ];
        let stored = self.fields(user, self.text).map(|field| match self.default(field) {
            Some(_) if self.factoring.states[user].gives_values => {
                self.declaration(field, (field.index == 0).then(|| BEATEN_DEFAULT.to_string()))
            }
            default => self.declaration(field, default),
        });
        let fields = self.list(user, constants.into_iter().chain(stored).collect(), "const ABSENT: Absent");
        self.factoring.part_name(self.text) + &fields
    }

    /// `Part(values)`. Inside another part, the constants follow from that one's.
    fn usage(self, user: Id, part: Text) -> String {
        let (used, code) = (&self.factoring.uses[part], self.code(user));
        let mut values = vec![format!("WAIT: {}", code.time(&Time::Literal(used.wait)))];
        if self.text == CHART {
            values.extend((!used.tag.is_empty()).then(|| format!("TAG: {:?}", used.tag)));
            values.extend((used.key != USUAL_KEY).then(|| format!("KEY: {}", used.key)));
        } else {
            values.extend(["TAG".to_owned(), format!("KEY: {}", code.literal(used.key))]);
        }
        let given = self.fields(user, part).filter(|_| self.factoring.states[user].gives_values);
        values.extend(given.filter_map(|it| Some(format!("{}: {}", self.chart.field_name(it), self.default(it)?))));
        self.factoring.part_name(part) + &parenthesised(code.values(values).join(", "))
    }

    fn fields(self, state: Id, home: Text) -> impl Iterator<Item = Field> {
        self.chart.fields_of(state).filter(move |&field| self.factoring.field_home(field) == home)
    }

    fn default(self, Field { state, index }: Field) -> Option<String> {
        self.chart.states[state].fields[index].as_ref().map(|default| self.code(state).expr(default))
    }

    fn declaration(self, field: Field, default: Option<String>) -> String {
        format!("{}: u32{}", self.chart.field_name(field), prefixed(" = ", default))
    }

    fn list(self, state: Id, fields: Vec<String>, decoy: &str) -> String {
        parenthesised(self.conditions(state, "fields").list(fields, decoy).join(", "))
    }
}
