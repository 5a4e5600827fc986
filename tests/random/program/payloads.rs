//! The types that inputs carry, and names for their values that say nothing true about them.

use serde::{Deserialize, Serialize};

/// It is no `Option`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[allow(non_camel_case_types, reason = "a variant may look like a binding")]
pub enum Ammo {
    None,
    Some,
    Full,
    spare,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Stride {
    pub x: bool,
    pub y: bool,
}

#[allow(non_upper_case_globals, reason = "a constant may look like a variant or a binding")]
pub mod aliases {
    pub use Option::{None as Nothing, Some as Just};

    pub use super::Ammo::{Full, Full as Loaded, Full as full, spare};
    use super::{Ammo, Stride};

    pub type Rounds = Ammo;

    pub const ONE: u32 = 1;
    pub const UNO: u32 = 1;
    pub const TWO: u32 = 2;
    pub const Pair: u32 = 2;
    pub const Couple: u32 = 2;
    pub const Three: u32 = 3;
    pub const A: u32 = 3;
    pub const N: u32 = 0;
    pub const two: u32 = 2;
    pub const nought: u32 = 0;

    pub const EMPTY: Ammo = Ammo::None;
    pub const Empty: Ammo = Ammo::None;
    pub const E: Ammo = Ammo::None;
    pub const few: Ammo = Ammo::Some;

    pub const east: Stride = Stride::X;

    pub const YES: bool = true;
    pub const Locked: Option<bool> = Some(true);

    impl Ammo {
        pub const MAX: Self = Self::Full;
        pub const Usual: Self = Self::Some;
    }

    impl Stride {
        pub const X: Self = Self { x: true, y: false };
        pub const East: Self = Self::X;
        pub const North: Self = Self { x: false, y: true };
    }

    pub mod left {
        use super::Ammo;

        pub const KEY: u32 = 1;
        pub const Key: u32 = 0;
        pub const A: u32 = 1;
        pub const Best: Ammo = Ammo::Full;
        pub const Full: Ammo = Ammo::None;
    }

    pub mod right {
        use super::Ammo;

        pub const KEY: u32 = 2;
        pub const Key: u32 = 3;
        pub const A: u32 = 2;
        pub const Best: Ammo = Ammo::Some;
    }
}
