//! The inputs, split by payload as far as the chart's patterns tell payloads apart.
//!
//! A letter stands for the inputs that match its case, and no case that has a narrower letter inside
//! it. So every input has a letter, though a letter may have no input.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::Budget;
use super::cone::Cone;
use crate::model::pattern::{Case, Gap, Judge, Proviso, Trust};
use crate::model::{CodeId, Model, Raise, RuleId, StateId, Table, VariantId};

/// Past this many letters for where patterns overlap, a further overlap counts as unknown.
const MAX_OVERLAPS: usize = 64;

pub type LetterId = usize;
/// An index into the distinct cases of the chart's patterns and raises.
pub type CaseId = usize;

/// Whether a letter's inputs match a case.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    No,
    /// Those that would have a narrower letter.
    Elsewhere,
    Maybe,
    Yes,
}

pub struct Letter {
    case: Case,
    pub text: String,
    /// All that are not `No`.
    fits: BTreeMap<CaseId, Fit>,
}

/// What a `raise` puts in the queue.
#[derive(PartialEq)]
pub struct Raised {
    pub letters: Vec<LetterId>,
    /// Whether the payload is written out. Otherwise code picks it, and it can go either way like a guard.
    pub is_fixed: bool,
}

pub struct Alphabet {
    pub letters: Vec<Letter>,
    cases: Vec<Case>,
    pub cases_of: Table<RuleId, Vec<CaseId>>,
    /// For each state, the letters that its rules have something to do with.
    pub heard_in: Table<StateId, Vec<LetterId>>,
    pub raised: Vec<Raised>,
    /// For each `raise`, its place in `raised`. One that a partial cone does not hear has none.
    pub raises: HashMap<CodeId, usize>,
    /// What all this takes for granted.
    pub provisos: Vec<Proviso>,
}

impl Letter {
    pub fn fit(&self, case: CaseId) -> Fit {
        self.fits.get(&case).copied().unwrap_or(Fit::No)
    }

    pub fn cases_with(&self, fit: Fit) -> impl Iterator<Item = CaseId> {
        self.fits.iter().filter(move |(_, other)| **other == fit).map(|(case, _)| *case)
    }
}

/// The distinct cases, each with what a path calls it.
#[derive(Default)]
struct Cases {
    all: Vec<(Case, String)>,
    ids: BTreeMap<Case, CaseId>,
}

impl Cases {
    fn add(&mut self, case: Case, text: &dyn Fn() -> String) -> CaseId {
        *self.ids.entry(case).or_insert_with_key(|case| {
            self.all.push((case.clone(), text()));
            self.all.len() - 1
        })
    }
}

impl Alphabet {
    pub fn new(model: &Model, cone: &Cone, trust: Trust, budget: &mut Budget) -> Option<Self> {
        let (mut judge, mut cases, mut cases_of) =
            (Judge::new(model, trust), Cases::default(), model.rules.filled(Vec::new()));
        for rule in model.rules.ids().filter(|rule| cone.rules[*rule]) {
            let Some(pattern) = model[rule].pattern() else { continue };
            for case in &pattern.cases {
                let variant = case.variant.filter(|_| pattern.cases.len() > 1);
                let text = || variant.map_or_else(|| pattern.text.clone(), |variant| model[variant].catch_all_text());
                cases_of[rule].push(cases.add(judge.without_bindings(case), &text));
            }
        }
        let known =
            |raise: &Raise| raise.known.clone().map(|it| cases.add(it, &|| model[raise.variant].catch_all_text()));
        let known: Vec<_> = model.all_raises().map(known).collect();

        let mut letters = Vec::new();
        for variant in model.variants.ids().map(Some).chain(model.has_open_inputs.then_some(None)) {
            letters.append(&mut letters_of(model, variant, &cases.all, &mut judge, budget)?);
        }
        let mut hearing = vec![Vec::new(); cases.all.len()];
        for (id, letter) in letters.iter().enumerate() {
            letter.fits.keys().for_each(|case| hearing[*case].push(id));
        }
        let heard_in = model.states.values().map(|state| {
            let heard = state.rules.flat_map(|rule| &cases_of[rule]).flat_map(|case| &hearing[*case]);
            Vec::from_iter(BTreeSet::from_iter(heard.copied()))
        });
        let heard_in: Table<StateId, Vec<LetterId>> = heard_in.collect();

        let (mut raised, mut raises) = (Vec::new(), HashMap::new());
        for (raise, known) in model.all_raises().zip(known) {
            budget.spend(letters.len() + raised.len())?;
            let fits = |id: &LetterId| {
                letters[*id].case.variant == Some(raise.variant)
                    && known.is_none_or(|it| letters[*id].fit(it) == Fit::Yes)
            };
            let this = Raised { letters: (0..letters.len()).filter(fits).collect(), is_fixed: known.is_some() };
            if !cone.is_partial() || heard_in.values().flatten().any(|heard| this.letters.contains(heard)) {
                let place = raised.iter().position(|other| *other == this).unwrap_or(raised.len());
                raised.extend((place == raised.len()).then_some(this));
                raises.insert(raise.code, place);
            }
        }
        let cases = cases.all.into_iter().map(|(case, _)| case).collect();
        Some(Self { letters, cases, cases_of, heard_in, raised, raises, provisos: judge.into_provisos() })
    }

