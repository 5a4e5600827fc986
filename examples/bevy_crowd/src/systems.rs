//! Drives the sentries' machines from systems, and stops them when they are despawned.

use core::time::Duration;

use bevy_ecs::prelude::*;
use fsm_runtime::{Lazy, Outcome};

use crate::sentry::{Brain, Nap, Position, Sentry, SentryInput, Surroundings};

/// The time that one run of the schedule covers.
pub const FRAME: Duration = Duration::from_millis(100);

/// The inputs that every sentry gets in the next frame.
#[derive(Resource, Default)]
pub struct Orders(pub Vec<SentryInput>);

/// The sentries that `Changed<Brain>` matched in the latest frame.
#[derive(Resource, Default)]
pub struct Stirred(pub Vec<Entity>);

type Sentries<'w, 's> = Query<'w, 's, (&'static mut Brain, &'static Position, &'static Nap)>;

/// Prepares `world` for sentries, and returns the schedule of one frame.
pub fn install(world: &mut World) -> Schedule {
    world.init_resource::<Orders>();
    world.init_resource::<Stirred>();
    world.add_observer(stop_when_removed);
    let mut schedule = Schedule::default();
    schedule.add_systems((give_orders, think, note_changes).chain());
    schedule
}

fn give_orders(mut orders: ResMut<Orders>, mut sentries: Sentries, mut around: Surroundings) {
    for input in orders.0.drain(..) {
        for (brain, position, nap) in &mut sentries {
            drive(brain, |machine| machine.handle(input, &mut around.post(position, nap)));
        }
    }
}

fn think(mut sentries: Sentries, mut around: Surroundings) {
    for (brain, position, nap) in &mut sentries {
        drive(brain, |machine| machine.update(FRAME, &mut around.post(position, nap)));
    }
}

/// Makes one call, and marks the component as changed only if the machine changed state.
///
/// Bevy takes any `&mut` for a change, so every machine would otherwise count as changed in every frame.
fn drive(mut brain: Mut<Brain>, call: impl FnOnce(&mut Lazy<Sentry>) -> Outcome) {
    if call(&mut brain.bypass_change_detection().0) == Outcome::Changed {
        brain.set_changed();
    }
}

/// Stands where a game would pick animations: it visits only the sentries whose state changed.
fn note_changes(changed: Query<Entity, Changed<Brain>>, mut stirred: ResMut<Stirred>) {
    stirred.0.clear();
    stirred.0.extend(&changed);
}

/// Dropping a machine runs no exit hook, so this stops it while its entity is still whole.
fn stop_when_removed(removal: On<Remove<Brain>>, mut sentries: Sentries, mut around: Surroundings) {
    if let Ok((mut brain, position, nap)) = sentries.get_mut(removal.entity) {
        brain.0.stop(&mut around.post(position, nap));
    }
}
