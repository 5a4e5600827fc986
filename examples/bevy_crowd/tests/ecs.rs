//! Machines as components: starting late, change detection, and exit hooks on despawn.

use bevy_app::prelude::*;
use bevy_crowd::FRAME;
use bevy_crowd::sentry::{Alarmed, Position, SIGHT, Sentry, SentryData, SentryInput, SentryState, Torch, Wolf};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemId;
use fsm_bevy::prelude::*;

struct Wall {
    app: App,
    changed: SystemId<(), Vec<Entity>>,
}

impl Wall {
    fn new() -> Self {
        let mut app = App::new();
        app.add_plugins(bevy_crowd::plugin);
        let changed = app.register_system(|changed: Query<Entity, Changed<Brain<Sentry>>>| Vec::from_iter(changed));
        Self { app, changed }
    }

    fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    fn spawn(&mut self, position: f32, nap_frames: u32) -> Entity {
        self.world().spawn((Brain::<Sentry>::with(SentryData { nap: FRAME * nap_frames }), Position(position))).id()
    }

    /// Runs a frame, and returns the sentries that count as changed.
    fn frame(&mut self) -> Vec<Entity> {
        self.app.update();
        self.app.world_mut().run_system(self.changed).unwrap()
    }

    fn machine(&self, sentry: Entity) -> Option<&Sentry> {
        self.app.world().get::<Brain<Sentry>>(sentry).unwrap().get()
    }

    fn state(&self, sentry: Entity) -> Option<SentryState> {
        self.machine(sentry).map(Sentry::state)
    }

    fn all<C: Component>(&mut self) -> Vec<Entity> {
        self.world().query_filtered::<Entity, With<C>>().iter(self.world()).collect()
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
    for sentry in [watcher, sleeper] {
        wall.world().trigger(Input::new(sentry, SentryInput::Horn));
    }
    assert_eq!(wall.frame(), [sleeper]);
    assert_eq!(rounds(&wall), 0);
}

#[test]
fn guards_read_the_query() {
    let mut wall = Wall::new();
    let (near, far) = (wall.spawn(0.0, 1), wall.spawn(2.0 * SIGHT, 1));
    wall.frame();
    wall.world().spawn((Wolf, Position(10.0)));
    assert_eq!(wall.frame(), [near]);
    assert_eq!((wall.all::<Alarmed>(), wall.state(far)), (vec![near], Some(SentryState::Watching)));
}

#[test]
fn despawning_runs_the_exit_hooks_of_that_sentry_alone() {
    let mut wall = Wall::new();
    let (leaver, stayer) = (wall.spawn(0.0, 1), wall.spawn(1.0, 1));
    wall.frame();
    assert_eq!(wall.all::<Torch>().len(), 2);
    wall.world().despawn(leaver);
    assert_eq!(wall.all::<Torch>(), [wall.machine(stayer).unwrap().as_on_duty().unwrap().torch]);
}

#[test]
fn ten_thousand_sentries_despawned_by_commands_leave_no_torch() {
    let mut wall = Wall::new();
    let sentries: Vec<Entity> = (0..10_000).map(|_| wall.spawn(0.0, 1)).collect();
    wall.frame();
    assert_eq!(wall.all::<Torch>().len(), 10_000);
    for sentry in sentries {
        wall.world().commands().entity(sentry).despawn();
    }
    wall.world().flush();
    assert_eq!(wall.all::<Torch>(), []);
}
