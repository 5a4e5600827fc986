//! Saving and loading.

mod changes;
mod clocks;
mod damage;
mod fixtures;
mod game;
mod refusals;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Saves one machine and loads it as another, in JSON and in RON, which must agree.
fn reload<New: Serialize + DeserializeOwned>(old: &impl Serialize) -> Result<New, String> {
    let from_json = serde_json::from_str::<New>(&json(old)).map_err(|error| error.to_string());
    let from_ron = ron::from_str::<New>(&ron::to_string(old).unwrap());
    assert_eq!(from_json.as_ref().map(json).ok(), from_ron.as_ref().map(json).ok(), "{:?}", from_ron.as_ref().err());
    from_json
}

fn json(machine: &impl Serialize) -> String {
    serde_json::to_string(machine).unwrap()
}

#[track_caller]
fn assert_refused<M>(loaded: Result<M, String>, cause: &str) {
    let error = loaded.err().expect("the save is refused");
    assert!(error.contains(cause), "{error}");
}
