//! Runs chosen rules on a point: their operations, and the routines of the states that they leave and enter.

use super::alphabet::LetterId;
use super::arms::Arms;
use super::choose::{Chooser, Chosen};
use super::point::{Instance, KeptInput, Phase, Point, spent_bit};
use super::story::Deed;
use crate::lower::{Clock, Duty, Extent, Moment, Operation, Sweep};
use crate::model::{Below, Cond, Depth, Model, ROOT, Raise, RuleId, StateId};

pub struct Stepper<'s> {
    chooser: Chooser<'s>,
    model: &'s Model,
    /// For each `never from`, its two states.
    watched: Vec<Option<(StateId, StateId)>>,
    finished: Option<Cond>,
    pub arms: Arms,
}

impl<'s> Stepper<'s> {
    pub fn new(chooser: Chooser<'s>, watched: Vec<Option<(StateId, StateId)>>) -> Self {
        let model = &chooser.program.model;
        Self { chooser, model, watched, finished: model.done(ROOT), arms: Arms::default() }
    }

    pub fn is_finished(&self, point: &Point) -> bool {
        self.finished.as_ref().is_some_and(|done| done.holds(&|state| point.is_active(state)))
    }

    /// Whether the machine would be finished if the regions that are left out were done.
    pub fn may_be_finished(&self, point: &Point) -> bool {
        let may_be_active = |state| !self.chooser.cone.states[state] || point.is_active(state);
        self.finished.as_ref().is_some_and(|done| done.holds(&may_be_active))
    }

    pub fn start(&self) -> Point {
        let (instances, history, kept, queue) = Default::default();
        let mut point =
            Point { instances, history, kept, queue, phase: Phase::Settling { changed: true, offering: false } };
        let mut entered = Vec::new();
        self.enter(&mut point, ROOT, &Below::Usual, None, &mut entered);
        Point { instances: entered, ..point }
    }

    /// Keeps an input or uses it up, as the `chosen` rules say. `kept_at` is its place if it is a kept one.
    pub fn dispose(&self, point: &mut Point, letter: LetterId, kept_at: Option<usize>, chosen: &[Chosen]) {
        match (self.keeper(chosen), kept_at) {
            (Some(item), _) => {
                let offered = matches!(point.phase, Phase::Settling { offering: true, .. });
                let kept = KeptInput { item, letter, exited: false, offered };
                match kept_at {
                    Some(at) => point.kept[at] = kept,
                    None => point.kept.push(kept),
                }
                let holders: Vec<_> = (0..point.kept.len()).filter(|at| point.kept[*at].item == item).collect();
                if let [older, _] = holders[..] {
                    point.kept.remove(older);
                }
            }
            (None, Some(at)) if chosen.is_empty() && !point.kept[at].exited => point.kept[at].offered = true,
            (None, Some(at)) => _ = point.kept.remove(at),
            (None, None) => {}
        }
    }

    /// The `defer` that keeps the input, of those that were chosen.
    pub fn keeper(&self, chosen: &[Chosen]) -> Option<RuleId> {
        let program = self.chooser.program;
        chosen
            .iter()
            .map(|it| it.rule)
            .find(|rule| program[*rule].keeps())
            .filter(|_| !chosen.iter().any(|it| program[it.rule].fires()))
    }

    /// Returns the watched pairs whose second state a rule entered while the first was active.
    pub fn fire_all(&self, point: &mut Point, chosen: &[Chosen], deeds: &mut Vec<Deed>) -> Vec<usize> {
        let (program, mut fired, mut crossed) = (self.chooser.program, Vec::<Extent>::new(), Vec::new());
        for &Chosen { rule, branch, extent } in chosen {
            let Some(branch) = branch else { continue };
            if fired.iter().any(|earlier| earlier.drops(extent)) || self.is_finished(point) {
                continue;
            }
            let course = &program[branch];
            let instead = course.instead.as_ref().filter(|_| self.chooser.rests(point, branch));
            let changes = course.changes() && instead.is_none();
            fired.extend(if self.model[rule].is_weighed() { Some(extent) } else { changes.then_some(course.extent) });
            if let Phase::Settling { changed, .. } = &mut point.phase {
                *changed |= changes;
            }
            let from_active: Vec<_> =
                self.watched.iter().map(|pair| pair.filter(|(from, _)| point.is_active(*from))).collect();
            let entered = self.fire(point, instead.unwrap_or(&course.operations));
            deeds.push(Deed::Fires(branch));
            entered.iter().for_each(|instance| deeds.push(Deed::Enters(instance.state)));
            deeds.extend(self.arms.take_deeds());
            let is_entered = |(_, to): (StateId, StateId)| entered.iter().any(|instance| instance.state == to);
            crossed.extend((0..from_active.len()).filter(|index| from_active[*index].is_some_and(is_entered)));
        }
        crossed
    }

