//! A chart as plain data: what the generator makes, the printer writes and the interpreter runs.

mod code;
mod entry;
mod factoring;
mod mentions;
mod patch;
mod pattern;
mod pick;
mod rule;
mod tree;

pub use code::{Binder, Block, Expr, Field, Guard, GuardForm, Number, Raise, Slot, Time};
pub use entry::{Initial, Spot};
pub use factoring::{Absent, CHART, Factoring, Placement, Setting, Text, Use};
pub use mentions::{Mention, Mentions};
pub use patch::{Edit, Fate, Patch};
pub use pattern::{Alternative, Carrier, Looks, Pattern, Spelling};
pub use pick::{Arm, Match, RESIDUES, Weighing, Weight, Weighted};
pub use rule::{Action, Cond, Entry, Place, Response, Rule, Target, Trigger};

use crate::program::protocol::Input;

/// A state's place in written order.
pub type Id = usize;

/// The outermost state.
pub const MACHINE: Id = 0;

/// What logs call a state, whatever its name in the chart.
pub fn name(state: Id) -> String {
    format!("S{state}")
}

#[derive(Debug, Clone, Default)]
pub struct Chart {
    pub states: Vec<State>,
    pub clock: Clock,
    pub max_steps: Option<usize>,
    pub queue: Option<usize>,
    pub has_context: bool,
    pub carriers: Vec<Carrier>,
    /// Whether the chart says `inputs: Input;` rather than declaring its own.
    pub borrows_inputs: bool,
    pub traces: bool,
    pub explains: bool,
    /// Whether its code may ask `self`.
    pub asks: bool,
    /// The places with which scripts call `start_in`. Without any, the machine lacks the method.
    pub starts: Vec<Vec<Spot>>,
    pub saves: bool,
    /// Whether it asks for the layout that a machine too large to be flat gets.
    pub is_nested: bool,
    /// How it is written, unless it is written out plainly.
    pub factoring: Option<Factoring>,
}

/// All times in a chart and its scripts are small whole numbers. This says what they count.
#[derive(Debug, Clone, Copy, Default)]
pub enum Clock {
    #[default]
    Ticks,
    Micros(u32),
}

#[derive(Debug, Clone, Default)]
pub struct State {
    pub names: Names,
    pub kind: Kind,
    pub parent: Option<Id>,
    pub children: Vec<Id>,
    pub initial: Option<Initial>,
    /// The default of each field, if it has one.
    pub fields: Vec<Option<Expr>>,
    /// Those for one moment run in this order. Only a factored chart has several.
    pub hooks: Vec<Hook>,
    pub lock: Option<Time>,
    pub cooldown: Option<Time>,
    /// Whether it says `#[fsm(timed)]` itself.
    pub is_timed: bool,
    pub stack: Option<usize>,
    pub rules: Vec<Rule>,
}

/// How a state and its code are written. None of it changes what the chart does.
#[derive(Debug, Clone, Default)]
pub struct Names {
    pub state: String,
    pub fields: [String; 2],
    /// The state's code passes values through a free function, which is named like the data of this other state.
    pub function: Option<Id>,
    /// The state's patterns bind a name like that of the data of this other state.
    pub binding: Option<Id>,
    /// The states of an earlier chart whose place it takes.
    pub was: Vec<String>,
    /// Those inside it that an earlier chart had.
    pub removed: Vec<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    State,
    Region,
    Overlay,
    Final,
}

#[derive(Debug, Clone)]
pub struct Hook {
    pub moment: Moment,
    pub block: Option<Block>,
    /// Whether the block is a method of the context rather than part of the chart.
    pub is_bare: bool,
    pub raises: Vec<Raise>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Moment {
    Enter,
    Exit,
    Update,
    Pause,
    Resume,
}

impl Hook {
    pub fn bumps(&self) -> bool {
        self.block.as_ref().is_some_and(|block| block.bump.is_some())
    }
}

impl Moment {
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Enter => "enter",
            Self::Exit => "exit",
            Self::Update => "update",
            Self::Pause => "pause",
            Self::Resume => "resume",
        }
    }
}

impl State {
    pub fn hook(&self, moment: Moment) -> Option<&Hook> {
        self.hooks.iter().find(|hook| hook.moment == moment)
    }
}

impl Chart {
    /// Every input that a script may send.
    pub fn inputs(&self) -> impl Iterator<Item = Input> + use<> {
        Input::PLAIN.into_iter().chain(self.carriers.clone().into_iter().flat_map(Carrier::inputs))
    }

    /// Every rule, with its source.
    pub fn rules(&self) -> impl Iterator<Item = (Id, &Rule)> {
        self.states.iter().enumerate().flat_map(|(id, state)| state.rules.iter().map(move |rule| (id, rule)))
    }

    /// The target of every rule and branch, with its source.
    pub fn targets(&self) -> impl Iterator<Item = (Id, &Target)> {
        self.rules().flat_map(|(source, rule)| rule.targets().map(move |target| (source, target)))
    }

    /// A rule's index in `CHART.rules()`.
    pub fn rule_number(&self, source: Id, index: usize) -> usize {
        self.states[..source].iter().map(|state| state.rules.len()).sum::<usize>() + index
    }

    /// Whether the state, or one around it, says `#[fsm(timed)]`.
    pub fn is_timed(&self, state: Id) -> bool {
        self.lineage(state).any(|outer| self.states[outer].is_timed)
    }

    /// The states for which the language says what the method `time_in` gives. It does not say
    /// whether a state counts as timed because code asks about its time.
    pub fn clocked_states(&self) -> Vec<Id> {
        let has_method = self.states.iter().any(|state| state.is_timed);
        self.ids().skip(1).filter(|&state| has_method && (self.is_timed(state) || !self.asks)).collect()
    }

    /// Whether every pattern is what it looks like.
    pub fn has_honest_patterns(&self) -> bool {
        self.rules().all(|(_, rule)| match &rule.trigger {
            Trigger::Input(pattern) => pattern.spellings().iter().all(|spelling| spelling.looks == Looks::Honest),
            _ => true,
        })
    }

    pub fn state_name(&self, state: Id) -> &str {
        &self.states[state].names.state
    }

    pub fn field_name(&self, field: Field) -> &str {
        &self.states[field.state].names.fields[field.index]
    }

    /// Whether another field has the same name.
    pub fn has_namesake(&self, field: Field) -> bool {
        let mut fields = self.ids().flat_map(|state| self.fields_of(state));
        fields.any(|other| other != field && self.field_name(other) == self.field_name(field))
    }

    pub fn default_of(&self, field: Field) -> Option<&Expr> {
        self.states[field.state].fields[field.index].as_ref()
    }

    pub fn has_data(&self, state: Id) -> bool {
        !self.states[state].fields.is_empty()
    }

    pub fn fields_of(&self, state: Id) -> impl Iterator<Item = Field> + use<> {
        (0..self.states[state].fields.len()).map(move |index| Field { state, index })
    }

    /// The fields that code written in `state` can see, outermost first.
    pub fn visible_fields(&self, state: Id) -> Vec<Field> {
        let mut fields: Vec<_> = self.lineage(state).flat_map(|owner| self.fields_of(owner)).collect();
        fields.sort();
        fields
    }
}
