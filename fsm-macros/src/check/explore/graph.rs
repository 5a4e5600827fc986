//! The search: breadth first over calls, so that the first breach of a claim is a shortest one.

use std::collections::{HashMap, HashSet, VecDeque};
use std::rc::Rc;

use super::letters::LetterId;
use super::point::{Phase, Point};
use super::step::{Next, Stepper};
use super::{Budget, Cone};
use crate::model::{Model, Response, Round, RuleId, StateId, Trigger};
use crate::syntax::Statement;

/// Past this many steps of one call the count is dropped, and the call may overrun anywhere.
const COUNTED_STEPS: usize = 512;

/// Where a call can end in an overrun.
#[derive(Clone, Copy, PartialEq)]
pub enum Stalls {
    /// Where the explored states themselves pass a limit.
    Own,
    Anywhere,
}

/// What moves a machine that is at rest.
#[derive(Clone, Copy)]
enum Event {
    Input(LetterId),
    Update,
    Timer(RuleId),
    /// The end of a slice, at which the kept inputs are offered.
    Wait,
}

type PointId = usize;
/// The point at rest from which a call began, and its event; `None` for `start`.
type Origin = Option<(PointId, Event)>;

struct Edge {
    to: PointId,
    /// Whether it counts towards the limit of steps.
    is_step: bool,
    crossed: Vec<usize>,
}

struct Node {
    point: Rc<Point>,
    /// Set once the search has been here.
    origin: Option<Origin>,
    /// How it goes on settling, once that is known.
    edges: Option<Rc<[Edge]>>,
    sources: Vec<PointId>,
    /// Whether it is settled and unfinished, and whether the regions that are left out could yet make it finished.
    is_live: bool,
    may_be_finished: bool,
}

pub struct Graph {
    nodes: Vec<Node>,
    /// The points at rest, nearest to the start first.
    resting: Vec<PointId>,
    /// For each claim, the first call that broke it.
    breaches: Vec<Option<Origin>>,
    is_complete: bool,
    /// What to call each letter and each timer in a path.
    letters: Vec<String>,
    timers: HashMap<RuleId, String>,
}

struct Search<'s> {
    graph: &'s mut Graph,
    stepper: Stepper<'s>,
    claims: &'s [&'s Statement<StateId>],
    stalls: Stalls,
    /// Whether anything can follow a step.
    settles: bool,
    ids: HashMap<Rc<Point>, PointId>,
    /// The points that were reached in mid-call, with the steps taken by then.
    passed: HashSet<(PointId, usize)>,
}

impl Graph {
    /// Explores until all is known, every claim is broken, or the budget runs out.
    pub fn explore(
        model: &Model,
        cone: &Cone,
        stalls: Stalls,
        claims: &[&Statement<StateId>],
        budget: &mut Budget,
    ) -> Self {
        let (nodes, resting, letters, timers) = Default::default();
        let mut graph =
            Self { nodes, resting, breaches: vec![None; claims.len()], is_complete: false, letters, timers };
        let watched = claims
            .iter()
            .map(|claim| if let Statement::NeverFrom(from, to) = claim { Some((*from, *to)) } else { None });
        let Some(stepper) = Stepper::new(model, cone, watched.collect(), budget) else { return graph };
        graph.letters = stepper.letters.iter().map(|letter| letter.text.clone()).collect();
        graph.timers = model.timers().into_iter().map(|id| (id, model.rules[id].decl.trigger_text())).collect();
        let settles = model.raises() || model.rules.iter().any(|rule| rule.round() == Round::Always || rule.defers());
        let search =
            Search { graph: &mut graph, stepper, claims, stalls, settles, ids: HashMap::new(), passed: HashSet::new() };
        graph.is_complete = search.run().is_some();
        graph
    }

    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// A shortest path that breaks a `never` claim.
    pub fn breach(&self, claim: usize) -> Option<String> {
        self.breaches[claim].map(|origin| self.path(origin))
    }

    /// A shortest path to a settled, unfinished point from which nothing leads to `goal`, and
    /// whether that point could be a finished one after all.
    pub fn trap(&self, goal: StateId) -> Option<(String, bool)> {
        let mut leads_there: Vec<_> = self.nodes.iter().map(|node| node.point.is_active(goal)).collect();
        let mut open: Vec<_> = (0..self.nodes.len()).filter(|id| leads_there[*id]).collect();
        while let Some(id) = open.pop() {
            open.extend(
                self.nodes[id].sources.iter().filter(|source| !std::mem::replace(&mut leads_there[**source], true)),
            );
        }
        let trap =
            self.resting.iter().filter(|id| !leads_there[**id]).map(|id| &self.nodes[*id]).find(|node| node.is_live)?;
        Some((self.path(trap.origin?), trap.may_be_finished))
    }

