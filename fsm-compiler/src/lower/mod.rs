//! What a chart means: which rule wins, and in what order things run.
//!
//! Three files say it, and nothing else may. `priority` puts the rules in the order in which they are
//! tried, `candidate` gives each its tests and operations, and `routine` gives each state what it does
//! when it is entered, exited, paused, resumed or updated. The other files only draw conclusions.

mod candidate;
mod flow;
mod kept;
mod lineup;
mod priority;
mod regions;
mod routine;
mod settling;
mod stack;
mod successor;
mod view;

pub use candidate::{Candidate, Effect, Extent, Landing, Locks, Operation, Sweep, Test};
pub use flow::Credit;
pub use kept::Keeper;
pub use lineup::{Contender, Lineup};
pub use priority::{Order, Round, Turn};
pub use routine::{Clock, Duty, Moment};
pub use successor::Move;

use self::regions::Passes;
use crate::diagnostics::Diagnostics;
use crate::model::{HookKind, Model, ROOT, RuleId, StateId, Table};

/// A chart, lowered. The checks, the search for claims and the emitter all read this.
pub struct Program {
    pub model: Model,
    orders: [Order; Round::ALL.len()],
    candidates: Table<RuleId, Candidate>,
    routines: Table<StateId, routine::Routines>,
    mutes: Table<RuleId, Vec<flow::MuteIn>>,
    raises: bool,
    /// How many overlays may cover each state's children.
    pub stack_depths: Table<StateId, usize>,
    /// The `defer` items, in written order.
    pub keepers: Vec<Keeper>,
    /// Whether each rule may match an input that is kept.
    pub hears_kept: Table<RuleId, bool>,
    /// Whether a change inside each state may change what becomes of a kept input.
    bears_on_kept: Table<StateId, bool>,
    /// Whether a rule of another region may be chosen in the same step as each rule.
    pub is_contested: Table<RuleId, bool>,
    /// Whether each rule must leave the input where it is, as it binds only references or shares it with another region.
    pub binds_in_place: Table<RuleId, bool>,
    /// Under `typestate`, the inputs that each state has a rule for.
    pub moves: Table<StateId, Vec<Move>>,
}

pub(crate) fn lower(model: Model, sink: &mut Diagnostics) -> Program {
    let is_traced = model[ROOT].hooks_of(HookKind::Trace).next().is_some();
    let has_locks = model.states.values().any(|state| state.lock.is_some());
    let raises = model.all_raises().next().is_some();
    let mut program = Program {
        orders: Round::ALL.map(|round| Order::new(&model, round)),
        candidates: model.rules.ids().map(|rule| Candidate::new(&model, rule, is_traced, has_locks)).collect(),
        routines: model.states.ids().map(|state| routine::routines(&model, state, is_traced)).collect(),
        mutes: Table::default(),
        raises,
        stack_depths: Table::default(),
        keepers: Vec::new(),
        hears_kept: Table::default(),
        bears_on_kept: Table::default(),
        is_contested: Table::default(),
        binds_in_place: Table::default(),
        moves: Table::default(),
        model,
    };
    program.mutes = flow::mutes(&program);
    let is_bounded;
    (program.stack_depths, is_bounded) = stack::depths(&program, sink);
    program.model.is_whole &= is_bounded;
    program.keepers = kept::keepers(&program);
    program.hears_kept = kept::hearers(&program);
    program.bears_on_kept = kept::bearing_states(&program);
    program.is_contested = regions::overheard(&program, Passes::Same);
    program.binds_in_place = regions::binds_in_place(&program, sink);
    program.moves = successor::moves(&program, sink);
    program
}

impl Program {
    pub fn order(&self, round: Round) -> &Order {
        &self.orders[round as usize]
    }

    /// What a state does at that moment, in order.
    pub fn routine(&self, state: StateId, moment: Moment) -> &[Duty] {
        &self.routines[state][moment as usize]
    }

    pub fn is_traced(&self) -> bool {
        self.model[ROOT].hooks_of(HookKind::Trace).next().is_some()
    }

    /// Whether, once `first` is chosen, `other` is not tried.
    pub fn hides(&self, first: RuleId, other: RuleId) -> bool {
        let round = self[first].round;
        round == self[other].round && self.order(round).hides(&self.model, first, other)
    }

    /// Whether `later` does not fire after all, if it was chosen together with `earlier`.
    pub fn drops(&self, earlier: RuleId, later: RuleId) -> bool {
        self[later].extent.first < self[earlier].extent.end
    }
}

impl std::ops::Index<RuleId> for Program {
    type Output = Candidate;

    #[inline(always)]
    fn index(&self, rule: RuleId) -> &Candidate {
        &self.candidates[rule]
    }
}
