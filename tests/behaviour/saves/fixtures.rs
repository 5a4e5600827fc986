//! Round trips, and the saves of each format that every release must load.

use std::time::Duration;

use fsm_runtime::{Lazy, Saved, state_machine};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::game::{Game, GameInput, GameStateId, busiest, play};
use super::{active, changes, json, reload};

/// Each has format 1, and then format 2.
pub const JSON: [&str; 2] = [include_str!("../../fixtures/game-v1.json"), include_str!("../../fixtures/game-v2.json")];
pub const RON: [&str; 2] = [include_str!("../../fixtures/game-v1.ron"), include_str!("../../fixtures/game-v2.ron")];
pub const POSTCARD: [&[u8]; 2] =
    [include_bytes!("../../fixtures/game-v1.postcard"), include_bytes!("../../fixtures/game-v2.postcard")];

fn each_fixture<M: DeserializeOwned>() -> impl Iterator<Item = M> {
    let (json, ron) = (JSON.map(|it| serde_json::from_str(it).unwrap()), RON.map(|it| ron::from_str(it).unwrap()));
    json.into_iter().chain(ron).chain(POSTCARD.map(|it| postcard::from_bytes(it).unwrap()))
}

#[test]
fn the_fixtures_load() {
    assert!(each_fixture::<Game>().all(|game| game == busiest()));
    assert!(each_fixture::<Saved<Game>>().all(|saved| saved.changes().count() == 0 && saved.load(&mut 0) == busiest()));
}

#[test]
fn format_2_is_what_is_written() {
    assert_eq!(postcard::to_allocvec(&busiest()).unwrap(), POSTCARD[1]);
    assert_eq!(serde_json::to_value(busiest()).unwrap(), serde_json::from_str::<serde_json::Value>(JSON[1]).unwrap());
}

#[test]
fn the_fixtures_of_both_formats_migrate_alike() {
    state_machine! {
        #[derive(Debug, Serialize, Deserialize)]
        #[fsm(allow(warnings), removed = "Hands")]
        machine Game(player: String = String::new()) {
            #[derive(Debug, Serialize, Deserialize)]
            inputs { Jump, Land, Say(String), Aim { x: i8 }, Menu, Back }
            region World {
                state Town { state Street; state Shop { state Door; state Counter; } }
                #[fsm(was = "Cave")]
                state Mine(depth: u8 = 1) {
                    stack 2;
                    on Menu => push Options(row: 1);
                    state Standing;
                    state Airborne {
                        state Jumping(speed: i32 = 0) { defer Jump for 2s; every 40ms => Standing; }
                    }
                    overlay Options(row: u8) {
                        on Back => pop;
                        state Sound { state Page; }
                        state Video { state Page; after 5s => Sound; }
                    }
                }
            }
            region Weather { state Dry; }
        }
    }
    let all = Vec::from_iter(each_fixture::<Game>());
    assert!(all.iter().all(|patched| json(patched) == json(&all[0])));
    assert_eq!(active(&all[0]), "World Mine Options Sound SoundPage Weather Dry");
    assert_eq!(
        Vec::from_iter(all[0].paused().map(|it| it.name())),
        ["Airborne", "Jumping", "Options", "Video", "VideoPage"]
    );
    assert_eq!(json(&all[0]).matches("defer").count(), 2, "one key, and one label");
    assert!(each_fixture::<Saved<Game>>().all(|saved| changes(&saved).contains(&"`Dry` starts".to_owned())));
}

#[test]
fn a_loaded_machine_goes_on_where_it_was() {
    let (mut game, mut hooks) = (serde_json::from_str::<Game>(JSON[0]).unwrap(), 0);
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
        assert_eq!(&serde_json::from_reader::<_, Game>(json(game).as_bytes()).unwrap(), game);
    });
}

#[test]
fn keys_may_come_in_any_order() {
    // A `Value` sorts its keys.
    let sorted = serde_json::to_value(busiest()).unwrap().to_string();
    assert!(sorted.starts_with(r#"{"clock""#));
    assert_eq!(serde_json::from_str::<Game>(&sorted).unwrap(), busiest());
    let of_format_1: serde_json::Value = serde_json::from_str(JSON[0]).unwrap();
    assert_eq!(serde_json::from_value::<Game>(of_format_1).unwrap(), busiest());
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
