//! The small number that stands for a kept input in the line of those that wait.
//!
//! A ticket names a `defer` item, and has two flags. The line holds the oldest first, and then zeros.

/// The type in which a ticket is stored: `u8`, or `u16` if there are many items.
pub trait Ticket: Copy {
    const NONE: Self;

    fn bits(self) -> usize;
    fn from_bits(bits: usize) -> Self;
}

macro_rules! tickets {
    ($($int:ty),*) => {$(
        impl Ticket for $int {
            const NONE: Self = 0;

            #[inline(always)]
            fn bits(self) -> usize {
                self as usize
            }

            #[inline(always)]
            fn from_bits(bits: usize) -> Self {
                bits as Self
            }
        }
    )*};
}
tickets!(u8, u16);

/// Set once the item's state has been exited.
pub(super) const EXITED: usize = 1;
/// Set while a lap of offers has been by it. Never set between calls.
pub(super) const OFFERED: usize = 2;
pub(super) const FLAGS: usize = EXITED | OFFERED;

/// The bits of an item's ticket, without flags.
#[inline(always)]
pub(super) const fn of_item(item: usize) -> usize {
    item.wrapping_add(1) << 2
}

#[inline(always)]
pub(super) const fn item_of(bits: usize) -> usize {
    (bits >> 2).wrapping_sub(1)
}

/// Where an item stands in the line, or else where the line ends.
#[inline(always)]
pub(super) fn place_in<T: Ticket>(line: &[T], item: usize) -> usize {
    let (mut place, wanted) = (0, of_item(item));
    while place < line.len() {
        let bits = line[place].bits();
        if bits == 0 || bits & !FLAGS == wanted {
            break;
        }
        place = place.wrapping_add(1);
    }
    place
}
