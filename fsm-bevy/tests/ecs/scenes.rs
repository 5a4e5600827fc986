//! Reflection, and saves whose entities are remapped. These make the calls that Bevy's scenes make.

use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::prelude::*;
use bevy_ecs::relationship::RelationshipHookMode;
use bevy_reflect::serde::{TypedReflectDeserializer, TypedReflectSerializer};
use bevy_reflect::{PartialReflect, Reflect, TypePath};
use fsm_bevy::prelude::*;
use serde::de::DeserializeSeed;
use serde::{Deserialize, Serialize};

use crate::game::{Log, log_events, pass, send, take_log, with};

#[derive(Component, Default)]
struct Angry;

#[derive(Clone, Serialize, Deserialize, MapEntities)]
struct Grudge {
    #[entities]
    against: Entity,
    weight: u8,
}

#[derive(Clone)]
enum Order {
    Hunt(Entity),
    #[expect(dead_code)]
    Stun(Entity),
}

impl MapEntities for Order {
    fn map_entities<E: EntityMapper>(&mut self, mapper: &mut E) {
        let (Self::Hunt(entity) | Self::Stun(entity)) = self;
        entity.map_entities(mapper);
    }
}

state_machine! {
    #[fsm(bevy)]
    #[derive(Clone, Serialize, Deserialize, TypePath)]
    machine Wolf(leader: Option<Entity> = None) {
        clock: ticks;
        #[derive(Clone, Serialize, Deserialize)]
        inputs { Hunt(Entity), Stun { by: Entity, ticks: u32 } }
        stack 2;
        on Stun { by, ticks } => push Stunned(by: vec![by], ticks);

        state Resting { on Hunt(prey) => Hunting(prey, grudge: Grudge { against: prey, weight: 1 }); }
        state Hunting(prey: Entity, grudge: Grudge, laps: u32 = 0) { on Hunt(_) => Resting; }
        overlay Stunned(by: Vec<Entity>, ticks: u32) { defer Hunt(_); after stunned.ticks => pop; }
    }
}

state_machine! {
    /// The wolf after a patch: `Hunting` has gained children, and a field whose default needs the context.
    #[fsm(bevy)]
    #[derive(Clone, Serialize, Deserialize, TypePath)]
    machine Patched(leader: Option<Entity> = None) {
        context me: Me<'_, (), ResMut<'_, Log>>;
        clock: ticks;
        #[derive(Clone, Serialize, Deserialize)]
        inputs { Hunt(Entity), Stun { by: Entity, ticks: u32 } }
        stack 2;
        on Stun { by, ticks } => push Stunned(by: vec![by], ticks);

        state Resting { on Hunt(prey) => Hunting(prey, grudge: Grudge { against: prey, weight: 1 }); }
        state Hunting(prey: Entity, grudge: Grudge, laps: u32 = 0, hunter: Entity = me.entity) {
            on Hunt(_) => Resting;
            state Stalking { enter { me.shared.0.push("crouches".into()) } }
        }
        overlay Stunned(by: Vec<Entity>, ticks: u32) { defer Hunt(_); after stunned.ticks => pop; }
    }
}

/// A world, and four entities. Those of `world(0)` are saved, and those of another are what they become.
fn world(gap: usize) -> (World, [Entity; 4]) {
    let mut world = World::new();
    world.init_resource::<Log>();
    BrainPlugin::<Wolf>::new().mark::<Angry>(WolfState::Hunting).in_scenes().install(&mut world);
    BrainPlugin::<Patched>::new().mark::<Angry>(PatchedStateId::Hunting).in_scenes().install(&mut world);
    world.spawn_batch((0..gap).map(|_| ()));
    let entities = [(); 4].map(|()| world.spawn_empty().id());
    (world, entities)
}

fn save<C: Component>(world: &World, entity: Entity) -> Result<String, ron::Error> {
    let registry = world.resource::<AppTypeRegistry>().read();
    let component = registry.get_type_data::<ReflectComponent>(core::any::TypeId::of::<C>()).unwrap();
    let value = component.reflect(world.entity(entity)).unwrap();
    ron::to_string(&TypedReflectSerializer::new(value.as_partial_reflect(), &registry))
}

