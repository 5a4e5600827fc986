//! Which timers have been tried in a slice.

/// A timer of an active state.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    /// Its place in the order of firing.
    pub timer: usize,
    /// How many paused copies of it there are, where an overlay covers itself.
    pub copies_below: u32,
}

/// For each of `N` timers, the lowest copy that has been tried in this slice.
///
/// That is enough to know of all copies. A copy is tried only while it is on top, so any copy that
/// is found at that height or above later on is the same one, or was started in this slice.
pub(super) struct Tried<const N: usize>([u32; N]);

impl<const N: usize> Tried<N> {
    pub const NONE: Self = Self([u32::MAX; N]);

    #[inline]
    pub fn add(&mut self, attempt: Attempt) {
        if let Some(lowest) = self.0.get_mut(attempt.timer) {
            *lowest = attempt.copies_below.min(*lowest);
        }
    }

    /// Whether it is still to be tried. It never is for a timer beyond the first `N`.
    #[inline]
    pub fn lacks(&self, attempt: Attempt) -> bool {
        self.0.get(attempt.timer).is_some_and(|lowest| attempt.copies_below < *lowest)
    }
}
