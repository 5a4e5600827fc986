//! Targets that code picks: `match`, `random` and `best`.

use super::{Action, Cond, Expr, Guard, Number};

/// What a `match` looks at is less than this.
pub const RESIDUES: u32 = 4;

/// `match scrutinee % RESIDUES { … }`. The last arm takes everything.
#[derive(Debug, Clone)]
pub struct Match<T> {
    pub scrutinee: Expr,
    pub arms: Vec<Arm<T>>,
}

#[derive(Debug, Clone)]
pub struct Arm<T> {
    /// The least and the greatest number that it takes, unless it takes all.
    pub range: Option<(u32, u32)>,
    pub binds: bool,
    pub guard: Option<Guard>,
    pub then: T,
}

/// `random(roll) { … }`, or `best { … }` if there is no roll.
#[derive(Debug, Clone)]
pub struct Weighing {
    pub roll: Option<Expr>,
    pub options: Vec<Weighted>,
}

#[derive(Debug, Clone)]
pub struct Weighted {
    pub weight: Weight,
    pub cond: Option<Cond>,
    pub guard: Option<Guard>,
    pub action: Action,
}

#[derive(Debug, Clone)]
pub enum Weight {
    Literal(f32),
    /// What [`weight`](crate::program::protocol::weight) makes of a number.
    Computed(Number),
}

impl Weighted {
    /// Whether code has a say in whether it is open.
    pub fn is_guarded(&self) -> bool {
        self.guard.is_some() || matches!(self.weight, Weight::Computed(_))
    }
}
