//! Why a rule has not fired, or a state has not been entered.

use serde::Serialize;

use super::ledger::{Ledger, Missed, Times};
use super::words::{Tone, code};
use super::{At, Life};
use crate::description::{Clauses, Effect, Kind, Round, Scope, Subject};
use crate::messages::count;
use crate::recording::{Event, Reading, StepId};

#[derive(Serialize)]
pub struct Answer {
    /// About the state that was asked for, if one was.
    findings: Vec<Finding>,
    /// The rule that was asked for, or those that lead to the state.
    rules: Vec<Account>,
}

#[derive(Serialize)]
struct Account {
    rule: usize,
    findings: Vec<Finding>,
}

#[derive(Serialize)]
struct Finding {
    tone: Tone,
    text: String,
    /// The words before the moment.
    lead: &'static str,
    at: Option<At>,
    /// If it went on from there.
    until: Option<u64>,
}

impl Finding {
    fn plain(text: String) -> Self {
        Self { tone: Tone::Plain, text, lead: "", at: None, until: None }
    }
}

struct Teller<'t> {
    life: Life<'t>,
    at: At,
    ledger: Ledger,
    /// The state that was asked for, if one was.
    goal: Option<usize>,
}

pub(super) fn of_rule(life: Life, at: At, rule: usize) -> Answer {
    let teller = Teller { life, at, ledger: Ledger::new(life, at, &[rule]), goal: None };
    Answer { findings: Vec::new(), rules: vec![teller.account(rule)] }
}

pub(super) fn of_state(life: Life, at: At, state: usize) -> Answer {
    let (chart, is_paused) = (life.chart, life.instance.steps[at.step].states.paused.contains(&state));
    // A `pop` leads only to what waits under it.
    let leads_here = |it: &Clauses| it.enters.contains(&state) && (is_paused || it.effect != Effect::Pop);
    let rules = Vec::from_iter((0..chart.rules.len()).filter(|rule| leads_here(&chart.rules[*rule].clauses)));
    let teller = Teller { life, at, ledger: Ledger::new(life, at, &rules), goal: Some(state) };
    let mut findings =
        Vec::from_iter(teller.standing(Some(state)).or_else(|| Some(Finding::plain("It is active.".to_owned()))));
    let entered = teller.ledger.states[state].entered;
    findings.extend(entered.map(|times| teller.often(Tone::Fired, "Entered", times, "")));
    let mut ways = entries(life, state);
    ways.extend((ways.is_empty() && rules.is_empty()).then(|| "No rule leads to it.".to_owned()));
    findings.extend(ways.into_iter().map(Finding::plain));
    // What was tried last is the likeliest answer.
    let mut rules = Vec::from_iter(rules.into_iter().map(|rule| teller.account(rule)));
    rules.sort_by_key(|account| std::cmp::Reverse(account.findings.iter().filter_map(|it| Some(it.at?.step)).max()));
    Answer { findings, rules }
}

/// The ways in which a state is entered with an ancestor.
fn entries(life: Life, state: usize) -> Vec<String> {
    let (chart, this) = (life.chart, &life.chart.states[state]);
    if this.kind == Kind::Region {
        return vec![format!("It is entered with {}.", life.name(this.parent))];
    }
    let (mut ways, is_inside) = (Vec::new(), |target: usize| chart.contains(Some(state), Some(target)));
    for outer in chart.lineage(this.parent) {
        let (name, holder) = (life.name(outer), chart.holder(outer));
        let arms = holder.initial_branches.iter().enumerate();
        for (arm, _) in arms.filter(|(_, arm)| arm.clauses.targets.iter().any(|it| is_inside(it.state))) {
            ways.push(format!("It is where {name} starts by {}.", code(&chart.text(Subject::Arm(outer, arm)))));
        }
        if holder.initial_pick.is_none() && holder.initial.iter().copied().any(is_inside) {
            ways.push(format!("It is where {name} starts."));
        }
    }
    ways
}

