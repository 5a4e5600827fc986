//! Which bits of a point say what.
//!
//! A set stays small if the bits that depend on each other stand together. So all that a state has is in one place,
//! a history lies beside what it copies, and regions that ask about each other are neighbours, as are the `defer` items
//! for one input. A bit that says nothing, as its state is not there, is zero.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Detail;
use super::neighbours::in_order;
use super::table::MAX_BITS;
use crate::check::explore::alphabet::{Fit, LetterId};
use crate::check::explore::choose::Chooser;
use crate::model::{Below, Depth, Model, ROOT, RuleId, StateId, Table};

/// The bits of a number, lowest first. With none, it is always zero.
#[derive(Clone, Copy, Default)]
pub struct Field(usize, usize);

impl Field {
    pub fn bits(self) -> Range<usize> {
        self.0..self.1
    }
}

/// The values of [`Layout::phase`]. From `OFFERING` on, they say which item's input is offered next.
pub const SETTLED: usize = 0;
pub const OVERRUN: usize = 1;
pub const SETTLING: usize = 2;
pub const PICKING: usize = 3;
pub const OFFERING: usize = 4;

#[derive(Default)]
pub struct Layout {
    pub bits: usize,
    pub phase: Field,
    /// Whether a state has changed since the last lap of offers began, and whether one is under way.
    pub changed: Field,
    pub lap: Field,
    pub steps: Field,
    /// Each is zero, or one more than a place among the alphabet's raised inputs.
    pub queue: Vec<Field>,
    /// Whether more have been raised than those have room for. Any number of any may then follow them.
    pub spilled: Field,
    /// Whether some history has been made up, for want of [`Detail::unwinds`].
    pub made_up: Field,
    pub states: Table<StateId, Slots>,
    /// Whether each `after` has fired.
    pub spent: Table<RuleId, Field>,
    pub items: Vec<Item>,
    /// For two items of which the first comes first: whether the second's input is the older.
    pub order: BTreeMap<(usize, usize), Field>,
}

#[derive(Clone, Default)]
pub struct Slots {
    /// The number that its parent's `child` or `top` has for it.
    pub number: usize,
    /// Its child that is no overlay, from zero, and its top overlay, from one.
    pub child: Field,
    pub top: Field,
    /// The overlays under that, from the top down. Each is packed with all that it holds.
    pub below: Vec<Field>,
    /// Those, and which of its timers are spent.
    pub own: Vec<Field>,
    /// What each of these states remembers of `child`.
    pub memories: Vec<(StateId, Field)>,
    pub has_memory: Field,
    /// Whether its history is never read while it is active, so that it can be forgotten on entry.
    pub forgets: bool,
    /// The bit after which the choices of its rules stand.
    pub anchor: usize,
    /// How many bits it has when it is packed, and how many of those its children have that are no overlays.
    pub width: usize,
    pub base_width: usize,
}

/// A `defer`.
pub struct Item {
    pub rule: RuleId,
    /// Those that it can keep.
    pub letters: Vec<LetterId>,
    /// Zero, or one more than a place among them.
    pub letter: Field,
    pub exited: Field,
    pub offered: Field,
}

struct Planner<'p> {
    chooser: Chooser<'p>,
    model: &'p Model,
    detail: &'p Detail,
    /// The items that stand with each state, and their letters.
    homes: Table<StateId, Vec<(RuleId, Vec<LetterId>)>>,
    layout: Layout,
}

impl Layout {
    /// `None` if it needs too many bits.
    pub fn new(chooser: Chooser, detail: &Detail) -> Option<Self> {
        let (Chooser { program, cone, alphabet }, model) = (chooser, &chooser.program.model);
        let (states, spent) = (model.states.filled(Slots::default()), model.rules.filled(Field::default()));
        let mut planner = Planner {
            chooser,
            model,
            detail,
            homes: homes(chooser),
            layout: Self { states, spent, ..Self::default() },
        };
        let items = program.keepers.iter().filter(|keeper| cone.rules[keeper.rule]).count();
        let phases = if items > 0 { OFFERING + items } else { SETTLING + 1 };
        planner.layout.phase = planner.field(if program.settles() { phases } else { 1 });
        (planner.layout.changed, planner.layout.lap) = (planner.flag(items > 0), planner.flag(items > 0));
        planner.layout.steps = planner.field(detail.steps.unwrap_or(0) + 1);
        planner.layout.queue = (0..detail.queue).map(|_| planner.field(alphabet.raised.len() + 1)).collect();
        planner.layout.spilled = planner.flag((1..model.options.queue).contains(&detail.queue));
        planner.layout.made_up = planner.flag(!detail.unwinds);
        planner.state(ROOT, &[])?;
        let recalls_in_place = model.branches.values().filter_map(|it| it.change()).flat_map(|it| it.entries());
        for scope in recalls_in_place.filter(|scope| matches!(scope.below, Below::History { .. })) {
            planner.layout.states[scope.state].forgets = false;
        }
        Some(planner.layout)
    }
}

