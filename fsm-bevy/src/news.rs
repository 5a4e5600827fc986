//! Tells the world what the machines have done.
//!
//! Each call queues a command, which tells all of its entity's news. An observer may send an input before that is through.
//! The new call's command then tells the rest first, so the entity's events keep their order, and come before its hooks' commands.
//!
//! So a chain of observers nests, as Bevy's own do. Cutting it at some depth would spare the stack, but change the order of things from that link on.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;

use crate::ear::Turn;
use crate::markers::Marker;
use crate::{BevyMachine, Brain, events};

/// Its plugin inserts it. The lock lets several `Brains` of one machine share a system.
#[derive(Resource)]
pub struct News<M: BevyMachine> {
    markers: Arc<[Marker<M::StateId>]>,
    untold: Mutex<Untold<M::StateId>>,
}

struct Untold<Id> {
    /// The entities whose markers may be wrong.
    stale: VecDeque<Entity>,
    /// Each is for the state itself, or for the marker with that place.
    turns: EntityHashMap<VecDeque<(Turn, Id, Option<usize>)>>,
}

impl<M: BevyMachine> News<M> {
    pub fn new(markers: &[Marker<M::StateId>]) -> Self {
        let (stale, turns) = Default::default();
        Self { markers: markers.into(), untold: Mutex::new(Untold { stale, turns }) }
    }

    pub fn add_stale(&self, entity: Entity) {
        self.untold().stale.push_back(entity);
    }

    fn untold(&self) -> MutexGuard<'_, Untold<M::StateId>> {
        self.untold.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(&self, entity: Entity, turn: Turn, state: M::StateId) {
        let marking = (0..self.markers.len()).filter(|nth| self.markers[*nth].state == state).map(Some);
        let turns = [None].into_iter().chain(marking).map(|marker| (turn, state, marker));
        self.untold().turns.entry(entity).or_default().extend(turns);
    }
}

impl<Id> Untold<Id> {
    fn next_turn(&mut self, entity: Entity) -> Option<(Turn, Id, Option<usize>)> {
        let next = self.turns.get_mut(&entity)?.pop_front();
        if next.is_none() {
            self.turns.remove(&entity);
        }
        next
    }
}

/// Corrects the markers of all entities, and then triggers the events of this one.
pub fn tell<M: BevyMachine>(world: &mut World, entity: Entity) {
    let Some(markers) = world.get_resource::<News<M>>().map(|news| news.markers.clone()) else { return };
    loop {
        while let Some(stale) = untold::<M>(world).and_then(|mut it| it.stale.pop_front()) {
            name::<M>(world, stale);
            // Those that go are gone before any comes, so that no observer sees two states that exclude each other.
            for may_insert in [false, true] {
                markers.iter().for_each(|marker| (marker.correct)(world, stale, may_insert));
            }
        }
        match untold::<M>(world).and_then(|mut it| it.next_turn(entity)) {
            Some((turn, state, None)) => events::trigger(world, entity, turn, state),
            Some((turn, _, Some(marker))) => (markers[marker].trigger)(world, entity, turn),
            None => break,
        }
    }
}

fn untold<M: BevyMachine>(world: &World) -> Option<MutexGuard<'_, Untold<M::StateId>>> {
    world.get_resource::<News<M>>().map(News::untold)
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
