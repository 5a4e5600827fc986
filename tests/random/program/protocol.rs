//! What the test and the compiled program say to each other, and the context that both use.

use std::mem::take;

use serde::{Deserialize, Serialize};

use super::payloads::{Ammo, Stride};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Input {
    A,
    B,
    C,
    D,
    Hit(u32),
    Load(Ammo),
    Walk(Stride),
    Aim(Option<bool>),
}

impl Input {
    pub const PLAIN: [Self; 4] = [Self::A, Self::B, Self::C, Self::D];
    /// Every `Hit` is less than this. No pattern tells the greatest from any greater number.
    pub const PAYLOADS: u32 = 5;
}

/// The context of every machine.
#[derive(Debug, Clone, Default)]
pub struct World {
    pub dials: [u32; Self::DIALS],
    pub log: Vec<String>,
    /// The rule that had kept each input which was traced as forgotten. The language gives these no order.
    pub forgotten: Vec<Option<usize>>,
}

impl World {
    pub const DIALS: usize = 3;

    pub fn log(&mut self, label: &str, values: &[u32]) {
        self.log.push(format!("{label} {values:?}"));
    }

    pub fn note(&mut self, label: &str, value: u32) -> u32 {
        self.log(label, &[value]);
        value
    }

    /// A report with all that has been logged since the last one.
    pub fn report(&mut self, outcome: Option<String>, view: View) -> Report {
        self.forgotten.sort_unstable();
        Report { log: take(&mut self.log), forgotten: take(&mut self.forgotten), outcome, view, complaint: None }
    }
}

/// The weight that code computes from a number.
pub fn weight(number: u32) -> f32 {
    [1.0, 2.0, 0.0, 0.5, f32::NAN, 3.0, -1.0][number as usize % 7]
}

/// The roll that code computes from a number. Many fall on the border between two options.
pub fn roll(number: u32) -> f32 {
    [0.5, 0.0, 1.0, 0.25, 0.75, 0.4][number as usize % 6]
}

/// What is logged when `start_in` gives an error.
pub const REFUSAL: &str = "no such start";

/// The value of a machine's own field that has no default.
pub const GIVEN: u32 = 7;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Start,
    Handle(Input),
    Update(u32),
    /// One update of the sum, which must end where an update of each part does.
    SplitUpdate(u32, u32),
    SetDial(usize, u32),
    Restart,
    /// Stops the machine, and starts another in one of the chart's lists of places, or as usual if that is refused.
    StartIn(usize),
    Stop,
}

/// What takes the machine's place after every step. None of them may change anything.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Swap {
    Nothing,
    Clone,
    Save(Format),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Format {
    Json,
    /// Through `serde_json::Value`, which sorts the keys.
    JsonValue,
    Ron,
    Postcard,
}

/// A script for the program to play. It answers with a line that holds a [`Report`] for each step.
#[derive(Debug, Serialize, Deserialize)]
pub struct Job {
    pub chart: usize,
    pub swap: Swap,
    pub steps: Vec<Step>,
}

/// All that a step did, and all that the machine tells after it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub log: Vec<String>,
    pub forgotten: Vec<Option<usize>>,
    pub outcome: Option<String>,
    pub view: View,
    /// A promise that the program itself found broken.
    pub complaint: Option<String>,
}

/// The answers of a machine's `&self` methods. States go by their place in written order.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub active: Vec<usize>,
    /// The states for which `is` holds.
    pub is: Vec<usize>,
    /// From `state`, and from the like method of each region.
    pub innermost: Vec<usize>,
    pub paused: Vec<usize>,
    pub data: Vec<(usize, Vec<u32>)>,
    pub time_left: Vec<(usize, u32)>,
    pub time_in: Vec<(usize, u32)>,
    /// Those that are running.
    pub cooldown_left: Vec<(usize, u32)>,
    pub can: Vec<Input>,
    pub is_finished: bool,
}
