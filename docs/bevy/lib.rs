//! The few paths of the `bevy` crate that the manual's page uses. So its code reads as a game's, with no engine to build.

pub use {bevy_asset as asset, bevy_ecs as ecs, bevy_world_serialization as world_serialization};

/// As in `bevy`.
pub mod prelude {
    pub use bevy_app::prelude::*;
    pub use bevy_ecs::prelude::*;
    pub use bevy_reflect::prelude::*;
    pub use bevy_time::prelude::*;
}

#[cfg(doctest)]
#[doc = include_str!("../src/bevy.md")]
mod page {}
