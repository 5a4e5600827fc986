//! The tree of the states that a loaded machine will have, with their clocks.
//!
//! It has no type parameters once it is borrowed, so all that works on it is compiled once.

use core::iter::successors;
use core::ops::{Index, IndexMut};

use super::changes::Journal;
use super::refusal::Refusal;
use super::tables::{MACHINE, Tables};
use crate::engine::clock::{Reading, WAITING};

/// What a clock shows that the save lacks.
pub(super) const UNSET: Reading = WAITING - 1;

/// How many fields one cell has a bit for.
const BITS: usize = Reading::BITS as usize;

#[derive(Clone)]
pub struct Plan<R: ?Sized = dyn Room> {
    pub(super) tables: &'static Tables,
    pub(super) journal: Journal,
    /// How many nodes and cells are in use.
    used: (usize, usize),
    /// Stands in for a node that is not there, so that indexing cannot panic.
    spare: Node,
    room: R,
}

/// Room for the most states that a chart can have at once. Each has a cell for each clock, and then
/// a bit for each field that the save has.
pub trait Room: 'static {
    fn new() -> Self
    where
        Self: Sized;
    fn lists(&self) -> (&[Node], &[Reading]);
    fn lists_mut(&mut self) -> (&mut [Node], &mut [Reading]);
}

#[derive(Clone)]
pub struct Arrays<const NODES: usize, const CELLS: usize>([Node; NODES], [Reading; CELLS]);

impl<const NODES: usize, const CELLS: usize> Room for Arrays<NODES, CELLS> {
    fn new() -> Self {
        Self([Node::default(); NODES], [0; CELLS])
    }

    fn lists(&self) -> (&[Node], &[Reading]) {
        (&self.0, &self.1)
    }

    fn lists_mut(&mut self) -> (&mut [Node], &mut [Reading]) {
        (&mut self.0, &mut self.1)
    }
}

/// Names a node.
#[derive(Clone, Copy, PartialEq)]
pub struct At(u32);

impl At {
    pub const MACHINE: Self = Self(0);
}

/// One active or paused state.
#[derive(Clone, Copy, Default)]
pub struct Node {
    state: u32,
    parent: Option<At>,
    /// The children are in written order, but for the overlays, which follow from the bottom up.
    first: Option<At>,
    next: Option<At>,
    cells: u32,
    /// Which of the copies of its state it is, where stacks allow several.
    copy: u32,
    /// Whether the save has it, and what it says of it.
    pub(super) is_saved: bool,
    pub(super) was_paused: bool,
    pub(super) is_renamed: bool,
    pub(super) has_lost_a_field: bool,
    /// Whether its data has been read in one piece.
    pub(super) is_whole: bool,
    pub(super) start: Start,
    /// Whether its parent's `initial` decides what is entered in it.
    pub(super) follows_parent: bool,
}

/// How far a state has come in getting its children.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Start {
    #[default]
    Open,
    /// The `initial match` of its parent has yet to run.
    Waits,
    /// Its own has.
    Picks,
    /// Its `initial` has been followed, and has yet to give its values.
    Gives,
    Done,
}

impl<R: Room> Plan<R> {
    pub(super) fn new(tables: &'static Tables) -> Self {
        let mut plan = Self { tables, journal: Journal::EMPTY, used: (0, 0), spare: Node::default(), room: R::new() };
        let whole: &mut Plan = &mut plan;
        whole.allot(Node { is_saved: true, ..Node::default() });
        plan
    }
}

impl Index<At> for Plan {
    type Output = Node;

    fn index(&self, at: At) -> &Node {
        self.room.lists().0.get(at.0 as usize).unwrap_or(&self.spare)
    }
}

impl IndexMut<At> for Plan {
    fn index_mut(&mut self, at: At) -> &mut Node {
        self.room.lists_mut().0.get_mut(at.0 as usize).unwrap_or(&mut self.spare)
    }
}

impl Plan {
    pub fn state(&self, at: At) -> usize {
        self[at].state as usize
    }

    /// Which of the copies of its state a node is.
    pub fn copy(&self, at: At) -> usize {
        self[at].copy as usize
    }

    /// The node of a state that is an ancestor of `at`, or lies inside it. Of an overlay, that is the topmost.
    pub fn find(&self, at: At, state: usize) -> Option<At> {
        let outer = self.lineage(at).find(|outer| self.state(*outer) == state);
        outer.or_else(|| self.child(self.find(at, self.tables.parent(state)?)?, state))
    }

