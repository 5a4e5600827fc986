//! The overlays that cover a state's children.

/// Up to `BELOW + 1` overlays, inline.
///
/// The top has a field of its own, so that generated patterns can reach it. Unused places are
/// always `None`, so equal stacks compare and hash equal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stack<T, const BELOW: usize> {
    pub top: Option<T>,
    /// The paused overlays, from the bottom up.
    below: [Option<T>; BELOW],
}

impl<T, const BELOW: usize> Stack<T, BELOW> {
    pub const EMPTY: Self = Self { top: None, below: [const { None }; BELOW] };

    #[inline]
    pub fn has_room(&self) -> bool {
        self.top.is_none() || self.below.last().is_some_and(Option::is_none)
    }

    /// Covers the top. The caller has checked that there is room.
    #[inline]
    pub fn push(&mut self, overlay: T) {
        let covered = self.top.replace(overlay);
        if let Some(place) = self.below.iter_mut().find(|place| place.is_none()) {
            *place = covered;
        }
    }

    #[inline]
    pub fn pop(&mut self) {
        self.top = self.below.iter_mut().rev().find_map(Option::take);
    }

    /// The overlays from the bottom up, each with whether it is paused. They all are if their `owner` is.
    #[inline]
    pub fn bottom_up(&self, owner_paused: bool) -> impl Iterator<Item = (&T, bool)> {
        let below = self.below.iter().flatten().map(|overlay| (overlay, true));
        below.chain(self.top.as_ref().map(|overlay| (overlay, owner_paused)))
    }

    #[inline]
    pub fn top_down(&self) -> impl Iterator<Item = &T> {
        self.top.iter().chain(self.below.iter().rev().flatten())
    }

    #[inline]
    pub fn top_down_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.top.iter_mut().chain(self.below.iter_mut().rev().flatten())
    }
}
