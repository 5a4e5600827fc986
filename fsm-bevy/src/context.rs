//! What a machine borrows of the world for one call.

use bevy_ecs::prelude::*;
use bevy_ecs::query::{IterQueryData, QueryItem, ReleaseStateQueryData};
use bevy_ecs::system::SystemParam;

/// The usual context: the machine's entity, some of its components, and a system parameter.
///
/// `Own` is what a `Query` would fetch: a `&'static T`, a `&'static mut T`, a tuple, or a struct with
/// `#[derive(QueryData)]`. `Shared` is what a system would take: `Res<'_, T>`, `Commands<'_, '_>`, a tuple, or a
/// struct with `#[derive(SystemParam)]`. Write `'_` for each of its lifetimes.
pub struct Me<'a, Own: ReleaseStateQueryData = (), Shared = ()> {
    /// The entity that has the machine.
    pub entity: Entity,
    /// Its components.
    pub own: QueryItem<'a, 'static, Own>,
    /// What all entities with this machine share.
    pub shared: &'a mut Shared,
}

/// A context that can be built from the world. Implement it to use a type of your own in place of [`Me`].
///
/// `'a` is the call. `'w` and `'s` are there for the lifetimes of the system parameter.
///
/// ```
/// use bevy_ecs::prelude::*;
///
/// #[derive(Component)]
/// struct Position(f32);
///
/// #[derive(Resource)]
/// struct Goal(f32);
///
/// struct Senses {
///     distance: f32,
/// }
///
/// impl<'w> fsm_bevy::Context<'_, 'w, '_> for Senses {
///     type Own = &'static Position;
///     type Shared = Res<'w, Goal>;
///
///     fn new(position: &Position, goal: &mut Res<Goal>) -> Self {
///         Self { distance: (goal.0 - position.0).abs() }
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be built from a Bevy world",
    label = "the context of a machine with `#[fsm(bevy)]`",
    note = "write `fsm_bevy::Me<'_, Own, Shared>`, or implement `fsm_bevy::Context` for a type of your own"
)]
pub trait Context<'a, 'w, 's> {
    /// What is fetched from the machine's entity. An entity that lacks it is not driven.
    type Own: IterQueryData + ReleaseStateQueryData + 'static;
    /// What is fetched once for all of them.
    type Shared: SystemParam;

    /// Builds the context of one call.
    fn new(own: QueryItem<'a, 'static, Self::Own>, shared: &'a mut Self::Shared) -> Self;
}

impl<'a, Own, Shared> Context<'a, '_, '_> for Me<'a, Own, Shared>
where
    Own: IterQueryData + ReleaseStateQueryData + 'static,
    Shared: SystemParam,
{
    type Own = (Entity, Own);
    type Shared = Shared;

    #[inline(always)]
    fn new((entity, own): QueryItem<'a, 'static, Self::Own>, shared: &'a mut Shared) -> Self {
        Self { entity, own, shared }
    }
}

impl Context<'_, '_, '_> for () {
    type Own = ();
    type Shared = ();

    #[inline(always)]
    fn new((): (), (): &mut ()) {}
}
