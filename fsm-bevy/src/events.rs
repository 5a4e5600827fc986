//! The events that go to a machine, and those that come from it.

use bevy_ecs::prelude::*;

use crate::ear::Turn;

/// Gives an input to one entity: `commands.trigger(Input::new(entity, HeroInput::Jump))`.
///
/// Each of its machines that has this type of inputs takes it, so the sender need not know which kind of enemy it has hit.
/// It does nothing to an entity that has no such machine, or is gone.
#[derive(EntityEvent)]
pub struct Input<I: Send + Sync + 'static> {
    /// The entity that gets it.
    pub entity: Entity,
    /// What it gets.
    pub input: I,
    /// With this, only a game that sends the event needs inputs that are `Clone`.
    pub(crate) copy: fn(&I) -> I,
}

impl<I: Clone + Send + Sync + 'static> Input<I> {
    /// The event that gives `input` to `entity`.
    pub fn new(entity: Entity, input: I) -> Self {
        Self { entity, input, copy: I::clone }
    }
}

macro_rules! turns {
    ($($name:ident: $what:literal,)*) => {
        $(
            #[doc = $what]
            ///
            /// `S` is a machine's `StateId` enum, for any of its states, or a [marker](crate::BrainPlugin::mark), for the
            /// states that it marks. The events of a call come in order, once the system's commands are applied. By then
            /// the machine and its markers show where the call has ended.
            #[derive(EntityEvent, Debug, Clone, Copy, PartialEq, Eq)]
            pub struct $name<S: Send + Sync + 'static> {
                /// The entity that has the machine.
                pub entity: Entity,
                /// The state, or its marker.
                pub state: S,
            }
        )*

        pub(crate) fn trigger<S: Send + Sync + 'static>(world: &mut World, entity: Entity, turn: Turn, state: S) {
            match turn {
                $(Turn::$name => world.trigger($name { entity, state }),)*
            }
            world.flush();
        }
    };
}

turns! {
    Entered: "A state has been entered, if only to be left in the same call.",
    Exited: "A state has been exited. If that is because its entity was despawned, the entity is gone already.",
    Paused: "An overlay has covered a state.",
    Resumed: "A state has been uncovered.",
}
