//! What a machine carries so that it is known again.

use core::cmp::Ordering;
use core::fmt::{self, Debug, Formatter};
use core::hash::{Hash, Hasher};

/// A field of every machine. All are equal and hash as nothing, so that no derive is changed by it.
#[derive(Copy, Default)]
pub struct Tag {
    /// Its instance, from one.
    pub(super) instance: u32,
    /// Which of that instance's calls it has last been through. A copy that is left behind has an old one.
    /// For a machine that is left out, it counts the calls since then.
    pub(super) stamp: u16,
    /// Whether it has been cloned since that call. A machine that is `Copy` cannot tell.
    pub(super) is_clone: bool,
}

/// A machine that is left out asks for room again after so many calls.
const RETRY_EVERY: u16 = 64;

impl Tag {
    /// Of a machine that the recorder has not seen.
    pub const NEW: Self = Self::of(0, 0);
    /// Of one for which there was no room.
    pub(super) const LEFT_OUT: Self = Self::of(u32::MAX, 0);

    pub(super) const fn of(instance: u32, stamp: u16) -> Self {
        Self { instance, stamp, is_clone: false }
    }

    pub(super) fn is_left_out(self) -> bool {
        self.instance == Self::LEFT_OUT.instance
    }

    /// Its next tag, if it stays out in this call without asking.
    pub(super) fn waiting(self) -> Option<Self> {
        (self.is_left_out() && self.stamp < RETRY_EVERY).then(|| Self { stamp: self.stamp + 1, ..self })
    }
}

#[allow(clippy::non_canonical_clone_impl, reason = "that is how a clone is told from a move")]
impl Clone for Tag {
    fn clone(&self) -> Self {
        Self { is_clone: true, ..*self }
    }
}

impl PartialEq for Tag {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Tag {}

impl PartialOrd for Tag {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Tag {
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
}

impl Hash for Tag {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Debug for Tag {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
