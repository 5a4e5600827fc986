//! What `Changed<Brain<M>>` matches.

use bevy_ecs::prelude::*;
use fsm_bevy::prelude::*;

use crate::game::*;

/// Says whether anything has changed since it was last asked.
fn watch<M: BevyMachine>(world: &mut World) -> impl Fn(&mut World) -> bool + use<M> {
    let system = world.register_system(|changed: Query<(), Changed<Brain<M>>>| !changed.is_empty());
    world.run_system(system).unwrap();
    move |world| world.run_system(system).unwrap()
}

#[test]
fn only_a_change_of_state_counts() {
    let world = &mut world();
    let hero = world.spawn((Brain::<Hero>::new(), Height(0))).id();
    let has_changed = watch::<Hero>(world);
    let changes = (1..=30).filter(|frame| {
        match frame {
            3 => send(world, hero, Cue::Shout),
            5 => send(world, hero, Cue::Jump),
            20 => send(world, hero, Cue::Stun),
            _ => {}
        }
        pass::<Hero>(world, 1);
        has_changed(world)
    });
    assert_eq!(Vec::from_iter(changes), [1, 5, 14, 20, 22]);
}

#[test]
fn an_overrun_counts_if_it_has_changed_a_state() {
    let world = &mut world();
    let hero = hero(world);
    let has_changed = watch::<Hero>(world);
    let outcome = with(world, move |mut heroes: Brains<Hero>| heroes.handle(hero, Cue::Spin));
    assert_eq!(outcome, Some(Outcome::Overrun));
    assert!(has_changed(world) && world.get::<Grounded>(hero).is_none());
    pass::<Hero>(world, 1);
    assert!(has_changed(world));
}

#[test]
fn an_overrun_that_changes_no_state_does_not() {
    state_machine! {
        #[fsm(bevy, allow(dead_end))]
        machine Echo { inputs { Shout } state Listening { on Shout raise Shout; } }
    }
    let world = &mut World::new();
    BrainPlugin::<Echo>::new().install(world);
    let echo = world.spawn(Brain::<Echo>::new()).id();
    with(world, |mut echoes: Brains<Echo>| echoes.start());
    let has_changed = watch::<Echo>(world);
    let outcome = with(world, move |mut echoes: Brains<Echo>| echoes.handle(echo, EchoInput::Shout));
    assert_eq!((outcome, has_changed(world)), (Some(Outcome::Overrun), false));
}
