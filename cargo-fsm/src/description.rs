//! A chart as data: what `fsm_compiler::describe` writes, for source and for recordings alike.
//! The manual's page on recordings describes it. Older recordings must open, so a key that is added needs a default.

use std::fmt::{self, Display};

use anyhow::{Result, ensure};
use fsm_compiler::lower::{Program, Rank};
use serde::{Deserialize, Serialize};

use crate::source::Files;

/// A state by its index, or `None` for the machine.
pub type Scope = Option<usize>;

#[derive(Serialize, Deserialize)]
pub struct Description {
    format: u32,
    pub clock: Clock,
    pub machine: State,
    pub states: Vec<State>,
    pub rules: Vec<Rule>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Clock {
    Duration,
    Ticks,
}

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Location {
    pub file: String,
    pub line: usize,
    pub column: usize,
}

#[derive(Serialize, Deserialize)]
pub struct State {
    pub name: String,
    pub own_name: String,
    pub path: String,
    pub kind: Kind,
    pub parent: Scope,
    pub part: Option<String>,
    pub part_values: Vec<Value>,
    #[serde(flatten)]
    pub location: Location,
    pub fields: Vec<Field>,
    pub initial: Vec<usize>,
    pub initial_pick: Option<String>,
    pub initial_branches: Vec<Branch>,
    pub lock: Option<String>,
    pub cooldown: Option<String>,
    pub raised_on_enter: Vec<String>,
    pub raised_on_exit: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Machine,
    State,
    Region,
    Overlay,
    Final,
}

#[derive(Serialize, Deserialize)]
pub struct Field {
    pub name: String,
    pub r#type: String,
}

#[derive(Serialize, Deserialize)]
pub struct Value {
    pub name: String,
    pub value: String,
}

#[derive(Serialize, Deserialize)]
pub struct Rule {
    pub source: Scope,
    #[serde(flatten)]
    pub location: Location,
    pub text: String,
    pub trigger: String,
    /// The variants that its pattern names. `None` if it has none, or takes any.
    pub inputs: Option<Vec<String>>,
    pub round: Round,
    pub order: usize,
    pass: usize,
    place: usize,
    #[serde(flatten)]
    pub clauses: Clauses,
    pub pick: Option<String>,
    pub branches: Vec<Branch>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Round {
    Input,
    Update,
    Always,
    Timer,
}

#[derive(Serialize, Deserialize)]
pub struct Branch {
    #[serde(flatten)]
    pub location: Location,
    pub text: String,
    pub label: String,
    #[serde(flatten)]
    pub clauses: Clauses,
}

#[derive(Serialize, Deserialize)]
pub struct Clauses {
    pub condition: Option<String>,
    pub guard: Option<String>,
    pub locks: Vec<usize>,
    pub cooldowns: Vec<usize>,
    pub effect: Effect,
    pub targets: Vec<Target>,
    pub enters: Vec<usize>,
    pub raises: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    Stay,
    Go,
    Reenter,
    Push,
    Pop,
    Ignore,
    Defer,
    Pick,
}

#[derive(Serialize, Deserialize)]
pub struct Target {
    pub state: usize,
    pub history: Option<Depth>,
    pub otherwise: Option<usize>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Depth {
    Shallow,
    Deep,
}

/// Something that can fire.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Subject {
    /// A rule, or one of its branches.
    Rule(usize, Option<usize>),
    /// An arm of an `initial match`.
    Arm(Scope, usize),
}

impl Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

impl Description {
    pub fn of(program: &Program, files: &Files) -> Result<Self> {
        Self::read(&fsm_compiler::describe(program, &|known_as| files.real_name(&known_as).to_owned()))
    }

    /// A recording may be damaged, so this makes sure that each index can be used, and that the states form a tree.
    pub fn read(json: &str) -> Result<Self> {
        let this: Self = serde_json::from_str(json)?;
        ensure!(this.format == 1, "its chart is in format {}, and this tool reads only format 1", this.format);
        ensure!(this.holds_together(), "its chart does not hold together");
        Ok(this)
    }

    fn holds_together(&self) -> bool {
        let holders = || self.states.iter().chain([&self.machine]);
        let branches =
            holders().flat_map(|it| &it.initial_branches).chain(self.rules.iter().flat_map(|it| &it.branches));
        let clauses = branches.map(|it| &it.clauses).chain(self.rules.iter().map(|it| &it.clauses));
        let named = clauses.flat_map(|it| {
            let targets = it.targets.iter().flat_map(|target| [target.state].into_iter().chain(target.otherwise));
            it.locks.iter().chain(&it.cooldowns).chain(&it.enters).copied().chain(targets)
        });
        let mut named = named
            .chain(holders().flat_map(|it| &it.initial).copied())
            .chain(self.rules.iter().filter_map(|it| it.source));
        self.states.len() < usize::from(u16::MAX)
            && named.all(|state| state < self.states.len())
            && self.machine.parent.is_none()
            && self.states.iter().enumerate().all(|(index, state)| state.parent < Some(index))
            && self.rules.is_sorted_by_key(|rule| rule.source)
    }

    pub fn holder(&self, scope: Scope) -> &State {
        scope.map_or(&self.machine, |state| &self.states[state])
    }

