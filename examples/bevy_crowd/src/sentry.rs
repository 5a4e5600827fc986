//! A sentry sleeps, keeps watch by a torch, and sounds the alarm when a wolf is near.

use core::time::Duration;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use fsm_runtime::{Lazy, state_machine};

/// How near a wolf must be for a sentry to see it.
pub const SIGHT: f32 = 150.0;

state_machine! {
    /// A sentry's behaviour.
    #[derive(Debug)]
    pub machine Sentry {
        context post: Post<'_, '_, '_>;
        #[derive(Clone, Copy)]
        inputs {
            /// Wakes a sleeper, and starts a watch afresh without changing the state.
            Horn,
        }

        state Asleep {
            on Horn => OnDuty;
            after post.nap => OnDuty;
        }
        /// The torch is an entity that lives exactly as long as this state.
        state OnDuty(torch: Entity = post.around.commands.spawn(Torch).id()) {
            exit { post.around.commands.entity(on_duty.torch).try_despawn(); }

            state Watching(rounds: u8 = 0) {
                every 1s do { watching.rounds += 1 }
                on Horn do { watching.rounds = 0 }
                on update if post.sees_wolf() => Alarmed;
                always if watching.rounds == 3 => Asleep;
            }
            state Alarmed {
                lock 1s;
                on update if !post.sees_wolf() => Watching;
            }
        }

        assert never from Asleep to Alarmed;
        assert reachable Asleep;
    }
}

/// A sentry's machine. It needs no context to be spawned, and starts in its first frame.
#[derive(Component, Default)]
pub struct Brain(pub Lazy<Sentry>);

/// A place along the wall.
#[derive(Component, Clone, Copy)]
pub struct Position(pub f32);

/// How long a sentry sleeps between watches.
#[derive(Component, Clone, Copy)]
pub struct Nap(pub Duration);

/// What the sentries watch for.
#[derive(Component)]
pub struct Wolf;

/// Burns while its sentry is on duty.
#[derive(Component)]
pub struct Torch;

/// The part of the context that all sentries share.
#[derive(SystemParam)]
pub struct Surroundings<'w, 's> {
    commands: Commands<'w, 's>,
    wolves: Query<'w, 's, &'static Position, With<Wolf>>,
}

/// What one sentry's machine borrows for one call.
pub struct Post<'a, 'w, 's> {
    around: &'a mut Surroundings<'w, 's>,
    position: f32,
    nap: Duration,
}

impl<'w, 's> Surroundings<'w, 's> {
    /// The context of the sentry who has these components.
    pub fn post(&mut self, position: &Position, nap: &Nap) -> Post<'_, 'w, 's> {
        Post { around: self, position: position.0, nap: nap.0 }
    }
}

impl Post<'_, '_, '_> {
    fn sees_wolf(&self) -> bool {
        self.around.wolves.iter().any(|wolf| (wolf.0 - self.position).abs() < SIGHT)
    }
}
