//! Prepares a world for one type of machine.

use bevy_app::{App, Plugin};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParamValidationError;

use crate::brains::Post;
use crate::markers::{Marker, marker};
use crate::news::News;
use crate::{BevyMachine, Brain, Brains, Input};

/// Lets the entities of an app have the machine `M`. Add one for each type of machine.
///
/// It adds no system: when time passes, and how much, is yours to say through [`Brains::update`].
#[must_use]
pub struct BrainPlugin<M: BevyMachine> {
    markers: Vec<Marker<M::StateId>>,
    /// Registers the types for scenes.
    register: fn(&mut World),
}

impl<M: BevyMachine<Input: Send + Sync>> BrainPlugin<M> {
    /// A plugin with no markers.
    pub fn new() -> Self {
        Self { markers: Vec::new(), register: |_| {} }
    }

    /// Keeps the component `C` on each entity for as long as `state` is active there. A paused state is not.
    ///
    /// `C` also stands for the state in [`Entered`](crate::Entered) and the other events. It can mark several states, of
    /// one machine or of many.
    pub fn mark<C: Component + Default>(mut self, state: impl Into<M::StateId>) -> Self {
        let new = marker::<M, C>(state.into());
        self.markers.retain(|old| (old.state, old.component) != (new.state, new.component));
        self.markers.push(new);
        self
    }

    /// Registers [`Brain<M>`] with the `AppTypeRegistry`, so that scenes save and load it.
    ///
    /// The machine needs `#[derive(Clone, Serialize, Deserialize, TypePath)]`.
    #[cfg(all(feature = "reflect", feature = "serde"))]
    pub fn in_scenes(self) -> Self
    where
        M: Clone + bevy_reflect::TypePath,
        M::Data: Clone,
        Brain<M>: serde::Serialize + serde::de::DeserializeOwned,
    {
        let register = |world: &mut World| {
            let registry = world.get_resource_or_init::<AppTypeRegistry>();
            let mut registry = registry.write();
            registry.register::<Brain<M>>();
            registry.register_type_data::<Brain<M>, bevy_reflect::ReflectSerialize>();
            registry.register_type_data::<Brain<M>, bevy_reflect::ReflectDeserialize>();
        };
        Self { register, ..self }
    }

    /// Does the same for a `World` that has no `App`. A second call does nothing.
    pub fn install(&self, world: &mut World) {
        if world.contains_resource::<News<M>>() {
            return;
        }
        (self.register)(world);
        self.markers.iter().for_each(|marker| (marker.register)(world, marker.state));
        world.insert_resource(News::<M>::new(&self.markers));
        world.add_observer(|inserted: On<Insert<Brain<M>>>, mut post: Post<M>| post.look_at(inserted.entity));
        world.add_observer(take_input::<M>);
        world.add_observer(stop::<M>);
    }
}

impl<M: BevyMachine<Input: Send + Sync>> Default for BrainPlugin<M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M: BevyMachine<Input: Send + Sync>> Plugin for BrainPlugin<M> {
    fn build(&self, app: &mut App) {
        self.install(app.world_mut());
    }
}

/// Bevy would skip the observer, or panic, where a parameter of the context is missing.
type IfAble<'w, 's, M, F> = Result<Brains<'w, 's, M, F>, SystemParamValidationError>;
type Drivable<'w, 's, M> = IfAble<'w, 's, M, Allow<Disabled>>;
type All<'w, 's, M> = Query<'w, 's, &'static Brain<M>, Allow<Disabled>>;

fn take_input<M: BevyMachine<Input: Send + Sync>>(
    event: On<Input<M::Input>>,
    brains: IfAble<M, ()>,
    owners: Query<(), With<Brain<M>>>,
) -> Result {
    if !owners.contains(event.entity) {
        return Ok(());
    }
    let taken = brains.map(|mut brains| brains.handle(event.entity, (event.copy)(&event.input)).is_some());
    warn_unless::<M>(taken, event.entity, "has lost an input")
}

/// Dropping a machine runs no exit hook, so this stops it while its entity is still whole.
fn stop<M: BevyMachine>(
    event: On<Discard<Brain<M>>>,
    mut both: ParamSet<(All<M>, Drivable<M>)>,
    mut post: Post<M>,
) -> Result {
    if both.p0().get(event.entity).is_ok_and(|brain| !brain.has_started()) {
        return Ok(());
    }
    post.look_at(event.entity);
    warn_unless::<M>(both.p1().map(|mut brains| brains.stop(event.entity)), event.entity, "could run no exit hook")
}

fn warn_unless<M: BevyMachine>(
    is_done: Result<bool, SystemParamValidationError>,
    entity: Entity,
    what: &str,
) -> Result {
    let cause = match is_done {
        Ok(true) => return Ok(()),
        Ok(false) => "it lacks a component that the context needs, is disabled, or has been stopped".to_owned(),
        Err(error) => error.to_string(),
    };
    Err(BevyError::warning(format!("the `{}` of {entity} {what}: {cause}", M::CHART.name())))
}
