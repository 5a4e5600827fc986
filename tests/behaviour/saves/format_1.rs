//! Format 1 does not say where a state stood, and must come to what format 2 does all the same.

use serde::de::DeserializeOwned;
use serde_json::json;

use super::{active, assert_refused};

/// A name in brackets is paused.
fn load<M: DeserializeOwned>(names: &str) -> Result<M, String> {
    let entry = |word: &str| json!({ word.trim_matches(['(', ')']): { "paused": word.starts_with('('), "data": null, "clocks": {} } });
    let (machine, states) =
        (json!({ "paused": false, "data": null, "clocks": {} }), Vec::from_iter(names.split(' ').map(entry)));
    let save =
        json!({ "version": 1, "clock": "ticks", "machine": machine, "states": states, "history": [], "kept": [] });
    serde_json::from_value(save).map_err(|error| error.to_string())
}

#[test]
fn a_name_becomes_shared_or_stops_being_so() {
    version!(Alone { state Scout; state Carry { state Rest; state Walk; } });
    version!(Shared { state Scout { state Walk; } state Carry { state Rest; state Walk; } });
    assert_eq!(active(&load::<Shared>("Carry Walk").unwrap()), "Carry CarryWalk");
    assert_eq!(active(&load::<Alone>("Carry CarryWalk").unwrap()), "Carry Walk");
    assert_refused(load::<Alone>("Carry Run"), r#"was = "Run""#);
}

#[test]
fn the_child_of_a_removed_state_is_not_its_namesake_elsewhere() {
    version!(#[fsm(removed = "Arms")] Body { region Legs { state Rest; state Walk; } region Mood { state Calm; } });
    version!(#[fsm(removed = "Map")] Menus { state Play { on Go => push Bag; } overlay Bag { state Page; } });
    assert_eq!(active(&load::<Body>("Arms Rest Legs Walk").unwrap()), "Legs Walk Mood Calm");
    assert_eq!(active(&load::<Menus>("(Play) Map Page").unwrap()), "Play");
}

#[test]
fn a_was_with_the_whole_name_comes_before_a_removed_with_its_end() {
    version!(#[fsm(removed = "Dash")] Hero { state Air { state Hover; #[fsm(was = "AirDash")] state Dive; } });
    assert_eq!(active(&load::<Hero>("Air AirDash").unwrap()), "Air Dive");
}
