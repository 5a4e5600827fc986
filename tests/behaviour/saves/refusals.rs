//! Each kind of bad save is an error that names the cause, unless what is bad about it can be dropped.

use serde_json::{Value, json};

use super::assert_refused;
use super::fixtures::JSON;
use super::game::Game;

fn edited(edit: impl FnOnce(&mut Value)) -> Result<Game, String> {
    let mut save = serde_json::from_str(JSON[0]).unwrap();
    edit(&mut save);
    serde_json::from_value(save).map_err(|error| error.to_string())
}

/// A save with other states. A name in brackets is paused.
fn with_states(names: &str) -> Result<Game, String> {
    let entry = |word: &str| {
        let data = json!({ "depth": 1, "row": 1 });
        json!({ word.trim_matches(['(', ')']): { "paused": word.starts_with('('), "data": data, "clocks": {} } })
    };
    edited(|save| {
        save["states"] = names.split(' ').map(entry).collect();
        save["kept"] = json!([]);
    })
}

#[test]
fn a_wrong_header() {
    assert_refused(edited(|save| save["version"] = json!(3)), "format version 3");
    assert_refused(edited(|save| save["version"] = json!(2)), "cut short");
    assert_refused(edited(|save| save["clock"] = json!("ticks")), "another clock");
    assert_refused(edited(|save| save["extra"] = json!(0)), "unknown field `extra`");
}

#[test]
fn an_unknown_state() {
    assert_refused(with_states("Town Harbour Sword"), "unknown state `Harbour`");
    assert_refused(edited(|save| save["history"] = json!([{ "Town": ["Harbour"] }])), "unknown state `Harbour`");
}

#[test]
fn an_impossible_combination() {
    assert!(with_states("Town Street Sword").is_ok());
    assert_refused(with_states("Town Street Sword Bow"), "`Sword` and `Bow` cannot be active together");
    assert_refused(with_states("Town Standing Sword"), "`Town` and `Cave` cannot be active together");
    assert_refused(with_states("Town Street Street Sword"), "has `Street` twice");
    assert_refused(edited(|save| save["states"] = json!([])), "names no state");
}

#[test]
fn an_impossible_stack() {
    assert!(with_states("Cave (Standing) Options Sound Sword").is_ok());
    assert_refused(with_states("Cave Options Sound Sword"), "`Options`, which covers nothing");
    assert_refused(with_states("Cave (Standing) Sword"), "`Standing` is paused, but covered by nothing");
    assert_refused(with_states("Cave Standing Options Sound Sword"), "`Standing` is active, but covered");
    assert_refused(with_states("Cave Sound Sword"), "`Options`, which covers nothing");
    assert_refused(with_states("Cave (Standing) (Options) (Sound) (Options) (Sound) Options Sound Sword"), "overfull");
    assert_refused(with_states(&format!("Cave (Standing) {}Options Sound Sword", "(Options) ".repeat(99))), "overfull");
}

/// How many entries one list of an edited save has, once it is loaded and saved again.
fn length_of(list: &str, edit: impl FnOnce(&mut Value)) -> usize {
    serde_json::to_value(edited(edit).unwrap()).unwrap()[list].as_array().unwrap().len()
}

#[test]
fn an_impossible_history_is_dropped() {
    let remembering = |history| length_of("history", |save| save["history"] = history);
    assert_eq!(remembering(json!([{ "Town": ["Door"] }])), 1);
    assert_eq!(remembering(json!([{ "Town": ["Standing"] }])), 0);
    assert_eq!(remembering(json!([{ "Town": ["Town"] }])), 0);
    assert_eq!(remembering(json!([{ "Cave": ["Options"] }])), 0);
}

#[test]
fn an_impossible_clock() {
    let jumping = |save: &mut Value| save["states"][2]["Jumping"]["clocks"]["lock"] = json!("spent");
    assert_refused(edited(jumping), "no time for `lock` of `Jumping`");
}

#[test]
fn an_impossible_kept_input_is_dropped() {
    assert_eq!(length_of("kept", |_| {}), 3);
    assert_eq!(length_of("kept", |save| save["kept"][0]["input"] = json!("Land")), 2);
    assert_eq!(length_of("kept", |save| save["kept"][1] = save["kept"][0].clone()), 2);
    assert_eq!(length_of("kept", |save| save["kept"][0]["item"] = json!("Town: defer Say")), 2);
}

#[test]
fn bad_data() {
    assert_refused(edited(|save| save["machine"]["data"]["player"] = json!(1)), "expected a string");
    let twice = JSON[1].replace(r#""player""#, r#""player": "", "player""#);
    assert_refused(serde_json::from_str::<Game>(&twice).map_err(|it| it.to_string()), "duplicate field `player`");
}
