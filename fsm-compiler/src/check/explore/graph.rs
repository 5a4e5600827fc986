//! What a search has found, and the paths through it.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::alphabet::{Alphabet, CaseId, LetterId};
use super::point::Point;
use super::story::Deed;
use super::verdict::Finding;
use crate::model::pattern::Proviso;
use crate::model::{Model, StateId, Statement};

pub type VertexId = usize;

/// An edge's source, which the start lacks, and what happens on it.
pub type Origin = (Option<VertexId>, Rc<Vec<Deed>>);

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
    pub alphabet: &'g Alphabet,
    /// Nearest to the start first.
    pub vertices: Vec<Vertex>,
    /// For each claim, the first edge that broke it. Then for each deed that was sought, the first that has it.
    pub breaches: Vec<Option<Origin>>,
    /// A letter, and the cases that an input of it must get past.
    pub doubts: Vec<(LetterId, Vec<CaseId>)>,
    pub is_complete: bool,
}

/// Some of [`Graph::doubts`], of which one must be met by an input.
type Clause = BTreeSet<usize>;

impl Graph<'_> {
    /// `place` is the claim's among those that the graph was explored for.
    pub fn read(&self, place: usize, claim: &Statement) -> Finding {
        match (&self.breaches[place], claim) {
            (Some(origin), _) => Finding::Fails(self.path(origin)),
            _ if !self.is_complete => Finding::TooLarge,
            (None, Statement::Reachable(goal)) => self.paths_to(*goal),
            (None, _) => Finding::Holds(Vec::new()),
        }
    }

    /// Works back from the goal along the sure edges. Only when they are not enough does it take on a
    /// clause: that one of the doubtful edges of some vertex exists.
    fn paths_to(&self, goal: StateId) -> Finding {
        let mut needs: Vec<_> =
            self.vertices.iter().map(|vertex| if vertex.point.is_active(goal) { 0 } else { vertex.needs }).collect();
        let mut open: Vec<_> = (0..needs.len()).filter(|id| needs[*id] == 0).map(|id| (id, true)).collect();
        let (mut clauses, mut waiting) = (Vec::<Clause>::new(), BTreeMap::<VertexId, Clause>::new());
        let risks: Vec<_> = self.doubts.iter().map(|(_, past)| (self.alphabet.names_in(past), past.len())).collect();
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
                        Footing::Sure => open.push((source, false)),
                        // If every edge must lead there, it does not matter which of them exist.
                        Footing::If(_) if self.vertices[source].needs > 1 => open.push((source, false)),
                        Footing::If(doubt) => {
                            let doubts = waiting.entry(source).or_default();
                            doubts.insert(doubt);
                            if clauses.iter().any(|clause| clause.is_subset(doubts)) {
                                waiting.remove(&source);
                                open.push((source, false));
                            }
                        }
                        Footing::Unsure => {}
                    }
                }
            }
            let Some(trap) = self.vertices.iter().zip(&needs).find(|(vertex, needs)| vertex.is_live && **needs > 0)
            else {
                return Finding::Holds(clauses.iter().filter_map(|clause| self.proviso(clause)).collect());
            };
            waiting.retain(|source, _| needs[*source] > 0);
            let risk = |doubts: &Clause| doubts.iter().map(|doubt| risks[*doubt]).min();
            let safest = waiting.iter().min_by_key(|(source, doubts)| (!self.vertices[**source].is_live, risk(doubts)));
            let Some(clause) = safest.map(|(_, doubts)| doubts.clone()) else {
                return if trap.0.may_be_finished {
                    Finding::NeedsAllRegions
                } else {
                    Finding::Fails(self.path(&trap.0.origin))
                };
            };
            open.extend(waiting.iter().filter(|(_, doubts)| clause.is_subset(doubts)).map(|(id, _)| (*id, false)));
            waiting.retain(|_, doubts| !clause.is_subset(doubts));
            clauses.push(clause);
        }
    }

    /// What rustc must confirm for a clause to hold; nothing if the tokens show it.
    fn proviso(&self, clause: &Clause) -> Option<Proviso> {
        let gap = |doubt: &usize| self.alphabet.gap(self.model, self.doubts[*doubt].0, &self.doubts[*doubt].1);
        let gaps: Option<Vec<_>> = clause.iter().map(gap).collect();
        // They become the sides of one `|`, where a name that binds cannot stand.
        let (mut nameless, named): (Vec<_>, Vec<_>) =
            gaps?.into_iter().partition(|gap| gap.wanted.payload.atoms().is_empty());
        nameless.extend(named.into_iter().take(usize::from(nameless.is_empty())));
        Some(Proviso::Passes(nameless))
    }

    pub fn path(&self, origin: &Origin) -> Vec<Deed> {
        self.edges(origin).into_iter().flat_map(|(_, deeds)| deeds.iter().copied()).collect()
    }

    /// From the start up to this one.
    pub fn edges<'e>(&'e self, last: &'e Origin) -> Vec<&'e Origin> {
        let mut edges =
            Vec::from_iter(std::iter::successors(Some(last), |(from, _)| Some(&self.vertices[(*from)?].origin)));
        edges.reverse();
        edges
    }
}
