//! The machine that most tests share, and a world for it.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::{RunSystemOnce, SystemParam};
use fsm_bevy::prelude::*;
use fsm_bevy::{Paused, Resumed};

#[derive(Component, Default)]
pub struct Height(pub u32);

#[derive(Component, Default)]
pub struct Jumping;

#[derive(Component, Default)]
#[component(storage = "SparseSet")]
pub struct Grounded;

/// What hooks and observers have done.
#[derive(Resource, Default)]
pub struct Log(pub Vec<String>);

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Body {
    height: &'static mut Height,
}

#[derive(SystemParam)]
pub struct Around<'w, 's> {
    log: ResMut<'w, Log>,
    commands: Commands<'w, 's>,
}

#[derive(Clone)]
pub enum Cue {
    Jump,
    Bounce,
    Stun,
    Shout,
    Spin,
    Die,
}

state_machine! {
    #[fsm(bevy, max_steps = 5)]
    #[derive(Clone)]
    pub machine Hero(shouts: u32 = 0) {
        context me: Me<'_, Body, Around<'_, '_>>;
        clock: ticks;
        inputs: Cue;
        on Shout do { hero.shouts += 1 }
        on Die => Dead;
        on Stun => push Stunned;

        state Standing {
            exit { me.shared.log.0.push(format!("leaves the ground at {}", me.own.height.0)) }
            on Jump => Jumping;
            on Bounce => Crouching;
            on Spin => Left;
        }
        state Crouching { always => Jumping; }
        state Jumping { update(dt) { me.own.height.0 += dt } after 10 => Standing; }
        state Left { always if true => Right; }
        state Right { always => Left; }
        overlay Stunned { ignore Stun; after 3 => pop; }
        final Dead { enter { me.shared.commands.entity(me.entity).despawn() } }
    }
}

pub fn world() -> World {
    let mut world = World::new();
    world.init_resource::<Log>();
    let plugin = BrainPlugin::<Hero>::new().mark::<Jumping>(HeroState::Jumping);
    plugin.mark::<Grounded>(HeroState::Standing).mark::<Grounded>(HeroState::Crouching).install(&mut world);
    world
}

/// A hero who has started.
pub fn hero(world: &mut World) -> Entity {
    let hero = world.spawn((Brain::<Hero>::new(), Height(0))).id();
    with(world, move |mut heroes: Brains<Hero>| heroes.update_one(hero, 0));
    hero
}

/// Runs a system once, and applies its commands.
pub fn with<M: BevyMachine, T: 'static>(
    world: &mut World,
    system: impl FnMut(Brains<M>) -> T + Send + Sync + 'static,
) -> T {
    world.run_system_once(system).unwrap()
}

pub fn pass<M: BevyMachine<Time = u32>>(world: &mut World, ticks: u32) {
    with(world, move |mut brains: Brains<M>| brains.update(ticks));
}

pub fn send<I: Clone + Send + Sync + 'static>(world: &mut World, entity: Entity, input: I) {
    world.commands().trigger(Input::new(entity, input));
    world.flush();
}

pub fn state(world: &World, hero: Entity) -> Option<HeroState> {
    world.get::<Brain<Hero>>(hero)?.get().map(Hero::state)
}

/// Logs each event as `+State`, `-State`, `(State` or `State)`.
pub fn log_events<Id: fsm_bevy::runtime::StateId + Send + Sync>(world: &mut World) {
    world.add_observer(|it: On<Entered<Id>>, mut log: ResMut<Log>| log.0.push(format!("+{}", it.state)));
    world.add_observer(|it: On<Exited<Id>>, mut log: ResMut<Log>| log.0.push(format!("-{}", it.state)));
    world.add_observer(|it: On<Paused<Id>>, mut log: ResMut<Log>| log.0.push(format!("({}", it.state)));
    world.add_observer(|it: On<Resumed<Id>>, mut log: ResMut<Log>| log.0.push(format!("{})", it.state)));
}

pub fn take_log(world: &mut World) -> String {
    core::mem::take(&mut world.resource_mut::<Log>().0).join(", ")
}
