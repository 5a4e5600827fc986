//! Tells the world what the machines have done.
//!
//! All calls of one type of machine share a queue. So the events keep their order, also where an observer sends an input
//! before the rest have been told.

use core::marker::PhantomData;
use core::mem;
use std::collections::VecDeque;
use std::sync::Arc;

use bevy_ecs::prelude::*;

use crate::ear::Turn;
use crate::markers::Marker;
use crate::{BevyMachine, Brain, events};

/// Its plugin inserts it.
#[derive(Resource)]
pub struct News<M: BevyMachine> {
    markers: Arc<[Marker<M::StateId>]>,
    /// The entities whose markers may be wrong.
    pub stale: VecDeque<Entity>,
    pub turns: VecDeque<(Entity, Turn, M::StateId)>,
    is_being_told: bool,
}

impl<M: BevyMachine> News<M> {
    pub fn new(markers: &[Marker<M::StateId>]) -> Self {
        Self { markers: markers.into(), stale: VecDeque::new(), turns: VecDeque::new(), is_being_told: false }
    }
}

/// Corrects all markers, and then triggers the events. It is a command.
pub fn tell<M: BevyMachine>(world: &mut World) {
    let Some(mut news) = world.get_resource_mut::<News<M>>() else { return };
    if mem::replace(&mut news.is_being_told, true) {
        return;
    }
    let (markers, telling) = (news.markers.clone(), Telling::<M>(world, PhantomData));
    while let Some(mut news) = telling.0.get_resource_mut::<News<M>>() {
        if let Some(entity) = news.stale.pop_front() {
            name::<M>(telling.0, entity);
            // Those that go are gone before any comes, so that no observer sees two states that exclude each other.
            for may_insert in [false, true] {
                markers.iter().for_each(|marker| (marker.correct)(telling.0, entity, may_insert));
            }
        } else if let Some((entity, turn, state)) = news.turns.pop_front() {
            events::trigger(telling.0, entity, turn, state);
            for marker in markers.iter().filter(|marker| marker.state == state) {
                (marker.trigger)(telling.0, entity, turn);
            }
        } else {
            break;
        }
    }
}

/// Ends the telling, even if an observer panics.
struct Telling<'w, M: BevyMachine>(&'w mut World, PhantomData<M>);

impl<M: BevyMachine> Drop for Telling<'_, M> {
    fn drop(&mut self) {
        if let Some(mut news) = self.0.get_resource_mut::<News<M>>() {
            news.is_being_told = false;
        }
    }
}

/// Has the inspector list a machine by its entity, and by its `Name` if it has one.
fn name<M: BevyMachine>(world: &mut World, entity: Entity) {
    if !fsm_runtime::__private::RECORDS {
        return;
    }
    let name = world.get::<Name>(entity).map(|name| format!("{name} ")).unwrap_or_default();
    if let Some(mut brain) = world.get_mut::<Brain<M>>(entity)
        && let Some(machine) = brain.bypass_change_detection().machine_mut()
    {
        fsm_runtime::inspect::name(machine, format_args!("{name}{entity}"));
    }
}
