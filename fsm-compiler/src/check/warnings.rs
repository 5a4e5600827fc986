//! The warnings.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::possible::Possible;
use crate::diagnostics::{Diagnostic, Diagnostics, Origin, Place, Severity};
use crate::lower::{Credit, Effect, Program, Round, Test};
use crate::model::{BranchId, Change, Level, Lint, Model, ROOT, RuleId, StateId, Table, VariantId};

/// What a warning is about.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    State(StateId),
    Rule(RuleId),
    Branch(BranchId),
    Input(VariantId),
    /// One of those in a state's `#[serde(…)]`.
    SerdeKey(StateId, usize),
}

struct Finding {
    lint: Lint,
    cause: String,
    fix: String,
}

/// The `hidden` rules have an error of their own, if some names bind.
pub fn check(program: &Program, hidden: &[RuleId], sink: &mut Diagnostics) {
    let proven = findings(program, Credit::Nothing);
    // With a rule hidden, what it alone leads to would be a follow-on message.
    let in_doubt = if hidden.is_empty() { program.bindings_in_doubt() } else { Vec::new() };
    let presumed = if in_doubt.is_empty() { BTreeMap::new() } else { findings(program, Credit::Bindings) };
    let doubtful = presumed.iter().filter(|(subject, _)| !proven.contains_key(subject));
    for (subject, finding) in proven.iter().chain(doubtful) {
        let Some(diagnostic) = diagnostic(&program.model, *subject, finding) else { continue };
        let only_if = if proven.contains_key(subject) { Vec::new() } else { in_doubt.clone() };
        sink.report(Diagnostic { only_if, ..diagnostic });
    }
}

/// `None` if it is allowed.
fn diagnostic(model: &Model, subject: Subject, Finding { lint, cause, fix }: &Finding) -> Option<Diagnostic> {
    let (lints, place) = match subject {
        Subject::State(state) => (model[state].lints, model.place_of(state)),
        Subject::Rule(rule) => (model[rule].lints, model.source.rules[rule].head),
        Subject::Branch(branch) => (model[model[branch].rule].lints, model.source.branches[branch].head),
        Subject::SerdeKey(state, nth) => {
            let key = &model.source.states[state].attributes.serde_keys[nth];
            (model[state].lints, key.place.within(model[state].mark.origin))
        }
        Subject::Input(input) => (model[input].lints, Place::from(&model.source.variants[input].ident)),
    };
    let name = lint.name();
    let (severity, note) = match lints.level(*lint) {
        Level::Allow => return None,
        Level::Warn => (Severity::Warning(name), format!("`#[fsm(allow({name}))]` on it allows this")),
        Level::Deny => (Severity::Error, format!("`#[fsm(deny({name}))]` makes this an error")),
    };
    Some(Diagnostic {
        severity,
        place,
        cause: cause.clone(),
        help: format!("{fix}\nnote: {note}"),
        only_if: Vec::new(),
    })
}