/// Loads onto the first of the entities.
fn load<C: Component>(text: &str, world: &mut World, entities: [Entity; 4]) {
    let registry = world.resource::<AppTypeRegistry>().clone();
    let (registry, mut map) = (registry.read(), EntityHashMap::from_iter(self::world(0).1.into_iter().zip(entities)));
    let registration = registry.get(core::any::TypeId::of::<C>()).unwrap();
    let reader = TypedReflectDeserializer::new(registration, &registry);
    let value = reader.deserialize(&mut ron::Deserializer::from_str(text).unwrap()).unwrap();
    let (component, entity) = (registration.data::<ReflectComponent>().unwrap(), &mut world.entity_mut(entities[0]));
    component.apply_or_insert_mapped(entity, &*value, &registry, &mut map, RelationshipHookMode::Skip);
}

/// Of a wolf who hunts the second entity, follows the third, and has two stuns and a kept input.
fn saved_wolf() -> String {
    let (mut world, [wolf, prey, leader, foe]) = world(0);
    world.entity_mut(wolf).insert(Brain::<Wolf>::with(WolfData { leader: Some(leader) }));
    let stun = |by| WolfInput::Stun { by, ticks: 5 };
    for input in [WolfInput::Hunt(prey), stun(foe), stun(leader), WolfInput::Hunt(foe)] {
        send(&mut world, wolf, input);
    }
    save::<Brain<Wolf>>(&world, wolf).unwrap()
}

#[test]
fn entities_are_remapped_in_active_and_paused_data_and_in_kept_inputs() {
    let (mut world, entities @ [wolf, prey, leader, foe]) = world(10);
    load::<Brain<Wolf>>(&saved_wolf(), &mut world, entities);
    let machine = |world: &World| world.get::<Brain<Wolf>>(wolf).unwrap().get().unwrap().clone();
    let loaded = machine(&world);
    let hunting = loaded.as_hunting().unwrap();
    assert_eq!((loaded.data().leader, hunting.prey, hunting.grudge.against), (Some(leader), prey, prey));
    assert_eq!(loaded.as_stunned().unwrap().by, [leader]);
    assert!(ron::to_string(&loaded).unwrap().contains(&format!("Hunt({})", foe.to_bits())));
    pass::<Wolf>(&mut world, 5);
    assert_eq!(machine(&world).as_stunned().unwrap().by, [foe]);
}

#[test]
fn a_loaded_machine_gets_its_markers_at_once_and_no_events() {
    let (mut old, [wolf, prey, ..]) = world(0);
    old.entity_mut(wolf).insert(Brain::<Wolf>::new());
    send(&mut old, wolf, WolfInput::Hunt(prey));
    let (mut world, entities) = world(10);
    log_events::<WolfStateId>(&mut world);
    load::<Brain<Wolf>>(&save::<Brain<Wolf>>(&old, wolf).unwrap(), &mut world, entities);
    assert!(world.get::<Angry>(entities[0]).is_some());
    pass::<Wolf>(&mut world, 1);
    assert_eq!(take_log(&mut world), "");
}

#[test]
fn a_machine_that_has_not_started_is_saved_with_its_data() {
    let (mut old, [wolf, _, leader, _]) = world(0);
    old.entity_mut(wolf).insert(Brain::<Wolf>::with(WolfData { leader: Some(leader) }));
    let (text, (mut world, entities @ [wolf, _, leader, _])) = (save::<Brain<Wolf>>(&old, wolf).unwrap(), world(10));
    load::<Brain<Wolf>>(&text, &mut world, entities);
    pass::<Wolf>(&mut world, 1);
    assert_eq!(world.get::<Brain<Wolf>>(wolf).unwrap().get().unwrap().data().leader, Some(leader));
}

