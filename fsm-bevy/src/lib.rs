//! State machines as components of Bevy's ECS.
//!
//! Give a machine `#[fsm(bevy)]` and a [`Me`] for its context. Add its [`BrainPlugin`], spawn a [`Brain`], and
//! move time on from a system with [`Brains`].
//!
//! ```
//! use bevy_app::prelude::*;
//! use bevy_ecs::prelude::*;
//! use fsm_bevy::prelude::*;
//!
//! #[derive(Component)]
//! struct Height(u32);
//!
//! #[derive(Component, Default)]
//! struct Jumping;
//!
//! state_machine! {
//!     #[fsm(bevy)]
//!     machine Frog {
//!         context me: Me<'_, &'static mut Height>;
//!         clock: ticks;
//!         #[derive(Clone)]
//!         inputs { Jump }
//!
//!         state Sitting { on Jump => Jumping; }
//!         state Jumping { update(dt) { me.own.0 += dt } after 10 => Sitting; }
//!     }
//! }
//!
//! let mut app = App::new();
//! app.add_plugins(BrainPlugin::<Frog>::new().mark::<Jumping>(FrogState::Jumping));
//! app.add_systems(Update, |mut frogs: Brains<Frog>| frogs.update(1));
//!
//! let frog = app.world_mut().spawn((Brain::<Frog>::new(), Height(0))).id();
//! app.world_mut().trigger(Input::new(frog, FrogInput::Jump));
//! app.update();
//!
//! let mut jumpers = app.world_mut().query_filtered::<&Height, With<Jumping>>();
//! assert_eq!(jumpers.single(app.world()).unwrap().0, 1);
//! ```
//!
//! # Features
//!
//! - `reflect` and `serde`, both on by default: a [`Brain`] is `Reflect`, and can be saved. Scenes need both.
//! - `inspect`: records what every machine does. `cargo fsm` turns it on by itself.

mod brain;
mod brains;
mod context;
mod ear;
mod events;
#[allow(missing_docs)]
mod machine;
mod markers;
mod news;
mod plugin;
#[allow(missing_docs)]
mod probe;
#[cfg(feature = "serde")]
#[allow(missing_docs)]
mod save;

pub use brain::Brain;
pub use brains::Brains;
pub use context::{Context, Me};
pub use events::{Entered, Exited, Input, Paused, Resumed};
pub use fsm_runtime::{self as runtime, Outcome, state_machine};
pub use machine::BevyMachine;
pub use plugin::BrainPlugin;

/// What most games need. [`Paused`] and [`Resumed`] are left out, as games have markers of those names.
pub mod prelude {
    pub use crate::{BevyMachine, Brain, BrainPlugin, Brains, Entered, Exited, Input, Me, Outcome, state_machine};
}

/// What only generated code needs. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use bevy_ecs::component::ComponentCloneBehavior;
    pub use bevy_ecs::entity::{EntityMapper, MapEntities};

    pub use crate::ear::note;
    pub use crate::machine::{BevyMachine, Loan};
    pub use crate::probe::{Probe, Unmapped};
    #[cfg(feature = "serde")]
    pub use crate::save::Resumes;
    pub use crate::{__lend as lend, Brain};
}