fn findings(program: &Program, credit: Credit) -> BTreeMap<Subject, Finding> {
    let (model, possible, mut findings) = (&program.model, Possible::new(program, credit), BTreeMap::new());
    let mut find =
        |subject, lint, cause, fix: &str| _ = findings.insert(subject, Finding { lint, cause, fix: fix.to_owned() });
    let left = left_states(model, &possible);
    for id in model.ids() {
        let (name, subject) = (&model[id].path, Subject::State(id));
        let should_be_left = model[id].children.is_empty() && !model.is_final(id) && !model.is_region(id);
        if !possible.states[id] && possible.states[model.parent(id)] {
            find(
                subject,
                Lint::Unreachable,
                format!("the state `{name}` is never entered"),
                "add a rule that leads to it",
            );
        } else if possible.states[id] && should_be_left && !left[id] {
            let fix = format!("add a rule that does, or declare `final {}`", name.rsplit(':').next().unwrap_or(name));
            find(subject, Lint::DeadEnd, format!("no rule ever leaves the state `{name}`"), &fix);
        }
    }
    for id in model.rules.ids() {
        if !possible.rules[id]
            && possible.states[model[id].source]
            && !matches!(program[id].effect, Effect::Ignore)
            && !is_overridden(program, id)
        {
            let cause = format!("`{}` can never fire: {}", model[id].text.when(), why_dead(program, id, credit));
            find(Subject::Rule(id), Lint::DeadRule, cause, "mend or remove the rule");
        }
    }
    for id in model.branches.ids().filter(|id| !possible.branches[*id] && possible.rules[model[*id].rule]) {
        let why = if model[id].is_heavy() == Some(false) {
            "its weight is not above zero"
        } else {
            "its `in` condition never holds when it is tried"
        };
        let cause = format!("the option `{}` is never open: {why}", model[id].text.whole());
        find(Subject::Branch(id), Lint::DeadRule, cause, "mend or remove the option");
    }
    let is_taken = taken_inputs(model);
    for id in model.variants.ids() {
        if !is_taken[id] {
            let cause = format!("no rule takes the input `{}`", model[id].name);
            find(Subject::Input(id), Lint::UnusedInput, cause, "add a rule for it, or remove it");
        }
    }
    for id in model.states.ids() {
        for (nth, key) in model.source.states[id].attributes.serde_keys.iter().enumerate() {
            if let Some((cause, fix)) = why_without_effect(model, id, &key.name) {
                find(Subject::SerdeKey(id, nth), Lint::NoEffect, cause, fix);
            }
        }
    }
    keep_those_of_every_use(model, &mut findings);
    findings
}

/// The cause and the fix, for a key of `#[serde(…)]` that does not do what it seems to.
fn why_without_effect(model: &Model, state: StateId, key: &str) -> Option<(String, &'static str)> {
    let (why, fix) = match key {
        "rename" => (
            "a save calls each state by its own name, and the machine by none",
            "remove it; to load the saves from before a state was renamed, write `#[fsm(was = \"Old\")]` on that state",
        ),
        _ if model[state].has_data() => return None,
        _ => (
            "it is about the machine's own fields, and there are none",
            "remove it, or put it on a state with fields; for a state that is renamed, write `#[fsm(was = \"Old\")]`",
        ),
    };
    Some((format!("`#[serde({key})]` has no effect on saves: {why}"), fix))
}

/// Whether a user of the part that has the rule has one of its own for the same occasion.
fn is_overridden(program: &Program, rule: RuleId) -> bool {
    let (model, this) = (&program.model, &program.model[rule]);
    let is_for_the_same_input = |other: RuleId| match (this.pattern(), model[other].pattern()) {
        (Some(own), Some(other)) => own.cases.iter().any(|case| case.variant.is_none_or(|it| other.mentions(it))),
        _ => true,
    };
    let mut near =
        model.lineage(this.source).skip(1).flat_map(|outer| model[outer].rules).chain(model.rules_within(this.source));
    this.mark.origin != Origin::CHART
        && near.any(|other| {
            !model.is_within(model[other].mark.origin, this.mark.origin)
                && program[other].round == program[rule].round
                && is_for_the_same_input(other)
        })
}

/// What is said of a part's state or rule must hold for every use of the part, and is then said once,
/// for the use with the strictest level.
fn keep_those_of_every_use(model: &Model, findings: &mut BTreeMap<Subject, Finding>) {
    let written = |subject: &Subject, finding: &Finding| {
        let mark = match *subject {
            Subject::State(state) | Subject::SerdeKey(state, _) => model[state].mark,
            Subject::Rule(rule) => model[rule].mark,
            Subject::Branch(branch) => model[branch].mark,
            Subject::Input(_) => return None,
        };
        Some((model.uses[mark.origin.nth_use()?].id, mark.nth, finding.lint.name()))
    };
    let (mut uses, mut found) = (HashMap::<u64, usize>::new(), HashMap::<_, Vec<_>>::new());
    model.uses.iter().for_each(|each| *uses.entry(each.id).or_default() += 1);
    for (subject, finding) in findings.iter() {
        let leniency = diagnostic(model, *subject, finding).map_or(2, |it| u8::from(it.severity != Severity::Error));
        written(subject, finding)
            .into_iter()
            .for_each(|item| found.entry(item).or_default().push((leniency, *subject)));
    }
    let strictest = found.iter().filter(|(item, each)| each.len() == uses[&item.0]).flat_map(|it| it.1.iter().min());
    let strictest = BTreeSet::from_iter(strictest.map(|(_, subject)| *subject));
    findings.retain(|subject, finding| written(subject, finding).is_none() || strictest.contains(subject));
}

