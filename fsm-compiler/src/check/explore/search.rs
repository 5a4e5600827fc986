//! The search by points: breadth first over calls, so that the first breach of a claim is a shortest one.

use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use super::Budget;
use super::alphabet::{CaseId, Fit, LetterId};
use super::choose::{Chooser, Chosen};
use super::graph::{Footing, Graph, Origin, Vertex, VertexId};
use super::point::{Phase, Point, spent_bit};
use super::step::Stepper;
use super::story::{Deed, Event, watched};
use super::verdict::Finding;
use crate::lower::Round;
use crate::model::{RuleId, Statement};

/// Past this many steps of one call, or one for each rule, the count is dropped and the call may overrun anywhere.
const COUNTED_STEPS: usize = 512;

/// Where a call can end in an overrun.
#[derive(Clone, Copy, PartialEq)]
pub enum Overruns {
    /// Where the explored states themselves pass a limit.
    Own,
    Anywhere,
}

type PointId = usize;

struct Edge {
    to: PointId,
    /// Whether it counts towards the limit of steps.
    is_step: bool,
    /// The `never from` claims that it breaks.
    crossed: Vec<usize>,
    deeds: Rc<Vec<Deed>>,
    footing: Footing,
}

/// All that can come next at a point.
#[derive(Default)]
struct Fork {
    edges: Vec<Edge>,
    /// Whether a payload that is fixed already, and that the tokens do not show, picks among them.
    is_blind: bool,
}

/// Where an input's payload comes from.
#[derive(Clone, Copy, PartialEq)]
enum Sender {
    /// The game or a rule's code, which may send any.
    Free,
    /// A `raise` that spells it out.
    Fixed,
    Kept(usize),
}

/// A point that the search has come to.
struct Seen {
    point: Rc<Point>,
    /// How it goes on settling, once that is known.
    fork: Option<Rc<Fork>>,
    /// Its vertices, with their counts of steps.
    vertices: Vec<(usize, VertexId)>,
}

struct Search<'s> {
    chooser: Chooser<'s>,
    stepper: Stepper<'s>,
    budget: &'s mut Budget,
    claims: &'s [&'s Statement],
    sought: &'s [Deed],
    may_overrun: Overruns,
    /// Whether anything can follow a step.
    settles: bool,
    settles_at_cooldowns: bool,
    /// Whether there is an `initial match`.
    picks_starts: bool,
    point_ids: HashMap<Rc<Point>, PointId>,
    points: Vec<Seen>,
    vertices: Vec<Vertex>,
    /// The vertices at rest that are yet to be left, and those in mid-call with their points and steps.
    resting: VecDeque<VertexId>,
    settling: VecDeque<(VertexId, PointId, usize)>,
    breaches: Vec<Option<Origin>>,
    doubts: Vec<(LetterId, Vec<CaseId>)>,
}

pub fn search(chooser: Chooser, may_overrun: Overruns, claims: &[&Statement], budget: &mut Budget) -> Vec<Finding> {
    let graph = explore(chooser, may_overrun, claims, &[], budget);
    claims.iter().enumerate().map(|(place, claim)| graph.read(place, claim)).collect()
}

/// Explores until all is known, or every claim is broken and every `sought` deed done, or the budget runs out.
pub fn explore<'c>(
    chooser: Chooser<'c>,
    may_overrun: Overruns,
    claims: &[&Statement],
    sought: &[Deed],
    budget: &mut Budget,
) -> Graph<'c> {
    let Chooser { program, alphabet, .. } = chooser;
    let mut search = Search {
        chooser,
        stepper: Stepper::new(chooser, watched(claims)),
        budget,
        claims,
        sought,
        may_overrun,
        settles: program.settles(),
        picks_starts: program.model.states.ids().any(|state| program.model.picks_start(state)),
        settles_at_cooldowns: program.settles_at_cooldowns(),
        point_ids: HashMap::new(),
        points: Vec::new(),
        vertices: Vec::new(),
        resting: VecDeque::new(),
        settling: VecDeque::new(),
        breaches: vec![None; claims.len() + sought.len()],
        doubts: Vec::new(),
    };
    let is_complete = search.run().is_some();
    let Search { vertices, breaches, doubts, .. } = search;
    Graph { model: &program.model, alphabet, vertices, breaches, doubts, is_complete }
}

