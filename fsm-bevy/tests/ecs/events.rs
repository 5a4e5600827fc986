//! Observers of entries and exits.

use bevy_ecs::prelude::*;
use fsm_bevy::prelude::*;
use fsm_bevy::runtime::Trace;

use crate::game::*;

fn watched() -> (World, Entity) {
    let mut world = world();
    log_events::<HeroStateId>(&mut world);
    let hero = hero(&mut world);
    assert_eq!(take_log(&mut world), "+Standing");
    (world, hero)
}

#[test]
fn a_state_that_is_passed_through_is_observed() {
    let (mut world, hero) = watched();
    send(&mut world, hero, Cue::Bounce);
    assert_eq!(take_log(&mut world), "leaves the ground at 0, -Standing, +Crouching, -Crouching, +Jumping");
    send(&mut world, hero, Cue::Stun);
    pass::<Hero>(&mut world, 100);
    assert_eq!(take_log(&mut world), "(Jumping, +Stunned, -Stunned, Jumping), -Jumping, +Standing");
}

#[test]
fn a_marker_stands_for_its_states_and_an_entity_can_have_its_own_observer() {
    let world = &mut world();
    let (watched, other) = (hero(world), hero(world));
    world.entity_mut(watched).observe(|_: On<Exited<Grounded>>, mut log: ResMut<Log>| log.0.push("up".into()));
    send(world, other, Cue::Bounce);
    take_log(world);
    send(world, watched, Cue::Bounce);
    assert_eq!(take_log(world), "leaves the ground at 0, up, up");
}

#[test]
fn events_keep_their_order_when_an_observer_sends_an_input() {
    let (mut world, hero) = watched();
    world.add_observer(|it: On<Entered<HeroStateId>>, mut commands: Commands| {
        if it.state == HeroStateId::Crouching {
            commands.trigger(Input::new(it.entity, Cue::Stun));
        }
    });
    send(&mut world, hero, Cue::Bounce);
    let log = take_log(&mut world);
    assert!(log.ends_with("-Standing, +Crouching, -Crouching, +Jumping, (Jumping, +Stunned"), "{log}");
}

#[test]
fn an_observer_still_finds_an_entity_that_the_enter_hook_despawns() {
    let (mut world, hero) = watched();
    world.add_observer(|it: On<Entered<HeroStateId>>, heights: Query<&Height>, mut log: ResMut<Log>| {
        log.0.push(format!("loot at {}", heights.get(it.entity).unwrap().0));
    });
    send(&mut world, hero, Cue::Die);
    let log = take_log(&mut world);
    assert!(log.contains("loot at 0") && log.ends_with("-Dead"), "{log}");
    assert!(world.get_entity(hero).is_err());
}

#[test]
fn so_does_one_that_hears_of_an_input_from_another_observer() {
    let (mut world, first) = watched();
    let second = hero(&mut world);
    world.entity_mut(first).observe(move |_: On<Entered<Jumping>>, mut commands: Commands| {
        commands.trigger(Input::new(second, Cue::Die));
    });
    world.add_observer(|it: On<Entered<HeroStateId>>, heights: Query<&Height>| assert!(heights.contains(it.entity)));
    send(&mut world, first, Cue::Jump);
    assert!(take_log(&mut world).ends_with("-Standing, +Dead, -Dead"));
}

#[test]
fn each_link_of_a_chain_takes_its_input_before_the_senders_next_command() {
    let world = &mut world();
    let heroes = Vec::from_iter((0..100).map(|_| hero(world)));
    let (first, mut rest) = (heroes[0], heroes.into_iter().skip(1));
    world.add_observer(move |it: On<Entered<Jumping>>, heights: Query<&Height>, mut commands: Commands| {
        assert!(heights.contains(it.entity));
        if let Some(next) = rest.next() {
            commands.trigger(Input::new(next, Cue::Jump));
            commands.entity(next).despawn();
        }
    });
    send(world, first, Cue::Jump);
    assert_eq!(Vec::from_iter(world.query_filtered::<Entity, With<Height>>().iter(world)), [first]);
}

#[test]
fn what_a_hook_does_with_a_copy_is_never_told_of_another_entity() {
    state_machine! {
        #[fsm(bevy)]
        machine Dreamer(dreams: bool) {
            clock: ticks;
            state Asleep {
                update(_dt) { if dreamer.dreams { Dreamer::start_with(DreamerData { dreams: false }); } }
                on update if !dreamer.dreams => Awake;
            }
            final Awake;
        }
    }
    let world = &mut world();
    BrainPlugin::<Dreamer>::new().install(world);
    let [_, waker] = [true, false].map(|dreams| world.spawn(Brain::<Dreamer>::with(DreamerData { dreams })).id());
    with(world, |mut all: Brains<Dreamer>| all.start());
    world
        .entity_mut(waker)
        .observe(|it: On<Entered<DreamerStateId>>, mut log: ResMut<Log>| log.0.push(it.state.to_string()));
    pass::<Dreamer>(world, 1);
    assert_eq!(take_log(world), "Awake");
}

