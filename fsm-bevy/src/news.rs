//! Tells the world what the machines have done.
//!
//! Each call queues a command, which tells all of its entity's news. An observer may send an input before that is through.
//! The new call's command then tells the rest first, so the entity's events keep their order, and come before its hooks' commands.

use core::marker::PhantomData;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;

use crate::ear::Turn;
use crate::markers::Marker;
use crate::{BevyMachine, Brain, events};

/// Deeper in a chain of observers than this, an input waits until the chain has unwound, which spares the stack.
const MAX_DEPTH: usize = 16;

type Delivery = Box<dyn FnOnce(&mut World) + Send>;

/// Its plugin inserts it. The lock lets several `Brains` of one machine share a system.
#[derive(Resource)]
pub struct News<M: BevyMachine> {
    markers: Arc<[Marker<M::StateId>]>,
    untold: Mutex<Untold<M::StateId>>,
}

pub struct Untold<Id> {
    /// The entities whose markers may be wrong.
    pub stale: VecDeque<Entity>,
    /// Each is for the state itself, or for the marker with that place.
    turns: EntityHashMap<VecDeque<(Turn, Id, Option<usize>)>>,
    depth: usize,
    pub too_deep: VecDeque<Delivery>,
}

impl<M: BevyMachine> News<M> {
    pub fn new(markers: &[Marker<M::StateId>]) -> Self {
        let (stale, turns, depth, too_deep) = Default::default();
        Self { markers: markers.into(), untold: Mutex::new(Untold { stale, turns, depth, too_deep }) }
    }

    pub fn untold(&self) -> MutexGuard<'_, Untold<M::StateId>> {
        self.untold.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(&self, entity: Entity, turn: Turn, state: M::StateId) {
        let marking = (0..self.markers.len()).filter(|nth| self.markers[*nth].state == state).map(Some);
        let turns = [None].into_iter().chain(marking).map(|marker| (turn, state, marker));
        self.untold().turns.entry(entity).or_default().extend(turns);
    }
}

impl<Id> Untold<Id> {
    pub fn is_too_deep(&self) -> bool {
        self.depth >= MAX_DEPTH
    }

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
    let Some(news) = world.get_resource::<News<M>>() else { return };
    let markers = news.markers.clone();
    news.untold().depth += 1;
    let mut telling = Telling::<M>(world, PhantomData);
    telling.tell(entity, &markers);
    while let Some(deliver) = telling.with(|untold| (untold.depth == 1).then(|| untold.too_deep.pop_front())?) {
        deliver(telling.0);
    }
}

/// One level of the depth, which ends even if an observer panics.
struct Telling<'w, M: BevyMachine>(&'w mut World, PhantomData<M>);

impl<M: BevyMachine> Telling<'_, M> {
    fn with<T>(&self, act: impl FnOnce(&mut Untold<M::StateId>) -> Option<T>) -> Option<T> {
        act(&mut self.0.get_resource::<News<M>>()?.untold())
    }

    fn tell(&mut self, entity: Entity, markers: &[Marker<M::StateId>]) {
        loop {
            while let Some(stale) = self.with(|untold| untold.stale.pop_front()) {
                name::<M>(self.0, stale);
                // Those that go are gone before any comes, so that no observer sees two states that exclude each other.
                for may_insert in [false, true] {
                    markers.iter().for_each(|marker| (marker.correct)(self.0, stale, may_insert));
                }
            }
            match self.with(|untold| untold.next_turn(entity)) {
                Some((turn, state, None)) => events::trigger(self.0, entity, turn, state),
                Some((turn, _, Some(marker))) => (markers[marker].trigger)(self.0, entity, turn),
                None => break,
            }
        }
    }
}

impl<M: BevyMachine> Drop for Telling<'_, M> {
    fn drop(&mut self) {
        self.0.get_resource::<News<M>>().into_iter().for_each(|news| news.untold().depth -= 1);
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
