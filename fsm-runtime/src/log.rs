//! The last few events of a machine.

use core::fmt::{self, Debug, Display};

use crate::Trace;

/// Keeps the last `N` [`Trace`] events, inline. It displays one event a line, oldest first.
///
/// ```
/// use fsm_runtime::{Log, state_machine};
///
/// state_machine! {
///     machine Door {
///         context log: Log<DoorStateId, 2>;
///         inputs { Push, Pull }
///         trace(event) { log.push(event) }
///         state Closed { on Push => Open; }
///         state Open { on Pull => Closed; }
///     }
/// }
///
/// let mut log = Log::new();
/// let mut door = Door::start(&mut log);
/// door.handle(DoorInput::Pull, &mut log);
/// assert_eq!(log.to_string(), "enter Closed\nPull not taken: no rule for it\n");
/// ```
#[derive(Clone, Copy)]
pub struct Log<Id, const N: usize> {
    events: [Option<Trace<Id>>; N],
    /// Where the next event goes, which in a full log is the place of the oldest.
    next: usize,
}

impl<Id: Copy, const N: usize> Log<Id, N> {
    /// An empty log.
    pub const fn new() -> Self {
        Self { events: [None; N], next: 0 }
    }

    /// Adds an event. A full log drops its oldest.
    pub fn push(&mut self, event: Trace<Id>) {
        if let Some(place) = self.events.get_mut(self.next) {
            *place = Some(event);
            self.next = (self.next + 1) % N;
        }
    }

    /// The events, oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Trace<Id>> + Clone {
        let (newer, older) = self.events.split_at(self.next);
        older.iter().chain(newer).flatten().copied()
    }

    /// How many events it holds.
    pub fn len(&self) -> usize {
        self.iter().count()
    }

    /// Whether it holds no event.
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    /// Drops every event.
    pub fn clear(&mut self) {
        *self = Self::new();
    }
}

impl<Id: Copy, const N: usize> Default for Log<Id, N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<Id: Copy + PartialEq, const N: usize> PartialEq for Log<Id, N> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<Id: Copy + Eq, const N: usize> Eq for Log<Id, N> {}

impl<Id: Copy + Debug, const N: usize> Debug for Log<Id, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl<Id: Copy + Display, const N: usize> Display for Log<Id, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|event| writeln!(f, "{event}"))
    }
}
