//! What a call did.

/// What a call of `handle` or `update` did. Where several apply, the call returns the last in this list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// Nothing happened.
    Ignored,
    /// A rule's pattern matched the input, but a condition, a lock or a full stack stopped it.
    Blocked,
    /// A `defer` kept the input for later.
    Deferred,
    /// A rule without a target fired.
    Handled,
    /// A rule with a target fired.
    Changed,
    /// A limit on steps, raised inputs or timers stopped the call early. The machine stays usable.
    Overrun,
}

impl Outcome {
    /// Whether any rule fired.
    #[inline(always)]
    pub(crate) fn fired(self) -> bool {
        self as u8 >= Self::Handled as u8
    }

    #[inline(always)]
    pub(crate) fn is_overrun(self) -> bool {
        matches!(self, Self::Overrun)
    }

    /// The outcome of two calls taken as one: whichever is later in the list.
    #[inline(always)]
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        if other as u8 > self as u8 { other } else { self }
    }
}
