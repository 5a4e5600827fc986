//! Saving and loading. Each row of the manual's table of changes has a test in `states`, `fields` or `timers`.

/// Declares one version of a chart.
macro_rules! version {
    ($(#[$attr:meta])* $name:ident $(($($fields:tt)*))? { $($items:tt)* }) => {
        fsm_runtime::state_machine! {
            #[derive(Debug, serde::Serialize, serde::Deserialize)]
            #[fsm(allow(warnings))]
            $(#[$attr])*
            machine $name $(($($fields)*))? {
                clock: ticks;
                #[derive(Debug, serde::Serialize, serde::Deserialize)]
                inputs { Go, Back }
                $($items)*
            }
        }
    };
}

mod clocks;
mod context;
mod damage;
mod fields;
mod fixtures;
mod format_1;
mod formats;
mod game;
mod kept;
mod refusals;
mod states;
mod timers;

use fsm_runtime::save::Loadable;
use fsm_runtime::{Machine, Saved};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Saves one machine and loads it as another, in JSON and in RON, which must agree.
#[track_caller]
fn reload_text<New: Serialize + DeserializeOwned>(old: &impl Serialize) -> Result<New, String> {
    let from_json = serde_json::from_str::<New>(&json(old)).map_err(|error| error.to_string());
    let from_ron = ron::from_str::<New>(&ron::to_string(old).unwrap());
    assert_eq!(from_json.as_ref().map(json).ok(), from_ron.as_ref().map(json).ok(), "{:?}", from_ron.as_ref().err());
    from_json
}

fn through_postcard<New: DeserializeOwned>(old: &impl Serialize) -> postcard::Result<New> {
    postcard::from_bytes(&postcard::to_allocvec(old).unwrap())
}

/// The same in postcard too.
#[track_caller]
fn reload<New: Serialize + DeserializeOwned>(old: &impl Serialize) -> Result<New, String> {
    let (from_text, from_postcard) = (reload_text::<New>(old), through_postcard::<New>(old));
    assert_eq!(
        from_text.as_ref().map(json).ok(),
        from_postcard.as_ref().map(json).ok(),
        "{:?}",
        from_text.as_ref().err()
    );
    from_text
}

/// For a change of fields, which only a format with names can follow.
#[track_caller]
fn reload_by_name<New: Serialize + DeserializeOwned>(old: &impl Serialize) -> Result<New, String> {
    assert!(through_postcard::<New>(old).is_err());
    reload_text(old)
}

fn read<New: Loadable>(old: &impl Serialize) -> Saved<New> {
    serde_json::from_str(&json(old)).unwrap()
}

fn changes<New: Loadable>(saved: &Saved<New>) -> Vec<String> {
    saved.changes().map(|change| change.to_string()).collect()
}

fn json(machine: &impl Serialize) -> String {
    serde_json::to_string(machine).unwrap()
}

fn active(machine: &impl Machine) -> String {
    machine.active().map(|state| state.to_string()).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_refused<M>(loaded: Result<M, String>, cause: &str) {
    let error = loaded.err().expect("the save is refused");
    assert!(error.contains(cause), "{error}");
}
