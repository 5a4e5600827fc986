//! A wolf runs past 10,000 sentries: `cargo run -p bevy_crowd`.

use core::time::Duration;

use bevy_crowd::sentry::{Brain, Nap, Position, SentryInput, SentryStateId, Torch, Wolf};
use bevy_crowd::systems::{FRAME, Orders, Stirred, install};
use bevy_ecs::prelude::*;

const SENTRIES: u16 = 10_000;
/// How far the wolf runs in a frame. The sentries stand 1 apart.
const WOLF_STRIDE: f32 = 80.0;

fn main() {
    let mut world = World::new();
    let mut schedule = install(&mut world);
    let sentry = |number: u16| {
        let nap = Duration::from_millis(500 + u64::from(number % 97) * 50);
        (Brain::default(), Position(f32::from(number)), Nap(nap))
    };
    let sentries: Vec<Entity> = world.spawn_batch((0..SENTRIES).map(sentry)).collect();
    let wolf = world.spawn(Wolf).id();

    println!("A wolf runs past {SENTRIES} sentries. `changed` is what Bevy's change detection saw in that frame.");
    println!(" time   asleep watching  alarmed  torches  changed");
    for frame in 1..=100_u16 {
        if frame == 60 {
            println!("A horn wakes everyone.");
            world.resource_mut::<Orders>().0.push(SentryInput::Horn);
        }
        world.entity_mut(wolf).insert(Position(f32::from(frame) * WOLF_STRIDE));
        schedule.run(&mut world);
        if frame == 1 || frame % 10 == 0 {
            report(&mut world, FRAME * u32::from(frame));
        }
    }

    let lit = torches(&mut world);
    for sentry in sentries {
        world.despawn(sentry);
    }
    println!("Despawning the sentries runs their exit hooks: {lit} torches before, {} after.", torches(&mut world));
}

fn report(world: &mut World, time: Duration) {
    print!("{:4.1}s", time.as_secs_f32());
    for state in [SentryStateId::Asleep, SentryStateId::Watching, SentryStateId::Alarmed] {
        print!("{:9}", world.query::<&Brain>().iter(world).filter(|brain| brain.0.is(state)).count());
    }
    println!("{:9}{:9}", torches(world), world.resource::<Stirred>().0.len());
}

fn torches(world: &mut World) -> usize {
    world.query::<&Torch>().iter(world).count()
}
