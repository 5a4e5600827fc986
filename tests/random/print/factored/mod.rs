//! Writes a chart as its factoring says: as a machine, and the parts that it uses.

mod conditions;
mod heads;
mod paths;
mod wording;

use super::code::Code;
use super::join;
use super::machine::{attributes, braced, declaration, hook, settings, variants};
use super::rules::{initial, rule_in};
use crate::chart::{CHART, Chart, Factoring, Id, Initial, MACHINE, Setting, Text, Time};
use conditions::Conditions;

/// The lines of one item.
type Item = Vec<String>;

/// What goes between the braces of the machine's `state_machine!`.
pub fn machine(chart: &Chart, factoring: &Factoring, claims: &[String]) -> String {
    let writer = Writer { chart, factoring, text: CHART };
    let mut conditions = writer.conditions(MACHINE, "machine");
    let mut body = settings(chart, conditions.list(variants(chart), "Absent(Absent)"));
    let claims = claims.iter().map(|claim| vec![format!("assert {claim};")]);
    body.extend(conditions.items(writer.inside(MACHINE).into_iter().chain(claims).collect()));
    let head = format!("pub machine {}", writer.state_head(MACHINE));
    format!("{}\n{}\n", conditions.attributes(attributes(chart)), braced(&head, body).join("\n"))
}

/// A call of `state_machine!` for each part.
pub fn parts(chart: &Chart) -> String {
    let Some(factoring) = &chart.factoring else { return String::new() };
    let firsts = (1..factoring.uses.len()).filter(|&text| factoring.uses[text].first == text);
    let call = |text| format!("fsm_runtime::state_machine! {{\n{}\n}}\n", Writer { chart, factoring, text }.part());
    join(firsts.map(call), "")
}

/// Writes what stands in one text.
#[derive(Clone, Copy)]
struct Writer<'c> {
    chart: &'c Chart,
    factoring: &'c Factoring,
    text: Text,
}

impl<'c> Writer<'c> {
    fn code(self, state: Id) -> Code<'c> {
        Code { chart: self.chart, state, text: self.text }
    }

    fn conditions(self, state: Id, spot: &str) -> Conditions {
        Conditions(self.code(state).dice(spot))
    }

    fn part(self) -> String {
        let user = self.factoring.user(self.text);
        let mut body =
            Vec::from_iter(self.chart.has_context.then(|| format!("context {};", self.code(user).context())));
        body.extend(self.conditions(user, "items").items(self.items(user)));
        let visibility = ["", "pub ", "pub(crate) "][self.text % 3];
        braced(&format!("{visibility}part {}", self.part_head()), body).join("\n")
    }

    fn state(self, state: Id) -> Item {
        let body = self.conditions(state, "items").items(self.inside(state));
        declaration(self.chart, state, &self.state_head(state), body)
    }

    /// The items of a state that this text declares, with an `in` for each state of its part to which the text adds.
    fn inside(self, state: Id) -> Vec<Item> {
        let part = self.factoring.states[state].part;
        let brought =
            self.chart.descendants(state).filter(|&it| part.is_some_and(|part| self.factoring.holds(part, it)));
        self.items(state).into_iter().chain(brought.filter_map(|inner| self.extension(state, inner))).collect()
    }

    fn extension(self, user: Id, state: Id) -> Option<Item> {
        let (code, items) = (self.code(state), Some(self.items(state)).filter(|items| !items.is_empty())?);
        let path = code.dice("in").choice(code.lookup()?.paths_after_in(user, state));
        let head = format!("in {}", code.spell(&path.expect("the whole path always means its state")));
        Some(braced(&head, self.conditions(state, "items").items(items)))
    }

    /// What this text gives a state.
    fn items(self, id: Id) -> Vec<Item> {
        let (state, placement, code) = (&self.chart.states[id], &self.factoring.states[id], self.code(id));
        let start = self.setting(placement.initial, state.initial.clone(), Initial::plain);
        let stack = self.setting(placement.stack, state.stack, usize::from);
        let lock = self.setting(placement.lock, state.lock.clone(), Time::Literal);
        let cooldown = self.setting(placement.cooldown, state.cooldown.clone(), Time::Literal);
        let mut items = Vec::from_iter(start.map(|it| initial(code, &it)));
        items.extend(stack.map(|depth| vec![format!("stack {depth};")]));
        items.extend(self.own(&placement.hooks, &state.hooks).map(|it| vec![hook(code, it)]));
        items.extend(self.own(&placement.rules, &state.rules).map(|it| rule_in(code, it)));
        items.extend(lock.map(|time| vec![format!("lock {};", code.time(&time))]));
        items.extend(cooldown.map(|time| vec![format!("cooldown {};", code.time(&time))]));
        let absent = self.factoring.absent.iter().filter(|it| it.parent == id && it.text == self.text);
        items.extend(absent.map(|it| vec![self.conditions(id, &it.name).off(&format!("state {};", it.name))]));
        let children = self.chart.children(id).filter(|&child| self.factoring.states[child].home == self.text);
        items.extend(children.map(|child| self.state(child)));
        items
    }

    fn own<T>(self, texts: &'c [Text], items: &'c [T]) -> impl Iterator<Item = &'c T> {
        texts.iter().zip(items).filter(move |(text, _)| **text == self.text).map(|(_, item)| item)
    }

    /// The `real` value or the beaten one, if this text has either.
    fn setting<B, T>(self, setting: Setting<B>, real: Option<T>, convert: fn(B) -> T) -> Option<T> {
        let beaten = setting.beaten.filter(|(text, _)| *text == self.text).map(|(_, value)| convert(value));
        real.filter(|_| setting.text == self.text).or(beaten)
    }
}
