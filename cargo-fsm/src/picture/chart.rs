//! A program's `CHART`, with all that a diagram shows.

use fsm_compiler::lower::{Moment, Program};
use fsm_compiler::model::{
    self, BranchId, Depth, Initial, Model, ROOT, Raise, Response, RuleId, RuleText, StateId, Verb,
};
use fsm_runtime::chart::{Branch, Chart, Effect, Kind, Pick, Rule, State, Target};

/// A chart is `'static`, so its pieces are leaked.
pub fn chart(program: &Program) -> Chart {
    let model = &program.model;
    let (states, rules) = (model.ids().map(|id| state(program, id)), model.rules.ids().map(|id| rule(model, id)));
    Chart::of(state(program, ROOT), leak(states), leak(rules))
}

fn leak<T>(items: impl IntoIterator<Item = T>) -> &'static [T] {
    Vec::from_iter(items).leak()
}

fn text(text: &str) -> &'static str {
    text.to_owned().leak()
}

fn raised<'r>(raises: impl IntoIterator<Item = &'r Raise>) -> &'static [&'static str] {
    leak(raises.into_iter().map(|raise| text(&raise.text)))
}

fn index(state: StateId) -> u16 {
    super::index(state).and_then(|index| index.try_into().ok()).unwrap_or(Rule::MACHINE)
}

fn state(program: &Program, id: StateId) -> State {
    let this = &program.model[id];
    let mut state = State::new(text(&this.name)).of_kind(match this.kind {
        model::Kind::State | model::Kind::Machine => Kind::State,
        model::Kind::Region => Kind::Region,
        model::Kind::Overlay => Kind::Overlay,
        model::Kind::Final => Kind::Final,
    });
    state = this.parent.iter().filter(|parent| **parent != ROOT).fold(state, |state, it| state.inside(index(*it)));
    state = this.initial.iter().fold(state, with_initial);
    state = this.lock.iter().fold(state, |state, time| state.locked_for(text(&time.text)));
    state = this.cooldown.iter().fold(state, |state, time| state.cooling_for(text(&time.text)));
    state.raising(raised(program.raised_at(id, Moment::Enter)), raised(program.raised_at(id, Moment::Exit)))
}

fn with_initial(state: State, initial: &Initial) -> State {
    if initial.scrutinee.is_some() {
        let arms = initial.arms.iter().map(|arm| {
            let targets = leak(arm.targets.iter().map(|target| Target::State(index(*target))));
            Doing { effect: Effect::Go, targets, ..Doing::NOTHING }.branch(&arm.text)
        });
        return state.starting_by(text(initial.scrutinee_text()), leak(arms));
    }
    match leak(initial.arms.iter().flat_map(|arm| &arm.targets).copied().map(index)) {
        [only] => state.starting_at(*only),
        several => state.starting_at_all(several),
    }
}

/// What a plain rule or a branch does.
struct Doing {
    effect: Effect,
    targets: &'static [Target],
    elses: &'static [(Target, u16)],
    raises: &'static [&'static str],
}

impl Doing {
    const NOTHING: Self = Self { effect: Effect::Stay, targets: &[], elses: &[], raises: &[] };

    fn of(model: &Model, branch: BranchId) -> Self {
        let (raises, transition) = (raised(&model[branch].raises), &model[branch].transition);
        let Some(model::Transition { verb, targets, .. }) = transition else { return Self { raises, ..Self::NOTHING } };
        let target = |target: &model::Target| match target.history {
            None => Target::State(index(target.state)),
            Some(Depth::Shallow) => Target::History(index(target.state)),
            Some(Depth::Deep) => Target::DeepHistory(index(target.state)),
        };
        let effect = match verb {
            Verb::Go => Effect::Go,
            Verb::Reenter => Effect::Reenter,
            Verb::Push => Effect::Push,
            Verb::Pop => Effect::Pop,
        };
        let elses = leak(targets.iter().filter_map(|it| Some((target(it), index(it.otherwise?)))));
        Self { effect, targets: leak(targets.iter().map(target)), elses, raises }
    }

    fn branch(self, written: &RuleText) -> Branch {
        let branch =
            Branch::new(text(&written.trigger), self.effect, self.targets).or_else(self.elses).raising(self.raises);
        let branch = written.cond.iter().fold(branch, |branch, cond| branch.when_in(text(cond)));
        written.guard.iter().fold(branch, |branch, guard| branch.when(text(guard)))
    }
}

fn rule(model: &Model, id: RuleId) -> Rule {
    let (this, line) = (&model[id], model.source.rules[id].head.line().try_into().unwrap_or(0));
    let (source, trigger) = (index(this.source), text(&this.text.trigger));
    let rule = if let Some(pick) = &this.pick {
        let pick = match pick {
            model::Pick::Match(_) => Pick::Match(text(this.picking_text())),
            model::Pick::Random(_) => Pick::Random(text(this.picking_text())),
            model::Pick::Best => Pick::Best,
        };
        let branches = this.branches.map(|branch| Doing::of(model, branch).branch(&model[branch].text));
        Rule::picking(line, source, trigger, pick, leak(branches))
    } else {
        let effect = if matches!(this.response, Response::Defer(_)) { Effect::Defer } else { Effect::Ignore };
        let doing = this.only_branch().map_or(Doing { effect, ..Doing::NOTHING }, |branch| Doing::of(model, branch));
        Rule::new(line, source, trigger, doing.effect, doing.targets).or_else(doing.elses).raising(doing.raises)
    };
    let rule = this.text.cond.iter().fold(rule, |rule, cond| rule.when_in(text(cond)));
    this.text.guard.iter().fold(rule, |rule, guard| rule.when(text(guard)))
}
