//! What a save of one chart means in a patched one.

mod clocks;
mod memory;
mod revive;
mod tree;

use std::collections::BTreeSet;

use super::Interpreter;
use crate::chart::{MACHINE, Patch};
use crate::program::protocol::{Report, Step, World};
use revive::Reviver;

/// How a save is written and read.
#[derive(Debug, Clone, Copy)]
pub struct Loading {
    pub is_format_1: bool,
    pub has_field_names: bool,
    /// Whether it is by `Deserialize`, and not by `Saved::load`.
    pub is_bare: bool,
}

/// Why a save is refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    UnknownState,
    Apart,
    Overfull,
    NoValue,
    MayBeRenamed,
    Reshaped,
    NeedsContext,
}

#[derive(Default)]
pub struct Verdict {
    /// If there are any, the save must be refused for one of these or of the `excuses`.
    pub reasons: BTreeSet<Reason>,
    /// It may be refused for these.
    pub excuses: BTreeSet<Reason>,
    /// What it takes to load it.
    pub work: BTreeSet<&'static str>,
}

impl Interpreter<'_> {
    /// What becomes of a save of this machine. The new machine and its report count only if there is no reason to refuse.
    pub fn load<'p>(&self, patch: &'p Patch, how: Loading) -> (Verdict, Interpreter<'p>, Report) {
        let new = Interpreter {
            world: World { dials: self.dials(), ..World::default() },
            inputs_kept_so_far: self.inputs_kept_so_far,
            ..Interpreter::new(&patch.new)
        };
        let mut reviver = Reviver { patch, how, new, verdict: Verdict::default() };
        let tree = reviver.plant(&self.active);
        reviver.carry_cooldowns(self);
        reviver.carry_history(self);
        reviver.revive(&tree, &[], &Default::default());
        reviver.carry_kept_inputs(self);

        let Reviver { mut new, mut verdict, .. } = reviver;
        if verdict.reasons.len() > 1 {
            // A context would not help.
            verdict.reasons.remove(&Reason::NeedsContext);
        }
        if !how.is_bare && verdict.reasons.is_empty() {
            // As after a change of state, the kept inputs are offered.
            new.call.has_changed = true;
            new.settle();
        } else if new.is_done(MACHINE) {
            new.kept.clear();
        }
        let report = new.report(Step::Start);
        (verdict, new, report)
    }

    pub fn dials(&self) -> [u32; World::DIALS] {
        self.world.dials
    }
}
