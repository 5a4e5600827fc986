//! Starting, updates and inputs.

use std::sync::Mutex;

use bevy_app::{App, Update};
use bevy_ecs::error::FallbackErrorHandler;
use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemOnce;
use fsm_bevy::prelude::*;

use crate::game::*;

#[test]
fn a_machine_starts_in_its_first_call_and_gets_that_time() {
    let world = &mut world();
    let hero = world.spawn((Brain::<Hero>::new(), Height(0))).id();
    assert_eq!(state(world, hero), None);
    assert!(!with(world, move |mut heroes: Brains<Hero>| heroes.can(hero, &Cue::Jump)));
    let shout = move |mut heroes: Brains<Hero>| heroes.handle(hero, Cue::Shout);
    assert_eq!([with(world, shout), with(world, shout)], [Some(Outcome::Changed), Some(Outcome::Handled)]);
    assert!(with(world, move |mut heroes: Brains<Hero>| heroes.can(hero, &Cue::Jump)));
}

#[test]
fn it_starts_with_the_data_that_it_is_given_and_keeps_that_through_a_restart() {
    let world = &mut world();
    let hero = world.spawn((Brain::<Hero>::with(HeroData { shouts: 7 }), Height(0))).id();
    send(world, hero, Cue::Jump);
    let shouts = with(world, move |mut heroes: Brains<Hero>| {
        heroes.restart(hero);
        heroes.get(hero).map(|it| it.data().shouts)
    });
    assert_eq!((shouts, state(world, hero)), (Some(7), Some(HeroState::Standing)));
    assert!(world.get::<Jumping>(hero).is_none());
}

#[test]
fn each_machine_gets_its_own_components_and_only_its_own_inputs() {
    let world = &mut world();
    let [jumper, slow, idler] = [(); 3].map(|()| hero(world));
    send(world, jumper, Cue::Jump);
    send(world, slow, Cue::Jump);
    pass::<Hero>(world, 4);
    with(world, move |mut heroes: Brains<Hero>| heroes.update_one(slow, 1));
    assert_eq!([jumper, slow, idler].map(|it| world.get::<Height>(it).unwrap().0), [4, 5, 0]);
}

#[test]
fn a_filter_leaves_entities_out() {
    let world = &mut world();
    let (grounded, jumper) = (hero(world), hero(world));
    send(world, jumper, Cue::Jump);
    let shout = move |mut heroes: Brains<Hero, Without<Jumping>>| {
        heroes.handle_all(Cue::Shout);
        (heroes.handle(jumper, Cue::Shout), Vec::from_iter(heroes.iter().map(|(entity, _)| entity)))
    };
    assert_eq!(world.run_system_once(shout).unwrap(), (None, vec![grounded]));
    let shouts = [grounded, jumper].map(|it| world.get::<Brain<Hero>>(it).unwrap().get().unwrap().data().shouts);
    assert_eq!(shouts, [1, 0]);
}

#[test]
fn an_input_reaches_each_machine_of_the_entity_that_takes_its_type() {
    state_machine! {
        #[fsm(bevy)]
        machine Voice { inputs: Cue; state Quiet { on Jump => Grunting; } final Grunting; }
    }
    let world = &mut world();
    BrainPlugin::<Voice>::new().install(world);
    let (hero, gone) = (hero(world), world.spawn_empty().id());
    world.entity_mut(hero).insert(Brain::<Voice>::new());
    world.despawn(gone);
    send(world, gone, Cue::Jump);
    send(world, hero, Cue::Jump);
    assert!(world.get::<Brain<Voice>>(hero).unwrap().is(VoiceState::Grunting));
    assert_eq!(state(world, hero), Some(HeroState::Jumping));
}

#[test]
fn an_input_for_an_entity_that_lacks_a_component_is_reported() {
    static ERRORS: Mutex<Vec<String>> = Mutex::new(Vec::new());
    let world = &mut world();
    world.insert_resource(FallbackErrorHandler(|error, _| ERRORS.lock().unwrap().push(error.to_string())));
    let bodiless = world.spawn(Brain::<Hero>::new()).id();
    send(world, bodiless, Cue::Jump);
    let errors = ERRORS.lock().unwrap().concat();
    assert!(errors.contains(&format!("the `Hero` of {bodiless} has lost an input: it lacks a component")), "{errors}");
}

#[test]
fn a_missing_plugin_is_named() {
    let mut world = World::new();
    world.init_resource::<Log>();
    let error = world.run_system_once(|mut heroes: Brains<Hero>| heroes.update(1)).unwrap_err();
    assert!(error.to_string().contains("`BrainPlugin` has not been added"), "{error}");
}

#[test]
fn a_system_that_is_ordered_later_sees_the_markers_of_the_same_frame() {
    let mut app = App::new();
    app.init_resource::<Log>().add_plugins(BrainPlugin::<Hero>::new().mark::<Jumping>(HeroState::Jumping));
    let count = |jumpers: Query<(), With<Jumping>>, mut log: ResMut<Log>| log.0.push(jumpers.count().to_string());
    app.add_systems(Update, ((|mut heroes: Brains<Hero>| heroes.handle_all(Cue::Jump)), count).chain());
    app.world_mut().spawn_batch((0..3).map(|_| (Brain::<Hero>::new(), Height(0))));
    app.update();
    assert_eq!(app.world().resource::<Log>().0.last().unwrap(), "3");
}

#[test]
fn one_system_can_drive_two_groups() {
    state_machine! { #[fsm(bevy)] machine Fuse { clock: ticks; state Lit { after 2 => Spent; } final Spent; } }
    let world = &mut World::new();
    BrainPlugin::<Fuse>::new().install(world);
    let fuses = [world.spawn((Brain::<Fuse>::new(), Height(0))).id(), world.spawn(Brain::<Fuse>::new()).id()];
    let burn = |mut quick: Brains<Fuse, With<Height>>, mut slow: Brains<Fuse, Without<Height>>| {
        quick.update(2);
        slow.update(1);
    };
    world.run_system_cached(burn).unwrap();
    assert_eq!(fuses.map(|it| world.get::<Brain<Fuse>>(it).unwrap().is(FuseState::Spent)), [true, false]);
}
