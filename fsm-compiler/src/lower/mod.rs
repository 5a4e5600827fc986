//! What a chart means: which rule wins, and in what order things run.
//!
//! Four files say it, and nothing else may. `priority` puts the rules in the order in which they are
//! tried, `candidate` gives each its tests, `course` gives each branch its operations, and `routine` gives each
//! state what it does when it is entered, exited, paused, resumed or updated. The other files only draw conclusions.

mod candidate;
mod cooldowns;
mod course;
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

pub use candidate::{Candidate, Effect, Locks, Test};
pub use course::{Course, Extent, Landing, Operation, Sweep};
pub use flow::Credit;
pub use kept::Keeper;
pub use lineup::{Contender, Lineup};
pub use priority::{Order, Rank, Round, Turn};
pub use routine::{Clock, Duty, Moment};
pub use successor::Move;

use self::regions::Passes;
use crate::diagnostics::Diagnostics;
use crate::model::{BranchId, HookKind, Model, ROOT, Raise, RuleId, StateId, Table};

/// A chart, lowered. The checks, the search for claims and the emitter all read this.
pub struct Program {
    pub model: Model,
    orders: [Order; Round::ALL.len()],
    candidates: Table<RuleId, Candidate>,
    courses: Table<BranchId, Course>,
    routines: Table<StateId, routine::Routines>,
    mutes: Table<RuleId, Vec<flow::MuteIn>>,
    raises: bool,
    /// How many overlays may cover each state's children.
    pub stack_depths: Table<StateId, usize>,
    /// The `defer` items, in written order.
    pub keepers: Vec<Keeper>,
    /// For each state, the sources of the timers and `always` rules that may wait for its cooldown.
    pub awaited_in: Table<StateId, Vec<StateId>>,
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
    let is_traced = is_traced(&model);
    let courses = model.branches.ids().map(|branch| Course::new(&model, branch, is_traced)).collect();
    let raises = model.all_raises().next().is_some();
    let mut program = Program {
        orders: Round::ALL.map(|round| Order::new(&model, round)),
        candidates: model.rules.ids().map(|rule| Candidate::new(&model, rule, &courses, sink)).collect(),
        courses,
        awaited_in: Table::default(),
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
    program.awaited_in = cooldowns::awaited_in(&program);
    program.keepers = kept::keepers(&program);
    program.hears_kept = kept::hearers(&program);
    program.bears_on_kept = kept::bearing_states(&program);
    program.is_contested = regions::overheard(&program, Passes::Same);
    program.binds_in_place = regions::binds_in_place(&program, sink);
    program.moves = successor::moves(&program, sink);
    program
}

fn is_traced(model: &Model) -> bool {
    model.options.recorded || model[ROOT].hooks_of(HookKind::Trace).next().is_some()
}

impl Program {
    pub fn order(&self, round: Round) -> &Order {
        &self.orders[round as usize]
    }

    /// What a state does at that moment, in order.
    pub fn routine(&self, state: StateId, moment: Moment) -> &[Duty] {
        &self.routines[state][moment as usize]
    }

    /// What its hooks raise at that moment, in order.
    pub fn raised_at(&self, state: StateId, moment: Moment) -> impl Iterator<Item = &Raise> {
        self.routine(state, moment)
            .iter()
            .filter_map(|duty| if let Duty::Raise(raise) = duty { Some(raise) } else { None })
    }

    /// Whether a `trace` hook or the recorder is told what happens.
    pub fn is_traced(&self) -> bool {
        is_traced(&self.model)
    }

    /// Whether, once `first` is chosen, `other` is not tried.
    pub fn hides(&self, first: RuleId, other: RuleId) -> bool {
        let round = self[first].round;
        round == self[other].round && self.order(round).hides(&self.model, first, other)
    }

    /// Those of a rule's branches.
    pub fn courses(&self, rule: RuleId) -> impl Iterator<Item = &Course> + Clone {
        self.model[rule].branches.map(|branch| &self.courses[branch])
    }

    /// A rule's own tests, and those of its options.
    pub fn all_tests(&self, rule: RuleId) -> impl Iterator<Item = &Test> {
        self[rule].tests.iter().chain(self.courses(rule).flat_map(|course| &course.tests))
    }

    /// Whether a rule changes a state whenever it fires.
    pub fn always_changes(&self, rule: RuleId) -> bool {
        self[rule].fires() && self.courses(rule).all(|course| course.changes() && course.instead.is_none())
    }

    /// Whether `later` may not fire after all, if it was chosen together with `earlier`.
    pub fn may_drop(&self, earlier: RuleId, later: RuleId) -> bool {
        self[earlier].extent.drops(self[later].extent)
    }

    /// Whether that is sure, whichever branches are open and win.
    fn surely_drops(&self, earlier: RuleId, later: RuleId) -> bool {
        let drops = |course: &Course| match self.model[later].is_weighed() {
            true => self.courses(later).all(|option| course.extent.drops(option.extent)),
            false => course.extent.drops(self[later].extent),
        };
        self.always_changes(earlier) && self.courses(earlier).all(drops)
    }
}

impl std::ops::Index<RuleId> for Program {
    type Output = Candidate;

    #[inline(always)]
    fn index(&self, rule: RuleId) -> &Candidate {
        &self.candidates[rule]
    }
}

impl std::ops::Index<BranchId> for Program {
    type Output = Course;

    #[inline(always)]
    fn index(&self, branch: BranchId) -> &Course {
        &self.courses[branch]
    }
}
