//! Nanoseconds an entity, on frames in which no state changes. The benchmarks' section `bevy` runs this.
//!
//! The variants take turns, and each is judged by its best round. Each line is a workload, a variant and that time.

use core::hint::black_box;
use core::time::Duration;
use std::time::Instant;

use bevy_ecs::prelude::*;
use fsm_bevy::Context;
use fsm_bevy::prelude::*;
use fsm_bevy::runtime::{Drive, Start};

const ENTITIES: u16 = 10_000;
const FRAMES: u32 = 20;
const ROUNDS: usize = 300;

#[derive(Component, Clone, Copy)]
struct Position(f32);

#[derive(Resource, Clone, Copy)]
struct Wolf(f32);

#[derive(Component, Default)]
struct Marked;

struct Post<'a> {
    position: &'a Position,
    wolf: &'a Wolf,
}

impl<'a, 'w> Context<'a, 'w, '_> for Post<'a> {
    type Own = &'static Position;
    type Shared = Res<'w, Wolf>;

    fn new(position: &'a Position, wolf: &'a mut Res<Wolf>) -> Self {
        Self { position, wolf }
    }
}

state_machine! {
    /// As little as a machine can do in a frame.
    part Countdown {
        state Waiting { after 1_000_000 => Moving; }
        state Moving { after 10 => Waiting; }
    }
}

state_machine! {
    /// A timer, and a guard that reads a component and a resource.
    part Watch {
        context post;
        state Watching(rounds: u32 = 0) {
            every 1000s do { watching.rounds += 1 }
            on update if (post.wolf.0 - post.position.0).abs() < 150.0 => Alarmed;
        }
        state Alarmed { lock 1s; on update if (post.wolf.0 - post.position.0).abs() >= 150.0 => Asleep; }
        state Asleep { after 2s => Watching; }
    }
}

state_machine! { #[derive(Component)] machine PlainTimer: Countdown { context post: Post<'_>; clock: ticks; } }
state_machine! { #[fsm(bevy)] machine Timer: Countdown { context post: Post<'_>; clock: ticks; } }
state_machine! { #[derive(Component)] machine PlainSentry: Watch { context post: Post<'_>; } }
state_machine! { #[fsm(bevy)] machine Sentry: Watch { context post: Post<'_>; } }

type Frame = Box<dyn FnMut()>;

/// The same chart three ways. `Plain` has no `#[fsm(bevy)]`.
fn variants<Plain, M>(dt: M::Time, first: M::StateId) -> [(&'static str, Frame); 3]
where
    Plain: Component<Mutability = bevy_ecs::component::Mutable> + for<'a> Start<Post<'a>, Time = M::Time>,
    M: BevyMachine<Input: Send + Sync, Time: Send + Sync> + Start<M::Context>,
{
    let (wolf, positions) = (Wolf(-1000.0), (0..ENTITIES).map(|number| Position(f32::from(number))));
    let plain = positions.clone().map(|it| (Plain::start(&mut Post { position: &it, wolf: &wolf }), it));

    let mut all = Vec::from_iter(plain.clone());
    let in_vec = move || {
        let (dt, wolf) = black_box((dt, &wolf));
        black_box(&mut all)
            .iter_mut()
            .for_each(|(it, position)| _ = Drive::update(it, dt, &mut Post { position, wolf }));
    };

    let by_hand = move |mut all: Query<(&mut Plain, &Position)>, wolf: Res<Wolf>| {
        let dt = black_box(dt);
        for (mut it, position) in &mut all {
            if it.bypass_change_detection().update(dt, &mut Post { position, wolf: &wolf }) == Outcome::Changed {
                it.set_changed();
            }
        }
    };
    let mut world = World::new();
    world.spawn_batch(plain);
    let in_query = frame(world, wolf, by_hand);

    let mut world = World::new();
    BrainPlugin::<M>::new().mark::<Marked>(first).install(&mut world);
    world.spawn_batch(positions.map(|position| (Brain::<M>::new(), position)));
    let ours = frame(world, wolf, move |mut brains: Brains<M>| brains.update(black_box(dt)));
    [("vec", Box::new(in_vec)), ("query", in_query), ("fsm-bevy", ours)]
}

fn frame<Marker>(mut world: World, wolf: Wolf, system: impl IntoSystem<(), (), Marker> + 'static) -> Frame {
    world.insert_resource(wolf);
    let system = world.register_system(system);
    Box::new(move || world.run_system(system).unwrap())
}

fn main() {
    let workloads = [
        ("bevy-timer", variants::<PlainTimer, Timer>(1, TimerStateId::Waiting)),
        ("bevy-sentry", variants::<PlainSentry, Sentry>(Duration::from_millis(16), SentryStateId::Watching)),
    ];
    for (workload, mut variants) in workloads {
        let mut best = [Duration::MAX; 3];
        for _ in 0..ROUNDS {
            for ((_, frame), best) in variants.iter_mut().zip(&mut best) {
                let start = Instant::now();
                (0..FRAMES).for_each(|_| frame());
                *best = start.elapsed().min(*best);
            }
        }
        for ((variant, _), best) in variants.iter().zip(best) {
            println!("{workload} {variant} {}", best.as_secs_f64() * 1e9 / f64::from(FRAMES * u32::from(ENTITIES)));
        }
    }
}
