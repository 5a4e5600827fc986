//! Marker components stay true, whatever happens to the machine.

use bevy_ecs::prelude::*;
use fsm_bevy::prelude::*;

use crate::game::*;

fn markers(world: &World, entity: Entity) -> (bool, bool) {
    (world.get::<Grounded>(entity).is_some(), world.get::<Jumping>(entity).is_some())
}

#[test]
fn they_follow_random_play_with_copies_and_removals() {
    let (world, mut rng) = (&mut world(), fastrand::Rng::with_seed(2));
    let (heroes, mut jumps) = ([(); 4].map(|()| hero(world)), 0);
    for _ in 0..2000 {
        let [hero, other] = [(); 2].map(|()| rng.choice(heroes).unwrap());
        match rng.u8(..12) {
            0 => _ = world.entity_mut(hero).remove::<Brain<Hero>>(),
            1 => _ = world.entity_mut(hero).insert(Brain::<Hero>::new()),
            2 => {
                let copy = world.get::<Brain<Hero>>(other).cloned().unwrap_or_default();
                world.entity_mut(hero).insert(copy);
            }
            3..6 => pass::<Hero>(world, rng.u32(..8)),
            _ => send(world, hero, rng.choice([Cue::Jump, Cue::Bounce, Cue::Stun]).unwrap()),
        }
        for hero in heroes {
            let is = |wanted| state(world, hero) == Some(wanted);
            assert_eq!(markers(world, hero), (is(HeroState::Standing), is(HeroState::Jumping)));
            jumps += usize::from(is(HeroState::Jumping));
        }
    }
    assert!(jumps > 500);
}

#[test]
fn after_a_rollback_in_place_they_follow_in_the_next_call() {
    let world = &mut world();
    let hero = hero(world);
    let snapshot = world.get::<Brain<Hero>>(hero).unwrap().clone();
    send(world, hero, Cue::Jump);
    let jumping = world.get::<Brain<Hero>>(hero).unwrap().get().unwrap().clone();

    *world.get_mut::<Brain<Hero>>(hero).unwrap() = snapshot;
    pass::<Hero>(world, 0);
    assert_eq!(markers(world, hero), (true, false));

    *world.get_mut::<Brain<Hero>>(hero).unwrap().get_mut().unwrap() = jumping;
    pass::<Hero>(world, 0);
    assert_eq!(markers(world, hero), (false, true));
}

#[test]
fn a_cloned_entity_has_its_own_machine() {
    let world = &mut world();
    let hero = hero(world);
    send(world, hero, Cue::Jump);
    let twin = world.entity_mut(hero).clone_and_spawn();
    world.entity_mut(twin).insert(Height(0));
    assert_eq!((state(world, twin), markers(world, twin)), (Some(HeroState::Jumping), (false, true)));
}

#[test]
fn one_marker_can_serve_two_machines_of_an_entity() {
    state_machine! {
        #[fsm(bevy)]
        machine Wings { clock: ticks; state Beating { after 20 => Folded; } final Folded; }
    }
    let world = &mut world();
    BrainPlugin::<Wings>::new().mark::<Jumping>(WingsState::Beating).install(world);
    let hero = hero(world);
    world.entity_mut(hero).insert(Brain::from(Wings::start()));
    send(world, hero, Cue::Jump);
    pass::<Hero>(world, 10);
    assert_eq!(markers(world, hero), (true, true));
    pass::<Wings>(world, 20);
    assert_eq!(markers(world, hero), (true, false));
}

#[test]
fn a_marker_that_stays_is_not_inserted_again() {
    let world = &mut world();
    let hero = hero(world);
    send(world, hero, Cue::Jump);
    take_log(world);
    world.add_observer(|_: On<Insert<Jumping>>, mut log: ResMut<Log>| log.0.push("again".into()));
    with(world, move |mut heroes: Brains<Hero>| {
        heroes.handle(hero, Cue::Stun);
        heroes.update(3);
    });
    assert_eq!((take_log(world).as_str(), markers(world, hero)), ("", (false, true)));
}
