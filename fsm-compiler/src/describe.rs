//! A chart as one line of JSON. The manual's page on recordings describes the format.
//!
//! It is written without a library, as a feature that `cargo fsm` turns on must add nothing to a game's `Cargo.lock`.

use proc_macro2::Span;

use crate::diagnostics::{Position, file_of};
use crate::lower::{Credit, Moment, Program, Round, Test};
use crate::model::pattern::Pattern;
use crate::model::{
    Below, BranchId, Depth, FieldId, Id, InitialArm, Kind, Model, Pick, ROOT, Response, RuleId, RuleText, StateId,
    Target, Verb,
};

/// It goes up when a key is removed or changes its meaning.
const FORMAT: u32 = 1;

type Json = String;
type Members = Vec<(&'static str, Json)>;

/// `file_name` turns the name by which a span knows its file into the one that is written.
pub fn describe(program: &Program, file_name: &dyn Fn(String) -> String) -> String {
    let (model, writer) = (&program.model, Writer { program, model: &program.model, file_name });
    object(vec![
        ("format", FORMAT.to_string()),
        ("clock", text(if model.counts_ticks { "ticks" } else { "duration" })),
        ("machine", writer.state(ROOT)),
        ("states", list(model.ids().map(|state| writer.state(state)))),
        ("rules", list(model.rules.ids().map(|rule| writer.rule(rule)))),
    ])
}

struct Writer<'w> {
    program: &'w Program,
    model: &'w Model,
    file_name: &'w dyn Fn(String) -> String,
}

impl Writer<'_> {
    fn location(&self, span: Span) -> Members {
        let (line, column) = Position::before(span).map_or((0, 0), |it| (it.line, it.column));
        let file = (self.file_name)(file_of(span).unwrap_or_default());
        vec![("file", text(&file)), ("line", line.to_string()), ("column", column.to_string())]
    }

    fn state(&self, id: StateId) -> Json {
        let (model, this) = (self.model, &self.model[id]);
        let kind = match this.kind {
            Kind::Machine => "machine",
            Kind::State => "state",
            Kind::Region => "region",
            Kind::Overlay => "overlay",
            Kind::Final => "final",
        };
        let field = |it: FieldId| object(vec![("name", text(&model[it].name)), ("type", text(&model[it].type_text))]);
        let initial = match &this.initial {
            Some(initial) => states(initial.arms.iter().flat_map(|arm| &arm.targets).copied()),
            None => states(model.base_children(id).take(usize::from(!this.is_parallel))),
        };
        let picking = this.initial.as_ref().filter(|initial| initial.scrutinee.is_some());
        let arms = picking.iter().flat_map(|initial| &initial.arms).zip(&model.source.states[id].arms);
        let raised = |moment| list(self.program.raised_at(id, moment).map(|raise| text(&raise.text)));
        let used = model.uses.iter().find(|used| used.user == id);
        let value = |(name, value): &(String, String)| object(vec![("name", text(name)), ("value", text(value))]);
        let mut members = vec![
            ("name", text(&this.name)),
            ("own_name", text(&this.own_name)),
            ("path", text(&this.path)),
            ("kind", text(kind)),
            ("parent", this.parent.map_or_else(null, index)),
            ("part", text_or_null(used.map(|used| &used.name))),
            ("part_values", list(used.iter().flat_map(|used| &used.values).map(value))),
        ];
        members.append(&mut self.location(model.place_of(id).start));
        members.extend([
            ("fields", list(this.fields.map(field))),
            ("initial", initial),
            ("initial_pick", text_or_null(picking.map(|initial| &initial.text))),
            ("initial_branches", list(arms.map(|(arm, written)| self.initial_arm(arm, written.head.start)))),
            ("lock", text_or_null(this.lock.as_ref().map(|time| &time.text))),
            ("cooldown", text_or_null(this.cooldown.as_ref().map(|time| &time.text))),
            ("raised_on_enter", raised(Moment::Enter)),
            ("raised_on_exit", raised(Moment::Exit)),
        ]);
        object(members)
    }

    fn initial_arm(&self, arm: &InitialArm, place: Span) -> Json {
        let targets = arm.targets.iter().map(|&state| target(&Target { state, history: None, otherwise: None }));
        let mut entered = Vec::new();
        for &state in &arm.targets {
            entered.push(state);
            self.model.visit_entered(state, &Below::Usual, &mut |inner, _| entered.push(inner));
        }
        let doing = Doing { effect: "go", targets: targets.collect(), enters: entered, ..Doing::default() };
        self.branch(&arm.text, place, doing)
    }

    fn rule(&self, id: RuleId) -> Json {
        let (program, model, this) = (self.program, self.model, &self.model[id]);
        let round = match program[id].round {
            Round::Input => "input",
            Round::Update => "update",
            Round::Always => "always",
            Round::Timer => "timer",
        };
        let order = program.order(program[id].round);
        let earlier = order.rules_in(this.source).take_while(|other| *other != id);
        let names = |pattern: &Pattern| -> Option<Vec<Json>> {
            pattern.cases.iter().map(|case| Some(text(&model[case.variant?].name))).collect()
        };
        let pick = this.pick.map(|pick| match pick {
            Pick::Match(_) => format!("match {}", this.picking_text()),
            Pick::Random(_) => format!("random({})", this.picking_text()),
            Pick::Best => "best".to_owned(),
        });
        let mut doing = Doing::default();
        this.branches.for_each(|branch| self.add_doing(branch, &mut doing));
        doing.effect = match this.response {
            Response::Ignore => "ignore",
            Response::Defer(_) => "defer",
            Response::Fire if pick.is_some() => "pick",
            Response::Fire => doing.effect,
        };
        let branches = this.branches.filter(|_| pick.is_some()).map(|branch| {
            let mut doing = Doing::default();
            self.add_doing(branch, &mut doing);
            doing.add_tests(model, this.source, &program[branch].tests);
            self.branch(&model[branch].text, model.source.branches[branch].head.start, doing)
        });
        let mut members = vec![("source", index(this.source))];
        members.append(&mut self.location(model.source.rules[id].head.start));
        members.extend([
            ("text", text(&this.text.whole())),
            ("trigger", text(&this.text.trigger)),
            ("inputs", this.pattern().and_then(names).map_or_else(null, list)),
            ("round", text(round)),
            ("order", (earlier.count() + 1).to_string()),
            ("pass", order.rank(id).pass.to_string()),
            ("place", order.rank(id).place.to_string()),
        ]);
        doing.add_tests(model, this.source, &program[id].tests);
        members.append(&mut doing.into_members(&this.text));
        members.extend([("pick", text_or_null(pick.as_ref())), ("branches", list(branches))]);
        object(members)
    }

    fn add_doing(&self, branch: BranchId, doing: &mut Doing) {
        let this = &self.model[branch];
        doing.effect = match this.transition.as_ref().map(|transition| transition.verb) {
            None => "stay",
            Some(Verb::Go) => "go",
            Some(Verb::Reenter) => "reenter",
            Some(Verb::Push) => "push",
            Some(Verb::Pop) => "pop",
        };
        doing.targets.extend(this.transition.iter().flat_map(|transition| &transition.targets).map(target));
        doing.raises.extend(this.raises.iter().map(|raise| text(&raise.text)));
        doing.enters.extend(self.program.brings_about(branch, Credit::Nothing));
    }

    fn branch(&self, written: &RuleText, place: Span, doing: Doing) -> Json {
        let whole = format!("{} => {}", written.when(), written.target.as_deref().unwrap_or("stay"));
        let own = vec![("text", text(&whole)), ("label", text(&written.trigger))];
        object([self.location(place), own, doing.into_members(written)].concat())
    }
}

