//! Makes random charts that the macro must accept.

mod code;
mod mend;
mod names;
mod patch;
mod patterns;
mod picks;
mod profile;
mod queries;
mod repair;
mod rules;
mod spellings;
mod starts;
mod states;
mod targets;

use fastrand::Rng;

use crate::chart::{Chart, Clock, Id};
pub use patch::{Sightings, patch};
use profile::Feature;
pub use profile::{Profile, Purpose};

pub fn chart(purpose: Purpose, profile: Profile, rng: &mut Rng) -> Chart {
    let features = profile.features(purpose, rng);
    let mut generator = Generator {
        chart: Chart::default(),
        purpose,
        profile,
        features,
        hook_percent: 0,
        cooling: Vec::new(),
        deciders: Vec::new(),
        rng,
    };
    generator.choose_settings();
    generator.grow_states();
    generator.name_states();
    generator.plan_what_code_can_ask();
    for state in generator.chart.ids() {
        generator.furnish(state);
    }
    for state in generator.chart.ids().rev() {
        generator.write_initial(state);
    }
    for state in generator.chart.ids() {
        generator.write_rules(state);
    }
    generator.give_missing_defaults();
    generator.bound_stacks();
    generator.borrow_names();
    generator.list_starts();
    generator.chart
}

struct Generator<'r> {
    chart: Chart,
    purpose: Purpose,
    profile: Profile,
    features: Vec<Feature>,
    /// How many of the hooks and actions that could be written are.
    hook_percent: u32,
    /// The states that get a cooldown.
    cooling: Vec<Id>,
    /// The states that get an `initial match`.
    deciders: Vec<Id>,
    rng: &'r mut Rng,
}

impl Generator<'_> {
    fn choose_settings(&mut self) {
        let has_context = self.chance(90);
        self.hook_percent = if has_context { self.pick([0, 30, 30, 70, 100, 100]) } else { 0 };
        if self.purpose == Purpose::Patch {
            // Code that logs needs the context, and is slow to compile.
            self.hook_percent /= 3;
        } else if self.purpose == Purpose::Decide {
            self.hook_percent = 0;
        }
        // Where guards can go either way, the search for a claim has to try every order of the raised inputs.
        let must_be_tight = self.purpose == Purpose::Prove && !self.profile.is_certain() && self.has(Feature::Raises);
        let explains = has_context && self.has(Feature::Explain);
        self.chart = Chart {
            states: Vec::new(),
            clock: self.pick([Clock::Ticks, Clock::Ticks, Clock::Micros(250), Clock::Micros(500_000)]),
            max_steps: (must_be_tight || self.uses(Feature::TightLimits, 70)).then(|| self.rng.usize(1..5)),
            queue: (must_be_tight || self.uses(Feature::TightLimits, 70)).then(|| self.rng.usize(1..3)),
            has_context,
            carriers: self.carriers(),
            borrows_inputs: !self.profile.is_certain() && self.uses(Feature::Payloads, 25),
            traces: explains || (has_context && self.chance(20)),
            explains,
            asks: self.has(Feature::Queries),
            starts: Vec::new(),
            saves: self.purpose == Purpose::Patch || (self.purpose == Purpose::Play && self.chance(25)),
            is_nested: self.purpose != Purpose::Prove && self.chance(35),
            factoring: None,
        };
        if self.purpose == Purpose::Decide {
            self.choose_limits();
            (self.chart.borrows_inputs, self.chart.traces) = (false, false);
        }
    }

    /// Limits on both sides of what the search on sets knows at first, and low enough for the search by points.
    fn choose_limits(&mut self) {
        let (steps, queue) = match self.profile {
            Profile::Floods => (self.rng.usize(2..7), self.rng.usize(3..7)),
            Profile::Loops if self.rng.u32(..100) < 15 => return,
            Profile::Loops => (self.rng.usize(13..20), 1),
            _ if self.has(Feature::Raises) || self.has(Feature::Always) => (self.rng.usize(1..5), self.rng.usize(1..3)),
            _ => return,
        };
        (self.chart.max_steps, self.chart.queue) = (Some(steps), Some(queue));
    }

    fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }

    /// Whether to use a feature at this spot.
    fn uses(&mut self, feature: Feature, percent: u32) -> bool {
        self.has(feature) && self.chance(percent)
    }

    fn pick<T>(&mut self, options: impl IntoIterator<Item = T>) -> T {
        self.try_pick(options).expect("there is an option")
    }

    fn try_pick<T>(&mut self, options: impl IntoIterator<Item = T>) -> Option<T> {
        self.rng.choice(options.into_iter().collect::<Vec<_>>())
    }
}
