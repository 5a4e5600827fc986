//! Hears of the states that come and go within a call.
//!
//! A machine has no room for a list of them, and its context is the user's. So generated code leaves a note with its
//! thread, and only if something listens there for that machine. A call that changes no state does not come here.

use core::any::TypeId;
use core::cell::{Cell, RefCell};
use core::marker::PhantomData;

use fsm_runtime::{StateId, Trace};

/// What has happened to a state.
#[derive(Clone, Copy)]
pub enum Turn {
    Entered,
    Exited,
    Paused,
    Resumed,
}

struct Notes {
    /// The enum of the states that are listened for.
    wanted: Option<TypeId>,
    /// Those of the innermost call come last. There are several calls where a hook drives other machines.
    turns: Vec<(Turn, usize)>,
}

thread_local! {
    static NOTES: RefCell<Notes> = const { RefCell::new(Notes { wanted: None, turns: Vec::new() }) };
    /// Whether the innermost listener has notes. This is all that a quiet call looks at.
    static HAS_HEARD: Cell<bool> = const { Cell::new(false) };
}

/// Does nothing in a thread that is ending.
fn with_notes<T: Default>(act: impl FnOnce(&mut Notes) -> T) -> T {
    NOTES.try_with(|notes| act(&mut notes.borrow_mut())).unwrap_or_default()
}

/// Takes what a `trace` hook is told of a state.
#[inline]
pub fn note<Id: StateId>(event: Trace<Id>) {
    let (turn, state) = match event {
        Trace::Entered(state) => (Turn::Entered, state),
        Trace::Exited(state) => (Turn::Exited, state),
        Trace::Paused(state) => (Turn::Paused, state),
        Trace::Resumed(state) => (Turn::Resumed, state),
        _ => return,
    };
    add(&const { TypeId::of::<Id>() }, turn, state.index());
}

#[inline(never)]
fn add(of: &TypeId, turn: Turn, state: usize) {
    with_notes(|notes| {
        if notes.wanted == Some(*of) {
            notes.turns.push((turn, state));
            HAS_HEARD.set(true);
        }
    });
}

/// Listens on this thread for as long as it lives.
pub struct Ear<Id> {
    /// What was listened for before, how many notes came before, and whether that listener had heard any.
    outer: (Option<TypeId>, usize, bool),
    states: PhantomData<*const Id>,
}

impl<Id: StateId> Ear<Id> {
    pub fn open() -> Self {
        let outer = with_notes(|notes| (notes.wanted.replace(TypeId::of::<Id>()), notes.turns.len(), HAS_HEARD.take()));
        Self { outer, states: PhantomData }
    }

    #[inline(always)]
    pub fn has_heard(&self) -> bool {
        HAS_HEARD.get()
    }

    /// Passes on what it has heard since it last did so.
    pub fn drain(&self, mut take: impl FnMut(Turn, Id)) {
        with_notes(|notes| notes.turns.drain(self.outer.1..).for_each(|(turn, state)| take(turn, Id::ALL[state])));
        HAS_HEARD.set(false);
    }
}

impl<Id> Drop for Ear<Id> {
    fn drop(&mut self) {
        with_notes(|notes| {
            notes.wanted = self.outer.0;
            notes.turns.truncate(self.outer.1);
        });
        HAS_HEARD.set(self.outer.2);
    }
}
