//! What happens along a path, and how a message tells it.

use super::alphabet::{Alphabet, LetterId};
use crate::diagnostics::list;
use crate::lower::{Program, Round};
use crate::model::{BranchId, Change, Model, ROOT, RuleId, StateId, Statement};

/// Past these, the middle of a path or of one call is left out, and so are the last states of an entry.
const MAX_CALLS: usize = 60;
const MAX_CLAUSES: usize = 24;
const MAX_STATES: usize = 20;

/// What begins a call.
#[derive(Clone, Copy, PartialEq)]
pub enum Event {
    Start,
    Input(LetterId),
    Update,
    Timer(RuleId),
    /// The end of a slice, at which the kept inputs are offered, or a cooldown is over.
    Wait,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Deed {
    Begins(Event),
    /// A raised input is taken, or a kept one offered.
    Raises(LetterId),
    Offers(LetterId),
    Fires(BranchId),
    /// By the last branch that has fired, or at the start.
    Enters(StateId),
    /// The arm that a state's `initial match` has taken in that entry. Only the search by points tells it.
    Picks(StateId, usize),
    /// These two have a `defer` item.
    Keeps(RuleId),
    Expires(RuleId),
    Overruns,
}

/// For each claim that is a `never from`, its two states.
pub fn watched(claims: &[&Statement]) -> Vec<Option<(StateId, StateId)>> {
    claims
        .iter()
        .map(|claim| if let Statement::NeverFrom(from, to) = claim { Some((*from, *to)) } else { None })
        .collect()
}

/// One line with all the calls, and then a line for what happens in each.
pub fn tell(program: &Program, alphabet: &Alphabet, deeds: &[Deed]) -> String {
    let teller = Teller { program, model: &program.model, alphabet };
    let calls = Vec::from_iter(deeds.chunk_by(|_, next| !matches!(next, Deed::Begins(_))));
    let lines = abridged(calls.iter().map(|call| teller.line(call)).collect(), MAX_CALLS, "calls");
    lines.iter().fold(in_short(program, alphabet, deeds), |text, line| format!("{text}\n- {line}"))
}

/// The first line alone.
pub fn in_short(program: &Program, alphabet: &Alphabet, deeds: &[Deed]) -> String {
    let teller = Teller { program, model: &program.model, alphabet };
    Vec::from_iter(deeds.chunk_by(|_, next| !matches!(next, Deed::Begins(_))).map(|call| teller.step(call))).join(" → ")
}

fn abridged(mut all: Vec<String>, most: usize, plural: &str) -> Vec<String> {
    if all.len() > most {
        let middle = most / 2..all.len() - most / 2 + 1;
        all.splice(middle.clone(), [format!("… {} more {plural} …", middle.len())]);
    }
    all
}

struct Teller<'t> {
    program: &'t Program,
    model: &'t Model,
    alphabet: &'t Alphabet,
}

impl Teller<'_> {
    fn word(&self, call: &[Deed]) -> &str {
        match call[0] {
            Deed::Begins(Event::Input(letter)) => &self.alphabet.letters[letter].text,
            Deed::Begins(Event::Timer(timer)) => &self.model[timer].text.trigger,
            Deed::Begins(Event::Update) => "update",
            Deed::Begins(Event::Wait) => "wait",
            _ => "start",
        }
    }

    /// With the branch that code picks for the event itself.
    fn step(&self, call: &[Deed]) -> String {
        let own = call[1..].iter().take_while(|deed| !matches!(deed, Deed::Raises(_) | Deed::Offers(_)));
        let fired =
            own.filter_map(|deed| if let Deed::Fires(branch) = deed { Some(&self.model[*branch]) } else { None });
        match fired
            .into_iter()
            .find(|it| self.model[it.rule].pick.is_some() && self.program[it.rule].round != Round::Always)
        {
            Some(branch) => {
                format!("{} (picks `{}`)", self.word(call), branch.text.target.as_deref().unwrap_or("stay"))
            }
            None => self.word(call).to_owned(),
        }
    }

    fn line(&self, call: &[Deed]) -> String {
        let clauses = call.chunk_by(|_, next| matches!(next, Deed::Enters(_))).filter_map(|deeds| self.clause(deeds));
        let clauses = abridged(clauses.collect(), MAX_CLAUSES, "steps");
        format!(
            "{}: {}",
            self.word(call),
            if clauses.is_empty() { "nothing fires".to_owned() } else { clauses.join("; ") }
        )
    }

    /// For one deed, and the states that it enters.
    fn clause(&self, deeds: &[Deed]) -> Option<String> {
        let (model, letter) = (self.model, |letter: LetterId| &self.alphabet.letters[letter].text);
        Some(match deeds[0] {
            Deed::Begins(Event::Start) => format!("the machine enters {}", self.entered(deeds)?),
            Deed::Begins(_) | Deed::Enters(_) | Deed::Picks(..) => return None,
            Deed::Raises(raised) => format!("the raised `{}` comes", letter(raised)),
            Deed::Offers(kept) => format!("the kept `{}` is offered", letter(kept)),
            Deed::Fires(branch) => self.firing(branch, self.entered(deeds)),
            Deed::Keeps(item) => format!("{} keeps it", self.name(model[item].source)),
            Deed::Expires(item) => {
                format!("the input of `{}` in {} expires", model[item].text.trigger, self.name(model[item].source))
            }
            Deed::Overruns => "the call overruns".to_owned(),
        })
    }

    fn firing(&self, branch: BranchId, entered: Option<String>) -> String {
        let (model, id) = (self.model, self.model[branch].rule);
        let (source, rule) = (self.name(model[id].source), &model[id]);
        let what = match (model[branch].change(), entered) {
            (Some(Change::Push(_)), Some(entered)) => format!("{source} pushes {entered}"),
            (Some(Change::Pop(overlay)), _) => format!("{} pops", self.name(*overlay)),
            (_, Some(entered)) => format!("{source} goes to {entered}"),
            (_, None) => format!("{source} stays"),
        };
        let is_plain = rule.cond.is_none() && rule.guard.is_none() && self.program[id].round != Round::Always;
        if is_plain { what } else { format!("{what} by `{}`", rule.text.when()) }
    }

    /// The innermost ones.
    fn entered(&self, deeds: &[Deed]) -> Option<String> {
        let all = Vec::from_iter(
            deeds.iter().filter_map(|deed| if let Deed::Enters(state) = deed { Some(*state) } else { None }),
        );
        let holds_next = |nth: usize| all.get(nth + 1).is_some_and(|next| self.model.contains(all[nth], *next));
        let innermost =
            Vec::from_iter((0..all.len()).filter(|nth| !holds_next(*nth)).map(|nth| &self.model[all[nth]].path));
        let more = innermost.len().checked_sub(MAX_STATES + 1).map(|more| format!(", with {} more", more + 1));
        (!all.is_empty()).then(|| list(innermost.into_iter().take(MAX_STATES)) + &more.unwrap_or_default())
    }

    fn name(&self, state: StateId) -> String {
        if state == ROOT { "the machine".to_owned() } else { format!("`{}`", self.model[state].path) }
    }
}
