//! Writes rules and `initial`s.

use super::code::Code;
use super::join;
use super::machine::{braced, parenthesised, prefixed};
use crate::chart::{
    Action, Alternative, Binder, Chart, Cond, Entry, Id, Initial, Match, Pattern, Place, RESIDUES, Response, Rule,
    Spelling, Target, Trigger, Weighing, Weight, Weighted,
};

/// A plain rule is one line. One that picks has a line for each branch below its head.
pub fn rule(chart: &Chart, source: Id, rule: &Rule) -> Vec<String> {
    rule_in(Code::in_chart(chart, source), rule)
}

pub fn rule_in(code: Code, rule: &Rule) -> Vec<String> {
    let time = |time| code.time(time);
    let head = match (&rule.trigger, &rule.response) {
        (Trigger::Input(inputs), Response::Ignore) => format!("ignore {}", pattern(code, inputs)),
        (Trigger::Input(inputs), Response::Defer(lifetime)) => {
            format!("defer {}{}", pattern(code, inputs), prefixed(" for ", lifetime.as_ref().map(time)))
        }
        (Trigger::Input(inputs), _) => format!("on {}", pattern(code, inputs)),
        (Trigger::Update, _) => "on update".to_owned(),
        (Trigger::Done, _) => "on done".to_owned(),
        (Trigger::Always, _) => "always".to_owned(),
        (Trigger::After(delay), _) => format!("after {}", time(delay)),
        (Trigger::Every(period), _) => format!("every {}", time(period)),
    };
    let force = if rule.force { "force " } else { "" };
    let cond = prefixed(" in ", rule.cond.as_ref().map(|it| cond(code, it)));
    let head = format!("{force}{head}{cond}{}", code.guard(rule.guard.as_ref(), Binder::Guard));
    match &rule.response {
        Response::Fire(action) => {
            let target = prefixed(" => ", action.target.as_ref().map(|it| target(code, it)));
            vec![format!("{head}{target}{};", effects(code, action))]
        }
        Response::Match(choice) => matching(code, &format!("{head} =>"), choice, |action| branch(code, action)),
        Response::Weigh(weighing) => weigh(code, &head, weighing),
        Response::Ignore | Response::Defer(_) => vec![head + ";"],
    }
}

pub fn initial(code: Code, initial: &Initial) -> Vec<String> {
    match initial {
        Initial::Fixed(named) => vec![format!("initial {};", places(code, named))],
        Initial::Match(choice) => matching(code, "initial", choice, |named| places(code, named)),
    }
}

fn matching<T>(code: Code, head: &str, choice: &Match<T>, then: impl Fn(&T) -> String) -> Vec<String> {
    let arms = choice.arms.iter().map(|arm| {
        let name = code.binding(Binder::Arm);
        let pattern = match (arm.range, arm.binds) {
            (None, false) => "_".to_owned(),
            (None, true) => name,
            (Some((least, greatest)), true) => format!("{name} @ {least}..={greatest}"),
            (Some((least, greatest)), false) => join((least..=greatest).map(|it| it.to_string()), " | "),
        };
        format!("{pattern}{} => {},", code.guard(arm.guard.as_ref(), Binder::BranchGuard), then(&arm.then))
    });
    closed(code, &format!("{head} match {} % {RESIDUES}u32", code.expr(&choice.scrutinee)), arms.collect())
}

fn weigh(code: Code, head: &str, weighing: &Weighing) -> Vec<String> {
    let option = |option: &Weighted| {
        let weight = match &option.weight {
            Weight::Literal(weight) => weight.to_string(),
            Weight::Computed(number) => format!("protocol::weight({})", code.number(number)),
        };
        let cond = prefixed(" in ", option.cond.as_ref().map(|it| cond(code, it)));
        let guard = code.guard(option.guard.as_ref(), Binder::BranchGuard);
        format!("{weight}{cond}{guard} => {},", branch(code, &option.action))
    };
    let roll = weighing.roll.as_ref().map(|roll| format!("random(protocol::roll({}))", code.expr(roll)));
    let head = format!("{head} => {}", roll.as_deref().unwrap_or("best"));
    closed(code, &head, weighing.options.iter().map(option).collect())
}

/// An item that ends in a list of branches.
fn closed(code: Code, head: &str, branches: Vec<String>) -> Vec<String> {
    let mut lines = braced(head, code.branches(branches));
    lines.last_mut().expect("there is a closing brace").push(';');
    lines
}

fn branch(code: Code, action: &Action) -> String {
    action.target.as_ref().map_or("stay".to_owned(), |it| target(code, it)) + &effects(code, action)
}

/// The `do` and the `raise`s.
fn effects(code: Code, action: &Action) -> String {
    let block = action.block.as_ref().map(|block| format!(" do {{ {} }}", code.statements(block, None)));
    block.unwrap_or_default() + &code.raises(&action.raises)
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
            0 => format!("Hit({})", code.binding(Binder::Input)),
            1 => format!("Hit({} @ {})", code.binding(Binder::Input), either(spellings)),
            _ => format!("Hit({} @ ({}))", code.binding(Binder::Input), either(spellings)),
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

pub fn target(code: Code, target: &Target) -> String {
    let places = places(code, target.places());
    match target {
        Target::Go { reenter: true, .. } => format!("reenter {places}"),
        Target::Go { reenter: false, .. } => places,
        Target::Push(_) => format!("push {places}"),
        Target::Pop => "pop".to_owned(),
    }
}

fn places(code: Code, places: &[Place]) -> String {
    join(places.iter().map(|it| place(code, it)), " & ")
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
