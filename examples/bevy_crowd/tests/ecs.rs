//! Machines as components: starting late, change detection, and exit hooks on despawn.

use bevy_crowd::sentry::{Brain, Nap, Position, SIGHT, Sentry, SentryInput, SentryState, Torch, Wolf};
use bevy_crowd::systems::{FRAME, Orders, Stirred, install};
use bevy_ecs::prelude::*;

struct Wall {
    world: World,
    schedule: Schedule,
}

impl Wall {
    fn new() -> Self {
        let mut world = World::new();
        Self { schedule: install(&mut world), world }
    }

    fn spawn(&mut self, position: f32, nap_frames: u32) -> Entity {
        self.world.spawn((Brain::default(), Position(position), Nap(FRAME * nap_frames))).id()
    }

    /// Runs a frame, and returns the sentries that count as changed.
    fn frame(&mut self) -> Vec<Entity> {
        self.schedule.run(&mut self.world);
        self.world.resource::<Stirred>().0.clone()
    }

    fn blow_horn(&mut self) {
        self.world.resource_mut::<Orders>().0.push(SentryInput::Horn);
    }

    fn machine(&self, sentry: Entity) -> Option<&Sentry> {
        self.world.get::<Brain>(sentry).unwrap().0.get()
    }

    fn state(&self, sentry: Entity) -> Option<SentryState> {
        self.machine(sentry).map(Sentry::state)
    }

    fn torches(&mut self) -> Vec<Entity> {
        self.world.query_filtered::<Entity, With<Torch>>().iter(&self.world).collect()
    }
}

#[test]
fn a_sentry_starts_in_its_first_frame() {
    let mut wall = Wall::new();
    let sentry = wall.spawn(0.0, 5);
    assert_eq!(wall.state(sentry), None);
    wall.frame();
    assert_eq!(wall.state(sentry), Some(SentryState::Asleep));
}

#[test]
fn only_frames_with_a_transition_count_as_changes() {
    let mut wall = Wall::new();
    wall.spawn(0.0, 5);
    let changes: Vec<u32> = (1..=39).filter(|_| !wall.frame().is_empty()).collect();
    // He starts, wakes, and falls asleep. The rounds in frames 15 and 25 fire a rule that has no target.
    assert_eq!(changes, [1, 5, 35]);
}

#[test]
fn an_input_marks_only_those_whose_state_it_changes() {
    let mut wall = Wall::new();
    let (watcher, sleeper) = (wall.spawn(0.0, 1), wall.spawn(0.0, 100));
    let rounds = |wall: &Wall| wall.machine(watcher).unwrap().as_watching().unwrap().rounds;
    for _ in 0..15 {
        wall.frame();
    }
    assert_eq!(rounds(&wall), 1);
    wall.blow_horn();
    assert_eq!(wall.frame(), [sleeper]);
    assert_eq!(rounds(&wall), 0);
}

#[test]
fn guards_read_the_query() {
    let mut wall = Wall::new();
    let (near, far) = (wall.spawn(0.0, 1), wall.spawn(2.0 * SIGHT, 1));
    wall.frame();
    wall.world.spawn((Wolf, Position(10.0)));
    assert_eq!(wall.frame(), [near]);
    assert_eq!((wall.state(near), wall.state(far)), (Some(SentryState::Alarmed), Some(SentryState::Watching)));
}

#[test]
fn despawning_runs_the_exit_hooks_of_that_sentry_alone() {
    let mut wall = Wall::new();
    let (leaver, stayer) = (wall.spawn(0.0, 1), wall.spawn(1.0, 1));
    wall.frame();
    assert_eq!(wall.torches().len(), 2);
    wall.world.despawn(leaver);
    assert_eq!(wall.torches(), [wall.machine(stayer).unwrap().as_on_duty().unwrap().torch]);
}

#[test]
fn ten_thousand_sentries_despawned_by_commands_leave_no_torch() {
    let mut wall = Wall::new();
    let sentries: Vec<Entity> = (0..10_000).map(|_| wall.spawn(0.0, 1)).collect();
    wall.frame();
    assert_eq!(wall.torches().len(), 10_000);
    for sentry in sentries {
        wall.world.commands().entity(sentry).despawn();
    }
    wall.world.flush();
    assert_eq!(wall.torches(), []);
}
