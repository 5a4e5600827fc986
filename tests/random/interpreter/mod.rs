//! What a chart means, said as plainly as possible. It shares no code with the macro or the runtime.

mod choose;
mod code;
mod cooldowns;
mod doubt;
mod enter;
mod fire;
mod judge;
mod kept;
mod load;
mod observe;
mod pick;
mod settle;
mod sight;
mod start;
mod time;
mod trace;
mod view;

use std::cell::Cell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use crate::chart::{Chart, Id, Kind, MACHINE};
use crate::program::protocol::{Input, Report, Step, View, World};
use choose::{Choice, Event};
pub use doubt::Cause;
use doubt::Dice;
pub use judge::Why;
use kept::Kept;
pub use load::{Loading, Reason, Verdict};
pub use observe::Effect;
use sight::Sight;
use time::Timer;

/// The interpreter gives up on a call that takes more steps and timers than this, though the limits allow millions.
const MAX_EFFORT: usize = 70_000;

/// A clone shares the data of its states with the original.
#[derive(Clone)]
pub struct Interpreter<'c> {
    chart: &'c Chart,
    world: World,
    active: Layer,
    /// What was inside each state, at the bottom of every stack, when the state was last exited.
    history: BTreeMap<Id, Vec<Id>>,
    /// What is left of each that is running.
    cooldowns: BTreeMap<Id, u32>,
    /// What the code of the rule that is firing is told about the machine.
    sight: Option<Sight>,
    /// Oldest first.
    kept: Vec<Kept>,
    inputs_kept_so_far: usize,
    slices_so_far: usize,
    call: Call,
    /// What has been gathered for the next [`Effect`].
    gathered: Effect,
    /// They stand in for code and clocks, if the interpreter is in doubt about those.
    dice: Option<Rc<Dice>>,
    /// Whether any call has met a limit.
    pub has_overrun: bool,
}

/// States that are active together, or were paused together.
type Layer = BTreeMap<Id, Visit>;

/// A state from its entry to its exit.
#[derive(Clone, Default)]
struct Visit {
    data: Data,
    /// How long it has been active.
    age: u32,
    lock_left: u32,
    /// By their rule's place in the state.
    timers: BTreeMap<usize, Timer>,
    /// The stack that this state owns, bottom first.
    covered: Vec<Layer>,
}

/// A state's fields. They are shared because a rule's code still sees those of the states that it exited.
type Data = Rc<[Cell<u32>]>;

/// What lasts only for one call.
#[derive(Clone, Default)]
struct Call {
    outcome: Outcome,
    raised: VecDeque<Input>,
    steps: usize,
    timers: usize,
    /// Unlike `steps`, never counted afresh.
    all_steps: usize,
    /// Whether the state has changed since the kept inputs were last lined up.
    has_changed: bool,
    /// The serial numbers of the kept inputs that are still to be offered.
    offers: VecDeque<usize>,
    /// Only in doubt: whether it has ended.
    is_at_rest: bool,
}

/// A call returns the greatest that applies.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    #[default]
    Ignored,
    Blocked,
    Deferred,
    Handled,
    Changed,
    Overrun,
}

impl<'c> Interpreter<'c> {
    pub fn new(chart: &'c Chart) -> Self {
        Self {
            chart,
            world: World::default(),
            active: Layer::new(),
            history: BTreeMap::new(),
            cooldowns: BTreeMap::new(),
            sight: None,
            kept: Vec::new(),
            inputs_kept_so_far: 0,
            slices_so_far: 0,
            call: Call::default(),
            gathered: Effect::default(),
            dice: None,
            has_overrun: false,
        }
    }

    pub fn perform(&mut self, step: Step) -> Report {
        self.call = Call::default();
        match step {
            Step::Start => self.start(),
            Step::Handle(input) => self.handle(input),
            Step::Update(dt) => self.update(dt),
            Step::SplitUpdate(first, second) => self.update(first + second),
            Step::SetDial(dial, value) => self.world.dials[dial] = value,
            Step::Restart => self.restart(),
            Step::StartIn(start) => self.start_anew_in(start),
            Step::Stop => self.stop(),
        }
        self.report(step)
    }

    fn report(&mut self, step: Step) -> Report {
        if self.call.outcome == Outcome::Overrun {
            self.has_overrun = true;
            self.trace(format_args!("overrun"));
        }
        let has_outcome = matches!(step, Step::Handle(_) | Step::Update(_) | Step::SplitUpdate(..));
        let view = if step == Step::Stop { View::default() } else { self.view() };
        self.world.report(has_outcome.then(|| format!("{:?}", self.call.outcome)), view)
    }

    fn handle(&mut self, input: Input) {
        if self.must_stop() {
            return self.trace_not_taken(Why::Finished, None);
        }
        let choice = self.choose_aloud(Event::Input(input));
        if !choice.stopped.is_empty() {
            self.note(Outcome::Blocked);
        }
        if self.take(input, &choice) {
            self.note(Outcome::Deferred);
        }
        self.settle();
    }

    /// Does with a new input what was chosen. Returns whether it was kept.
    fn take(&mut self, input: Input, choice: &Choice<'c>) -> bool {
        self.fire_all(choice);
        self.trace_if_not_taken(choice);
        choice.keeper().map(|item| self.keep(input, item)).is_some()
    }

    fn note(&mut self, outcome: Outcome) {
        self.call.outcome = self.call.outcome.max(outcome);
    }

    fn must_stop(&self) -> bool {
        self.call.outcome == Outcome::Overrun || self.is_done(MACHINE) || self.gave_up()
    }

    /// Whether the last call was too much work. If so, its report is wrong and the interpreter is of no more use.
    pub fn gave_up(&self) -> bool {
        self.call.all_steps + self.call.timers > MAX_EFFORT
    }

    fn can(&self, input: Input) -> bool {
        !self.is_done(MACHINE) && self.choose(Event::Input(input)).fires()
    }

    fn is_done(&self, state: Id) -> bool {
        if self.chart.is_parallel(state) {
            self.chart.children(state).all(|region| self.is_done(region))
        } else {
            self.active_children(state).any(|child| self.chart.kind(child) == Kind::Final)
        }
    }

    fn is_active(&self, state: Id) -> bool {
        self.active.contains_key(&state)
    }

    fn active_children(&self, state: Id) -> impl DoubleEndedIterator<Item = Id> {
        self.chart.children(state).filter(|&child| self.is_active(child))
    }

    fn active_states(&self) -> Vec<Id> {
        self.active.keys().copied().collect()
    }

    fn visit(&mut self, state: Id) -> &mut Visit {
        self.active.get_mut(&state).expect("the state is active")
    }
}