    pub(super) fn name(&self, at: At) -> &'static str {
        self.tables.name(self.state(at))
    }

    pub(super) fn lineage(&self, at: At) -> impl Iterator<Item = At> {
        successors(Some(at), |at| self[*at].parent)
    }

    pub(super) fn children(&self, at: At) -> impl Iterator<Item = At> {
        successors(self[at].first, |child| self[*child].next)
    }

    pub(super) fn overlays(&self, at: At) -> impl Iterator<Item = At> {
        self.children(at).filter(|child| self.tables.is_overlay(self.state(*child)))
    }

    /// The child at the bottom of the stack, or the first region.
    pub(super) fn base(&self, at: At) -> Option<At> {
        self[at].first.filter(|first| !self.tables.is_overlay(self.state(*first)))
    }

    /// The child that is this state. An overlay counts only on top.
    pub(super) fn child(&self, at: At, state: usize) -> Option<At> {
        let is_hidden = |child: At| self.tables.is_overlay(state) && self[child].next.is_some();
        self.children(at).find(|child| self.state(*child) == state && !is_hidden(*child))
    }

    /// The node that is entered after this one.
    pub(super) fn after(&self, at: At) -> Option<At> {
        self[at].first.or_else(|| self.lineage(at).find_map(|outer| self[outer].next))
    }

    /// All nodes, in the order of entry.
    pub(super) fn nodes(&self) -> impl Iterator<Item = At> + Clone {
        successors(Some(At::MACHINE), |at| self.after(*at))
    }

    pub(super) fn is_paused(&self, at: At) -> bool {
        self.lineage(at).any(|outer| self[outer].next.is_some() && !self.tables.is_region(self.state(outer)))
    }

    /// Whether a state could be added to a node's children.
    pub(super) fn check_room(&self, parent: At, state: usize) -> Result<(), Refusal> {
        let (tables, name) = (self.tables, self.tables.name(state));
        let (room, base) = (tables.row(self.state(parent)).stack, self.base(parent));
        if tables.is_overlay(state) && self.overlays(parent).count() >= room {
            return Err(Refusal::Overfull { owner: self.name(parent), room, overlay: name });
        }
        let rival = base.filter(|_| !tables.is_overlay(state) && !tables.is_region(state));
        rival.map_or(Ok(()), |rival| Err(Refusal::Apart(self.name(rival), name)))
    }

    /// Adds a child that is new to the save.
    pub(super) fn add(&mut self, parent: At, state: usize) -> Result<At, Refusal> {
        self.check_room(parent, state)?;
        let (tables, mut copy) = (self.tables, self.copy(parent));
        if tables.is_overlay(state) {
            copy = copy.saturating_mul(tables.row(self.state(parent)).stack) + self.overlays(parent).count();
        }
        let is_earlier = |other: usize| tables.is_overlay(state) || (!tables.is_overlay(other) && other < state);
        let before = self.children(parent).take_while(|other| is_earlier(self.state(*other))).last();
        let next = before.map_or(self[parent].first, |before| self[before].next);
        let node = Node { state: state as u32, parent: Some(parent), next, copy: copy as u32, ..Node::default() };
        let at = self.allot(node).ok_or(Refusal::TooLarge)?;
        match before {
            Some(before) => self[before].next = Some(at),
            None => self[parent].first = Some(at),
        }
        Ok(at)
    }

    /// The node of a state inside `at`, which is added with its ancestors if it is not there.
    pub(super) fn reach(&mut self, at: At, state: usize) -> Result<At, Refusal> {
        if state == self.state(at) || state == MACHINE {
            return Ok(at);
        }
        let parent = self.reach(at, self.tables.parent(state).unwrap_or(MACHINE))?;
        self.child(parent, state).map_or_else(|| self.add(parent, state), Ok)
    }

    fn allot(&mut self, node: Node) -> Option<At> {
        let (row, (at, start)) = (self.tables.row(node.state as usize), self.used);
        let ((nodes, cells), clocks_end) = (self.room.lists_mut(), start + row.clocks.len());
        let end = clocks_end + row.fields().len().div_ceil(BITS);
        cells.get(start..end)?;
        cells.get_mut(start..clocks_end)?.fill(UNSET);
        *nodes.get_mut(at)? = Node { cells: start as u32, ..node };
        self.used = (at + 1, end);
        Some(At(at as u32))
    }

    /// What the `nth` of a state's clocks shows.
    pub(super) fn cell(&self, at: At, nth: usize) -> Reading {
        self.room.lists().1.get(self[at].cells as usize + nth).copied().unwrap_or_default()
    }

    pub(super) fn set_cell(&mut self, at: At, nth: usize, value: Reading) {
        let place = self[at].cells as usize + nth;
        self.room.lists_mut().1.get_mut(place).into_iter().for_each(|cell| *cell = value);
    }

    /// Whether a field needs no default of the chart's.
    pub fn has_field(&self, at: At, field: usize) -> bool {
        let (nth, bit) = self.bit(at, field);
        self.cell(at, nth) & bit != 0
    }

    pub(super) fn note_field(&mut self, at: At, field: usize) {
        let (nth, bit) = self.bit(at, field);
        self.set_cell(at, nth, self.cell(at, nth) | bit);
    }

    fn bit(&self, at: At, field: usize) -> (usize, Reading) {
        (self.tables.row(self.state(at)).clocks.len() + field / BITS, 1 << (field % BITS))
    }
}
