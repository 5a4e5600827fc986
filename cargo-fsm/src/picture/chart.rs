//! A description as the runtime's `CHART`, with all that a diagram shows.

use fsm_runtime::chart::{Branch, Chart, Effect, Kind, Pick, Rule, State, Target};

use crate::description::{self, Clauses, Depth, Description};

/// A chart is `'static`, so its pieces are leaked.
pub fn chart(description: &Description) -> Chart {
    let (states, rules) = (description.states.iter().map(state), description.rules.iter().map(rule));
    Chart::of(state(&description.machine), leak(states), leak(rules))
}

fn leak<T>(items: impl IntoIterator<Item = T>) -> &'static [T] {
    Vec::from_iter(items).leak()
}

fn text(text: &str) -> &'static str {
    text.to_owned().leak()
}

fn texts(all: &[String]) -> &'static [&'static str] {
    leak(all.iter().map(|each| text(each)))
}

/// A description has been checked to have no more states than fit.
fn index(state: usize) -> u16 {
    state as u16
}

fn state(this: &description::State) -> State {
    let mut state = State::new(text(&this.name)).of_kind(match this.kind {
        description::Kind::State | description::Kind::Machine => Kind::State,
        description::Kind::Region => Kind::Region,
        description::Kind::Overlay => Kind::Overlay,
        description::Kind::Final => Kind::Final,
    });
    state = this.parent.iter().fold(state, |state, parent| state.inside(index(*parent)));
    state = match (this.initial_pick.as_deref().map(pick), leak(this.initial.iter().copied().map(index))) {
        (Some(Pick::Match(code)), _) => state.starting_by(code, leak(this.initial_branches.iter().map(branch))),
        (_, []) => state,
        (_, [only]) => state.starting_at(*only),
        (_, several) => state.starting_at_all(several),
    };
    state = this.lock.iter().fold(state, |state, time| state.locked_for(text(time)));
    state = this.cooldown.iter().fold(state, |state, time| state.cooling_for(text(time)));
    state.raising(texts(&this.raised_on_enter), texts(&this.raised_on_exit))
}

fn pick(written: &str) -> Pick {
    let roll = written.strip_prefix("random(").and_then(|rest| rest.strip_suffix(')'));
    let code = written.strip_prefix("match ");
    code.map(text).map(Pick::Match).or(roll.map(text).map(Pick::Random)).unwrap_or(Pick::Best)
}

fn target(target: &description::Target) -> Target {
    match target.history {
        None => Target::State(index(target.state)),
        Some(Depth::Shallow) => Target::History(index(target.state)),
        Some(Depth::Deep) => Target::DeepHistory(index(target.state)),
    }
}

fn effect(clauses: &Clauses) -> Effect {
    match clauses.effect {
        description::Effect::Stay => Effect::Stay,
        description::Effect::Go => Effect::Go,
        description::Effect::Reenter => Effect::Reenter,
        description::Effect::Push => Effect::Push,
        description::Effect::Pop => Effect::Pop,
        description::Effect::Ignore => Effect::Ignore,
        description::Effect::Defer => Effect::Defer,
        description::Effect::Pick => Effect::Pick,
    }
}

fn targets(clauses: &Clauses) -> &'static [Target] {
    leak(clauses.targets.iter().map(target))
}

fn elses(clauses: &Clauses) -> &'static [(Target, u16)] {
    leak(clauses.targets.iter().filter_map(|it| Some((target(it), index(it.otherwise?)))))
}

fn branch(description::Branch { label, clauses, .. }: &description::Branch) -> Branch {
    let branch = Branch::new(text(label), effect(clauses), targets(clauses));
    let branch = branch.or_else(elses(clauses)).raising(texts(&clauses.raises));
    let branch = clauses.condition.iter().fold(branch, |branch, condition| branch.when_in(text(condition)));
    clauses.guard.iter().fold(branch, |branch, guard| branch.when(text(guard)))
}

fn rule(this: &description::Rule) -> Rule {
    let (line, clauses) = (this.location.line.try_into().unwrap_or(0), &this.clauses);
    let (source, trigger) = (this.source.map_or(Rule::MACHINE, index), text(&this.trigger));
    let rule = match &this.pick {
        Some(written) => Rule::picking(line, source, trigger, pick(written), leak(this.branches.iter().map(branch))),
        None => Rule::new(line, source, trigger, effect(clauses), targets(clauses))
            .or_else(elses(clauses))
            .raising(texts(&clauses.raises)),
    };
    let rule = clauses.condition.iter().fold(rule, |rule, condition| rule.when_in(text(condition)));
    clauses.guard.iter().fold(rule, |rule, guard| rule.when(text(guard)))
}
