//! The small number that says whether a `defer` item keeps an input, and how that ranks by age.

/// The type in which an item's mark is stored: `u8`, or `u16` if there are many items.
pub trait Mark: Copy {
    fn bits(self) -> u16;
    fn from_bits(bits: u16) -> Self;
}

macro_rules! marks {
    ($($int:ty),*) => {$(
        impl Mark for $int {
            #[inline(always)]
            fn bits(self) -> u16 {
                self as u16
            }

            #[inline(always)]
            fn from_bits(bits: u16) -> Self {
                bits as Self
            }
        }
    )*};
}
marks!(u8, u16);

/// Set in an item's mark once its state has been exited.
pub(super) const EXITED: u16 = 1;
/// Set in an item's mark while a lap of offers has been by it. Never set between calls.
pub(super) const OFFERED: u16 = 2;
/// The rest of a mark is a rank in these steps: one for the oldest input, two for the next, and
/// none for an item that keeps nothing.
pub(super) const RANK: u16 = 4;