impl Teller<'_> {
    fn once(&self, tone: Tone, text: String, step: StepId) -> Finding {
        Finding { tone, text, lead: "At", at: Some(self.life.at(step)), until: None }
    }

    /// The moment is that of the last run.
    fn often(&self, tone: Tone, verb: &str, Times { count: all, step, run, until }: Times, rest: &str) -> Finding {
        let times =
            |it: u64| if it == 1 { "once".to_owned() } else { count(it.try_into().unwrap_or(usize::MAX), "time") };
        // A run has one count, which cannot be split at a moment.
        let later = if until > self.at.time { " (some after this moment)" } else { "" };
        let times = match all - run {
            earlier if earlier > 0 && run > 1 => {
                format!("{} in a row{later}, and {} before", times(run), times(earlier))
            }
            _ => format!("{}{later}", times(all)),
        };
        let until = Some(until).filter(|until| *until > self.life.at(step).time);
        let lead = match until {
            Some(_) => "From",
            None if all > 1 => "Last at",
            None => "At",
        };
        Finding { lead, until, ..self.once(tone, format!("{verb} {times}{rest}."), step) }
    }

    /// `None` if it is active.
    fn standing(&self, scope: Scope) -> Option<Finding> {
        let (state, name, now) = (scope?, self.life.name(scope), &self.life.instance.steps[self.at.step].states);
        match (&self.ledger.states[state], now.active.contains(&state)) {
            (_, true) => None,
            _ if now.paused.contains(&state) => Some(Finding::plain(format!("{name} is paused under an overlay."))),
            (past, _) if let Some(step) = past.exited => {
                Some(Finding { lead: "Left at", ..self.once(Tone::Plain, format!("{name} is not active."), step) })
            }
            (past, _) if past.was_active => Some(Finding::plain(format!("{name} is not active."))),
            _ => Some(Finding::plain(format!("{name} has not been entered."))),
        }
    }

    fn account(&self, rule: usize) -> Account {
        let (life, this, past) = (self.life, &self.life.chart.rules[rule], &self.ledger.rules[rule]);
        let of_branch = |nth: Option<usize>| nth.map(|nth| code(&this.branches[nth].text));
        let verb = match this.clauses.effect {
            Effect::Ignore => "Ignored an input",
            Effect::Defer => "Kept an input",
            _ => "Fired",
        };
        let mut findings = Vec::new();
        for (branch, times) in &past.fired {
            let rest = of_branch(*branch).map(|branch| format!(" by {branch}")).unwrap_or_default();
            findings.push(self.often(Tone::Fired, verb, *times, &rest));
        }
        findings.extend(
            past.forgot
                .map(|times| self.often(Tone::Refused, "Forgot an input", times, ", as no rule took it in time")),
        );
        let matters = |option: Option<usize>| {
            option.zip(self.goal).is_none_or(|(nth, goal)| this.branches[nth].clauses.enters.contains(&goal))
        };
        for ((option, why), times) in past.held.iter().filter(|((option, _), _)| matters(*option)) {
            let verb =
                of_branch(*option).map_or_else(|| "Held back".to_owned(), |option| format!("{option} was closed"));
            let obstacle = life.obstacle(Subject::Rule(rule, *option), *why, Some(times.step));
            findings.push(self.often(Tone::Held, &verb, *times, &format!(": {obstacle}")));
        }
        findings.extend(past.passed_over.map(|missed| self.passed_over(rule, missed)));
        findings.extend(past.out_of_turn.map(|Missed { step, input, .. }| {
            self.once(
                Tone::Input,
                format!("{} came while {} was not active.", life.input(input), life.name(this.source)),
                step,
            )
        }));
        findings
            .sort_by_key(|finding| std::cmp::Reverse(finding.at.map(|at| (finding.until.unwrap_or(at.time), at.step))));
        let was_tried = !past.fired.is_empty() || !past.held.is_empty() || past.passed_over.is_some();
        findings.extend(self.standing(this.source));
        if !was_tried && this.source.is_none_or(|state| self.ledger.states[state].was_active) {
            findings.push(Finding::plain(self.untried(rule)));
        }
        if past.fired.is_empty() {
            let none = if this.clauses.effect == Effect::Ignore || this.clauses.effect == Effect::Defer {
                "taken an input"
            } else {
                "fired"
            };
            findings.insert(0, Finding::plain(format!("It has not {none}.")));
        }
        Account { rule, findings }
    }

    fn passed_over(&self, rule: usize, Missed { step, input, outcome }: Missed) -> Finding {
        let fate = match outcome {
            Some(Event::Fired(other, branch)) if self.life.chart.hides(other, rule) => {
                format!("{} took it", self.life.rule(Subject::Rule(other, branch)))
            }
            Some(Event::Fired(other, branch)) => format!(
                "it does not match this pattern, or else it gave way to {} in an earlier region",
                self.life.rule(Subject::Rule(other, branch))
            ),
            Some(Event::NotTaken(_, why, other)) => self.life.fate(why, other),
            _ => "it does not match this pattern".to_owned(),
        };
        self.once(Tone::Refused, format!("{} came, but {fate}.", self.life.input(input)), step)
    }

    /// For a rule whose state has been active, and whose trigger has not come.
    fn untried(&self, rule: usize) -> String {
        let (this, name) = (&self.life.chart.rules[rule], self.life.name(self.life.chart.rules[rule].source));
        let clocks = self.life.instance.holdings(self.at.step).clocks;
        let clock = clocks.iter().find(|(state, text, ..)| *state == this.source && *text == this.trigger);
        match (this.round, clock.map(|(_, _, reading, _)| *reading)) {
            (Round::Input, _) => format!("Its input has not come while {name} was active."),
            (Round::Timer, Some(Reading::Left)) => "Its timer stands still.".to_owned(),
            (Round::Timer, Some(_)) if self.at.time == 0 => {
                format!("No game time has passed. Is {} called?", code("update"))
            }
            (Round::Timer, Some(_)) => "Its timer is not due yet.".to_owned(),
            (Round::Timer, None) => format!("{name} has always been left before this timer fell due."),
            (Round::Always, _) if this.trigger.ends_with("on done") => {
                format!("{name} has not been done, or another rule came first.")
            }
            (Round::Update, _) => {
                format!(
                    "In each update with {name} active, if there was one, another rule came first or its target was active already."
                )
            }
            (Round::Always, _) => "Another rule has always come first, or its target was active already.".to_owned(),
        }
    }
}