/// The states with a history that can be on a state's stack.
pub fn remembering_over(model: &Model, owner: StateId) -> impl Iterator<Item = StateId> {
    model.overlays(owner).flat_map(|overlay| model.subtree(overlay)).filter(|inner| model[*inner].memory.is_some())
}

/// Items pass their inputs on to each other. So those for one input stand together, with the state around them all.
fn homes(Chooser { program, cone, alphabet }: Chooser) -> Table<StateId, Vec<(RuleId, Vec<LetterId>)>> {
    let (model, mut by_input) = (&program.model, BTreeMap::<_, Vec<_>>::new());
    for rule in program.keepers.iter().map(|keeper| keeper.rule).filter(|rule| cone.rules[*rule]) {
        let fits =
            |id: &LetterId| alphabet.cases_of[rule].iter().any(|it| alphabet.letters[*id].fit(*it) >= Fit::Maybe);
        let letters = Vec::from_iter(alphabet.heard_in[model[rule].source].iter().copied().filter(fits));
        by_input.entry(letters.first().copied()).or_default().push((rule, letters));
    }
    let mut homes = model.states.filled(Vec::new());
    for items in by_input.into_values() {
        let home = items.iter().map(|(rule, _)| model[*rule].source).reduce(|a, b| model.common_ancestor(a, b));
        homes[home.unwrap_or(ROOT)].extend(items);
    }
    homes
}

impl Planner<'_> {
    /// One for so many values.
    fn field(&mut self, values: usize) -> Field {
        self.of_width(values.next_power_of_two().ilog2() as usize)
    }

    fn flag(&mut self, is_needed: bool) -> Field {
        self.of_width(usize::from(is_needed))
    }

    fn of_width(&mut self, width: usize) -> Field {
        let start = self.layout.bits;
        self.layout.bits = start.saturating_add(width);
        Field(start, self.layout.bits)
    }

    /// The `deep` histories around the state remember its child too.
    fn state(&mut self, id: StateId, deep: &[StateId]) -> Option<()> {
        let (model, program, this) = (self.model, self.chooser.program, &self.model[id]);
        let (depth, mut slots) = (program.stack_depths[id], std::mem::take(&mut self.layout.states[id]));
        let choices = if this.is_parallel { 1 } else { model.base_children(id).count() };
        (slots.has_memory, slots.forgets) =
            (self.flag(this.memory.is_some()), this.memory.is_some() && !model.may_have_copies(id));
        slots.top = self.field(if depth > 0 { model.overlays(id).count() + 1 } else { 1 });
        slots.child = self.field(choices);
        for owner in deep.iter().copied().chain(this.memory.map(|_| id)).filter(|_| choices > 1) {
            slots.memories.push((owner, self.field(choices)));
        }
        slots.own = vec![slots.top, slots.child];
        for rule in this.rules.filter(|rule| self.chooser.cone.rules[*rule]) {
            if program[rule].can_be_spent {
                self.layout.spent[rule] = self.flag(true);
                slots.own.push(self.layout.spent[rule]);
            }
        }
        std::mem::take(&mut self.homes[id]).into_iter().for_each(|(rule, letters)| self.item(rule, letters));
        slots.anchor = self.layout.bits.saturating_sub(1);
        (self.layout.bits <= MAX_BITS).then_some(())?;

        let deep = [deep, (this.memory == Some(Depth::Deep)).then_some(id).as_slice()].concat();
        let base = if this.is_parallel { in_order(self.chooser, id) } else { model.base_children(id).collect() };
        for (number, child) in base.into_iter().enumerate() {
            let width = self.child(child, number, &deep)?;
            slots.base_width = if this.is_parallel { slots.base_width + width } else { slots.base_width.max(width) };
        }
        let mut overlay_width = 0;
        for (number, overlay) in model.overlays(id).enumerate() {
            overlay_width = overlay_width.max(self.child(overlay, number + 1, &[])?);
        }
        slots.below = (1..depth).map(|_| self.of_width(slots.top.bits().len() + overlay_width)).collect();
        slots.own.extend_from_slice(&slots.below);
        slots.width = slots.own.iter().map(|it| it.bits().len()).sum::<usize>() + slots.base_width + overlay_width;
        self.layout.states[id] = slots;
        (self.layout.bits <= MAX_BITS).then_some(())
    }

    /// Returns its width.
    fn child(&mut self, child: StateId, number: usize, deep: &[StateId]) -> Option<usize> {
        self.layout.states[child].number = number;
        if self.chooser.cone.states[child] {
            self.state(child, deep)?;
        }
        Some(self.layout.states[child].width)
    }

    fn item(&mut self, rule: RuleId, letters: Vec<LetterId>) {
        let nth = self.layout.items.len();
        let (letter, exited) = (self.field(letters.len() + 1), self.flag(self.model[rule].time_to_keep().is_none()));
        let offered = self.flag(true);
        self.layout.items.push(Item { rule, letters, letter, exited, offered });
        for earlier in (0..nth).filter(|_| self.detail.ordered.contains(&rule)) {
            if self.detail.ordered.contains(&self.layout.items[earlier].rule) {
                let field = self.flag(true);
                self.layout.order.insert((earlier, nth), field);
            }
        }
    }
}