#[test]
fn an_observer_may_despawn_the_entity_halfway() {
    let (mut world, hero) = watched();
    world.add_observer(|it: On<Remove<Grounded>>, mut commands: Commands| commands.entity(it.entity).try_despawn());
    send(&mut world, hero, Cue::Jump);
    assert_eq!(take_log(&mut world), "leaves the ground at 0, -Standing, +Jumping, -Jumping");
}

#[test]
fn a_hook_can_drive_other_machines() {
    state_machine! {
        #[fsm(bevy)]
        machine Bell { inputs { Ring } state Still { on Ring => Ringing; } final Ringing; }
    }
    state_machine! {
        #[fsm(bevy)]
        machine Captain(bell: Bell = Bell::start()) {
            context me: Me<'_, (), Brains<'_, '_, Hero>>;
            clock: ticks;
            state Waiting { after 1 => Shouting do { me.shared.handle_all(Cue::Jump); captain.bell.handle(BellInput::Ring); } }
            final Shouting;
        }
    }
    let (mut world, _) = watched();
    BrainPlugin::<Captain>::new().install(&mut world);
    log_events::<CaptainStateId>(&mut world);
    log_events::<BellStateId>(&mut world);
    world.spawn(Brain::<Captain>::new());
    pass::<Captain>(&mut world, 1);
    assert_eq!(take_log(&mut world), "leaves the ground at 0, +Waiting, -Waiting, +Shouting, -Standing, +Jumping");
}

/// Declares the same chart with and without a `trace` hook, which has the runtime take every input.
macro_rules! twins {
    ($($name:ident { $($own:tt)* })*) => {$(
        state_machine! {
            #[fsm(bevy)]
            machine $name {
                $($own)*
                clock: ticks;
                inputs: Cue;
                state Awake {
                    on Die => Asleep;
                    region Legs {
                        on Stun => push Stunned;
                        state Still { on Jump => Air; on Bounce => Air::Fall; }
                        state Air {
                            defer Jump for 2;
                            state Rise { lock 1; after 2 => Fall; on Spin => Rise; }
                            state Fall { after 1 => Still; }
                        }
                        overlay Stunned { ignore Stun; after 3 => pop; }
                    }
                    region Mouth {
                        state Shut { on Shout | Jump => Open; }
                        state Open { cooldown 4; after 1 => Shut; }
                    }
                }
                state Asleep { on Shout => deep history Awake; after 5 => Awake; }
            }
        }
    )*};
}

#[test]
fn the_events_are_what_a_trace_hook_is_told() {
    twins! {
        Observed {}
        Traced { context me: Me<'_, (), ResMut<'_, Log>>; trace; }
    }
    impl TracedHooks for Me<'_, (), ResMut<'_, Log>> {
        fn trace(&mut self, event: Trace<TracedStateId>) {
            self.shared.0.extend(match event {
                Trace::Entered(state) => Some(format!("+{state}")),
                Trace::Exited(state) => Some(format!("-{state}")),
                Trace::Paused(state) => Some(format!("({state}")),
                Trace::Resumed(state) => Some(format!("{state})")),
                _ => None,
            });
        }
    }
    fn play<M: BevyMachine<Input = Cue, Time = u32>>(brain: Brain<M>, is_observed: bool) -> String {
        let (world, mut rng) = (&mut world(), fastrand::Rng::with_seed(1));
        BrainPlugin::<M>::new().install(world);
        if is_observed {
            log_events::<M::StateId>(world);
        }
        let entity = world.spawn(brain).id();
        for _ in 0..500 {
            let cues = [Cue::Jump, Cue::Bounce, Cue::Stun, Cue::Shout, Cue::Spin, Cue::Die];
            send(world, entity, rng.choice(cues).unwrap());
            pass::<M>(world, rng.u32(0..4));
        }
        world.despawn(entity);
        take_log(world)
    }
    let observed = play(Brain::<Observed>::new(), true);
    assert!(observed.contains("(Rise, (Air") && observed.ends_with("-Awake") != observed.ends_with("-Asleep"));
    assert_eq!(observed, play(Brain::<Traced>::new(), false));
}