/// For each input, whether some pattern names it or has a `_`.
fn taken_inputs(model: &Model) -> Table<VariantId, bool> {
    let mut is_taken = model.variants.filled(false);
    for rule in model.rules.values() {
        let Some(pattern) = rule.pattern() else { continue };
        for case in &pattern.cases {
            let Some(variant) = case.variant else { return model.variants.filled(true) };
            is_taken[variant] = true;
        }
    }
    is_taken
}

fn why_dead(program: &Program, id: RuleId, credit: Credit) -> &'static str {
    let (model, rule) = (&program.model, &program.model[id]);
    let waits_to_be_done = program[id].tests.iter().any(|test| matches!(test, Test::Done(_)));
    if rule.cond.as_ref().is_some_and(|cond| !model.may_be(true, cond, rule.source, &|_| true)) {
        "its `in` condition cannot hold while its state is active"
    } else if waits_to_be_done && model.done(rule.source).is_none() {
        "its state has no `final` child, so it is never done"
    } else if program.live_leaves(id, credit).next().is_none() {
        "another rule is always chosen first"
    } else if rule.is_weighed()
        && rule.branches.into_iter().all(|it| model[it].is_heavy() == Some(false) || model[it].cond.is_some())
    {
        "none of its options is ever open when it is tried"
    } else if waits_to_be_done {
        "its state never gets done"
    } else if rule.cond.is_some() {
        "its `in` condition never holds when it is tried"
    } else if program[id].round == Round::Timer {
        "its state is always left sooner"
    } else {
        "an `always` rule moves on first, or another rule is chosen wherever the machine gets"
    }
}

/// For each innermost state, whether some rule exits it for another or pauses it.
fn left_states(model: &Model, possible: &Possible) -> Table<StateId, bool> {
    let mut left = model.states.filled(false);
    // For each region, the innermost states of the others that none of its rules has left so far.
    let mut beside = model.states.filled(None);
    for branch in model.branches.ids().filter(|branch| possible.branches[*branch]) {
        let (Some(change), id) = (model[branch].change(), model[branch].rule) else { continue };
        let mut entered = model.surely_entered(change);
        entered.sort_unstable();
        let mut leave = |leaf: StateId| {
            left[leaf] = left[leaf]
                || entered.binary_search(&leaf).is_err()
                || matches!(change, Change::Push(_))
                || has_nowhere_else_to_go(model, leaf);
            left[leaf]
        };
        for leaf in possible.firing_leaves(id) {
            if model.leaves_behind(change, leaf) {
                leave(leaf);
            }
        }
        for region in model.lineage(model[id].source) {
            if model.is_region(region) && model.leaves_behind(change, region) {
                beside[region].get_or_insert_with(|| leaves_beside(model, region)).retain(|leaf| !leave(*leaf));
            }
        }
    }
    left
}

fn leaves_beside(model: &Model, region: StateId) -> Vec<StateId> {
    let mut leaves = Vec::new();
    for leaf in model.leaves(model.parent(region)) {
        if !model.contains(region, leaf) {
            leaves.push(leaf);
        }
    }
    leaves
}

/// Whether a state is the only one of its region or machine, so that a rule to itself is all it can have.
fn has_nowhere_else_to_go(model: &Model, leaf: StateId) -> bool {
    let region = model.lineage(leaf).find(|state| model.is_region(*state)).unwrap_or(ROOT);
    model.leaves(region).nth(1).is_none()
}
