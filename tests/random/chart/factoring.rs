//! Another way to write a chart: with parts, shared names and `cfg`. None of it changes what the chart does.

use super::{Field, Id};

/// Where something is written: in the chart, or in a part as one state uses it.
pub type Text = usize;

/// The text that holds the machine.
pub const CHART: Text = 0;

#[derive(Debug, Clone, Default)]
pub struct Factoring {
    /// Decides what the printer is free to choose: the paths, and most of the `cfg`.
    pub seed: u64,
    /// By text. The first stands for the chart.
    pub uses: Vec<Use>,
    /// By state.
    pub states: Vec<Placement>,
    pub absent: Vec<Absent>,
}

/// One use of a part, with the values of its constants.
#[derive(Debug, Clone, Default)]
pub struct Use {
    pub user: Id,
    /// The first use of the same part, from which the part is printed.
    pub first: Text,
    /// `TAG`, which the part puts before each label.
    pub tag: &'static str,
    /// `KEY`. The part writes each number as `… ^ KEY`.
    pub key: u32,
    /// `WAIT`, which the part writes for each time of this length.
    pub wait: u32,
}

/// The texts in which a state and its items are written.
#[derive(Debug, Clone, Default)]
pub struct Placement {
    /// As it is written. [`Names`](super::Names) has the name in Rust.
    pub name: String,
    pub home: Text,
    /// The part that the state uses.
    pub part: Option<Text>,
    /// How many fields the state declares itself. The others are its part's.
    pub own_fields: usize,
    /// Whether the defaults of the part's fields are values at the use.
    pub gives_values: bool,
    pub rules: Vec<Text>,
    pub hooks: Vec<Text>,
    pub initial: Setting<Id>,
    pub lock: Setting<u32>,
    pub cooldown: Setting<u32>,
    pub stack: Setting<usize>,
}

/// Where an `initial`, `lock`, `cooldown` or `stack` is written, and the one in a part over which it wins.
#[derive(Debug, Clone, Copy, Default)]
pub struct Setting<T> {
    pub text: Text,
    pub beaten: Option<(Text, T)>,
}

/// A state that `cfg` leaves out. Its name still counts as shared.
#[derive(Debug, Clone)]
pub struct Absent {
    pub name: String,
    pub parent: Id,
    pub text: Text,
}

impl Factoring {
    pub fn user(&self, text: Text) -> Id {
        self.uses[text].user
    }

    /// The text itself, the one that uses it, and so on up to the chart.
    pub fn outwards(&self, text: Text) -> impl Iterator<Item = Text> {
        std::iter::successors(Some(text), |&text| (text != CHART).then(|| self.states[self.user(text)].home))
    }

    /// Whether `inner` is `outer`, or is pasted into it.
    pub fn is_within(&self, inner: Text, outer: Text) -> bool {
        self.outwards(inner).any(|text| text == outer)
    }

    /// The texts that can give a state items, innermost first.
    pub fn layers(&self, state: Id) -> Vec<Text> {
        self.outwards(self.states[state].part.unwrap_or(self.states[state].home)).collect()
    }

    /// Whether a text declares a state, itself or through the parts that it uses.
    pub fn holds(&self, text: Text, state: Id) -> bool {
        self.is_within(self.states[state].home, text)
    }

    pub fn can_name(&self, text: Text, state: Id) -> bool {
        state == self.user(text) || self.holds(text, state)
    }

    pub fn field_home(&self, field: Field) -> Text {
        let owner = &self.states[field.state];
        owner.part.filter(|_| field.index >= owner.own_fields).unwrap_or(owner.home)
    }

    pub fn can_see(&self, text: Text, field: Field) -> bool {
        self.is_within(self.field_home(field), text)
    }

    /// What a text calls a state. A part calls the using state by the part's own name.
    pub fn name_in(&self, text: Text, state: Id) -> String {
        if text != CHART && state == self.user(text) { self.part_name(text) } else { self.states[state].name.clone() }
    }

    pub fn part_name(&self, text: Text) -> String {
        format!("Part{}", self.uses[text].first)
    }
}
