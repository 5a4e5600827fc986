//! One step of a machine, with every way in which it can go.

use super::choose::listener_row;
use super::letters::{self, Letter, LetterId};
use super::point::{Frame, KeptInput, Phase, Point};
use super::{Budget, Cone};
use crate::model::{Below, Change, Depth, Model, ROOT, Raise, Response, Round, Rule, RuleId, StateId};
use crate::syntax::{Cond, HookKind};

/// A step's result.
pub struct Next {
    pub point: Point,
    /// The watched pairs whose second state a rule entered while the first was active.
    pub crossed: Vec<usize>,
}

pub struct Stepper<'s> {
    pub model: &'s Model<'s>,
    pub cone: &'s Cone,
    pub letters: Vec<Letter>,
    /// For each state, the letters that its rules may take.
    pub heard_in: Vec<Vec<LetterId>>,
    pub watched: Vec<Option<(StateId, StateId)>>,
    pub budget: &'s mut Budget,
    /// For each trigger, which states have or hold a rule for it.
    pub listeners: Vec<Vec<bool>>,
    finished: Option<Cond<StateId>>,
    /// Whether raised inputs that nothing here takes can be left out of the queue.
    is_partial: bool,
}

/// What a rule has done so far, while it fires.
#[derive(Default)]
struct Firing<'s> {
    raises: Vec<&'s Raise<'s>>,
    entered: Vec<Frame>,
}

impl<'s> Stepper<'s> {
    pub fn new(
        model: &'s Model,
        cone: &'s Cone,
        watched: Vec<Option<(StateId, StateId)>>,
        budget: &'s mut Budget,
    ) -> Option<Self> {
        let letters = letters::letters(model, cone);
        budget.spend(letters.len() * model.rules.len() / 4)?;
        let heard_in = model.subtree(ROOT).map(|state| {
            let patterns: Vec<_> = model
                .rules_of(state)
                .filter(|(id, _)| cone.rules[*id])
                .filter_map(|(_, rule)| rule.pattern())
                .collect();
            (0..letters.len())
                .filter(|id| patterns.iter().any(|pattern| letters[*id].matches(pattern) != Some(false)))
                .collect()
        });
        let is_partial = cone.is_partial();
        let listeners = vec![Vec::new(); listener_row((Round::Input, Some(letters.len())), false)];
        Some(Self {
            model,
            cone,
            heard_in: heard_in.collect(),
            letters,
            watched,
            budget,
            listeners,
            finished: model.done(ROOT),
            is_partial,
        })
    }

    pub fn is_finished(&self, point: &Point) -> bool {
        self.finished.as_ref().is_some_and(|done| done.holds(&|state| point.is_active(state)))
    }

    /// Whether the machine would be finished if the regions that are left out were done.
    pub fn may_be_finished(&self, point: &Point) -> bool {
        self.finished
            .as_ref()
            .is_some_and(|done| done.holds(&|state| !self.cone.states[state] || point.is_active(state)))
    }

    pub fn start(&mut self) -> Option<Vec<Point>> {
        let (frames, history, kept, queue) = Default::default();
        let mut point =
            Point { frames, history, kept, queue, phase: Phase::Settling { changed: true, offering: false } };
        let mut firing = Firing::default();
        self.enter(&point, ROOT, &Below::Usual, None, &mut firing);
        point.frames = firing.entered;
        self.raise(point, &firing.raises)
    }

    /// Takes a new input, or offers the kept one at that place.
    pub fn take(&mut self, point: &Point, letter: LetterId, kept_at: Option<usize>) -> Option<Vec<Next>> {
        let mut results = Vec::new();
        for choice in self.choose(point, Round::Input, Some(letter))? {
            let (mut point, rules) = (point.clone(), &self.model.rules);
            let defer =
                choice.iter().find(|id| rules[**id].defers()).filter(|_| !choice.iter().any(|id| rules[*id].fires()));
            let offered = matches!(point.phase, Phase::Settling { offering: true, .. });
            match (defer, kept_at) {
                (Some(&item), _) => {
                    let place = kept_at.unwrap_or(point.kept.len());
                    point.kept.splice(
                        place..place + usize::from(kept_at.is_some()),
                        [KeptInput { item, letter, exited: false, offered }],
                    );
                    let holders: Vec<_> = (0..point.kept.len()).filter(|at| point.kept[*at].item == item).collect();
                    if let [older, _] = holders[..] {
                        point.kept.remove(older);
                    }
                }
                (None, Some(at)) if choice.is_empty() && !point.kept[at].exited => point.kept[at].offered = true,
                (None, Some(at)) => _ = point.kept.remove(at),
                (None, None) => {}
            }
            results.append(&mut self.fire_all(point, &choice)?);
        }
        Some(results)
    }

    pub fn fire_all(&mut self, mut point: Point, choice: &[RuleId]) -> Option<Vec<Next>> {
        let model = self.model;
        let mut exited_to = 0;
        let mut raises = Vec::new();
        let mut crossed = Vec::new();
        self.budget.spend(12 + point.frames.len())?;
        for rule in choice.iter().map(|id| &model.rules[*id]).filter(|rule| rule.fires()) {
            let (first, end) = model.reach(rule.source, rule.change());
            if first < exited_to || self.is_finished(&point) {
                continue;
            }
            exited_to = exited_to.max(end);
            self.budget.spend(16 + self.watched.len())?;
            let from_active: Vec<_> =
                self.watched.iter().map(|pair| pair.filter(|(from, _)| point.is_active(*from))).collect();
            let firing = self.fire(&mut point, rule);
            let is_crossed = |index: &usize| {
                from_active[*index].is_some_and(|(_, to)| firing.entered.iter().any(|frame| frame.state == to))
            };
            crossed.extend((0..from_active.len()).filter(is_crossed));
            raises.extend(firing.raises);
        }
        Some(self.raise(point, &raises)?.into_iter().map(|point| Next { point, crossed: crossed.clone() }).collect())
    }

