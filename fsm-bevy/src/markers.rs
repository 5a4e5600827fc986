//! Components that an entity has while a state is active.

use core::any::TypeId;
use core::marker::PhantomData;

use bevy_ecs::prelude::*;

use crate::ear::Turn;
use crate::{BevyMachine, Brain, events};

type Reason = Box<dyn Fn(EntityRef<'_>) -> bool + Send + Sync>;

/// Each state that has the marker `C`, as a test. Those of several machines can meet on one entity.
#[derive(Resource)]
struct Reasons<C: Component>(Vec<Reason>, PhantomData<C>);

/// One state's marker.
#[derive(Clone, Copy)]
pub struct Marker<Id> {
    pub state: Id,
    pub component: TypeId,
    pub register: fn(&mut World, Id),
    /// Inserts it if it is due and the flag is set, and removes it if it is not due.
    pub correct: fn(&mut World, Entity, bool),
    pub trigger: fn(&mut World, Entity, Turn),
}

pub fn marker<M: BevyMachine, C: Component + Default>(state: M::StateId) -> Marker<M::StateId> {
    Marker {
        state,
        component: TypeId::of::<C>(),
        register: |world, state| {
            let reason = move |entity: EntityRef<'_>| entity.get::<Brain<M>>().is_some_and(|brain| brain.is(state));
            world.get_resource_or_insert_with(|| Reasons::<C>(Vec::new(), PhantomData)).0.push(Box::new(reason));
        },
        correct: correct::<C>,
        trigger: |world, entity, turn| events::trigger(world, entity, turn, C::default()),
    }
}

fn correct<C: Component + Default>(world: &mut World, entity: Entity, may_insert: bool) {
    let (Ok(found), Some(reasons)) = (world.get_entity(entity), world.get_resource::<Reasons<C>>()) else { return };
    let is_due = || reasons.0.iter().any(|reason| reason(found));
    match found.contains::<C>() {
        true if !is_due() => _ = world.entity_mut(entity).remove::<C>(),
        false if may_insert && is_due() => _ = world.entity_mut(entity).insert(C::default()),
        _ => {}
    }
}