impl Search<'_> {
    fn run(&mut self) -> Option<()> {
        loop {
            let start = self.stepper.start();
            self.budget.spend(start.instances.len())?;
            let entered = start.instances.iter().map(|instance| Deed::Enters(instance.state));
            let deeds =
                [Deed::Begins(Event::Start)].into_iter().chain(entered).chain(self.stepper.arms.take_deeds()).collect();
            let start = self.edge(start, deeds);
            self.follow(None, &start, true, 0);
            if !self.stepper.arms.advance() {
                break;
            }
        }
        self.finish_call()?;
        while let Some(id) = self.resting.pop_front().filter(|_| self.breaches.iter().any(Option::is_none)) {
            let point = Point {
                phase: Phase::Settling { changed: false, offering: false },
                ..Point::clone(&self.vertices[id].point)
            };
            for event in self.events(&point) {
                for edge in self.begin_call(&point, event)?.edges {
                    self.follow(Some(id), &edge, true, 0);
                    self.finish_call()?;
                }
            }
        }
        Some(())
    }

    fn events(&self, point: &Point) -> Vec<Event> {
        let Chooser { program, cone, alphabet } = self.chooser;
        if self.stepper.is_finished(point) {
            return Vec::new();
        }
        let mut letters: Vec<_> =
            point.active().flat_map(|instance| &alphabet.heard_in[instance.state]).copied().collect();
        letters.sort_unstable();
        letters.dedup();
        // The machine settles even after an input that nothing takes, and any one of those stands for all.
        letters.extend(
            (0..alphabet.letters.len()).find(|letter| letters.binary_search(letter).is_err()).filter(|_| self.settles),
        );
        let mut events: Vec<_> = letters.into_iter().map(Event::Input).chain([Event::Update]).collect();
        for instance in point.active() {
            let is_running =
                |timer: &RuleId| cone.rules[*timer] && instance.spent & spent_bit(&program.model, *timer) == 0;
            events.extend(program.order(Round::Timer).rules_in(instance.state).filter(is_running).map(Event::Timer));
        }
        events.extend((!point.kept.is_empty() || self.settles_at_cooldowns).then_some(Event::Wait));
        events
    }

    fn begin_call(&mut self, point: &Point, event: Event) -> Option<Fork> {
        let (mut fork, begins) = (Fork::default(), &[Deed::Begins(event)]);
        let before_offers = || Point { phase: Phase::Settling { changed: true, offering: false }, ..point.clone() };
        match event {
            Event::Start => {}
            Event::Input(letter) => self.take(point, letter, Sender::Free, begins[0], &mut fork)?,
            Event::Update => {
                for choice in self.chooser.choose(point, Round::Update, None, self.budget)? {
                    self.fire(point.clone(), &choice.rules, begins, &mut fork)?;
                }
            }
            Event::Timer(timer) => {
                for chosen in self.chooser.try_rule(point, timer).0 {
                    self.fire(point.clone(), &[chosen], begins, &mut fork)?;
                    // The offers at the end of the slice go on with this timer's count of steps.
                    if !point.kept.is_empty() && chosen.branch.is_some_and(|it| !self.chooser.program[it].changes()) {
                        self.fire(before_offers(), &[chosen], begins, &mut fork)?;
                    }
                }
            }
            Event::Wait => _ = self.fire(before_offers(), &[], begins, &mut fork)?,
        }
        Some(fork)
    }

    /// Follows a call from its first step to every point at which it can end.
    fn finish_call(&mut self) -> Option<()> {
        let model = &self.chooser.program.model;
        let (max_steps, counted) = (model.options.max_steps, COUNTED_STEPS.max(model.rules.ids().len()));
        while let Some((id, point, steps)) = self.settling.pop_front() {
            let fork = self.settling_fork(point)?;
            self.budget.spend(2 + 2 * fork.edges.len())?;
            let (is_at_limit, is_uncounted) = (steps == max_steps, steps == counted && counted < max_steps);
            let mut followed = 0;
            for edge in fork.edges.iter().filter(|edge| !(edge.is_step && is_at_limit)) {
                self.follow(
                    Some(id),
                    edge,
                    !(edge.is_step && is_uncounted),
                    counted.min(steps + usize::from(edge.is_step)),
                );
                followed += 1;
            }
            let overruns = (is_at_limit || is_uncounted) && fork.edges.iter().any(|edge| edge.is_step);
            if overruns || self.may_overrun == Overruns::Anywhere {
                let overrun =
                    self.edge(Point { phase: Phase::Overflowed, ..Point::clone(&self.vertices[id].point) }, Vec::new());
                // An overrun that may never happen is no way to reach a state.
                let is_sure = overruns && is_at_limit && self.may_overrun == Overruns::Own;
                self.follow(Some(id), &overrun, is_sure, 0);
                followed += usize::from(overruns);
            }
            self.vertices[id].needs = if fork.is_blind { followed } else { 1 };
        }
        Some(())
    }

    /// Unless it `counts`, no path to a goal goes along the edge.
    fn follow(&mut self, from: Option<VertexId>, edge: &Edge, counts: bool, steps: usize) {
        let origin = || (from, edge.deeds.clone());
        edge.crossed.iter().for_each(|claim| _ = self.breaches[*claim].get_or_insert_with(origin));
        for (deed, first) in self.sought.iter().zip(&mut self.breaches[self.claims.len()..]) {
            if first.is_none() && edge.deeds.contains(deed) {
                *first = Some(origin());
            }
        }
        let Seen { point, vertices, .. } = &mut self.points[edge.to];
        let steps = if point.is_at_rest() { 0 } else { steps };
        let id = match vertices.binary_search_by_key(&steps, |(steps, _)| *steps) {
            Ok(known) => vertices[known].1,
            Err(place) => {
                let (id, is_settled) = (self.vertices.len(), point.phase == Phase::Settled);
                vertices.insert(place, (steps, id));
                if point.is_at_rest() {
                    self.resting.push_back(id)
                } else {
                    self.settling.push_back((id, edge.to, steps))
                }
                for (claim, breach) in self.claims.iter().zip(&mut self.breaches).filter(|_| is_settled) {
                    if matches!(claim, Statement::Never(cond) if cond.holds(&|state| point.is_active(state))) {
                        breach.get_or_insert_with(origin);
                    }
                }
                let is_live = is_settled && !self.stepper.is_finished(point);
                let may_be_finished = is_live && self.stepper.may_be_finished(point);
                self.vertices.push(Vertex {
                    point: point.clone(),
                    origin: origin(),
                    sources: Vec::new(),
                    needs: 1,
                    is_live,
                    may_be_finished,
                });
                id
            }
        };
        self.vertices[id].sources.extend(from.filter(|_| counts).map(|from| (from, edge.footing)));
    }

    fn edge(&mut self, mut point: Point, mut deeds: Vec<Deed>) -> Edge {
        if point.phase == Phase::Overflowed {
            deeds.push(Deed::Overruns);
            point = point.rest(Phase::Overrun);
        } else if !self.settles {
            point.phase = Phase::Settled;
        }
        let to = *self.point_ids.entry(Rc::new(point)).or_insert_with_key(|point| {
            self.points.push(Seen { point: point.clone(), fork: None, vertices: Vec::new() });
            self.points.len() - 1
        });
        Edge { to, is_step: false, crossed: Vec::new(), deeds: Rc::new(deeds), footing: Footing::Sure }
    }

    /// Adds an edge to the fork for each way in which the states can be entered, and returns those.
    fn fire<'f>(
        &mut self,
        mut point: Point,
        chosen: &[Chosen],
        first: &[Deed],
        fork: &'f mut Fork,
    ) -> Option<&'f mut [Edge]> {
        let (known, before) = (fork.edges.len(), self.picks_starts.then(|| point.clone()));
        loop {
            self.budget.spend(12 + point.instances.len() + chosen.len() * (16 + self.claims.len()))?;
            let mut deeds = first.to_vec();
            let crossed = self.stepper.fire_all(&mut point, chosen, &mut deeds);
            fork.edges.push(Edge { crossed, ..self.edge(point, deeds) });
            match (&before, self.stepper.arms.advance()) {
                (Some(before), true) => point = before.clone(),
                _ => return Some(&mut fork.edges[known..]),
            }
        }
    }

    /// Takes a new input, or offers a kept one.
    fn take(&mut self, point: &Point, letter: LetterId, sender: Sender, cause: Deed, fork: &mut Fork) -> Option<()> {
        let kept_at = if let Sender::Kept(at) = sender { Some(at) } else { None };
        for mut choice in self.chooser.choose(point, Round::Input, Some(letter), self.budget)? {
            let mut point = point.clone();
            self.stepper.dispose(&mut point, letter, kept_at, &choice.rules);
            fork.is_blind |= sender != Sender::Free && choice.is_a_guess;
            // An input that is kept may meet any pattern later.
            let mut deeds = vec![cause];
            if let Some(item) = self.stepper.keeper(&choice.rules) {
                deeds.push(Deed::Keeps(item));
                choice.past.extend(self.chooser.alphabet.letters[letter].cases_with(Fit::Elsewhere));
            }
            let footing = match sender {
                Sender::Free if choice.is_a_guess => Footing::Unsure,
                Sender::Free if !choice.past.is_empty() => self.doubt(letter, choice.past),
                _ => Footing::Sure,
            };
            self.fire(point, &choice.rules, &deeds, fork)?.iter_mut().for_each(|edge| edge.footing = footing);
        }
        Some(())
    }

    fn doubt(&mut self, letter: LetterId, mut past: Vec<CaseId>) -> Footing {
        if !self.claims.iter().any(|claim| matches!(claim, Statement::Reachable(_))) {
            return Footing::Unsure;
        }
        past.sort_unstable();
        past.dedup();
        let doubt = (letter, past);
        let place = self.doubts.iter().position(|other| *other == doubt).unwrap_or(self.doubts.len());
        self.budget.spend(place / 4);
        self.doubts.extend((place == self.doubts.len()).then_some(doubt));
        Footing::If(place)
    }

    /// What can come next while the machine settles: an `always` rule, a raised input, or a kept one.
    fn settling_fork(&mut self, id: PointId) -> Option<Rc<Fork>> {
        if let Some(fork) = &self.points[id].fork {
            return Some(fork.clone());
        }
        let (mut point, mut fork) = (Point::clone(&self.points[id].point), Fork::default());
        if self.stepper.is_finished(&point) {
            point.kept.clear();
            fork.edges.push(self.edge(point.rest(Phase::Settled), Vec::new()));
        } else {
            for choice in self.chooser.choose(&point, Round::Always, None, self.budget)? {
                if choice.rules.is_empty() {
                    self.next_input(point.clone(), &mut fork)?;
                } else {
                    self.fire(point.clone(), &choice.rules, &[], &mut fork)?
                        .iter_mut()
                        .for_each(|edge| edge.is_step = true);
                }
            }
        }
        Some(self.points[id].fork.insert(Rc::new(fork)).clone())
    }

    fn next_input(&mut self, mut point: Point, fork: &mut Fork) -> Option<()> {
        if !point.queue.is_empty() {
            let (raised, before) = (&self.chooser.alphabet.raised[point.queue.remove(0)], fork.edges.len());
            fork.is_blind |= raised.is_fixed && raised.letters.len() > 1;
            for &letter in &raised.letters {
                self.take(
                    &point,
                    letter,
                    if raised.is_fixed { Sender::Fixed } else { Sender::Free },
                    Deed::Raises(letter),
                    fork,
                )?;
            }
            fork.edges[before..].iter_mut().for_each(|edge| edge.is_step = true);
            return Some(());
        }
        if matches!(point.phase, Phase::Settling { changed: true, .. }) {
            point.kept.iter_mut().for_each(|kept| kept.offered = false);
            point.phase = Phase::Settling { changed: false, offering: true };
        }
        let is_offering = matches!(point.phase, Phase::Settling { offering: true, .. });
        let Some(at) = point.kept.iter().position(|kept| is_offering && !kept.offered) else {
            fork.edges.push(self.edge(point.rest(Phase::Settled), Vec::new()));
            return Some(());
        };
        self.take(&point, point.kept[at].letter, Sender::Kept(at), Deed::Offers(point.kept[at].letter), fork)?;
        if self.chooser.program.model[point.kept[at].item].time_to_keep().is_some() {
            // Its time may have run out.
            let item = point.kept.remove(at).item;
            fork.edges.push(self.edge(point, vec![Deed::Expires(item)]));
        }
        Some(())
    }
}
