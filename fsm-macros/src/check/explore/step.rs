//! One step of a machine, with every way in which it can go.

use super::letters::{self, Letter, LetterId, Maybe};
use super::point::{Frame, KeptInput, Phase, Point};
use super::{Budget, Cone};
use crate::model::{Below, Change, Depth, Model, ROOT, Raise, Response, Round, Rule, RuleId, StateId, Trigger};
use crate::syntax::{Cond, HookKind};

/// A step's result.
pub struct Next {
    pub point: Point,
    /// The watched pairs whose second state a rule entered while the first was active.
    pub crossed: Vec<usize>,
}

/// The rules that were chosen together, in the order of their regions.
type Choice = Vec<RuleId>;

pub struct Stepper<'s> {
    pub model: &'s Model<'s>,
    pub cone: &'s Cone,
    pub letters: Vec<Letter>,
    /// For each state, the letters that its rules may take.
    pub heard_in: Vec<Vec<LetterId>>,
    pub watched: Vec<Option<(StateId, StateId)>>,
    pub budget: &'s mut Budget,
    /// For each trigger, which states have or hold a rule for it.
    listeners: Vec<Vec<bool>>,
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
        let (is_partial, listeners) =
            (cone.is_partial(), vec![Vec::new(); listener_row((Round::Input, Some(letters.len())), false)]);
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

    /// Whether a rule's conditions hold, and then whether nothing stops it.
    pub fn verdict(&self, point: &Point, rule: &Rule) -> (Maybe, Maybe) {
        let (model, is_active) = (self.model, &|state| point.is_active(state));
        let is_done =
            !matches!(rule.trigger, Trigger::Done) || model.done(rule.source).is_some_and(|done| done.holds(is_active));
        if !is_done || rule.cond.as_ref().is_some_and(|cond| !cond.holds(is_active)) {
            return (Some(false), Some(false));
        }
        let holds = rule.guard().is_none().then_some(true);
        let Some(transition) = &rule.transition else { return (holds, Some(true)) };
        if let Change::Push(owner) = &transition.change
            && point.find(owner.state).is_some_and(|at| point.children(model, at).len() > model[owner.state].stack)
        {
            return (holds, Some(false));
        }
        let may_lock =
            |state: StateId| model[state].lock.is_some() && (!self.cone.states[state] || point.is_active(state));
        let scopes = || model.scopes(&transition.change).into_iter();
        let is_free = !transition.locks.any() || !scopes().any(|scope| model.inside(scope).any(may_lock));
        (holds, is_free.then_some(true))
    }

    /// What one state's own rules can choose; `None` is nothing.
    fn choose_own(
        &self,
        point: &Point,
        state: StateId,
        (round, letter): (Round, Option<LetterId>),
        force: bool,
    ) -> Vec<Option<RuleId>> {
        let mut options = Vec::new();
        // A `force` rule that rests silences the state in the ordinary round too.
        for forced in [true, false].into_iter().take(if force { 1 } else { 2 }) {
            for id in self.model.states[state].rules.clone() {
                let rule = &self.model.rules[id];
                if rule.force != forced || !self.cone.rules[id] || rule.round() != round {
                    continue;
                }
                let matches = letter
                    .zip(rule.pattern())
                    .map_or(Some(true), |(letter, pattern)| self.letters[letter].matches(pattern));
                let (holds, is_free) =
                    if matches == Some(false) { (matches, matches) } else { self.verdict(point, rule) };
                let rests = !rule.rests_in().is_empty() && rule.rests_in().iter().all(|state| point.is_active(*state));
                let tests = [matches, holds, if rests { Some(true) } else { is_free }];
                if tests.contains(&Some(false)) {
                    continue;
                } else if rests || forced == force {
                    options.push((!rests).then_some(id));
                }
                if tests == [Some(true); 3] {
                    return options;
                }
            }
        }
        options.push(None);
        options
    }

    fn choose_in(
        &mut self,
        point: &Point,
        at: usize,
        trigger: (Round, Option<LetterId>),
        force: bool,
    ) -> Option<Vec<Choice>> {
        let state = point.frames[at].state;
        self.budget.spend(4 + self.model.states[state].rules.len())?;
        let row = listener_row(trigger, force);
        let is_deaf = trigger.1.is_some_and(|letter| self.heard_in[state].binary_search(&letter).is_err());
        let own = if is_deaf { vec![None] } else { self.choose_own(point, state, trigger, force) };
        let own: Vec<Choice> = own.into_iter().map(Vec::from_iter).collect();
        let (mut inner, inside) = (vec![Choice::new()], point.inside(self.model, at));
        self.budget.spend(inside.len() / 4)?;
        for child in inside {
            let Frame { state: inner_state, covers, .. } = point.frames[child];
            if covers > 0 || self.model.states[inner_state].parent != Some(state) || !self.listeners[row][inner_state] {
                continue;
            }
            let of_child = self.choose_in(point, child, trigger, force)?;
            if of_child != [[]] {
                self.budget.spend(4 * inner.len() * of_child.len())?;
                inner = inner
                    .iter()
                    .flat_map(|earlier| of_child.iter().map(move |later| [&earlier[..], later].concat()))
                    .collect();
            }
        }
        Some(if force { first_or_else(own, inner) } else { first_or_else(inner, own) })
    }

    /// Every set of rules that can be chosen. An empty one means that nothing may be.
    pub fn choose(&mut self, point: &Point, round: Round, letter: Option<LetterId>) -> Option<Vec<Choice>> {
        let mut of_round = |force| match self.listens(round, letter, force)? {
            true => self.choose_in(point, 0, (round, letter), force),
            false => Some(vec![Choice::new()]),
        };
        Some(first_or_else(of_round(true)?, of_round(false)?))
    }

    /// Whether any state has a rule for the trigger. Works out which states have or hold one, on first use.
    fn listens(&mut self, round: Round, letter: Option<LetterId>, force: bool) -> Option<bool> {
        let (model, row) = (self.model, listener_row((round, letter), force));
        if self.listeners[row].is_empty() {
            self.budget.spend((model.states.len() + model.rules.len()) / 4)?;
            self.listeners[row] = vec![false; model.states.len()];
            for rule in model.rules.iter().filter(|rule| rule.round() == round && rule.force == force) {
                if letter.is_none_or(|letter| self.heard_in[rule.source].binary_search(&letter).is_ok()) {
                    model.lineage(rule.source).for_each(|state| self.listeners[row][state] = true);
                }
            }
        }
        Some(self.listeners[row][ROOT])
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
        let (model, mut exited_to, mut raises, mut crossed) = (self.model, 0, Vec::new(), Vec::new());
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

fn listener_row((round, letter): (Round, Option<LetterId>), force: bool) -> usize {
    2 * letter.map_or(usize::from(round == Round::Always), |letter| 2 + letter) + usize::from(force)
}

/// The choices of `first`, and where that may choose nothing, those of `second`.
fn first_or_else(mut first: Vec<Choice>, second: Vec<Choice>) -> Vec<Choice> {
    let count = first.len();
    first.retain(|choice| !choice.is_empty());
    if first.len() < count {
        first.extend(second);
    }
    first
}
