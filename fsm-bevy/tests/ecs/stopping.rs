//! Exit hooks, when a machine goes.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use fsm_bevy::prelude::*;

use crate::game::*;

#[test]
fn every_way_to_lose_a_machine_runs_its_exit_hooks_once() {
    let ways: [fn(&mut World, Entity); 6] = [
        |world, hero| _ = world.despawn(hero),
        |world, hero| world.commands().entity(hero).despawn(),
        |world, hero| _ = world.spawn_empty().add_child(hero).despawn_children(),
        |world, hero| _ = world.entity_mut(hero).remove::<(Height, Brain<Hero>)>(),
        |world, hero| _ = world.entity_mut(hero).insert(Brain::<Hero>::new()),
        |world, hero| {
            world.entity_mut(hero).insert(Disabled);
            world.despawn(hero);
        },
    ];
    for lose in ways {
        let world = &mut world();
        let (leaver, _stayer) = (hero(world), hero(world));
        world.entity_mut(leaver).insert(Height(7));
        log_events::<HeroStateId>(world);
        lose(world, leaver);
        world.flush();
        assert_eq!(take_log(world), "leaves the ground at 7, -Standing");
        assert!(world.get::<Grounded>(leaver).is_none());
    }
}

#[test]
fn paused_states_are_exited_too() {
    let world = &mut world();
    let hero = hero(world);
    send(world, hero, Cue::Stun);
    log_events::<HeroStateId>(world);
    world.despawn(hero);
    assert_eq!(take_log(world), "leaves the ground at 0, -Stunned, -Standing");
}

#[test]
fn a_machine_that_has_not_started_runs_no_hook() {
    let world = &mut world();
    log_events::<HeroStateId>(world);
    world.spawn((Brain::<Hero>::new(), Height(0))).despawn();
    assert_eq!(take_log(world), "");
}

#[test]
fn a_context_that_cannot_be_built_costs_the_hooks_but_leaves_no_marker() {
    let losses: [fn(&mut World, Entity); 2] =
        [|world, _| _ = world.remove_resource::<Log>(), |world, hero| _ = world.entity_mut(hero).remove::<Height>()];
    for lose in losses {
        let world = &mut world();
        let (hero, unstarted, other) = (hero(world), world.spawn(Brain::<Hero>::new()).id(), world.spawn_empty().id());
        lose(world, hero);
        send(world, other, Cue::Jump);
        send(world, hero, Cue::Jump);
        world.despawn(unstarted);
        world.entity_mut(hero).remove::<Brain<Hero>>();
        assert!(world.get::<Grounded>(hero).is_none());
    }
}
