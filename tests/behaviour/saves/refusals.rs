//! Each kind of bad save is an error that names the cause.

use serde_json::{Value, json};

use super::assert_refused;
use super::fixtures::JSON;
use super::game::Game;

fn edited(edit: impl FnOnce(&mut Value)) -> Result<Game, String> {
    let mut save = serde_json::from_str(JSON).unwrap();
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
    assert_refused(edited(|save| save["version"] = json!(2)), "format version 2");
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
    assert_refused(with_states("Town Street Street Sword"), "no place for `Street`");
    assert_refused(with_states("Town Street"), "no state inside `Hands`");
    assert_refused(with_states("Town Shop Sword"), "no state inside `Shop`");
}

#[test]
fn an_impossible_stack() {
    assert!(with_states("Cave (Standing) Options Sound Sword").is_ok());
    assert_refused(with_states("Cave Options Sound Sword"), "`Options`, which covers nothing");
    assert_refused(with_states("Cave (Standing) Sword"), "`Standing` is paused, but covered by nothing");
    assert_refused(with_states("Cave Standing Options Sound Sword"), "`Standing` is active, but covered");
    assert_refused(with_states("Cave Sound Sword"), "is on no stack");
    assert_refused(with_states("Cave (Standing) (Options) (Sound) (Options) (Sound) Options Sound Sword"), "overfull");
    assert_refused(with_states(&format!("Cave (Standing) {}Options Sound Sword", "(Options) ".repeat(99))), "overfull");
}

#[test]
fn an_impossible_history() {
    let remembering = |history| edited(|save| save["history"] = history);
    assert_refused(remembering(json!([{ "Town": ["Standing"] }])), "`Town` cannot remember `Standing`");
    assert_refused(remembering(json!([{ "Town": ["Town"] }])), "`Town` cannot remember `Town`");
    assert_refused(remembering(json!([{ "Cave": ["Options"] }])), "`Cave` cannot remember `Options`");
    assert_refused(remembering(json!([{ "Town": ["Door"] }, { "Town": ["Street"] }])), "two histories");
}

#[test]
fn an_impossible_clock() {
    assert_refused(edited(|save| save["machine"]["clocks"] = json!({})), "lacks the timer or lock `every`");
    assert_refused(edited(|save| save["machine"]["clocks"]["every"] = json!("spent")), "as spent");
    assert_refused(edited(|save| save["machine"]["clocks"]["lock"] = json!("spent")), "which it does not have");
}

#[test]
fn an_impossible_kept_input() {
    assert_refused(edited(|save| save["kept"][0]["input"] = json!("Land")), "cannot be keeping");
    assert_refused(edited(|save| save["kept"][1] = save["kept"][0].clone()), "cannot be keeping");
    assert_refused(edited(|save| save["kept"][0]["item"] = json!("Town: defer Say")), "unknown item `Town: defer Say`");
}

#[test]
fn missing_data() {
    assert_refused(edited(|save| save["machine"]["data"] = json!(null)), "no data for `Game`");
    assert_refused(edited(|save| save["machine"]["data"] = json!({})), "missing field `player`");
}