#[test]
fn such_a_save_outlasts_a_patch_too() {
    state_machine! {
        #[fsm(bevy)]
        #[derive(Clone, Serialize, Deserialize)]
        machine Grown(leader: Option<Entity>, mana: u32 = 3) { final Resting; }
    }
    state_machine! {
        #[fsm(bevy)]
        #[derive(Clone, Serialize, Deserialize)]
        machine Aware(leader: Option<Entity>, own: Entity = me.entity) {
            context me: Me<'_, (), ResMut<'_, Log>>;
            clock: ticks;
            enter { me.shared.0.push("wakes".into()) }
            after 2 => Gone;
            state Resting;
            final Gone;
        }
    }
    state_machine! { #[fsm(bevy)] #[derive(Clone, Serialize, Deserialize)] machine Bare { final Resting; } }
    let (mut world, [wolf, leader, ..]) = world(0);
    let text = ron::to_string(&Brain::<Wolf>::with(WolfData { leader: Some(wolf) })).unwrap();
    let grown = ron::to_string(&ron::from_str::<Brain<Grown>>(&text).unwrap()).unwrap();
    assert_eq!(grown, format!("Unstarted(Some((leader:Some({}),mana:3)))", wolf.to_bits()));
    assert_eq!(ron::to_string(&ron::from_str::<Brain<Bare>>(&text).unwrap()).unwrap(), "Unstarted(Some(()))");
    assert!(ron::from_str::<Brain<Grown>>("Unstarted(Some((chief:None,leader:None,mana:true)))").is_err());

    let mut aware = ron::from_str::<Brain<Aware>>(&text).unwrap();
    aware.map_entities(&mut (wolf, leader));
    BrainPlugin::<Aware>::new().install(&mut world);
    log_events::<AwareStateId>(&mut world);
    world.spawn(aware.clone()).despawn();
    world.entity_mut(wolf).insert(aware);
    pass::<Aware>(&mut world, 2);
    assert_eq!(take_log(&mut world), "wakes, +Resting, -Resting, +Gone");
    let data = world.get::<Brain<Aware>>(wolf).unwrap().get().unwrap().data();
    assert_eq!((data.leader, data.own), (Some(leader), wolf));

    let taken = world.entity_mut(wolf).take::<Brain<Aware>>().unwrap();
    assert!(ron::to_string(&taken).unwrap_err().to_string().contains("was stopped"));
}

#[test]
fn a_save_that_waits_tells_its_changes_and_can_be_restarted() {
    let (mut world, entities @ [wolf, ..]) = world(10);
    load::<Brain<Patched>>(&saved_wolf(), &mut world, entities);
    let changes = Vec::from_iter(world.get::<Brain<Patched>>(wolf).unwrap().changes().iter().map(ToString::to_string));
    assert_eq!(changes, ["`Hunting` takes the default of its field `hunter`", "`Stalking` starts"]);
    with(&mut world, move |mut wolves: Brains<Patched>| wolves.restart(wolf));
    assert!(world.get::<Brain<Patched>>(wolf).unwrap().is(PatchedStateId::Resting));
}

#[test]
#[deny(deprecated, unfulfilled_lint_expectations)]
fn an_entity_that_cannot_be_remapped_gets_a_warning() {
    #[expect(deprecated)]
    mod in_a_field {
        use bevy_ecs::entity::EntityHashMap;
        fsm_bevy::state_machine! { #[fsm(bevy)] #[derive(Clone)] pub machine M(threat: EntityHashMap<f32>) { final A; } }
    }
    #[expect(deprecated)]
    mod in_a_kept_input {
        fsm_bevy::state_machine! {
            #[fsm(bevy)]
            #[derive(Clone)]
            pub machine M {
                #[derive(Clone)]
                inputs { Go((bevy_ecs::entity::Entity, f32)), Wake }
                state A { defer Go(_); on Wake => B; }
                state B { on Go(_) => A; }
            }
        }
    }
    state_machine! {
        #[fsm(bevy)]
        #[derive(Clone)]
        machine Allowed {
            #[derive(Clone)]
            inputs { #[allow(deprecated)] Kept((Entity, f32)), NeverKept((Entity, f32)) }
            #[allow(deprecated)]
            state A(aim: Option<(Entity, f32)> = None) { defer Kept(_); on NeverKept(_) => B; }
            state B { on Kept(_) => A; }
        }
    }
    #[deny(deprecated)]
    mod allowed_on_a_payload {
        fsm_bevy::state_machine! {
            #[fsm(bevy)]
            #[derive(Clone)]
            pub machine M {
                #[derive(Clone)]
                inputs { Go(#[allow(deprecated)] (bevy_ecs::entity::Entity, f32)), Wake }
                state A { defer Go(_); on Wake => B; }
                state B { on Go(_) => A; }
            }
        }
    }
    #[deny(deprecated)]
    mod allowed_on_the_inputs {
        fsm_bevy::state_machine! {
            #[fsm(bevy)]
            #[derive(Clone)]
            pub machine M {
                #[derive(Clone)]
                #[allow(deprecated)]
                inputs { Go((bevy_ecs::entity::Entity, f32)), Wake }
                state A { defer Go(_); on Wake => B; }
                state B { on Go(_) => A; }
            }
        }
    }
    let mut allowed = Allowed::start();
    allowed.map_entities(&mut ());
    assert_eq!(allowed.as_a().unwrap().aim, None);
}

#[test]
fn a_save_from_before_a_patch_is_loaded_in_its_first_call() {
    let (mut world, entities @ [wolf, prey, leader, foe]) = world(10);
    log_events::<PatchedStateId>(&mut world);
    load::<Brain<Patched>>(&saved_wolf(), &mut world, entities);
    assert!(save::<Brain<Patched>>(&world, wolf).unwrap_err().to_string().contains("call `Brains::start` first"));

    with(&mut world, |mut wolves: Brains<Patched>| wolves.start());
    assert_eq!(take_log(&mut world), "crouches, +Stalking");
    let loaded = world.get::<Brain<Patched>>(wolf).unwrap().get().unwrap();
    let hunting = loaded.as_hunting().unwrap();
    assert_eq!((loaded.data().leader, hunting.prey, hunting.hunter), (Some(leader), prey, wolf));
    assert!(save::<Brain<Patched>>(&world, wolf).unwrap().contains(&format!("Hunt({})", foe.to_bits())));
}

#[test]
fn the_format_of_the_component_stays() {
    let states = r#"[{"/Resting":(paused:false,data:None,clocks:{})}]"#;
    let machine = "(paused:false,data:Some((leader:None)),clocks:{})";
    let running = format!(
        r#"Running((version:2,clock:"ticks",machine:{machine},states:{states},history:[],kept:[],whole:(states:1,history:0,kept:0)))"#
    );
    assert_eq!(Brain::<Wolf>::type_path(), "fsm_bevy::Brain<ecs::scenes::Wolf>");
    for text in ["Unstarted(None)", "Unstarted(Some((leader:None)))", &running] {
        assert_eq!(ron::to_string(&ron::from_str::<Brain<Wolf>>(text).unwrap()).unwrap(), text);
    }
}

#[test]
fn a_machine_can_be_reflected_as_a_component_of_its_own() {
    state_machine! {
        #[fsm(bevy)]
        #[derive(Component, Clone, Reflect)]
        #[reflect(opaque, Component, Clone)]
        #[component(map_entities)]
        machine Hound {
            clock: ticks;
            inputs: Order;
            state Heeling { defer Stun(_); on Hunt(prey) => Chasing(prey); }
            state Chasing(prey: Entity) { after 5 => Heeling; }
        }
    }
    let (old, new) = (world(0).1, world(10).1);
    let mut hound = Hound::start();
    hound.handle(Order::Hunt(old[0]));
    let mut copy = hound.reflect_clone().unwrap().take::<Hound>().unwrap();
    Component::map_entities(&mut copy, &mut (old[0], new[0]));
    assert_eq!(copy.as_chasing().unwrap().prey, new[0]);
}
