//! A wolf runs past 10,000 sentries: `cargo run -p bevy_crowd`.

use core::time::Duration;

use bevy_app::prelude::*;
use bevy_crowd::FRAME;
use bevy_crowd::sentry::{Alarmed, Asleep, Position, Sentry, SentryData, SentryInput, Torch, Watching, Wolf};
use bevy_ecs::prelude::*;
use fsm_bevy::prelude::*;

const SENTRIES: u16 = 10_000;
/// How far the wolf runs in a frame. The sentries stand 1 apart.
const WOLF_STRIDE: f32 = 80.0;

/// How many times a sentry has raised the alarm.
#[derive(Resource, Default)]
struct Shouts(usize);

fn main() {
    let mut app = App::new();
    app.add_plugins(bevy_crowd::plugin).init_resource::<Shouts>();
    app.add_observer(|_: On<Entered<Alarmed>>, mut shouts: ResMut<Shouts>| shouts.0 += 1);

    let sentry = |number: u16| {
        let nap = Duration::from_millis(500 + u64::from(number % 97) * 50);
        (Brain::<Sentry>::with(SentryData { nap }), Position(f32::from(number)))
    };
    let sentries: Vec<Entity> = app.world_mut().spawn_batch((0..SENTRIES).map(sentry)).collect();
    let wolf = app.world_mut().spawn(Wolf).id();

    println!("A wolf runs past {SENTRIES} sentries.");
    println!(" time   asleep watching  alarmed  torches   shouts");
    for frame in 1..=100_u16 {
        if frame == 60 {
            println!("A horn wakes everyone.");
            sentries.iter().for_each(|sentry| app.world_mut().trigger(Input::new(*sentry, SentryInput::Horn)));
        }
        app.world_mut().entity_mut(wolf).insert(Position(f32::from(frame) * WOLF_STRIDE));
        app.update();
        if frame == 1 || frame % 10 == 0 {
            report(app.world_mut(), FRAME * u32::from(frame));
        }
    }

    let world = app.world_mut();
    let lit = count::<Torch>(world);
    for sentry in sentries {
        world.despawn(sentry);
    }
    println!("Despawning the sentries runs their exit hooks: {lit} torches before, {} after.", count::<Torch>(world));
}

fn report(world: &mut World, time: Duration) {
    print!("{:4.1}s", time.as_secs_f32());
    for count in [count::<Asleep>, count::<Watching>, count::<Alarmed>, count::<Torch>] {
        print!("{:9}", count(world));
    }
    println!("{:9}", world.resource::<Shouts>().0);
}

fn count<C: Component>(world: &mut World) -> usize {
    world.query_filtered::<(), With<C>>().iter(world).count()
}