/// What a branch does, or all those of a rule, and the states whose locks and cooldowns can stop it.
#[derive(Default)]
struct Doing {
    effect: &'static str,
    targets: Vec<Json>,
    enters: Vec<StateId>,
    raises: Vec<Json>,
    locks: Vec<StateId>,
    cooldowns: Vec<StateId>,
}

impl Doing {
    fn add_tests(&mut self, model: &Model, source: StateId, tests: &[Test]) {
        for test in tests {
            match test {
                Test::Unlocked(locks) => self.locks.extend(locks.holders(model, source)),
                Test::Cooled(states) => self.cooldowns.extend(states),
                _ => {}
            }
        }
    }

    fn into_members(mut self, written: &RuleText) -> Members {
        self.enters.sort_unstable();
        self.enters.dedup();
        vec![
            ("condition", text_or_null(written.cond.as_ref())),
            ("guard", text_or_null(written.guard.as_ref())),
            ("locks", states(self.locks)),
            ("cooldowns", states(self.cooldowns)),
            ("effect", text(self.effect)),
            ("targets", list(self.targets)),
            ("enters", states(self.enters)),
            ("raises", list(self.raises)),
        ]
    }
}

fn target(target: &Target) -> Json {
    let history = target.history.map(|depth| if depth == Depth::Deep { "deep" } else { "shallow" });
    object(vec![
        ("state", index(target.state)),
        ("history", history.map_or_else(null, text)),
        ("otherwise", target.otherwise.map_or_else(null, index)),
    ])
}

/// A state's place in `StateId::ALL`. The machine has none.
fn index(state: StateId) -> Json {
    state.index().checked_sub(1).map_or_else(null, |index| index.to_string())
}

fn states(states: impl IntoIterator<Item = StateId>) -> Json {
    list(states.into_iter().filter(|state| *state != ROOT).map(index))
}

fn null() -> Json {
    "null".to_owned()
}

fn text(text: &str) -> Json {
    let escaped = |c: char| match c {
        '"' | '\\' | '\0'..' ' => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", String::from_iter(text.chars().map(escaped)))
}

fn text_or_null(words: Option<&String>) -> Json {
    words.map_or_else(null, |words| text(words))
}

fn list(items: impl IntoIterator<Item = Json>) -> Json {
    format!("[{}]", Vec::from_iter(items).join(","))
}

fn object(members: Members) -> Json {
    format!("{{{}}}", Vec::from_iter(members.iter().map(|(key, value)| format!("\"{key}\":{value}"))).join(","))
}