    fn path(&self, origin: Origin) -> String {
        let calls = std::iter::successors(origin, |(from, _)| self.nodes[*from].origin.flatten());
        let mut words: Vec<&str> = calls
            .map(|(_, event)| match event {
                Event::Input(letter) => self.letters[letter].as_str(),
                Event::Update => "update",
                Event::Timer(timer) => &self.timers[&timer],
                Event::Wait => "wait",
            })
            .collect();
        words.push("start");
        words.reverse();
        words.join(" → ")
    }
}

impl Search<'_> {
    fn run(mut self) -> Option<()> {
        let first = self.stepper.start()?.into_iter().map(|point| Next { point, crossed: Vec::new() }).collect();
        self.finish_call(None, first)?;
        let mut done = 0;
        while let Some(&id) = self.graph.resting.get(done).filter(|_| self.graph.breaches.iter().any(Option::is_none)) {
            done += 1;
            let point = Point {
                phase: Phase::Settling { changed: false, offering: false },
                ..Point::clone(&self.graph.nodes[id].point)
            };
            for event in self.events(&point) {
                let first = self.begin_call(&point, event)?;
                self.finish_call(Some((id, event)), first)?;
            }
        }
        Some(())
    }

    fn events(&self, point: &Point) -> Vec<Event> {
        let (stepper, model) = (&self.stepper, self.stepper.model);
        if stepper.is_finished(point) {
            return Vec::new();
        }
        let active = || point.frames.iter().filter(|frame| frame.covers == 0);
        let mut letters: Vec<_> = active().flat_map(|frame| &stepper.heard_in[frame.state]).copied().collect();
        letters.sort_unstable();
        letters.dedup();
        // The machine settles even after an input that nothing takes, and any one of those stands for all.
        letters.extend(
            (0..stepper.letters.len()).find(|letter| letters.binary_search(letter).is_err()).filter(|_| self.settles),
        );
        let mut events: Vec<_> = letters.into_iter().map(Event::Input).chain([Event::Update]).collect();
        for frame in active() {
            let is_running = |id: &RuleId| stepper.cone.rules[*id] && frame.spent & spent_bit(model, *id) == 0;
            events.extend(
                model.rules_in(frame.state, Round::Timer).map(|(id, _)| id).filter(is_running).map(Event::Timer),
            );
        }
        events.extend((!point.kept.is_empty()).then_some(Event::Wait));
        events
    }

    fn begin_call(&mut self, point: &Point, event: Event) -> Option<Vec<Next>> {
        let (stepper, mut point) = (&mut self.stepper, point.clone());
        match event {
            Event::Input(letter) => stepper.take(&point, letter, None),
            Event::Update => {
                let each = stepper
                    .choose(&point, Round::Update, None)?
                    .into_iter()
                    .map(|choice| stepper.fire_all(point.clone(), &choice));
                Some(each.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
            }
            Event::Timer(id) => {
                let (rule, model) = (&stepper.model.rules[id], stepper.model);
                let (holds, is_free) = stepper.verdict(&point, rule);
                let Some(at) = point.find(rule.source).filter(|_| holds != Some(false) && is_free != Some(false))
                else {
                    return Some(Vec::new());
                };
                point.frames[at].spent |= spent_bit(model, id);
                stepper.fire_all(point, &[id])
            }
            Event::Wait => {
                stepper.fire_all(Point { phase: Phase::Settling { changed: true, offering: false }, ..point }, &[])
            }
        }
    }

    /// Follows a call from its first step to every point at which it can end.
    fn finish_call(&mut self, origin: Origin, first: Vec<Next>) -> Option<()> {
        let first = self.edges(origin.map(|(from, _)| from), first.into_iter().map(|next| (next, false)));
        let mut open = VecDeque::new();
        first.iter().for_each(|edge| self.follow(edge, origin, 0, &mut open));
        let max_steps = self.stepper.model.options.max_steps;
        while let Some((id, steps)) = open.pop_front() {
            let edges = self.settling_edges(id)?;
            self.stepper.budget.spend(2 + 2 * edges.len())?;
            let is_at_limit = steps == max_steps;
            for edge in edges.iter().filter(|edge| !(edge.is_step && is_at_limit)) {
                self.follow(edge, origin, COUNTED_STEPS.min(steps + usize::from(edge.is_step)), &mut open);
            }
            if self.stalls == Stalls::Anywhere
                || ((is_at_limit || steps == COUNTED_STEPS) && edges.iter().any(|edge| edge.is_step))
            {
                let point = Point::clone(&self.graph.nodes[id].point).rest(Phase::Stalled);
                // An overrun that may never happen is no way to reach a state.
                let from = (self.stalls == Stalls::Own).then_some(id);
                let stall = self.edges(from, [(Next { point, crossed: Vec::new() }, false)].into_iter());
                stall.iter().for_each(|edge| self.follow(edge, origin, 0, &mut open));
            }
        }
        Some(())
    }

    fn follow(&mut self, edge: &Edge, origin: Origin, steps: usize, open: &mut VecDeque<(PointId, usize)>) {
        let Graph { nodes, breaches, resting, .. } = &mut *self.graph;
        edge.crossed.iter().for_each(|claim| breaches[*claim] = breaches[*claim].or(Some(origin)));
        let node = &mut nodes[edge.to];
        if !node.point.is_at_rest() {
            open.extend(self.passed.insert((edge.to, steps)).then_some((edge.to, steps)));
        } else if node.origin.is_none() {
            node.origin = Some(origin);
            resting.push(edge.to);
            for (claim, breach) in self.claims.iter().zip(breaches).filter(|_| node.point.phase == Phase::Settled) {
                if matches!(claim, Statement::Never(cond) if cond.holds(&|state| node.point.is_active(state))) {
                    *breach = breach.or(Some(origin));
                }
            }
        }
    }

    fn edges(&mut self, from: Option<PointId>, nexts: impl Iterator<Item = (Next, bool)>) -> Rc<[Edge]> {
        let edge = |(Next { mut point, crossed }, is_step)| {
            if point.phase == Phase::Overflowed {
                point = point.rest(Phase::Stalled);
            } else if !self.settles {
                point.phase = Phase::Settled;
            }
            let nodes = &mut self.graph.nodes;
            let to = *self.ids.entry(Rc::new(point)).or_insert_with_key(|point| {
                let is_live = point.phase == Phase::Settled && !self.stepper.is_finished(point);
                let may_be_finished = self.stepper.may_be_finished(point);
                nodes.push(Node {
                    point: point.clone(),
                    origin: None,
                    edges: None,
                    sources: Vec::new(),
                    is_live,
                    may_be_finished,
                });
                nodes.len() - 1
            });
            nodes[to].sources.extend(from);
            Edge { to, is_step, crossed }
        };
        nexts.map(edge).collect()
    }

    /// What can come next while the machine settles: an `always` rule, a raised input, or a kept one.
    fn settling_edges(&mut self, id: PointId) -> Option<Rc<[Edge]>> {
        if let Some(edges) = &self.graph.nodes[id].edges {
            return Some(edges.clone());
        }
        let (mut point, mut nexts) = (Point::clone(&self.graph.nodes[id].point), Vec::new());
        if self.stepper.is_finished(&point) {
            point.kept.clear();
            nexts.push((Next { point: point.rest(Phase::Settled), crossed: Vec::new() }, false));
        } else {
            for choice in self.stepper.choose(&point, Round::Always, None)? {
                let is_step = !choice.is_empty() || !point.queue.is_empty();
                let results = if choice.is_empty() {
                    self.next_input(point.clone())
                } else {
                    self.stepper.fire_all(point.clone(), &choice)
                };
                nexts.extend(results?.into_iter().map(|next| (next, is_step)));
            }
        }
        let edges = self.edges(Some(id), nexts.into_iter());
        Some(self.graph.nodes[id].edges.insert(edges).clone())
    }

    fn next_input(&mut self, mut point: Point) -> Option<Vec<Next>> {
        if !point.queue.is_empty() {
            let letter = point.queue.remove(0);
            return self.stepper.take(&point, letter, None);
        }
        if matches!(point.phase, Phase::Settling { changed: true, .. }) {
            point.kept.iter_mut().for_each(|kept| kept.offered = false);
            point.phase = Phase::Settling { changed: false, offering: true };
        }
        let is_offering = matches!(point.phase, Phase::Settling { offering: true, .. });
        let Some(at) = point.kept.iter().position(|kept| is_offering && !kept.offered) else {
            return Some(vec![Next { point: point.rest(Phase::Settled), crossed: Vec::new() }]);
        };
        let mut results = self.stepper.take(&point, point.kept[at].letter, Some(at))?;
        if matches!(self.stepper.model.rules[point.kept[at].item].response, Response::Defer(Some(_))) {
            // Its time may have run out.
            point.kept.remove(at);
            results.push(Next { point, crossed: Vec::new() });
        }
        Some(results)
    }
}

/// Zero for an `every`, and for a rule too far down its state to have a bit: those may fire again.
fn spent_bit(model: &Model, id: RuleId) -> u64 {
    let rule = &model.rules[id];
    let bit = u32::try_from(id - model[rule.source].rules.start).ok().and_then(|position| 1_u64.checked_shl(position));
    bit.filter(|_| matches!(rule.trigger, Trigger::After(_))).unwrap_or(0)
}