    /// The scope, and each around it.
    pub fn lineage(&self, scope: Scope) -> impl Iterator<Item = Scope> {
        std::iter::successors(Some(scope), |scope| Some(self.states[(*scope)?].parent))
    }

    /// Whether `inner` is `outer`, or is in it.
    pub fn contains(&self, outer: Scope, inner: Scope) -> bool {
        self.lineage(inner).any(|scope| scope == outer)
    }

    /// Whether one rule for an input is tried before another.
    pub fn is_before(&self, first: usize, other: usize) -> bool {
        self.rules[first].place < self.rules[other].place
    }

    /// Whether one rule for an input ends the search before another is tried.
    pub fn hides(&self, first: usize, other: usize) -> bool {
        let (first, other) = (&self.rules[first], &self.rules[other]);
        let rank = |rule: &Rule| Rank { pass: rule.pass, place: rule.place };
        let are_in_line = || self.contains(first.source, other.source) || self.contains(other.source, first.source);
        rank(first).hides(rank(other), are_in_line)
    }

    /// Whether a rule can lead so far out of its own state that it would exit or pause that one too.
    pub fn reaches(&self, rule: usize, state: Scope) -> bool {
        let Rule { source, clauses, branches, .. } = &self.rules[rule];
        let pops = branches.iter().map(|it| &it.clauses).chain([clauses]).any(|it| it.effect == Effect::Pop);
        let popped = self.lineage(*source).find(|it| pops && self.holder(*it).kind == Kind::Overlay);
        let ends = clauses.targets.iter().map(|target| Some(target.state)).chain(popped);
        let mut spans = ends.filter_map(|end| self.lineage(*source).find(|around| self.contains(*around, end)));
        spans.any(|around| self.contains(around, state))
    }

    /// Each plain rule, branch and arm of an `initial match`. An `ignore` and a `defer` do not fire.
    pub fn subjects(&self) -> Vec<Subject> {
        let mut all = Vec::new();
        for scope in [None].into_iter().chain((0..self.states.len()).map(Some)) {
            all.extend((0..self.holder(scope).initial_branches.len()).map(|arm| Subject::Arm(scope, arm)));
        }
        for (index, rule) in self.rules.iter().enumerate() {
            match rule.clauses.effect {
                Effect::Ignore | Effect::Defer => {}
                Effect::Pick => all.extend((0..rule.branches.len()).map(|nth| Subject::Rule(index, Some(nth)))),
                _ => all.push(Subject::Rule(index, None)),
            }
        }
        all
    }

    pub fn has(&self, subject: Subject) -> bool {
        match subject {
            Subject::Rule(rule, branch) => self.rules.get(rule).is_some_and(|it| branch < Some(it.branches.len())),
            Subject::Arm(scope, arm) => {
                scope < Some(self.states.len()) && arm < self.holder(scope).initial_branches.len()
            }
        }
    }

    /// The state in which it is written.
    pub fn source(&self, subject: Subject) -> Scope {
        match subject {
            Subject::Rule(rule, _) => self.rules[rule].source,
            Subject::Arm(scope, _) => scope,
        }
    }

    /// Where it is written, and what it asks and does.
    pub fn written(&self, subject: Subject) -> (&Location, &Clauses) {
        let branch = match subject {
            Subject::Rule(rule, None) => return (&self.rules[rule].location, &self.rules[rule].clauses),
            Subject::Rule(rule, Some(branch)) => &self.rules[rule].branches[branch],
            Subject::Arm(scope, arm) => &self.holder(scope).initial_branches[arm],
        };
        (&branch.location, &branch.clauses)
    }

    /// As it is written. A branch has its rule around it.
    pub fn text(&self, subject: Subject) -> String {
        match subject {
            Subject::Rule(rule, None) => self.rules[rule].text.clone(),
            Subject::Rule(rule, Some(nth)) => {
                format!("{} {{ {} }}", self.rules[rule].text, self.rules[rule].branches[nth].text)
            }
            Subject::Arm(scope, arm) => {
                let State { initial_pick, initial_branches, .. } = self.holder(scope);
                format!("initial {} {{ {} }}", initial_pick.as_deref().unwrap_or_default(), initial_branches[arm].text)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_hides_those_that_are_tried_later_but_not_beside_it() {
        let text = "machine M {
            inputs { X }
            on X if top() do {}
            region Left { force on X if outer() do {} state A { on X if a() do {} force on X if inner() do {} } }
            region Right { state B { on X if b() do {} ignore X if last(); } }
        }";
        let program = fsm_compiler::compile(text.parse().unwrap(), &Default::default()).ok().unwrap().program.unwrap();
        let chart = Description::of(&program, &Files::default()).unwrap();
        let name = |rule: usize| chart.rules[rule].clauses.guard.as_deref().unwrap().trim_end_matches("()");
        let hidden = |first| Vec::from_iter((0..6).filter(|other| chart.hides(first, *other)).map(name)).join(" ");
        assert_eq!(
            Vec::from_iter((0..6).map(|rule| format!("{}: {}", name(rule), hidden(rule)))),
            ["top: ", "outer: top a inner b last", "a: top", "inner: top a b last", "b: top last", "last: top"]
        );
    }
}
