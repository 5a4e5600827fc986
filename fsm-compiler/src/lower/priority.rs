//! Which rule wins.
//!
//! A round is a row of turns, and a turn is a row of one state's rules. To choose, go through the
//! turns of the active states. Skip a turn that a rule chosen earlier [hides](Order::hides). In any
//! other, choose the first rule that passes its tests. If that one [rests](super::Candidate::may_rest),
//! choose none, and skip the state's later turns too. The chosen rules fire in the order of choosing.

use crate::model::{Model, ROOT, RuleId, StateId, Table, Trigger};

/// The rules of one round are tried together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Round {
    Input,
    Update,
    /// `always` and `on done`.
    Always,
    /// Each timer that is due fires alone, in this round's order.
    Timer,
}

impl Round {
    pub const ALL: [Self; 4] = [Self::Input, Self::Update, Self::Always, Self::Timer];

    pub(super) fn of(trigger: &Trigger) -> Self {
        match trigger {
            Trigger::Input(_) => Self::Input,
            Trigger::Update => Self::Update,
            Trigger::Always | Trigger::Done => Self::Always,
            Trigger::After(_) | Trigger::Every(_) => Self::Timer,
        }
    }

    /// Whether a lock stops its rules, unless they are forced.
    pub(super) fn heeds_locks(self) -> bool {
        match self {
            Self::Input | Self::Update => true,
            Self::Always | Self::Timer => false,
        }
    }

    /// Whether its rules are tried again and again though nothing has happened, and so can rest.
    pub(super) fn is_polled(self) -> bool {
        match self {
            Self::Update | Self::Always => true,
            Self::Input | Self::Timer => false,
        }
    }
}

/// One walk over the states, in which regions take their turns in written order.
struct Pass {
    is_forced: bool,
    is_outside_in: bool,
}

const PASSES: [Pass; 2] =
    [Pass { is_forced: true, is_outside_in: true }, Pass { is_forced: false, is_outside_in: false }];

/// The rules that one state tries in one pass.
pub struct Turn {
    pub state: StateId,
    /// Passes count from zero. A choice in one hides all of the later ones.
    pub pass: usize,
    /// Whether it comes before the turns that the states inside have in this pass, or after them.
    pub is_before_inside: bool,
    pub rules: Vec<RuleId>,
    /// Its place in the round.
    place: usize,
}

/// Where a rule stands among those of its round. A tool can read it from a chart's JSON.
#[derive(Clone, Copy, Default)]
pub struct Rank {
    pub pass: usize,
    /// How many rules come before it, in all passes.
    pub place: usize,
}

impl Rank {
    /// Whether choosing a rule of this rank rules out one of the `other`. The states of two rules are in line if one
    /// contains the other, so within a pass regions do not hide each other.
    pub fn hides(self, other: Self, are_in_line: impl FnOnce() -> bool) -> bool {
        self.place < other.place && (self.pass < other.pass || are_in_line())
    }
}

/// The order in which the rules of one round are tried.
pub struct Order {
    turns: Vec<Turn>,
    rules_compete: bool,
    /// Each state's turns, as places in `turns`.
    own: Table<StateId, Vec<usize>>,
    /// The first turn of each state or of one inside it.
    first_within: Table<StateId, Option<usize>>,
    /// Each rule's turn, and its rank.
    ranks: Table<RuleId, (usize, Rank)>,
}

impl Order {
    pub(super) fn new(model: &Model, round: Round) -> Self {
        let mut order = Self {
            turns: Vec::new(),
            rules_compete: round != Round::Timer,
            own: model.states.filled(Vec::new()),
            first_within: model.states.filled(None),
            ranks: model.rules.filled((0, Rank::default())),
        };
        for (number, pass) in PASSES.iter().enumerate() {
            let takes_part =
                |rule: RuleId| Round::of(&model[rule].trigger) == round && model[rule].is_forced == pass.is_forced;
            if model.rules.ids().any(takes_part) {
                order.add_turns(model, ROOT, number, &takes_part);
            }
        }
        let rules = order.turns.iter().flat_map(|turn| turn.rules.iter().map(move |rule| (turn, *rule)));
        for (place, (turn, rule)) in rules.enumerate() {
            order.ranks[rule] = (turn.place, Rank { pass: turn.pass, place });
        }
        order
    }

