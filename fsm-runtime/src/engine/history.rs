//! What a state remembers for `history`.

use core::ops::RangeInclusive;

/// The states that were active inside a state when it was last exited: its child, or for
/// `deep history` up to `N` innermost states.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Memory<Id, const N: usize>([Option<Id>; N]);

impl<Id: Copy + Ord, const N: usize> Memory<Id, N> {
    /// The state has never been exited.
    pub const EMPTY: Self = Self([None; N]);

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.states().next().is_none()
    }

    #[inline]
    pub fn add(&mut self, state: Id) {
        if let Some(place) = self.0.iter_mut().find(|place| place.is_none()) {
            *place = Some(state);
        }
    }

    /// The first remembered state in a range. What a state holds is a range, as ids are in written order.
    #[inline]
    pub fn find(&self, range: RangeInclusive<Id>) -> Option<Id> {
        self.states().find(|state| range.contains(state))
    }

    #[inline]
    pub fn states(&self) -> impl Iterator<Item = Id> + Clone {
        self.0.iter().flatten().copied()
    }

    pub fn places(&self) -> &[Option<Id>] {
        &self.0
    }

    pub fn places_mut(&mut self) -> &mut [Option<Id>] {
        &mut self.0
    }
}
