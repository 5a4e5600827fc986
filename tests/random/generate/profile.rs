//! Which parts of the language a chart uses. The generated code depends on what a chart leaves out.

use fastrand::Rng;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Feature {
    Nesting,
    Regions,
    History,
    Finals,
    Always,
    Raises,
    Force,
    Ignores,
    Conditions,
    Guards,
    Payloads,
    /// Many patterns are about one input's payload.
    Overlaps,
    /// Patterns hold constants, and variants under other names.
    Aliases,
    AwkwardNames,
    Data,
    Polling,
    Timers,
    /// Times may be zero, so that timers can fire without end.
    ZeroTimes,
    Locks,
    Defers,
    Stack,
    TightLimits,
    /// Many rules are `always`.
    Restlessness,
    /// States have few rules, so that a single one can decide what is reachable.
    Sparseness,
    Matches,
    /// `random` and `best`.
    Weights,
    Cooldowns,
    /// Guards with `let`.
    Lets,
    /// Code asks `self`.
    Queries,
    /// Defaults read the data around them.
    Inheritance,
    Timed,
    /// `initial` with values, several states or `match`, and in parallel states.
    Initials,
    StartIn,
    Explain,
    /// Many rules are `defer`.
    Hoarding,
    /// Rules raise often, and many inputs at once.
    Floods,
    /// Overlays hold states and stacks of their own.
    Towers,
}

use Feature::*;

const BASICS: &[Feature] = &[Finals, Always, Raises, Force, Ignores, Conditions, Guards, Payloads, Data, Polling];
/// A quarter of the charts have none of these, so that the code for machines without them is tried too.
const EXTRAS: &[Feature] =
    &[Matches, Weights, Cooldowns, Lets, Queries, Inheritance, Timed, Initials, StartIn, Explain];
const SAVED: &[Feature] = &[
    Nesting,
    Regions,
    History,
    Timers,
    Locks,
    Defers,
    Stack,
    Matches,
    Weights,
    Cooldowns,
    Inheritance,
    Timed,
    Initials,
];
/// These make no difference to a claim, or leave it to rustc.
const BESIDE_CLAIMS: &[Feature] = &[Data, AwkwardNames, Aliases, Queries, Inheritance, Timed, StartIn, Explain];
const RARE: &[Feature] = &[ZeroTimes, TightLimits];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Profile {
    Flat,
    Nested,
    Regions,
    Time,
    Stack,
    /// Timers with nothing that makes the length of an update matter.
    Clockwork,
    /// Locks, and kept inputs that wait for them.
    Buffers,
    /// No guards, data or time: the inputs alone decide what happens.
    Certain,
    /// Certain, with few rules and long chains of `always`.
    CertainTraps,
    /// Certain, with rules that compete for the payloads of one input.
    CertainPatterns,
    /// Certain, with limits that settling often meets.
    CertainOverruns,
    /// Rules that compete for the payloads of one input.
    Patterns,
    /// Much data and code under awkward names, and little else.
    Names,
    Everything,
    /// All that a save holds, under plain names. It is the same for every chart, and so for its patch.
    Saves,
    /// More `defer` items than the search on sets keeps in order at first.
    Hoards,
    CertainHoards,
    /// More raised inputs than it knows at first.
    Floods,
    /// More steps than it counts at first.
    Loops,
    /// Stacks and history inside overlays.
    Towers,
}

/// What a chart is made for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Purpose {
    Play,
    /// It is small enough for the compiler to decide every claim.
    Prove,
    /// Its saves are loaded into a patched chart.
    Patch,
    /// It is so small that the claims of thousands can be decided by each method.
    Decide,
}

impl Profile {
    const ROTA: [Self; 13] = [
        Self::Flat,
        Self::Nested,
        Self::Regions,
        Self::Time,
        Self::Stack,
        Self::Everything,
        Self::Clockwork,
        Self::Buffers,
        Self::Certain,
        Self::Patterns,
        Self::Names,
        Self::Patterns,
        Self::Everything,
    ];

    const CERTAIN_ROTA: [Self; 5] =
        [Self::CertainPatterns, Self::CertainOverruns, Self::Certain, Self::CertainPatterns, Self::CertainTraps];

    const DECIDED_ROTA: [Self; 16] = [
        Self::Nested,
        Self::Regions,
        Self::Time,
        Self::Stack,
        Self::Buffers,
        Self::Patterns,
        Self::Everything,
        Self::Hoards,
        Self::Floods,
        Self::Loops,
        Self::Towers,
        Self::Certain,
        Self::CertainPatterns,
        Self::CertainOverruns,
        Self::CertainTraps,
        Self::CertainHoards,
    ];

