//! Which parents have no variant of their own.
//!
//! One that has nothing to store never has one. In a *flat* enum, nor has one that stores only clocks
//! and a single overlay: each configuration of it is a variant, so one jump finds all that is active.
//! A parent with data keeps its variant, so that a change among its children never moves that data.

use fsm_compiler::lower::Program;
use fsm_compiler::model::{BranchId, Depth, Ids, Model, ROOT, RuleId, StateId, Table};

/// The most variants of a flat enum, and the most states and rules that all its arms may spell out
/// together. Past either, the enums are nested as the states are.
const MAX_VARIANTS: usize = 128;
const MAX_PIECES: usize = 2048;
/// So they are if the arms would spell out each state and rule more often than this, on average.
const MAX_REPEATS: usize = 8;

#[derive(Clone, Copy, Default)]
pub(super) struct Plan {
    /// Its children are variants of the enum around it.
    pub is_flattened: bool,
    /// Its children, overlays included, are variants of a flat enum.
    pub is_flat_inside: bool,
    /// Its overlays are variants of that enum too, one for each thing that they can cover.
    pub has_flat_stack: bool,
}

pub(super) fn plan(program: &Program) -> Table<StateId, Plan> {
    let model = &program.model;
    let mut planner = Planner { program, model, plans: model.states.filled(Plan::default()) };
    for state in model.states.ids().filter(|state| !model[*state].is_parallel && !model[*state].children.is_empty()) {
        // The flat enum of an ancestor may have taken this state in.
        if planner.plans[state].is_flattened {
            continue;
        }
        let stores_nothing = model.clocks(state).is_empty() && program.stack_depths[state] == 0;
        if stores_nothing && planner.could_be_flattened(state) {
            planner.plans[state].is_flattened = true;
        } else if !model.options.nested && !model.options.start_in {
            planner.try_flat(state);
        }
    }
    planner.plans
}

/// Whether a rule's firing may be written down more than once.
pub fn can_be_copied(model: &Model, rule: RuleId) -> bool {
    let is_repeatable = |code| model.source.code[code].is_repeatable;
    // Code that needs no binding can be a function of its own.
    let can_copy = |branch| !has_bindings(model, branch) || model[branch].firing_code().all(is_repeatable);
    model.picking_code(rule).into_iter().all(is_repeatable) && model[rule].branches.into_iter().all(can_copy)
}

/// How many pieces of code a rule is.
pub fn pieces_of(model: &Model, rule: RuleId) -> usize {
    model[rule].branches.len().max(1)
}

/// Whether a branch's code may see names that a pattern binds.
pub fn has_bindings(model: &Model, branch: BranchId) -> bool {
    model[branch].has_bindings || model[model[branch].rule].pattern().is_some_and(|pattern| pattern.binds())
}

struct Planner<'p> {
    program: &'p Program,
    model: &'p Model,
    plans: Table<StateId, Plan>,
}

/// The size of some configurations.
#[derive(Clone, Copy, Default)]
struct Size {
    variants: usize,
    pieces: usize,
    /// Whether one of them stores nothing but clocks, and so can stand in while data moves.
    has_light: bool,
}

impl Planner<'_> {
    fn pieces(&self, rules: Ids<RuleId>) -> usize {
        rules.map(|rule| pieces_of(self.model, rule)).sum()
    }

    fn could_be_flattened(&self, state: StateId) -> bool {
        let this = &self.model[state];
        state != ROOT
            && !self.model.is_region(state)
            && !this.is_parallel
            && !this.children.is_empty()
            && !this.has_data()
    }

    /// History and `initial match` pick states at run time, and a variant must be known whole when it is built.
    fn is_picked_late(&self, state: StateId) -> bool {
        self.model.subtree(state).any(|inner| self.model[inner].memory.is_some() || self.model.picks_start(inner))
            || self.model.lineage(state).any(|outer| self.model[outer].memory == Some(Depth::Deep))
    }

    /// Makes the enum inside `owner` flat, if that stays small.
    fn try_flat(&mut self, owner: StateId) {
        let depth = self.program.stack_depths[owner];
        let (mut planned, has_flat_stack) = (Vec::new(), depth == 1 && !self.is_picked_late(owner));
        let size = self.inside(owner, has_flat_stack, false, &mut planned).and_then(|size| {
            // A push by the owner's own rule has an arm for each variant that it may cover.
            let pushes = self.model.overlays(owner).filter(|_| has_flat_stack).flat_map(|it| &self.model[it].pushed_by);
            let pieces = pushes.filter(|push| self.model.source_of(**push) == owner).count() * size.variants;
            size.or(Size { pieces, ..Size::default() })
        });
        let moves_data = planned.iter().any(|(_, has_flat_stack)| *has_flat_stack);
        let written = self.model.subtree(owner).len() + self.pieces(self.model.rules_within(owner));
        if size.is_some_and(|size| size.pieces <= MAX_REPEATS * written && (size.has_light || !moves_data)) {
            for (state, has_flat_stack) in planned {
                self.plans[state] = Plan { is_flattened: state != owner, is_flat_inside: true, has_flat_stack };
            }
        }
    }

    /// The configurations inside a state. `None` if they are too many, or would copy what cannot be copied.
    fn inside(
        &self,
        state: StateId,
        has_flat_stack: bool,
        is_repeated: bool,
        planned: &mut Vec<(StateId, bool)>,
    ) -> Option<Size> {
        let (mut base, mut over) = (Size::default(), Size::default());
        for child in self.model.base_children(state) {
            base = base.or(self.whole(child, is_repeated, planned)?)?;
        }
        for overlay in self.model.overlays(state).filter(|_| has_flat_stack) {
            over = over.or(self.whole(overlay, is_repeated || base.variants > 1, planned)?)?;
        }
        planned.push((state, has_flat_stack));
        let pieces = over.pieces * base.variants + base.pieces * over.variants;
        base.or(Size { variants: over.variants * base.variants, pieces, has_light: false })
    }

    /// The configurations of a state itself. One that `is_repeated` is active in several variants for each.
    fn whole(&self, state: StateId, is_repeated: bool, planned: &mut Vec<(StateId, bool)>) -> Option<Size> {
        let (model, this, depth) = (self.model, &self.model[state], self.program.stack_depths[state]);
        let stores_nothing = depth == 0 && model.clocks(state).is_empty();
        let is_flattened =
            self.could_be_flattened(state) && (stores_nothing || (depth <= 1 && !self.is_picked_late(state)));
        let mut size = match is_flattened {
            true => self.inside(state, depth == 1, is_repeated, planned)?,
            false => Size { variants: 1, pieces: 0, has_light: this.children.is_empty() && !this.has_data() },
        };
        // What an unflattened state holds is written out in its arm, and so is repeated with it.
        let (states, mut rules) =
            if is_flattened { (1, this.rules) } else { (model.subtree(state).len(), model.rules_within(state)) };
        size.pieces += (states + self.pieces(rules)) * size.variants;
        let is_copied = is_repeated || size.variants > 1;
        (!is_copied || rules.all(|rule| can_be_copied(model, rule))).then_some(size)
    }
}

impl Size {
    fn or(self, other: Self) -> Option<Self> {
        let (variants, pieces) = (self.variants + other.variants, self.pieces + other.pieces);
        let has_light = self.has_light || other.has_light;
        (variants <= MAX_VARIANTS && pieces <= MAX_PIECES).then_some(Self { variants, pieces, has_light })
    }
}
