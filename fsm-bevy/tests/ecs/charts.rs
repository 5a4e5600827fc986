//! `#[fsm(bevy)]` beside the rest of the language.

use core::time::Duration;

use bevy_ecs::prelude::*;
use fsm_bevy::prelude::*;

use crate::game::{Height, pass, send, with};

#[derive(Resource)]
struct Pace(u32);

struct Legs<'a> {
    height: Mut<'a, Height>,
    pace: u32,
}

impl<'a, 'w> fsm_bevy::Context<'a, 'w, '_> for Legs<'a> {
    type Own = &'static mut Height;
    type Shared = Res<'w, Pace>;

    fn new(height: Mut<'a, Height>, pace: &mut Res<Pace>) -> Self {
        Self { height, pace: pace.0 }
    }
}

state_machine! {
    part Climb(const STEP: u32) {
        context legs;
        state Up { every 1 do { legs.height.0 += STEP * legs.pace } }
    }
}

#[test]
fn a_generic_machine_with_a_part_a_context_of_its_own_and_no_default() {
    state_machine! {
        #[fsm(bevy, typestate, start_in, allow(dead_end))]
        #[derive(Clone, Debug)]
        machine Snail<Shell, const STEP: u32>(shell: Shell) {
            context legs: Legs<'_>;
            clock: ticks;
            state Climbing: Climb(STEP);
        }
    }
    type Quick = Snail<&'static str, 3>;
    let world = &mut World::new();
    world.insert_resource(Pace(2));
    BrainPlugin::<Quick>::new().install(world);
    let snail = world.spawn((Brain::<Quick>::with(SnailData { shell: "round" }), Height(0))).id();
    assert_eq!(format!("{:?}", world.get::<Brain<Quick>>(snail).unwrap()), "Snail (not started)");
    pass::<Quick>(world, 5);
    assert_eq!(world.get::<Height>(snail).unwrap().0, 30);
}

#[test]
fn the_crate_under_another_name_and_inputs_that_borrow() {
    use fsm_bevy as glue;
    state_machine! {
        #[fsm(bevy = glue)]
        machine Gate {
            #[derive(Clone)]
            inputs<'a> { Say(&'a str), Push(Entity) }
            state Shut { on Say("open") => Open; defer Push(_); }
            state Open { on Push(_) => Shut; after 1s => Shut; }
        }
    }
    let world = &mut World::new();
    BrainPlugin::<Gate>::new().install(world);
    let gate = world.spawn(Brain::<Gate>::new()).id();
    send(world, gate, GateInput::Say("open"));
    assert!(world.get::<Brain<Gate>>(gate).unwrap().is(GateState::Open));
    with(world, |mut gates: Brains<Gate>| gates.update(Duration::from_secs(1)));
    assert!(world.get::<Brain<Gate>>(gate).unwrap().is(GateState::Shut));
}

#[test]
fn a_machine_that_would_be_a_lookup_table_still_tells_of_its_states() {
    #[derive(Component, Default)]
    struct Last;
    state_machine! {
        #[fsm(bevy)]
        machine Dial {
            #[derive(Clone)]
            inputs { Up, Down, Top, Bottom }
            on Top => D;
            on Bottom => A;
            state A { on Up => B; }
            state B { on Up => C; on Down => A; }
            state C { on Up => D; on Down => B; }
            state D { on Down => C; }
        }
    }
    let world = &mut World::new();
    BrainPlugin::<Dial>::new().mark::<Last>(DialState::D).install(world);
    let dial = world.spawn(Brain::from(Dial::start())).id();
    send(world, dial, DialInput::Up);
    world
        .add_observer(|it: On<Entered<Last>>, mut commands: Commands| _ = commands.entity(it.entity).insert(Height(1)));
    send(world, dial, DialInput::Top);
    assert!(world.get::<Height>(dial).is_some());
}