    fn fire(&self, point: &mut Point, rule: &'s Rule) -> Firing<'s> {
        let (model, mut firing) = (self.model, Firing::default());
        let Some(change) = rule.change() else { return Firing { raises: rule.raises.iter().collect(), ..firing } };
        if let Phase::Settling { changed, .. } = &mut point.phase {
            *changed = true;
        }
        for scope in model.scopes(change).into_iter().rev() {
            let Some(at) = point.find(scope) else { continue };
            let (inside, layers) = (point.inside(model, at), point.children(model, at));
            let exited = match change {
                Change::Go(_) => &layers[..],
                Change::Push(_) => &[],
                Change::Replace(_) | Change::Pop(_) => &layers[layers.len().saturating_sub(1)..],
            };
            exited.iter().rev().for_each(|layer| self.exit(point, *layer, &mut firing));
            let stay = inside.start..exited.first().copied().unwrap_or(inside.end);
            point.frames.drain(stay.end..inside.end);
            for frame in &mut point.frames[stay] {
                match change {
                    Change::Push(_) => frame.covers += 1,
                    Change::Pop(_) => frame.covers -= 1,
                    Change::Go(_) | Change::Replace(_) => {}
                }
            }
        }
        firing.raises.extend(&rule.raises);
        for scope in change.entries() {
            let Some(at) = point.find(scope.state) else { continue };
            let (before, end) = (firing.entered.len(), point.inside(model, at).end);
            self.enter_inside(point, scope.state, &scope.below, None, &mut firing);
            point.frames.splice(end..end, firing.entered[before..].iter().copied());
        }
        firing
    }

    /// Does what exiting a frame does, but for removing it.
    fn exit(&self, point: &mut Point, at: usize, firing: &mut Firing<'s>) {
        let (model, state) = (self.model, point.frames[at].state);
        point.children(model, at).into_iter().rev().for_each(|child| self.exit(point, child, firing));
        if let Some(depth) = model[state].memory {
            let is_noted = |inner: &StateId| {
                model.between(*inner, state).all(|state| !model.is_overlay(state))
                    && (depth == Depth::Deep || model.parent(*inner) == state)
            };
            let inside = point.frames[point.inside(model, at)].iter().map(|frame| frame.state);
            let noted: Vec<_> = inside.filter(is_noted).chain([state]).map(|inner| (state, inner)).collect();
            point.history.retain(|(owner, _)| *owner != state);
            point.history.extend(noted);
            point.history.sort_unstable();
        }
        for kept in &mut point.kept {
            let item = &model.rules[kept.item];
            kept.exited |= item.source == state && matches!(item.response, Response::Defer(None));
        }
        firing.raises.extend(model[state].hook(HookKind::Exit).into_iter().flat_map(|hook| &hook.raises));
    }

    /// `recalling` is the ancestor whose deep history is being followed.
    fn enter(&self, point: &Point, state: StateId, below: &Below, recalling: Option<StateId>, firing: &mut Firing<'s>) {
        if self.cone.states[state] {
            firing.entered.push(Frame { state, covers: 0, spent: 0 });
            firing.raises.extend(self.model[state].hook(HookKind::Enter).into_iter().flat_map(|hook| &hook.raises));
            self.enter_inside(point, state, below, recalling, firing);
        }
    }

    fn enter_inside(
        &self,
        point: &Point,
        state: StateId,
        below: &Below,
        recalling: Option<StateId>,
        firing: &mut Firing<'s>,
    ) {
        let (owner, depth) = match (below, recalling) {
            (_, Some(owner)) => (owner, Depth::Deep),
            (Below::History { depth, .. }, _) if point.history.contains(&(state, state)) => (state, *depth),
            (Below::History { otherwise, .. }, _) => return self.enter_inside(point, state, otherwise, None, firing),
            _ => {
                return self
                    .model
                    .certain(state, below)
                    .iter()
                    .for_each(|entry| self.enter(point, entry.state, &entry.below, None, firing));
            }
        };
        for entry in
            self.model.recalled(state, depth).iter().filter(|entry| point.history.contains(&(owner, entry.state)))
        {
            self.enter(point, entry.state, &entry.below, (depth == Depth::Deep).then_some(owner), firing);
        }
    }

    fn raise(&mut self, point: Point, raises: &[&Raise]) -> Option<Vec<Point>> {
        let mut points = vec![point];
        for raise in raises {
            let letters = letters::of_raise(&self.letters, raise);
            self.budget.spend(self.letters.len() + 12 * points.len() * letters.len())?;
            if self.is_partial && !self.heard_in.iter().flatten().any(|heard| letters.contains(heard)) {
                continue;
            }
            let with = |point: &Point, letter: LetterId| {
                let mut point = point.clone();
                if point.queue.len() < self.model.options.queue {
                    point.queue.push(letter)
                } else {
                    point.phase = Phase::Overflowed
                }
                point
            };
            points = points.iter().flat_map(|point| letters.iter().map(|letter| with(point, *letter))).collect();
        }
        Some(points)
    }
}