    fn add_turns(&mut self, model: &Model, state: StateId, pass: usize, takes_part: &dyn Fn(RuleId) -> bool) {
        let (is_before_inside, first) = (PASSES[pass].is_outside_in, self.turns.len());
        for is_own in [is_before_inside, !is_before_inside] {
            if !is_own {
                model[state].children.iter().for_each(|child| self.add_turns(model, *child, pass, takes_part));
                continue;
            }
            let (rules, place) =
                (Vec::from_iter(model[state].rules.filter(|rule| takes_part(*rule))), self.turns.len());
            if !rules.is_empty() {
                self.own[state].push(place);
                self.turns.push(Turn { state, pass, is_before_inside, rules, place });
            }
        }
        self.first_within[state] = self.first_within[state].or((first < self.turns.len()).then_some(first));
    }

    pub fn is_empty(&self) -> bool {
        self.turns.is_empty()
    }

    /// All its rules, first to last.
    pub fn rules(&self) -> impl Iterator<Item = RuleId> + Clone {
        self.turns.iter().flat_map(|turn| &turn.rules).copied()
    }

    /// The passes in which some state has a turn, first to last.
    pub fn passes(&self) -> Vec<usize> {
        let mut passes: Vec<_> = self.turns.iter().map(|turn| turn.pass).collect();
        passes.dedup();
        passes
    }

    /// A state's own turns, first to last.
    pub fn turns_in(&self, state: StateId) -> impl Iterator<Item = &Turn> + Clone {
        self.own[state].iter().map(|place| &self.turns[*place])
    }

    /// A state's own rules, first to last.
    pub fn rules_in(&self, state: StateId) -> impl Iterator<Item = RuleId> + Clone {
        self.turns_in(state).flat_map(|turn| &turn.rules).copied()
    }

    /// The turns of some states, first to last.
    pub fn turns_of(&self, states: impl IntoIterator<Item = StateId>) -> Vec<&Turn> {
        let mut places = Vec::new();
        for state in states {
            places.extend_from_slice(&self.own[state]);
        }
        places.sort_unstable();
        places.into_iter().map(|place| &self.turns[place]).collect()
    }

    /// The rules of some states, first to last.
    pub fn rules_of(&self, states: impl IntoIterator<Item = StateId>) -> Vec<RuleId> {
        self.turns_of(states).into_iter().flat_map(|turn| &turn.rules).copied().collect()
    }

    pub fn turn_of(&self, rule: RuleId) -> &Turn {
        &self.turns[self.ranks[rule].0]
    }

    /// The turn that a state has after this one, which it skips if it rests in this one.
    pub fn next_turn(&self, turn: &Turn) -> Option<&Turn> {
        self.turns_in(turn.state).find(|other| other.place > turn.place)
    }

    pub fn rank(&self, rule: RuleId) -> Rank {
        self.ranks[rule].1
    }

    pub fn is_before(&self, first: RuleId, other: RuleId) -> bool {
        self.rank(first).place < self.rank(other).place
    }

    /// Whether, once `first` is chosen, `other` is not tried.
    pub fn hides(&self, model: &Model, first: RuleId, other: RuleId) -> bool {
        let (ahead, behind) = (self.turn_of(first), self.turn_of(other));
        let are_in_line = || model.contains(ahead.state, behind.state) || model.contains(behind.state, ahead.state);
        self.rules_compete && self.rank(first).hides(self.rank(other), are_in_line)
    }

    /// Whether the first rule of a region, and so perhaps others in it, hides a rule that stands outside it.
    pub(super) fn region_hides(&self, model: &Model, region: StateId, rule: RuleId) -> bool {
        self.first_within[region].is_some_and(|first| self.hides(model, self.turns[first].rules[0], rule))
    }
}