    pub fn for_seed(purpose: Purpose, seed: u64) -> Self {
        let turn = |rota: &[Self], turn: u64| rota[(turn % rota.len() as u64) as usize];
        match purpose {
            Purpose::Play => turn(&Self::ROTA, seed),
            Purpose::Patch => Self::Saves,
            Purpose::Decide => turn(&Self::DECIDED_ROTA, seed),
            Purpose::Prove if seed % 3 == 2 => turn(&Self::ROTA, seed / 3),
            Purpose::Prove => turn(&Self::CERTAIN_ROTA, seed),
        }
    }

    pub fn is_certain(self) -> bool {
        Self::CERTAIN_ROTA.contains(&self) || self == Self::CertainHoards
    }

    pub fn features(self, purpose: Purpose, rng: &mut Rng) -> Vec<Feature> {
        let mut features = self.draw_features(rng);
        features.retain(|feature| purpose != Purpose::Decide || !BESIDE_CLAIMS.contains(feature));
        features
    }

    fn draw_features(self, rng: &mut Rng) -> Vec<Feature> {
        let (certain, likely, possible): (&[Feature], &[Feature], &[Feature]) = match self {
            Self::Flat => (&[], &[Guards, Payloads, Data, Polling], &[Finals, Always, Raises, Ignores, Timers, Locks]),
            Self::Nested => (&[Nesting, History], BASICS, &[TightLimits]),
            Self::Regions => (&[Nesting, Regions, History], BASICS, &[TightLimits]),
            Self::Time => (&[Timers], BASICS, &[Nesting, Regions, Locks, Defers, ZeroTimes, TightLimits]),
            Self::Stack => (&[Stack], BASICS, &[Nesting, Regions, History, Timers, Locks, Defers]),
            Self::Clockwork => (&[Timers], &[Nesting, Regions, History, Finals, Data, Locks], &[Always, Raises]),
            Self::Buffers => (&[Locks, Defers], BASICS, &[Nesting, Regions, Timers, Stack, TightLimits]),
            Self::Certain => (
                &[Nesting, Conditions],
                &[Regions, History, Finals, Always, Raises, Force, Ignores, Polling],
                &[Stack, Defers],
            ),
            Self::CertainPatterns => (
                &[Nesting, Payloads, Overlaps],
                &[Regions, Force, Ignores, Conditions],
                &[History, Finals, Always, Raises, Stack, Defers, Aliases],
            ),
            Self::CertainTraps => (&[TightLimits, Always, Restlessness, Sparseness], &[], &[Nesting, Raises]),
            Self::CertainOverruns => (
                &[TightLimits, Always, Restlessness],
                &[Nesting, Raises, Polling],
                &[Regions, History, Finals, Conditions, Force, Ignores, Payloads, Stack, Defers],
            ),
            Self::Patterns => (
                &[Nesting, Payloads, Overlaps, Aliases],
                &[Regions, Force, Ignores, Defers, Guards, Data],
                &[Conditions, Raises, Stack],
            ),
            Self::Names => (&[Nesting, Data, Guards, AwkwardNames], &[Payloads], &[Regions, History, Timers, Locks]),
            Self::Everything => (&[Nesting, Regions, History, Timers, Locks, Defers, Stack], BASICS, RARE),
            Self::Hoards => (&[Defers, Hoarding], &[Timers], &[Nesting, Regions, Conditions, Guards, Locks, Stack]),
            Self::CertainHoards => (&[Defers, Hoarding], &[], &[Nesting, Regions, Conditions, Always, Ignores]),
            Self::Floods => (&[Raises, Floods], &[], &[Nesting, Regions, Conditions, Always, Finals]),
            Self::Loops => (&[Always, Restlessness, Conditions], &[], &[Nesting, Regions, Guards, Finals, Sparseness]),
            Self::Towers => (&[Nesting, Stack, Towers, History], &[], &[Regions, Conditions, Finals, Timers]),
            Self::Saves => return [BASICS, SAVED].concat(),
        };
        let mut features = certain.to_vec();
        features.extend(likely.iter().filter(|_| rng.u32(..100) < 75));
        features.extend(possible.iter().filter(|_| rng.u32(..100) < 40));
        if features.contains(&Payloads) {
            features.extend([Overlaps, Aliases].into_iter().filter(|_| rng.u32(..100) < 35));
        }
        features.extend((rng.u32(..100) < 40).then_some(AwkwardNames));
        if self == Self::CertainTraps {
            // Traps are rare enough as it is.
            return features;
        }
        if self.is_certain() {
            // The others would leave claims in doubt about arms and cooldowns, or need code.
            features.extend([Initials, Weights].into_iter().filter(|_| rng.bool()));
        } else if rng.u32(..4) > 0 {
            features.extend(
                EXTRAS
                    .iter()
                    .filter(|&&extra| rng.u32(..100) < if matches!(extra, StartIn | Explain) { 30 } else { 65 }),
            );
        }
        features
    }
}
