//! Writes a chart in the macro's language.

use super::code::Code;
use super::{factored, join};
use crate::chart::{
    Action, Alternative, Chart, Clock, Cond, Entry, Hook, Id, Kind, MACHINE, Moment, Pattern, Place, Response, Rule,
    Spelling, Target, Trigger,
};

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
    let layout = if chart.is_nested { ", nested" } else { "" };
    [format!("fsm(allow(warnings){limits}{layout})"), derive(chart)]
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

pub fn keyword(kind: Kind) -> &'static str {
    match kind {
        Kind::State => "state",
        Kind::Region => "region",
        Kind::Overlay => "overlay",
        Kind::Final => "final",
    }
}

fn state(chart: &Chart, id: Id) -> Vec<String> {
    let keyword = keyword(chart.kind(id));
    let (head, body) = (format!("{keyword} {}{}", chart.state_name(id), fields(chart, id)), items(chart, id));
    if body.is_empty() { vec![head + ";"] } else { braced(&head, body) }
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
    own.extend(written.initial.map(|initial| format!("initial {};", chart.state_name(initial))));
    own.extend(written.stack.map(|depth| format!("stack {depth};")));
    own.extend(written.hooks.iter().map(|it| hook(code, it)));
    own.extend(written.rules.iter().map(|it| rule(chart, id, it)));
    own.extend(written.lock.as_ref().map(|lock| format!("lock {};", code.time(lock))));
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

pub fn rule(chart: &Chart, source: Id, rule: &Rule) -> String {
    rule_in(Code::in_chart(chart, source), rule)
}

pub fn rule_in(code: Code, rule: &Rule) -> String {
    let time = |time| code.time(time);
    let head = match (&rule.trigger, &rule.response) {
        (Trigger::Input(inputs), Response::Fire(_)) => format!("on {}", pattern(code, inputs)),
        (Trigger::Input(inputs), Response::Ignore) => format!("ignore {}", pattern(code, inputs)),
        (Trigger::Input(inputs), Response::Defer(lifetime)) => {
            format!("defer {}{}", pattern(code, inputs), prefixed(" for ", lifetime.as_ref().map(time)))
        }
        (Trigger::Update, _) => "on update".to_owned(),
        (Trigger::Done, _) => "on done".to_owned(),
        (Trigger::Always, _) => "always".to_owned(),
        (Trigger::After(delay), _) => format!("after {}", time(delay)),
        (Trigger::Every(period), _) => format!("every {}", time(period)),
    };
    let force = if rule.force { "force " } else { "" };
    let cond = prefixed(" in ", rule.cond.as_ref().map(|it| cond(code, it)));
    let guard = prefixed(" if ", rule.guard.map(|it| code.guard(it)));
    let tail = match &rule.response {
        Response::Fire(fired) => action(code, fired, rule.trigger.binds()),
        Response::Ignore | Response::Defer(_) => String::new(),
    };
    format!("{force}{head}{cond}{guard}{tail};")
}

fn action(code: Code, action: &Action, binds: bool) -> String {
    let statements = action.block.as_ref().map(|block| code.statements(block, binds.then(|| code.payload())));
    let block = statements.map(|statements| format!(" do {{ {statements} }}")).unwrap_or_default();
    prefixed(" => ", action.target.as_ref().map(|it| target(code, it))) + &block + &code.raises(&action.raises)
}

fn pattern(code: Code, pattern: &Pattern) -> String {
    let either = |spellings: &[Spelling]| join(spellings.iter().map(|spelling| spelling.text.to_owned()), " | ");
    let alternative = |alternative: &Alternative| match alternative {
        Alternative::Plain(input) => format!("{input:?}"),
        Alternative::Carrying(carrier, spellings) => format!("{carrier:?}({})", either(spellings)),
    };
    match pattern {
        Pattern::Any => "_".to_owned(),
        Pattern::OneOf(alternatives) => join(alternatives.iter().map(alternative), " | "),
        Pattern::Bind(spellings) => match spellings.len() {
            0 => format!("Hit({})", code.payload()),
            1 => format!("Hit({} @ {})", code.payload(), either(spellings)),
            _ => format!("Hit({} @ ({}))", code.payload(), either(spellings)),
        },
    }
}

/// Writes only the parentheses that precedence calls for.
pub fn cond(code: Code, written: &Cond) -> String {
    let operand = |inner: &Cond| match (written, inner) {
        (Cond::Not(_), Cond::And(..) | Cond::Or(..)) | (Cond::And(..), Cond::Or(..)) => {
            parenthesised(cond(code, inner))
        }
        _ => cond(code, inner),
    };
    match written {
        Cond::In(state) => code.path(*state),
        Cond::Not(inner) => format!("!{}", operand(inner)),
        Cond::And(left, right) => format!("{} & {}", operand(left), operand(right)),
        Cond::Or(left, right) => format!("{} | {}", operand(left), operand(right)),
    }
}

fn target(code: Code, target: &Target) -> String {
    let places = join(target.places().iter().map(|it| place(code, it)), " & ");
    match target {
        Target::Go { reenter: true, .. } => format!("reenter {places}"),
        Target::Go { reenter: false, .. } => places,
        Target::Push(_) => format!("push {places}"),
        Target::Pop => "pop".to_owned(),
    }
}

fn place(code: Code, place: &Place) -> String {
    match place.entry {
        Entry::Plain => {
            let value = |(field, expr): &_| format!("{}: {}", code.chart.field_name(*field), code.expr(expr));
            code.path(place.state) + &parenthesised(join(code.values(place.values.iter().map(value).collect()), ", "))
        }
        Entry::History { deep, otherwise } => {
            let depth = if deep { "deep " } else { "" };
            // The language does not say whether `else` looks from the source or from the state before it.
            let otherwise = otherwise.map(|state| code.spell(&code.route(state, &[place.state])));
            format!("{depth}history {}{}", code.path(place.state), prefixed(" else ", otherwise))
        }
    }
}

pub fn prefixed(prefix: &str, text: Option<String>) -> String {
    text.map(|text| format!("{prefix}{text}")).unwrap_or_default()
}

pub fn parenthesised(text: String) -> String {
    if text.is_empty() { text } else { format!("({text})") }
}