    /// How well the best of a rule's cases fits. A round without an input fits all its rules.
    pub fn fit(&self, letter: Option<LetterId>, rule: RuleId) -> Fit {
        let best = letter.and_then(|it| self.cases_of[rule].iter().map(|case| self.letters[it].fit(*case)).max());
        best.unwrap_or(Fit::Yes)
    }

    /// How many names these cases hold. The more, the likelier it is that they leave nothing out.
    pub fn names_in(&self, cases: &[CaseId]) -> usize {
        cases.iter().map(|case| self.cases[*case].payload.atoms().len()).sum()
    }

    /// Where there must be an input of the letter for it to get past these cases; nothing if the tokens show that there is.
    pub fn gap(&self, model: &Model, letter: LetterId, past: &[CaseId]) -> Option<Gap> {
        let (judge, letter) = (&mut Judge::new(model, Trust::Tokens), &self.letters[letter].case);
        let past: Vec<_> = past.iter().map(|case| &self.cases[*case]).collect();
        let sides = letter.sides();
        let wanted = sides.iter().find(|side| !judge.is_covered(side, &past)).or(sides.first())?.clone();
        let past: Vec<_> = past.into_iter().filter(|case| !judge.excludes(case, &wanted)).cloned().collect();
        (!past.is_empty()).then_some(Gap { past, wanted })
    }
}

/// With no variant, the letter of those variants of the user's enum that the chart never names.
fn letters_of(
    model: &Model,
    variant: Option<VariantId>,
    cases: &[(Case, String)],
    judge: &mut Judge,
    budget: &mut Budget,
) -> Option<Vec<Letter>> {
    budget.spend(cases.len() / 4)?;
    let is_near = |id: &CaseId| model.has_open_inputs || cases[*id].0.variant.is_none_or(|own| Some(own) == variant);
    let near: Vec<_> = (0..cases.len()).filter(is_near).collect();
    let Some(variant) = variant else {
        let fits = near.iter().map(|id| (*id, if cases[*id].0.variant.is_none() { Fit::Yes } else { Fit::Elsewhere }));
        return Some(vec![Letter { case: Case::ANY, text: "another input".to_owned(), fits: fits.collect() }]);
    };
    // Each letter to come, with the cases that are known to hold all of it.
    let mut open = vec![(Case::whole(variant), model[variant].name.clone(), BTreeSet::new())];
    let (mut letters, mut seen, mut done) = (Vec::new(), BTreeSet::new(), 0);
    while let Some((case, text, mut within)) = open.get(done).cloned() {
        done += 1;
        budget.spend(4 * near.len())?;
        within.extend(near.iter().filter(|id| judge.covers(&cases[**id].0, &case)));
        if !seen.insert(within.clone()) {
            continue;
        }
        let mut fits = BTreeMap::from_iter(within.iter().map(|id| (*id, Fit::Yes)));
        for &id in near.iter().filter(|id| !within.contains(*id)) {
            let (other, other_text) = &cases[id];
            if judge.excludes(&case, other) {
                continue;
            }
            let has_room = open.len() <= near.len() + MAX_OVERLAPS;
            let both = judge.overlap(&case, other).filter(|both| has_room || both == other);
            fits.insert(id, if both.is_some() { Fit::Elsewhere } else { Fit::Maybe });
            // One that is wholly inside has its letter already, unless this is the whole variant.
            if let Some(both) = both.filter(|both| done == 1 || both != other) {
                let text = if both == *other { other_text.clone() } else { format!("{text} and {other_text}") };
                open.push((both, text, within.iter().copied().chain([id]).collect()));
            }
        }
        let letter = Letter { case, text, fits };
        let narrower: Vec<_> = letter.cases_with(Fit::Elsewhere).map(|id| &cases[id].0).collect();
        if !judge.is_covered(&letter.case, &narrower) {
            letters.push(letter);
        }
    }
    Some(letters)
}
