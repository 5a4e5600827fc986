//! What a machine carries so that it is known again.

use core::cmp::Ordering;
use core::fmt::{self, Debug, Formatter};
use core::hash::{Hash, Hasher};

/// A field of every machine. All are equal and hash as nothing, so that no derive is changed by it.
#[derive(Clone, Copy, Default)]
pub struct Tag {
    /// Its instance, from one.
    pub(super) instance: u32,
    /// Which of that instance's calls it has last been through. A copy that is left behind has an old one.
    pub(super) stamp: u32,
}

impl Tag {
    /// Of a machine that the recorder has not seen.
    pub const NEW: Self = Self { instance: 0, stamp: 0 };
    /// Of one for which there was no room.
    pub(super) const LEFT_OUT: Self = Self { instance: u32::MAX, stamp: 0 };

    pub(super) fn is_left_out(self) -> bool {
        self.instance == Self::LEFT_OUT.instance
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
