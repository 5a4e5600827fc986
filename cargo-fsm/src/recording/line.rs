//! One line of a recording. The manual's page on recordings describes each kind.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::Event;
use crate::description::Scope;

/// How often some events have come again.
#[derive(Clone, Deserialize)]
#[serde(untagged)]
pub enum Counts {
    /// Each of those that were counted last.
    Alike(u64),
    Each(Vec<(Event<String>, u64)>),
}

#[derive(Deserialize)]
pub struct Line<'l> {
    pub fsm_recording: Option<u64>,
    #[serde(rename = "p")]
    pub process: u64,
    pub program: Option<String>,
    pub chart: Option<u64>,
    #[serde(borrow)]
    pub description: Option<&'l RawValue>,
    pub first: Option<Event<String>>,
    pub capped_at: Option<u64>,
    #[serde(rename = "i")]
    pub instance: Option<u32>,
    pub name: Option<String>,
    /// For each group of instances, the time that has passed.
    #[serde(default)]
    pub pulse: Vec<(u64, Counts, Vec<u32>)>,
    #[serde(rename = "t")]
    pub time: Option<u64>,
    pub again: Option<Counts>,
    #[serde(default)]
    pub events: Vec<Event<String>>,
    pub active: Option<Vec<usize>>,
    pub paused: Option<Vec<usize>>,
    pub data: Option<&'l RawValue>,
    pub clocks: Option<&'l RawValue>,
    pub kept: Option<&'l RawValue>,
    pub history: Option<&'l RawValue>,
}

/// What a machine holds besides its states. It stays text until one moment is looked at.
#[derive(Serialize)]
pub struct Holdings {
    /// A field's name, and its value if that is `Debug`.
    pub data: Vec<(Scope, String, Option<String>)>,
    pub clocks: Vec<(Scope, String, Reading, i64)>,
    /// An input, the state that keeps it, and when it is forgotten.
    pub kept: Vec<(String, String, Option<u64>)>,
    pub history: Vec<(usize, Vec<usize>)>,
}

/// What a clock's number means.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reading {
    Until,
    Left,
    Since,
    For,
    Waiting,
    Fired,
}
