//! Runs chosen rules on a point: their operations, and the routines of the states that they leave and enter.

use super::alphabet::LetterId;
use super::choose::Chooser;
use super::point::{Instance, KeptInput, Phase, Point, spent_bit};
use crate::lower::{Clock, Duty, Moment, Operation, Sweep};
use crate::model::{Below, Cond, Depth, Model, ROOT, Raise, RuleId, StateId};

pub struct Stepper<'s> {
    chooser: Chooser<'s>,
    model: &'s Model,
    /// For each `never from`, its two states.
    watched: Vec<Option<(StateId, StateId)>>,
    finished: Option<Cond>,
}

impl<'s> Stepper<'s> {
    pub fn new(chooser: Chooser<'s>, watched: Vec<Option<(StateId, StateId)>>) -> Self {
        let model = &chooser.program.model;
        Self { chooser, model, watched, finished: model.done(ROOT) }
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
    pub fn dispose(&self, point: &mut Point, letter: LetterId, kept_at: Option<usize>, chosen: &[RuleId]) {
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
    pub fn keeper(&self, chosen: &[RuleId]) -> Option<RuleId> {
        let program = self.chooser.program;
        chosen
            .iter()
            .copied()
            .find(|rule| program[*rule].keeps())
            .filter(|_| !chosen.iter().any(|rule| program[*rule].fires()))
    }

    /// Returns the watched pairs whose second state a rule entered while the first was active.
    pub fn fire_all(&self, point: &mut Point, chosen: &[RuleId]) -> Vec<usize> {
        let (program, mut fired, mut crossed) = (self.chooser.program, Vec::new(), Vec::new());
        for &rule in chosen.iter().filter(|rule| program[**rule].fires()) {
            if fired.iter().any(|earlier| program.drops(*earlier, rule)) || self.is_finished(point) {
                continue;
            }
            fired.extend(program[rule].changes().then_some(rule));
            let from_active: Vec<_> =
                self.watched.iter().map(|pair| pair.filter(|(from, _)| point.is_active(*from))).collect();
            let entered = self.fire(point, rule);
            let is_entered = |(_, to): (StateId, StateId)| entered.iter().any(|instance| instance.state == to);
            crossed.extend((0..from_active.len()).filter(|index| from_active[*index].is_some_and(is_entered)));
        }
        crossed
    }

    /// Returns what it entered.
    fn fire(&self, point: &mut Point, rule: RuleId) -> Vec<Instance> {
        let (candidate, mut entered) = (&self.chooser.program[rule], Vec::new());
        if let Phase::Settling { changed, .. } = &mut point.phase {
            *changed |= candidate.changes();
        }
        for operation in candidate.operations() {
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
                Operation::Arm(_) | Operation::Wait(_) | Operation::Spend(Clock::Lock(_)) => {}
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
        let (owner, depth) = match (below, recalling) {
            (_, Some(owner)) => (owner, Depth::Deep),
            (Below::History { depth, .. }, _) if point.history.contains(&(state, state)) => (state, *depth),
            (Below::History { otherwise, .. }, _) => return self.enter_inside(point, state, otherwise, None, entered),
            _ => {
                let entries = self.model.certain(state, below);
                return entries.iter().for_each(|entry| self.enter(point, entry.state, &entry.below, None, entered));
            }
        };
        for entry in self.model.recalled(state, depth) {
            if point.history.contains(&(owner, entry.state)) {
                self.enter(point, entry.state, &entry.below, (depth == Depth::Deep).then_some(owner), entered);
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