    /// Returns what it entered.
    fn fire(&self, point: &mut Point, operations: &[Operation]) -> Vec<Instance> {
        let mut entered = Vec::new();
        for operation in operations {
            match operation {
                Operation::Sweep(sweep) => self.sweep(point, *sweep),
                Operation::Raise(raise) => self.raise(point, raise),
                Operation::Enter(scope, _) => {
                    let Some(at) = point.find(scope.state) else { continue };
                    let (before, end) = (entered.len(), point.inside(self.model, at).end);
                    self.enter_inside(point, scope.state, &scope.below, None, &mut entered);
                    point.instances.splice(end..end, entered[before..].iter().copied());
                }
                Operation::Spend(Clock::Timer(timer)) => {
                    // The rule may have paused its own state, which is then still the last of its instances.
                    let own = point.instances.iter_mut().rfind(|instance| instance.state == self.model[*timer].source);
                    own.into_iter().for_each(|instance| instance.spent |= spent_bit(self.model, *timer));
                }
                // A point has no data and no time, and what a sweep exits is gone at once.
                Operation::Report | Operation::Act(_) | Operation::Compute(_) | Operation::Pop(_) => {}
                Operation::Foresee | Operation::Arm(_) | Operation::Wait(_) | Operation::Spend(_) => {}
            }
        }
        entered
    }

    fn sweep(&self, point: &mut Point, sweep: Sweep) {
        let Some(at) = point.find(sweep.scope()) else { return };
        let mut inside = point.inside(self.model, at);
        match sweep {
            Sweep::Pause(_) => point.instances[inside].iter_mut().for_each(|instance| instance.covers += 1),
            Sweep::Resume(_) => point.instances[inside].iter_mut().for_each(|instance| instance.covers -= 1),
            Sweep::Exit(_) | Sweep::ExitTop(_) => {
                if matches!(sweep, Sweep::ExitTop(_)) {
                    inside.start = point.children(self.model, at).pop().unwrap_or(inside.end);
                }
                for at in Moment::Exit.arrange(Vec::from_iter(inside.clone())) {
                    self.exit(point, at);
                }
                point.instances.drain(inside);
            }
        }
    }

    fn exit(&self, point: &mut Point, at: usize) {
        for duty in self.chooser.program.routine(point.instances[at].state, Moment::Exit) {
            match duty {
                Duty::Remember => self.remember(point, at),
                Duty::Release(item) => point.kept.iter_mut().for_each(|kept| kept.exited |= kept.item == *item),
                Duty::Raise(raise) => self.raise(point, raise),
                Duty::Fill | Duty::Report | Duty::Hook(_) | Duty::Arm(_) | Duty::Advance(_) => {}
                Duty::StartCooldown | Duty::EndCooldown => {}
            }
        }
    }

    fn remember(&self, point: &mut Point, at: usize) {
        let (model, state) = (self.model, point.instances[at].state);
        let is_noted = |inner: &StateId| {
            model.between(*inner, state).all(|state| !model.is_overlay(state))
                && (model[state].memory == Some(Depth::Deep) || model.parent(*inner) == state)
        };
        let inside = point.instances[point.inside(model, at)].iter().map(|instance| instance.state);
        let noted: Vec<_> = inside.filter(is_noted).chain([state]).map(|inner| (state, inner)).collect();
        point.history.retain(|(owner, _)| *owner != state);
        point.history.extend(noted);
        point.history.sort_unstable();
    }

    /// `recalling` is the ancestor whose deep history is being followed.
    fn enter(
        &self,
        point: &mut Point,
        state: StateId,
        below: &Below,
        recalling: Option<StateId>,
        entered: &mut Vec<Instance>,
    ) {
        if self.chooser.cone.states[state] {
            entered.push(Instance { state, covers: 0, spent: 0 });
            for duty in self.chooser.program.routine(state, Moment::Enter) {
                if let Duty::Raise(raise) = duty {
                    self.raise(point, raise);
                }
            }
            self.enter_inside(point, state, below, recalling, entered);
        }
    }

    fn enter_inside(
        &self,
        point: &mut Point,
        state: StateId,
        below: &Below,
        recalling: Option<StateId>,
        entered: &mut Vec<Instance>,
    ) {
        let (owner, depth) = match (self.model.spelt_out(state, below), recalling) {
            (_, Some(owner)) => (owner, Depth::Deep),
            (Below::History { depth, .. }, _) if point.history.contains(&(state, state)) => (state, *depth),
            (Below::History { otherwise, .. }, _) => return self.enter_inside(point, state, otherwise, None, entered),
            (Below::Initial { certain, arms }, _) => {
                let arm = if self.model.picks_start(state) { self.arms.pick(state, arms.len()) } else { 0 };
                let entries = arms[arm].with(certain);
                return entries.iter().for_each(|entry| self.enter(point, entry.state, &entry.below, None, entered));
            }
            _ => {
                let entries = self.model.certain(state, below);
                return entries.iter().for_each(|entry| self.enter(point, entry.state, &entry.below, None, entered));
            }
        };
        if self.model.recalls_nothing(state, depth) {
            return self.enter_inside(point, state, &Below::Usual, None, entered);
        }
        for child in self.model.base_children(state) {
            if point.history.contains(&(owner, child)) {
                self.enter(point, child, &Below::Usual, (depth == Depth::Deep).then_some(owner), entered);
            }
        }
    }

    fn raise(&self, point: &mut Point, raise: &Raise) {
        match self.chooser.alphabet.raises.get(&raise.code) {
            Some(raised) if point.queue.len() < self.model.options.queue => point.queue.push(*raised),
            Some(_) => point.phase = Phase::Overflowed,
            None => {}
        }
    }
}
