//! A sentry sleeps, keeps watch by a torch, and sounds the alarm when a wolf is near.

use core::time::Duration;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use fsm_bevy::prelude::*;

/// How near a wolf must be for a sentry to see it.
pub const SIGHT: f32 = 150.0;

state_machine! {
    /// A sentry's behaviour. He sleeps for `nap` between watches.
    #[fsm(bevy)]
    #[derive(Debug)]
    pub machine Sentry(nap: Duration) {
        context me: Me<'_, &'static Position, Surroundings<'_, '_>>;
        #[derive(Clone, Copy)]
        inputs {
            /// Wakes a sleeper, and starts a watch afresh without changing the state.
            Horn,
        }

        state Asleep {
            on Horn => OnDuty;
            after sentry.nap => OnDuty;
        }
        /// The torch is an entity that lives exactly as long as this state.
        state OnDuty(torch: Entity = me.shared.commands.spawn(Torch).id()) {
            exit { me.shared.commands.entity(on_duty.torch).try_despawn(); }

            state Watching(rounds: u8 = 0) {
                every 1s do { watching.rounds += 1 }
                on Horn do { watching.rounds = 0 }
                on update if me.shared.has_wolf_near(me.own) => Alarmed;
                always if watching.rounds == 3 => Asleep;
            }
            state Alarmed {
                lock 1s;
                on update if !me.shared.has_wolf_near(me.own) => Watching;
            }
        }

        assert never from Asleep to Alarmed;
        assert reachable Asleep;
    }
}

/// Marks a sentry in the state of that name.
#[derive(Component, Default)]
pub struct Asleep;

/// Marks a sentry in the state of that name.
#[derive(Component, Default)]
pub struct Watching;

/// Marks a sentry in the state of that name.
#[derive(Component, Default)]
pub struct Alarmed;

/// A place along the wall.
#[derive(Component, Clone, Copy)]
pub struct Position(pub f32);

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

impl Surroundings<'_, '_> {
    fn has_wolf_near(&self, place: &Position) -> bool {
        self.wolves.iter().any(|wolf| (wolf.0 - place.0).abs() < SIGHT)
    }
}
