//! Round trips, and the saves of format 1 that every release must load.

use std::time::Duration;

use fsm_runtime::{Lazy, state_machine};
use serde::{Deserialize, Serialize};

use super::game::{Game, GameInput, GameStateId, busiest, play};
use super::{json, reload};

pub const JSON: &str = include_str!("../../fixtures/game-v1.json");
pub const RON: &str = include_str!("../../fixtures/game-v1.ron");
pub const POSTCARD: &[u8] = include_bytes!("../../fixtures/game-v1.postcard");

#[test]
fn the_fixtures_load() {
    assert_eq!(serde_json::from_str::<Game>(JSON).unwrap(), busiest());
    assert_eq!(ron::from_str::<Game>(RON).unwrap(), busiest());
    assert_eq!(postcard::from_bytes::<Game>(POSTCARD).unwrap(), busiest());
}

#[test]
fn format_1_is_what_is_written() {
    assert_eq!(postcard::to_allocvec(&busiest()).unwrap(), POSTCARD);
    assert_eq!(serde_json::to_value(busiest()).unwrap(), serde_json::from_str::<serde_json::Value>(JSON).unwrap());
}

#[test]
fn a_loaded_machine_goes_on_where_it_was() {
    let (mut game, mut hooks) = (serde_json::from_str::<Game>(JSON).unwrap(), 0);
    assert_eq!(game.data().player, "Zoë");
    assert!(game.paused().eq([GameStateId::Jumping, GameStateId::Options, GameStateId::Video]));
    game.handle(GameInput::Back, &mut hooks);
    game.handle(GameInput::Back, &mut hooks);
    game.update(Duration::from_millis(20), &mut hooks);
    assert_eq!((game.as_jumping().unwrap().speed, hooks), (-7, 0), "a beat fell, and no enter hook ran again");
    game.update(Duration::from_millis(300), &mut hooks);
    game.handle(GameInput::Travel, &mut hooks);
    assert!(game.is(GameStateId::Counter) && game.is(GameStateId::Bow));
}

#[test]
fn every_moment_round_trips_in_every_format() {
    play(|game| {
        assert_eq!(&reload::<Game>(game).unwrap(), game);
        assert_eq!(&postcard::from_bytes::<Game>(&postcard::to_allocvec(game).unwrap()).unwrap(), game);
        assert_eq!(&serde_json::from_reader::<_, Game>(json(game).as_bytes()).unwrap(), game);
    });
}

#[test]
fn keys_may_come_in_any_order() {
    // A `Value` sorts its keys.
    let sorted = serde_json::to_value(busiest()).unwrap().to_string();
    assert!(sorted.starts_with(r#"{"clock""#));
    assert_eq!(serde_json::from_str::<Game>(&sorted).unwrap(), busiest());
}

#[test]
fn a_machine_saves_inside_other_types() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Entity {
        Hero { game: Box<Game> },
        Sleeper { unstarted: Box<Lazy<Game>>, started: Box<Lazy<Game>> },
    }
    let world = [
        Entity::Sleeper { unstarted: Box::default(), started: Box::new(busiest().into()) },
        Entity::Hero { game: busiest().into() },
    ];
    assert_eq!(serde_json::from_str::<[Entity; 2]>(&json(&world)).unwrap(), world);
}

#[test]
fn the_longest_times_and_a_finished_machine_round_trip() {
    state_machine! {
        #[derive(Debug, PartialEq, Serialize, Deserialize)]
        machine Aeon { state Long { after Duration::MAX => End; } final End; }
    }
    let mut aeon = Aeon::start();
    assert_eq!(reload::<Aeon>(&aeon).unwrap(), aeon);
    aeon.update(Duration::MAX);
    assert!(reload::<Aeon>(&aeon).unwrap().is_finished());
}
