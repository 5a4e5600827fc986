//! The input and the context of every ring.

#[rustfmt::skip]
#[derive(Clone, Copy)]
pub enum Input { A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P }

impl Input {
    pub const ALL: [Self; 16] = {
        use Input::*;
        [A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P]
    };
}

/// A checksum that depends on the order of what is mixed into it.
#[derive(Clone, Copy, Default)]
pub struct Sum(pub u32);

impl Sum {
    #[inline]
    pub fn mix(&mut self, value: u32) {
        self.0 = self.0.rotate_left(5).wrapping_add(value);
    }
}
