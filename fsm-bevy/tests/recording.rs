//! What the inspector is told of an entity. It has a process of its own, as that has one recording.

use std::process::Command;
use std::{env, fs};

use bevy_ecs::prelude::*;
use fsm_bevy::prelude::*;

state_machine! { #[fsm(bevy)] #[derive(Clone)] machine Lamp { clock: ticks; state Lit { after 5 => Lit; } } }

#[test]
#[ignore = "the other test runs it, with recording on"]
fn game() {
    let world = &mut World::new();
    BrainPlugin::<Lamp>::new().install(world);
    let lamp = world.spawn((Brain::<Lamp>::new(), Name::new("porch"))).id();
    let frame = world.register_system(|mut lamps: Brains<Lamp>| lamps.update(1));
    world.run_system(frame).unwrap();
    let clone = world.entity_mut(lamp).clone_and_spawn();
    world.run_system(frame).unwrap();
    println!("\nnames\t{lamp}\t{clone}");
}

#[test]
fn an_instance_is_named_by_its_entity_and_a_clone_is_another() {
    let file = format!("{}/lamps.fsm", env!("CARGO_TARGET_TMPDIR"));
    fs::write(&file, "").unwrap();
    let mut game = Command::new(env::current_exe().unwrap());
    let said = game.args(["--ignored", "--nocapture"]).env("FSM_RECORD", &file).output().unwrap().stdout;
    let (said, recording) = (String::from_utf8(said).unwrap(), fs::read_to_string(&file).unwrap());
    let entities = said.lines().find_map(|line| line.strip_prefix("names\t")).unwrap().split('\t');
    for (instance, entity) in (1..).zip(entities) {
        assert!(recording.contains(&format!(r#""i":{instance},"name":"porch {entity}""#)), "{recording}");
    }
    assert!(!recording.contains("rewind"), "{recording}");
}
