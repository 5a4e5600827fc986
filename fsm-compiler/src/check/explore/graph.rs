//! What a search has found, and the paths through it.

use std::rc::Rc;

use super::alphabet::{Alphabet, CaseId, LetterId};
use super::point::Point;
use crate::model::pattern::Proviso;
use crate::model::{Model, RuleId, StateId};

/// What moves a machine that is at rest.
#[derive(Clone, Copy)]
pub enum Event {
    Input(LetterId),
    Update,
    Timer(RuleId),
    /// The end of a slice, at which the kept inputs are offered.
    Wait,
}

pub type VertexId = usize;
/// The vertex at rest from which a call began, and its event; `None` for `start`.
pub type Origin = Option<(VertexId, Event)>;

/// Whether a game can count on an edge. The search follows them all, but a path to a goal cannot.
#[derive(Clone, Copy, PartialEq)]
pub enum Footing {
    Sure,
    /// If some input fits this one of [`Graph::doubts`].
    If(usize),
    Unsure,
}

/// A point, after so many steps of a call. The count decides where the call overruns.
pub struct Vertex {
    pub point: Rc<Point>,
    pub origin: Origin,
    pub sources: Vec<(VertexId, Footing)>,
    /// How many of its edges must lead to a goal for it to: one, or all if a payload that is fixed already decides.
    pub needs: usize,
    /// Whether it is settled and unfinished, and whether the regions that are left out could yet make it finished.
    pub is_live: bool,
    pub may_be_finished: bool,
}

pub struct Graph<'g> {
    pub model: &'g Model,
    pub alphabet: Alphabet,
    /// Nearest to the start first.
    pub vertices: Vec<Vertex>,
    /// For each claim, the first call that broke it.
    pub breaches: Vec<Option<Origin>>,
    /// A letter, and the cases that an input of it must get past.
    pub doubts: Vec<(LetterId, Vec<CaseId>)>,
    pub is_complete: bool,
}

pub enum Paths {
    /// With the inputs that they need to exist.
    FromEverywhere(Vec<Proviso>),
    /// A shortest path to a settled point from which there is none.
    NoneAfter { path: String, may_be_finished: bool },
}

impl Graph<'_> {
    /// A shortest path that breaks a `never` claim.
    pub fn breach(&self, claim: usize) -> Option<String> {
        self.breaches[claim].map(|origin| self.path(origin))
    }

    /// Works back from the goal along the sure edges. It takes on a doubt, the slightest first, only when they are not enough.
    pub fn paths_to(&self, goal: StateId) -> Paths {
        let mut needs: Vec<_> =
            self.vertices.iter().map(|vertex| if vertex.point.is_active(goal) { 0 } else { vertex.needs }).collect();
        let mut open: Vec<_> = (0..needs.len()).filter(|id| needs[*id] == 0).map(|id| (id, true)).collect();
        let (mut taken_on, mut waiting) = (Vec::new(), Vec::new());
        loop {
            // A vertex with `false` has gained one edge that leads there.
            while let Some((id, leads_there)) = open.pop() {
                if !leads_there {
                    open.extend((needs[id] == 1).then_some((id, true)));
                    needs[id] = needs[id].saturating_sub(1);
                    continue;
                }
                for &(source, footing) in &self.vertices[id].sources {
                    match footing {
                        Footing::If(doubt) if !taken_on.contains(&doubt) => waiting.push((source, doubt)),
                        Footing::Sure | Footing::If(_) => open.push((source, false)),
                        Footing::Unsure => {}
                    }
                }
            }
            let Some(trap) = self.vertices.iter().zip(&needs).find(|(vertex, needs)| vertex.is_live && **needs > 0)
            else {
                let proviso =
                    |doubt: &usize| self.alphabet.proviso(self.model, self.doubts[*doubt].0, &self.doubts[*doubt].1);
                return Paths::FromEverywhere(taken_on.iter().filter_map(proviso).collect());
            };
            waiting.retain(|(source, _)| needs[*source] > 0);
            let slightest = waiting
                .iter()
                .min_by_key(|(source, doubt)| (!self.vertices[*source].is_live, self.doubts[*doubt].1.len()));
            let Some(&(_, doubt)) = slightest else {
                return Paths::NoneAfter { path: self.path(trap.0.origin), may_be_finished: trap.0.may_be_finished };
            };
            taken_on.push(doubt);
            open.extend(waiting.extract_if(.., |(_, other)| *other == doubt).map(|(source, _)| (source, false)));
        }
    }

    fn path(&self, origin: Origin) -> String {
        let calls = std::iter::successors(origin, |(from, _)| self.vertices[*from].origin);
        let mut words: Vec<&str> = calls
            .map(|(_, event)| match event {
                Event::Input(letter) => self.alphabet.letters[letter].text.as_str(),
                Event::Update => "update",
                Event::Timer(timer) => &self.model[timer].text.trigger,
                Event::Wait => "wait",
            })
            .collect();
        words.push("start");
        words.reverse();
        words.join(" → ")
    }
}
